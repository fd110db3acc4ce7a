//! Kalah. A move is one of the mover's pits, from 0 in code and from `1` in text, in sowing order.
//!
//! A last seed in the mover's store earns another turn. A last seed in an empty pit of the
//! mover's captures it with the seeds opposite, if there are any. When either side's pits are
//! empty, the other keeps what is left, and the result is the difference of the stores.
//!
//! ```
//! use plyward_game::{Notation, Player, TwoPlayer};
//!
//! let mut game = plyward_kalah::Kalah::default();
//! game.play_text("3")?;
//! assert_eq!((game.store(Player::First), game.mover()), (1, Player::First));
//! # Ok::<(), plyward_game::TextError>(())
//! ```

mod notation;

use plyward_game::{ArrayVec, Game, Player, Score, Scoring, TwoPlayer};
use zobrist::{Counts, Part, Value, hashed};

const MAX_PITS: usize = 14;

/// A position.
///
/// ```
/// use plyward_game::{Game, Notation, Player};
///
/// let mut game = plyward_kalah::Kalah::start(&"pits=3,seeds=2".parse().unwrap()).unwrap();
/// game.make(1);
/// assert_eq!(game.pits(Player::First), [2, 0, 3]);
/// assert_eq!(game.store(Player::First), 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kalah {
    /// In sowing order: the first player's pits and store, then the second's.
    holes: Counts<{ 2 * MAX_PITS + 2 }>,
    turn: Value<Player>,
    /// How many pits each side has.
    pits: Value<u8>,
}
hashed!(Kalah { holes, turn, pits });

impl Kalah {
    /// The seeds in `player`'s pits, in sowing order.
    #[inline(always)]
    pub fn pits(&self, player: Player) -> &[u8] {
        &self.holes[self.first_pit(player)..self.store_of(player)]
    }

    /// The seeds in `player`'s store.
    #[inline(always)]
    pub fn store(&self, player: Player) -> u8 {
        self.holes[self.store_of(player)]
    }

    #[inline(always)]
    fn pits_per_side(&self) -> usize {
        self.pits.get().into()
    }

    #[inline(always)]
    fn first_pit(&self, player: Player) -> usize {
        player as usize * (self.pits_per_side() + 1)
    }

    #[inline(always)]
    fn store_of(&self, player: Player) -> usize {
        self.first_pit(player) + self.pits_per_side()
    }

    #[inline(always)]
    fn seeds_in_play(&self, player: Player) -> Score {
        self.pits(player).iter().map(|&seeds| Score::from(seeds)).sum()
    }

    #[inline(always)]
    fn lead(&self) -> Score {
        Score::from(self.store(self.mover())) - Score::from(self.store(!self.mover()))
    }

    /// Returns the hole that took the last seed.
    #[inline(always)]
    fn sow(&mut self, mut hole: usize) -> usize {
        let skipped = self.store_of(!self.mover());
        let last = self.store_of(Player::Second);
        let mut seeds = self.holes.set(hole, 0);
        while seeds > 0 {
            hole = if hole == last { 0 } else { hole + 1 };
            if hole != skipped {
                self.holes.add(hole, 1);
                seeds -= 1;
            }
        }
        hole
    }

    /// Once a side is out of seeds, the other's go to its store.
    #[inline(always)]
    fn sweep_if_over(&mut self) {
        let players = [Player::First, Player::Second];
        if players.iter().any(|&player| self.seeds_in_play(player) == 0) {
            for player in players {
                for pit in self.first_pit(player)..self.store_of(player) {
                    let seeds = self.holes.set(pit, 0);
                    self.holes.add(self.store_of(player), seeds);
                }
            }
        }
    }
}

impl Game for Kalah {
    type Move = u8;
    type Moves = ArrayVec<u8, MAX_PITS>;
    type Undo = Self;
    type Identity = [u64; 4];

    #[inline]
    fn generate(&self, moves: &mut Self::Moves) {
        moves.extend(
            (0..).zip(self.pits(self.mover())).filter(|&(_, &seeds)| seeds > 0).map(|(pit, _)| pit),
        );
    }

    #[inline]
    fn make(&mut self, pit: u8) -> Self {
        let before = *self;
        let mover = self.mover();
        let first = self.first_pit(mover);
        let store = self.store_of(mover);
        let last = self.sow(first + usize::from(pit));
        if (first..store).contains(&last) && self.holes[last] == 1 {
            let opposite = 2 * self.pits_per_side() - last;
            if self.holes[opposite] > 0 {
                let captured = self.holes.set(opposite, 0) + self.holes.set(last, 0);
                self.holes.add(store, captured);
            }
        }
        if last != store {
            self.turn.toggle();
        }
        self.sweep_if_over();
        before
    }

    #[inline]
    fn unmake(&mut self, _pit: u8, before: Self) {
        *self = before;
    }

    fn identity(&self) -> [u64; 4] {
        self.packed()
    }

    #[inline]
    fn has_moves(&self) -> bool {
        self.seeds_in_play(self.mover()) > 0
    }
}

impl TwoPlayer for Kalah {
    const SCORING: Scoring = Scoring::Margin;

    #[inline(always)]
    fn mover(&self) -> Player {
        self.turn.get()
    }

    #[inline]
    fn result(&self) -> Score {
        self.lead()
    }

    #[inline]
    fn score_bounds(&self) -> (Score, Score) {
        let seeds_in_play = self.seeds_in_play(Player::First) + self.seeds_in_play(Player::Second);
        (self.lead() - seeds_in_play, self.lead() + seeds_in_play)
    }

    #[inline]
    fn evaluate(&self) -> Score {
        self.lead()
    }

    /// Extra turns, then captures, then the rest; the pit nearest the store first.
    #[inline]
    fn priority(&self, pit: u8) -> i16 {
        let pits = self.pits(self.mover());
        let last = usize::from(pit) + usize::from(pits[usize::from(pit)]);
        let gain = match pits.get(last) {
            _ if last == pits.len() => 256,
            Some(0) => self.pits(!self.mover())[pits.len() - 1 - last].into(),
            _ => 0,
        };
        gain * 16 + i16::from(pit)
    }
}
