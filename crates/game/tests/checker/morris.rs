//! Nine Men's Morris, with flying.

use std::fmt;

use plyward_game::{ArrayVec, Game, Hashed, Move, Notation, Player, Score, TwoPlayer};

use crate::hash;

/// The points are three rings of eight, with the corners at even numbers.
const POINTS: u8 = 24;
const NOWHERE: u8 = 31;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Hands {
    #[default]
    Covered,
    NotInKey,
    NotInKeyOrIdentity,
}

#[derive(Clone, Copy, Default)]
pub struct Morris {
    men: [u32; 2],
    placed: [u8; 2],
    turn: Player,
    must_remove: bool,
    removal_is_a_move: bool,
    hands: Hands,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    from: u8,
    to: u8,
    removed: u8,
}

impl Move for Step {
    fn encode(self) -> u16 {
        u16::from(self.from) | u16::from(self.to) << 5 | u16::from(self.removed) << 10
    }
    fn decode(code: u16) -> Option<Self> {
        let [from, to, removed] = [0, 5, 10].map(|shift| (code >> shift) as u8 & 31);
        (code < 1 << 15).then_some(Self { from, to, removed })
    }
}

fn bit(point: u8) -> u32 {
    if point < POINTS { 1 << point } else { 0 }
}

fn points(mut set: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let point = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(point)
    })
}

fn round(point: u8, steps: u8) -> u32 {
    bit(point / 8 * 8 + (point + steps) % 8)
}

fn neighbours(point: u8) -> u32 {
    let across = if point % 2 == 1 { bit(point + 8) | bit(point.wrapping_sub(8)) } else { 0 };
    round(point, 1) | round(point, 7) | across
}

fn is_in_mill(men: u32, point: u8) -> bool {
    let lines = match point % 2 {
        0 => [round(point, 1) | round(point, 2), round(point, 7) | round(point, 6)],
        _ => [round(point, 1) | round(point, 7), 0x01_0101 << (point % 8)],
    };
    lines.iter().any(|&line| line & !men == 0)
}

impl Morris {
    pub fn new(hands: Hands, removal_is_a_move: bool) -> Self {
        Self { hands, removal_is_a_move, ..Self::default() }
    }

    /// A man in a mill is safe while there are others.
    fn removable(&self) -> u32 {
        let men = self.men[!self.turn as usize];
        let loose = points(men).filter(|&point| !is_in_mill(men, point)).map(bit).sum();
        if loose == 0 { men } else { loose }
    }

    fn state(&self, with_hands: bool) -> [u32; 4] {
        let [first, second] = if with_hands { self.placed } else { [0; 2] };
        let turn = self.turn as u32 | u32::from(self.must_remove) << 1;
        [self.men[0], self.men[1], turn, u32::from(first) | u32::from(second) << 8]
    }
}

impl Hashed for Morris {
    fn key(&self) -> u64 {
        hash(self.state(self.hands == Hands::Covered))
    }
    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl Game for Morris {
    type Move = Step;
    type Moves = ArrayVec<Step, 256>;
    type Undo = Self;
    type Identity = [u32; 4];

    fn generate(&self, moves: &mut Self::Moves) {
        let own = self.men[self.turn as usize];
        let in_hand = u32::from(9 - self.placed[self.turn as usize]);
        let empty = !(self.men[0] | self.men[1]) & ((1 << POINTS) - 1);
        let removals =
            |from, to| points(self.removable()).map(move |removed| Step { from, to, removed });
        if self.must_remove {
            return moves.extend(removals(NOWHERE, NOWHERE));
        } else if own.count_ones() + in_hand < 3 {
            return;
        }
        for from in points(if in_hand > 0 { 1 << NOWHERE } else { own }) {
            let goes_anywhere = in_hand > 0 || own.count_ones() == 3;
            for to in points(if goes_anywhere { empty } else { empty & neighbours(from) }) {
                if !self.removal_is_a_move && is_in_mill(own ^ bit(from) ^ bit(to), to) {
                    moves.extend(removals(from, to));
                } else {
                    moves.push(Step { from, to, removed: NOWHERE });
                }
            }
        }
    }

    fn make(&mut self, Step { from, to, removed }: Step) -> Self {
        let before = *self;
        let mover = self.turn as usize;
        self.men[mover] ^= bit(from) | bit(to);
        self.men[1 - mover] ^= bit(removed);
        self.placed[mover] += u8::from(from == NOWHERE && to != NOWHERE);
        self.must_remove = removed == NOWHERE && is_in_mill(self.men[mover], to);
        if !self.must_remove {
            self.turn = !self.turn;
        }
        before
    }

    fn unmake(&mut self, _: Step, before: Self) {
        *self = before;
    }

    fn identity(&self) -> [u32; 4] {
        self.state(self.hands != Hands::NotInKeyOrIdentity)
    }

    fn is_legal(&self, step: Step) -> bool {
        let is_plausible = bit(step.from) & !self.men[self.turn as usize] == 0
            && bit(step.removed) & !self.men[!self.turn as usize] == 0;
        is_plausible && self.moves().contains(&step)
    }
}

impl TwoPlayer for Morris {
    fn mover(&self) -> Player {
        self.turn
    }
    fn result(&self) -> Score {
        -1
    }
}

impl Notation for Morris {
    const NAME: &'static str = "morris";
    fn move_text(&self, Step { from, to, removed }: Step) -> String {
        let parts = [("", from), ("@", to), ("x", removed)];
        let present = parts.iter().filter(|part| part.1 != NOWHERE);
        present.map(|(sign, point)| format!("{sign}{point}")).collect()
    }
}

impl fmt::Display for Morris {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:024b} {:024b} {:?}", self.men[0], self.men[1], self.placed)
    }
}
