//! Random two-player games on small graphs, with cycles, margins, extra turns, mirror images,
//! repetition and a clock, and their values by plain minimax.

use std::sync::Arc;

use plyward_game::prelude::*;
use plyward_game::{Draw, Options};

#[derive(Clone, Debug)]
pub struct Spot {
    pub mover: usize,
    /// Where each move leads, and whether it crosses to the mirror image.
    pub moves: Vec<(usize, bool)>,
    pub result: Score,
    pub is_dead: bool,
    /// No move leads to an earlier stage, and one to a later stage restarts the clock.
    pub stage: usize,
}

/// What a game with draws leaves unsaid, or says in an unusual way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hooks {
    All,
    NoHistory,
    NoClock,
    /// A mirror image counts as a repetition.
    CoarseRepetition,
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub spots: Vec<Spot>,
    pub occurrences: Option<usize>,
    pub clock: Option<u32>,
    pub hooks: Hooks,
    pub shows_symmetry: bool,
}

/// Without `DRAWS` there is no history, and play that never ends is worth 0.
#[derive(Clone, Debug)]
pub struct Arena<const DRAWS: bool> {
    pub rules: Arc<Rules>,
    pub at: usize,
    /// The mirror image has the colours exchanged.
    pub is_mirrored: bool,
    left: Vec<u64>,
    since_progress: usize,
}

impl<const DRAWS: bool> Arena<DRAWS> {
    /// A game after a few random moves.
    pub fn random(seed: u64) -> Self {
        let random = &mut Random::new(seed);
        let has_mirror = random.below(3) == 0;
        let count = 3 + random.below(if DRAWS && has_mirror { 5 } else { 9 });
        let margins = [1, 1, 3][random.below(3)];
        let stage_length = 2 + random.below(5);
        let spots = Vec::from_iter((0..count).map(|at| {
            let first = at / stage_length * stage_length;
            let is_over = at == count - 1 || at > 0 && random.below(6) == 0;
            let moves = (0..if is_over { 0 } else { 1 + random.below(3) }).map(|_| {
                let to = first + random.below((at + 3).min(count) - first);
                (to, has_mirror && random.below(2) == 0)
            });
            let moves = Vec::from_iter(moves);
            let size = 1 + random.below(margins) as Score;
            Spot {
                mover: random.below(2),
                result: [-size, -size, size, size, 0][random.below(5)],
                is_dead: !is_over && random.below(20) == 0,
                stage: at / stage_length,
                moves,
            }
        }));
        let clock = (random.below(2) == 0).then(|| 1 + random.below(7) as u32);
        let occurrences = (clock.is_none() || random.below(2) == 0).then(|| 2 + random.below(2));
        let unusual = [Hooks::NoHistory, Hooks::NoClock, Hooks::CoarseRepetition];
        let hooks = unusual.get(random.below(8)).copied().filter(|_| DRAWS).unwrap_or(Hooks::All);
        let mut game =
            Self::of(Rules { spots, occurrences, clock, hooks, shows_symmetry: has_mirror });
        for _ in 0..random.below(8) {
            let Some(mv) = random.choose(&game.moves()) else { break };
            let undo = game.make(mv);
            if game.is_over() && random.below(8) > 0 {
                game.unmake(mv, undo);
            }
        }
        game
    }

    pub fn of(rules: Rules) -> Self {
        Self {
            rules: Arc::new(rules),
            at: 0,
            is_mirrored: false,
            left: Vec::new(),
            since_progress: 0,
        }
    }

    /// The same game at another spot, with no history.
    pub fn starting_at(&self, at: usize) -> Self {
        Self { at, left: Vec::new(), since_progress: 0, ..self.clone() }
    }

    pub fn after(&self, mv: u8) -> Self {
        let mut child = self.clone();
        child.make(mv);
        child
    }

    fn spot(&self) -> &Spot {
        &self.rules.spots[self.at]
    }

    fn recent(&self) -> &[u64] {
        &self.left[self.left.len() - self.since_progress..]
    }

    fn plies_left(&self) -> u32 {
        self.rules.clock.map_or(u32::MAX, |clock| clock.saturating_sub(self.since_progress as u32))
    }
}

impl<const DRAWS: bool> Hashed for Arena<DRAWS> {
    fn key(&self) -> u64 {
        tt::key_of_bits(&(self.identity() + 1))
    }

    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl<const DRAWS: bool> Game for Arena<DRAWS> {
    type Move = u8;
    type Moves = ArrayVec<u8, 3>;
    type Undo = (usize, bool, usize);
    type Identity = u64;

    const HISTORY_DRAWS: bool = DRAWS;

    fn generate(&self, moves: &mut Self::Moves) {
        moves.extend(0..self.spot().moves.len() as u8);
    }

    fn make(&mut self, mv: u8) -> Self::Undo {
        let undo = (self.at, self.is_mirrored, self.since_progress);
        let (to, crosses) = self.spot().moves[usize::from(mv)];
        if DRAWS {
            self.left.push(self.repetition_key());
            let is_progress = self.rules.spots[to].stage > self.spot().stage;
            self.since_progress = if is_progress { 0 } else { self.since_progress + 1 };
        }
        self.at = to;
        self.is_mirrored ^= crosses;
        undo
    }

    fn unmake(&mut self, _: u8, undo: Self::Undo) {
        self.left.pop();
        (self.at, self.is_mirrored, self.since_progress) = undo;
    }

    fn identity(&self) -> u64 {
        2 * self.at as u64 + u64::from(self.is_mirrored)
    }

    fn history(&self) -> Option<&[u64]> {
        match self.rules.hooks {
            Hooks::NoHistory => None,
            _ if self.rules.occurrences.is_none() => Some(&[]),
            _ => Some(self.recent()),
        }
    }

    fn repetition_key(&self) -> u64 {
        if self.rules.hooks == Hooks::CoarseRepetition { self.at as u64 } else { self.key() }
    }
}

impl<const DRAWS: bool> TwoPlayer for Arena<DRAWS> {
    const SCORING: Scoring = if DRAWS { Scoring::WinOrLose } else { Scoring::Margin };

    fn mover(&self) -> Player {
        [Player::First, Player::Second][self.spot().mover ^ usize::from(self.is_mirrored)]
    }

    fn result(&self) -> Score {
        self.spot().result
    }

    fn draw(&self, plies_searched: usize) -> Option<Draw> {
        if self.spot().is_dead {
            return Some(Draw::Dead);
        } else if !DRAWS || !self.has_moves() {
            return None;
        }
        let key = self.repetition_key();
        let earlier =
            || self.recent().iter().rev().enumerate().filter(|(_, earlier)| **earlier == key);
        let is_repeated = self.rules.occurrences.is_some_and(|occurrences| {
            earlier().count() + 1 >= occurrences
                || self.rules.hooks != Hooks::CoarseRepetition
                    && earlier().any(|(nearer, _)| nearer + 1 < plies_searched)
        });
        if is_repeated {
            Some(Draw::Repetition)
        } else {
            (self.plies_left() == 0).then_some(Draw::Clock)
        }
    }

    fn plies_until_draw(&self) -> Option<u32> {
        (DRAWS && self.rules.hooks != Hooks::NoClock).then(|| self.plies_left())
    }

    fn symmetric_key(&self) -> u64 {
        if self.rules.shows_symmetry {
            tt::key_of_bits(&(2 * self.at as u64 + 1))
        } else {
            self.key()
        }
    }
}

impl<const DRAWS: bool> Default for Arena<DRAWS> {
    fn default() -> Self {
        Self::random(0).starting_at(0)
    }
}

impl<const DRAWS: bool> Notation for Arena<DRAWS> {
    const NAME: &str = "arena";
    const OPTIONS: &[&str] = &["seed"];

    fn move_text(&self, mv: u8) -> String {
        mv.to_string()
    }

    fn start(options: &Options) -> Result<Self, TextError> {
        Ok(Self::random(options.get("seed")?.unwrap_or(0)).starting_at(0))
    }
}

impl<const DRAWS: bool> std::fmt::Display for Arena<DRAWS> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}", self.identity())
    }
}

/// A value, and the plies to it unless it is 0.
pub type Truth = (Score, u32);

impl<const DRAWS: bool> Arena<DRAWS> {
    /// By minimax over every line, unless there are too many.
    pub fn truth(&self) -> Option<Truth> {
        if DRAWS { self.clone().minimax(&mut 30_000) } else { Some(self.deepened()) }
    }

    pub fn truth_of_move(&self, mv: u8) -> Option<Truth> {
        let child = self.after(mv);
        Some(a_ply_earlier(child.truth()?, child.mover() == self.mover()))
    }

    fn minimax(&mut self, nodes_left: &mut u32) -> Option<Truth> {
        *nodes_left = nodes_left.checked_sub(1)?;
        if self.draw(0).is_some() {
            return Some((0, 0));
        }
        let mover = self.mover();
        let mut children = Vec::new();
        for mv in self.moves() {
            let undo = self.make(mv);
            children.push(a_ply_earlier(self.minimax(nodes_left)?, self.mover() == mover));
            self.unmake(mv, undo);
        }
        Some(best_of(children).unwrap_or((self.result(), 0)))
    }

    /// Minimax to a depth that no shortest win reaches, with 0 at the horizon, one ply at a time.
    fn deepened(&self) -> Truth {
        let mut truths = vec![(0, 0); self.rules.spots.len()];
        for _ in 0..4 * truths.len() {
            truths = Vec::from_iter((0..truths.len()).map(|at| {
                let game = self.starting_at(at);
                let children = game.moves().into_iter().map(|mv| game.after(mv));
                let children =
                    children.map(|it| a_ply_earlier(truths[it.at], it.mover() == game.mover()));
                let best = best_of(children.collect()).unwrap_or((game.result(), 0));
                if game.spot().is_dead { (0, 0) } else { best }
            }));
        }
        truths[self.at]
    }
}

fn a_ply_earlier((value, plies): Truth, keeps_turn: bool) -> Truth {
    (if keeps_turn { value } else { -value }, if value == 0 { 0 } else { plies + 1 })
}

fn best_of(truths: Vec<Truth>) -> Option<Truth> {
    truths.into_iter().max_by_key(|&(value, plies)| (value, -value.signum() * plies as Score))
}
