//! Small random games on a graph, under each kind of history rule, with any one hook left out.

use std::sync::Arc;

use plyward_game::{ArrayVec, Draw, Game, Hashed, Player, Random, Score, TwoPlayer};

pub const NO_HISTORY: u8 = 0;
/// By a clock, by repetition or by both. They share a type, and so one copy of each search.
pub const DRAWS: u8 = 1;
/// No cell may be entered twice, whoever is to move.
pub const SUPERKO: u8 = 2;

/// Which draws a game has.
#[derive(Clone, Copy, Default)]
pub struct Draws {
    pub by_clock: bool,
    pub by_repetition: bool,
}

const FLOORS: usize = 3;
const CELLS_A_FLOOR: usize = 4;
const CELLS: usize = FLOORS * CELLS_A_FLOOR;
const CLOCK_PLIES: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hook {
    History,
    RepetitionKey,
    ForEachBan,
    PliesUntilDraw,
    ScoreBounds,
    SymmetricKey,
    GeneratePromising,
    HasMoves,
    CountMoves,
    IsLegal,
    IsOver,
    Evaluate,
    Priority,
    IsNoisy,
    IsThreatened,
    Prior,
    PlayoutMove,
}

impl Hook {
    pub const ALL: [Self; 17] = [
        Self::History,
        Self::RepetitionKey,
        Self::ForEachBan,
        Self::PliesUntilDraw,
        Self::ScoreBounds,
        Self::SymmetricKey,
        Self::GeneratePromising,
        Self::HasMoves,
        Self::CountMoves,
        Self::IsLegal,
        Self::IsOver,
        Self::Evaluate,
        Self::Priority,
        Self::IsNoisy,
        Self::IsThreatened,
        Self::Prior,
        Self::PlayoutMove,
    ];
}

/// The rules alone. Players move a token; a move to a higher floor cannot be taken back, and
/// restarts the clock.
#[derive(Clone)]
pub struct Bare<const RULE: u8> {
    draws: Draws,
    exits: Arc<[ArrayVec<u8, 3>; CELLS]>,
    results: [Score; CELLS],
    cell: u8,
    turn: Player,
    clock: u32,
    earlier: Vec<u64>,
    /// Where in `earlier` this floor begins.
    floor_start: usize,
}

fn floor(cell: u8) -> usize {
    usize::from(cell) / CELLS_A_FLOOR
}

impl<const RULE: u8> Bare<RULE> {
    pub fn random(draws: Draws, random: &mut Random) -> Self {
        assert_eq!(RULE == DRAWS, draws.by_clock || draws.by_repetition);
        let exits = std::array::from_fn(|cell| {
            let nearest = if RULE == NO_HISTORY { cell + 1 } else { cell - cell % CELLS_A_FLOOR };
            let farthest = (nearest + CELLS_A_FLOOR + 2).min(CELLS);
            let mut exits = ArrayVec::new();
            for _ in 0..[0, 1, 1, 2, 2, 2, 3][random.below(7)] {
                let exit = (nearest + random.below(farthest - nearest)) as u8;
                if exit < CELLS as u8 && usize::from(exit) != cell && !exits.contains(&exit) {
                    exits.push(exit);
                }
            }
            exits
        });
        let results = std::array::from_fn(|_| random.below(5) as Score - 2);
        Self {
            draws,
            exits: Arc::new(exits),
            results,
            cell: 0,
            turn: Player::First,
            clock: 0,
            earlier: Vec::new(),
            floor_start: 0,
        }
    }

    /// Another position of the same game, as a file would give it: a clock, and no history.
    pub fn set_up(&self, random: &mut Random) -> Self {
        let cell = random.below(CELLS) as u8;
        let turn = [Player::First, Player::Second][random.below(2)];
        Self { cell, turn, clock: random.below(CLOCK_PLIES as usize) as u32, ..self.clone() }
    }

    fn recorded_key(&self) -> u64 {
        if RULE == SUPERKO { 100 + u64::from(self.cell) } else { self.key() }
    }

    fn relevant_history(&self) -> &[u64] {
        let matters = RULE == SUPERKO || self.draws.by_repetition;
        if matters { &self.earlier[self.floor_start..] } else { &[] }
    }

    fn is_banned(&self, exit: u8) -> bool {
        RULE == SUPERKO && self.earlier.contains(&(100 + u64::from(exit)))
    }
}

impl<const RULE: u8> Hashed for Bare<RULE> {
    fn key(&self) -> u64 {
        2 * u64::from(self.cell) + self.turn as u64
    }
    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl<const RULE: u8> Game for Bare<RULE> {
    type Move = u8;
    type Moves = ArrayVec<u8, 3>;
    type Undo = (u8, Player, u32, usize);
    type Identity = u64;

    const HISTORY_BANS_MOVES: bool = RULE == SUPERKO;
    const HISTORY_DRAWS: bool = RULE == DRAWS;

    fn generate(&self, moves: &mut Self::Moves) {
        let exits = self.exits[usize::from(self.cell)].iter().copied();
        moves.extend(exits.filter(|&exit| !self.is_banned(exit)));
    }
    fn make(&mut self, exit: u8) -> Self::Undo {
        let undo = (self.cell, self.turn, self.clock, self.floor_start);
        self.earlier.push(self.recorded_key());
        self.clock += 1;
        if floor(exit) > floor(self.cell) {
            self.clock = 0;
            self.floor_start = self.earlier.len();
        }
        // One cell gives an extra turn.
        if exit != 5 {
            self.turn = !self.turn;
        }
        self.cell = exit;
        undo
    }
    fn unmake(&mut self, _: u8, undo: Self::Undo) {
        (self.cell, self.turn, self.clock, self.floor_start) = undo;
        self.earlier.pop();
    }
    fn identity(&self) -> u64 {
        self.key()
    }
}

impl<const RULE: u8> TwoPlayer for Bare<RULE> {
    fn mover(&self) -> Player {
        self.turn
    }
    fn result(&self) -> Score {
        self.results[usize::from(self.cell)]
    }
    fn draw(&self, _: usize) -> Option<Draw> {
        if self.draws.by_clock && self.clock >= CLOCK_PLIES {
            return Some(Draw::Clock);
        }
        let has_recurred = self.relevant_history().contains(&self.key());
        (self.draws.by_repetition && has_recurred).then_some(Draw::Repetition)
    }
}

/// The same game with its hooks. The one that is `omitted` is answered by the trait's default.
#[derive(Clone)]
pub struct Maze<const RULE: u8> {
    pub bare: Bare<RULE>,
    pub omitted: Option<Hook>,
}

impl<const RULE: u8> Maze<RULE> {
    fn has(&self, hook: Hook) -> bool {
        self.omitted != Some(hook)
    }
}

impl<const RULE: u8> Hashed for Maze<RULE> {
    fn key(&self) -> u64 {
        self.bare.key()
    }
    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl<const RULE: u8> Game for Maze<RULE> {
    type Move = u8;
    type Moves = ArrayVec<u8, 3>;
    type Undo = <Bare<RULE> as Game>::Undo;
    type Identity = u64;

    const HISTORY_BANS_MOVES: bool = Bare::<RULE>::HISTORY_BANS_MOVES;
    const HISTORY_DRAWS: bool = Bare::<RULE>::HISTORY_DRAWS;

    fn generate(&self, moves: &mut Self::Moves) {
        self.bare.generate(moves);
    }
    fn make(&mut self, exit: u8) -> Self::Undo {
        self.bare.make(exit)
    }
    fn unmake(&mut self, exit: u8, undo: Self::Undo) {
        self.bare.unmake(exit, undo);
    }
    fn identity(&self) -> u64 {
        self.key()
    }
    fn is_legal(&self, exit: u8) -> bool {
        if !self.has(Hook::IsLegal) {
            return self.bare.is_legal(exit);
        }
        self.bare.exits[usize::from(self.bare.cell)].contains(&exit) && !self.bare.is_banned(exit)
    }
    fn count_moves(&self) -> usize {
        if self.has(Hook::CountMoves) { self.moves().len() } else { self.bare.count_moves() }
    }
    fn has_moves(&self) -> bool {
        if self.has(Hook::HasMoves) { !self.moves().is_empty() } else { self.bare.has_moves() }
    }
    fn history(&self) -> Option<&[u64]> {
        if self.has(Hook::History) {
            Some(self.bare.relevant_history())
        } else {
            self.bare.history()
        }
    }
    fn repetition_key(&self) -> u64 {
        if self.has(Hook::RepetitionKey) {
            self.bare.recorded_key()
        } else {
            self.bare.repetition_key()
        }
    }
    fn for_each_ban(&self, visit: impl FnMut(u64)) {
        if self.has(Hook::ForEachBan) {
            let exits = self.bare.exits[usize::from(self.bare.cell)].iter();
            let banned = exits.filter(|&&exit| self.bare.is_banned(exit));
            banned.map(|&exit| 100 + u64::from(exit)).for_each(visit);
        } else if RULE == SUPERKO {
            // The default names the history, which the bare game does not have.
            self.history().into_iter().flatten().copied().for_each(visit);
        }
    }
}

impl<const RULE: u8> TwoPlayer for Maze<RULE> {
    fn mover(&self) -> Player {
        self.bare.mover()
    }
    fn result(&self) -> Score {
        self.bare.result()
    }
    fn draw(&self, plies_searched: usize) -> Option<Draw> {
        self.bare.draw(plies_searched)
    }
    fn is_over(&self) -> bool {
        if self.has(Hook::IsOver) {
            self.draw(0).is_some() || !self.has_moves()
        } else {
            self.bare.is_over()
        }
    }
    fn plies_until_draw(&self) -> Option<u32> {
        match self.has(Hook::PliesUntilDraw) {
            true if self.bare.draws.by_clock => Some(CLOCK_PLIES.saturating_sub(self.bare.clock)),
            true => Some(u32::MAX),
            false => self.bare.plies_until_draw(),
        }
    }
    fn score_bounds(&self) -> (Score, Score) {
        if self.has(Hook::ScoreBounds) { (-2, 2) } else { self.bare.score_bounds() }
    }
    fn symmetric_key(&self) -> u64 {
        // The players have the same moves, so the turn does not change the mover's value.
        if self.has(Hook::SymmetricKey) { self.bare.cell.into() } else { self.bare.symmetric_key() }
    }
    fn generate_promising(&self, moves: &mut Self::Moves) {
        self.bare.generate_promising(moves);
        if self.has(Hook::GeneratePromising) {
            moves.reverse();
        }
    }
    fn evaluate(&self) -> Score {
        if self.has(Hook::Evaluate) { 7 * self.result() } else { self.bare.evaluate() }
    }
    fn priority(&self, exit: u8) -> i16 {
        if self.has(Hook::Priority) { -i16::from(exit) } else { self.bare.priority(exit) }
    }
    fn is_noisy(&self, exit: u8) -> bool {
        if self.has(Hook::IsNoisy) {
            floor(exit) > floor(self.bare.cell)
        } else {
            self.bare.is_noisy(exit)
        }
    }
    fn is_threatened(&self) -> bool {
        if self.has(Hook::IsThreatened) { self.bare.cell == 6 } else { self.bare.is_threatened() }
    }
    fn prior(&self, exit: u8) -> f32 {
        if self.has(Hook::Prior) { 1.0 + f32::from(exit) } else { self.bare.prior(exit) }
    }
    fn playout_move(&self, random: &mut Random) -> Option<u8> {
        if self.has(Hook::PlayoutMove) {
            self.moves().last().copied()
        } else {
            self.bare.playout_move(random)
        }
    }
}
