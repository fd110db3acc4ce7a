//! What the strategies of guided play share: a budget, random numbers and the lines proposed.

use crate::check::digest::Set;
use crate::check::erased::{DynMove, DynMoves, Position};
use crate::check::line::Line;
use crate::check::move_set::move_hash;
use crate::check::panics::catch_panic;

/// One attempt to reach something of interest.
pub(crate) type Strategy = fn(&mut Walker<'_>);

/// A position, and the moves that led to it from the start.
#[derive(Clone)]
pub(super) struct Path {
    pub(super) game: Position,
    pub(super) line: Line,
}

impl Path {
    /// Plays a move for good.
    pub(super) fn play(&mut self, mv: DynMove) {
        self.game.play(&mv);
        self.line = self.line.then(mv);
    }

    /// Plays a move that may be taken back.
    pub(super) fn make(&mut self, mv: DynMove) {
        self.game.make(&mv);
        self.line = self.line.then(mv);
    }

    /// Takes back the last [`make`](Self::make).
    pub(super) fn unmake(&mut self) {
        if let Some(mv) = self.line.pop() {
            self.game.unmake(&mv);
        }
    }
}

/// Walks through a game for one [`Strategy`] after another.
pub(crate) struct Walker<'s> {
    start: &'s Position,
    pub(super) random: fastrand::Rng,
    /// How many more moves may be made.
    budget: u64,
    proposals: Vec<Line>,
    /// Where moves were last generated, which is where to look if the rules panic.
    latest: Line,
    /// The hashes of moves that have been part of a cycle, and so made no progress.
    reversible: Set<u64>,
}

impl<'s> Walker<'s> {
    pub(crate) fn new(start: &'s Position, random: fastrand::Rng) -> Self {
        Self {
            start,
            random,
            budget: 0,
            proposals: Vec::new(),
            latest: Line::default(),
            reversible: Set::default(),
        }
    }

    /// Runs `strategy` once, and returns the lines whose ends are worth examining.
    pub(crate) fn run(&mut self, strategy: Strategy) -> Vec<Line> {
        self.spend(1);
        if catch_panic(|| strategy(self)).is_err() {
            self.proposals.push(self.latest.clone());
        }
        std::mem::take(&mut self.proposals)
    }

    pub(super) fn propose(&mut self, path: &Path) {
        self.proposals.push(path.line.clone());
    }

    pub(crate) fn set_budget(&mut self, moves: u64) {
        self.budget = moves;
    }

    pub(crate) fn has_budget(&self) -> bool {
        self.budget > 0
    }

    pub(crate) fn spend(&mut self, moves: usize) {
        self.budget = self.budget.saturating_sub(moves as u64);
    }

    /// The end of a line that is known to be legal.
    pub(super) fn path(&mut self, line: &[DynMove]) -> Path {
        self.spend(line.len());
        let mut path = Path { game: self.start.clone(), line: Line::default() };
        for mv in line {
            path.play(mv.clone());
        }
        path
    }

    /// The legal moves, or none once the game is drawn.
    pub(super) fn moves(&mut self, path: &Path) -> DynMoves {
        self.latest = path.line.clone();
        let moves = if path.game.is_drawn() { DynMoves::empty() } else { path.game.moves() };
        // Generating a move costs less than making one.
        self.spend(2 + moves.len() / 4);
        moves
    }

    /// One of `moves` at random, unless there are none.
    pub(super) fn choose(&mut self, moves: &DynMoves) -> Option<DynMove> {
        let index = self.random.choice(0..moves.len())?;
        Some(moves.get(index))
    }

    pub(super) fn note_cycle(&mut self, cycle: &[DynMove]) {
        self.reversible.extend(cycle.iter().map(move_hash));
    }

    pub(super) fn has_seen_cycle(&self) -> bool {
        !self.reversible.is_empty()
    }

    pub(super) fn seems_reversible(&self, mv: &DynMove) -> bool {
        self.reversible.contains(&move_hash(mv))
    }
}
