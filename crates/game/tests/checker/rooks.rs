//! A small endless game with variants: each player moves a rook one or two cells round a ring.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use plyward_game::{ArrayVec, Draw, Game, Hashed, Notation, Player, Score, TwoPlayer};

use crate::hash;

const CELLS: u8 = 12;
const STEPS: [u8; 4] = [1, 2, CELLS - 2, CELLS - 1];

#[derive(Clone, Copy, Default)]
pub enum Variant {
    #[default]
    Plain,
    /// Threefold repetition draws, and `plies_until_draw` gives this.
    DrawsRepetition(Option<u32>),
    /// No position may recur.
    BansRepetition,
    /// The same, but `history` is always empty.
    BansSecretly,
    /// The same again, but `for_each_ban` names the earlier positions.
    NamesSecretBans,
    /// A player loses on being landed on six times, but neither key nor identity counts them.
    HidesHits,
    /// A rook that has been on the last cell may no longer go two back, which is hidden likewise.
    HidesRight,
    /// The game lasts this many plies, which are part of the state.
    Lasts(u32),
    /// A rook slips a cell further once in so many calls of `make`, by a shared count.
    Slips(&'static AtomicU64, u64),
}

#[derive(Clone, Copy, Default)]
pub struct State {
    cells: [u8; 2],
    hits: [u8; 2],
    has_lost_right: [bool; 2],
    turn: Player,
    plies: u32,
}

#[derive(Clone, Default)]
pub struct Rooks<const BANS: bool = false> {
    state: State,
    keys: Vec<u64>,
    variant: Variant,
    is_all_noisy: bool,
    /// The prior of a step onto the far side of the ring.
    odd_prior: Option<f32>,
}

impl<const BANS: bool> Rooks<BANS> {
    pub fn new(variant: Variant) -> Self {
        Self { variant, ..Self::default() }
    }

    pub fn all_noisy(self) -> Self {
        Self { is_all_noisy: true, ..self }
    }

    pub fn with_prior(self, prior: f32) -> Self {
        Self { odd_prior: Some(prior), ..self }
    }

    fn after(&self, step: u8) -> State {
        let mut state = self.state;
        let mover = state.turn as usize;
        state.cells[mover] = (state.cells[mover] + step) % CELLS;
        match self.variant {
            Variant::HidesHits => {
                state.hits[1 - mover] += u8::from(state.cells[0] == state.cells[1])
            }
            Variant::HidesRight => state.has_lost_right[mover] |= state.cells[mover] == CELLS - 1,
            Variant::Lasts(_) => state.plies += 1,
            _ => {}
        }
        state.turn = !state.turn;
        state
    }
}

impl State {
    fn identity(&self) -> [u32; 4] {
        [self.cells[0].into(), self.cells[1].into(), self.turn as u32, self.plies]
    }
}

impl<const BANS: bool> Hashed for Rooks<BANS> {
    fn key(&self) -> u64 {
        hash(self.identity())
    }
    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl<const BANS: bool> Game for Rooks<BANS> {
    type Move = u8;
    type Moves = ArrayVec<u8, 4>;
    type Undo = State;
    type Identity = [u32; 4];

    const HISTORY_BANS_MOVES: bool = BANS;
    const HISTORY_DRAWS: bool = !BANS;

    fn generate(&self, moves: &mut Self::Moves) {
        let mover = self.state.turn as usize;
        moves.extend(STEPS.into_iter().filter(|&step| match self.variant {
            Variant::BansRepetition | Variant::BansSecretly | Variant::NamesSecretBans => {
                !self.keys.contains(&hash(self.after(step).identity()))
            }
            Variant::HidesHits => self.state.hits[mover] < 6,
            Variant::HidesRight => step != CELLS - 2 || !self.state.has_lost_right[mover],
            Variant::Lasts(plies) => self.state.plies < plies,
            _ => true,
        }));
    }

    fn make(&mut self, step: u8) -> State {
        let slips = match self.variant {
            Variant::Slips(calls, period) => {
                calls.fetch_add(1, Ordering::Relaxed) % period == period - 1
            }
            _ => false,
        };
        self.keys.push(self.key());
        let after = self.after(step + u8::from(slips));
        std::mem::replace(&mut self.state, after)
    }

    fn unmake(&mut self, _: u8, before: State) {
        self.keys.pop();
        self.state = before;
    }

    fn identity(&self) -> [u32; 4] {
        self.state.identity()
    }

    fn history(&self) -> Option<&[u64]> {
        match self.variant {
            Variant::DrawsRepetition(_) | Variant::BansRepetition => Some(&self.keys),
            _ => Some(&[]),
        }
    }

    fn for_each_ban(&self, visit: impl FnMut(u64)) {
        if matches!(self.variant, Variant::BansRepetition | Variant::NamesSecretBans) {
            self.keys.iter().copied().for_each(visit);
        }
    }
}

impl<const BANS: bool> TwoPlayer for Rooks<BANS> {
    fn mover(&self) -> Player {
        self.state.turn
    }

    fn result(&self) -> Score {
        -1
    }

    fn draw(&self, _: usize) -> Option<Draw> {
        let Variant::DrawsRepetition(_) = self.variant else { return None };
        let key = self.key();
        let occurrences = self.keys.iter().filter(|&&earlier| earlier == key).count();
        (occurrences >= 2).then_some(Draw::Repetition)
    }

    fn plies_until_draw(&self) -> Option<u32> {
        if let Variant::DrawsRepetition(plies) = self.variant { plies } else { None }
    }

    fn is_noisy(&self, _: u8) -> bool {
        self.is_all_noisy
    }

    fn prior(&self, step: u8) -> f32 {
        let cell = self.after(step).cells[self.state.turn as usize];
        self.odd_prior.filter(|_| cell == CELLS / 2).unwrap_or(1.0)
    }
}

impl<const BANS: bool> Notation for Rooks<BANS> {
    const NAME: &'static str = "rooks";
    fn move_text(&self, step: u8) -> String {
        step.to_string()
    }
}

impl<const BANS: bool> fmt::Display for Rooks<BANS> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", self.state.cells)
    }
}
