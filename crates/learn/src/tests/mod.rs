mod files;
mod inference;

use plyward_game::prelude::*;
use search::Limits;

use crate::{Network, Trainer};

pub(crate) fn trained<G: TwoPlayer + Notation>(options: &str, generations: usize) -> Network<G> {
    let mut trainer = Trainer::<G>::new(&options.parse().unwrap()).unwrap();
    for _ in 0..generations {
        trainer.train(&Limits::new()).unwrap();
    }
    trainer.best()
}

/// Nim with every kind of container, and a value too wide for a byte. `MOST` is the most to take.
#[derive(Clone, Copy)]
pub(crate) struct Heaps<const MOST: u8> {
    heaps: [Counts<2>; 2],
    last_takers: Board<Player, 70>,
    trail: Value<Below<1000>>,
    turn: Value<Player>,
}
hashed!(impl<const MOST: u8> Heaps<MOST> { heaps, last_takers, trail, turn });

impl<const MOST: u8> Default for Heaps<MOST> {
    fn default() -> Self {
        Self {
            heaps: [Counts::from([3, 9]), Counts::from([17, 5])],
            last_takers: Board::default(),
            trail: Value::default(),
            turn: Value::default(),
        }
    }
}

impl<const MOST: u8> Game for Heaps<MOST> {
    type Move = (u8, u8);
    type Moves = ArrayVec<(u8, u8), 16>;
    type Undo = Self;
    type Identity = [u64; 3];

    fn generate(&self, moves: &mut Self::Moves) {
        for heap in 0..4 {
            let size = self.heaps[usize::from(heap / 2)][usize::from(heap % 2)];
            moves.extend((1..=size.min(MOST)).map(|take| (heap, take)));
        }
    }

    fn make(&mut self, (heap, take): (u8, u8)) -> Self {
        let before = *self;
        let heap = usize::from(heap);
        self.heaps[heap / 2].remove(heap % 2, take);
        self.last_takers.set(23 * heap, Some(self.turn.get()));
        self.trail.set(Below::new((self.trail.get().get() * 7 + 100 * heap + 1) % 1000));
        self.turn.toggle();
        before
    }

    fn unmake(&mut self, _: (u8, u8), before: Self) {
        *self = before;
    }

    fn identity(&self) -> [u64; 3] {
        self.packed()
    }
}

impl<const MOST: u8> TwoPlayer for Heaps<MOST> {
    fn mover(&self) -> Player {
        self.turn.get()
    }

    fn result(&self) -> Score {
        -1
    }
}

impl<const MOST: u8> Notation for Heaps<MOST> {
    const NAME: &str = "heaps";

    fn move_text(&self, (heap, take): (u8, u8)) -> String {
        format!("{heap}-{take}")
    }
}

impl<const MOST: u8> std::fmt::Display for Heaps<MOST> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:?}", self.heaps)
    }
}
