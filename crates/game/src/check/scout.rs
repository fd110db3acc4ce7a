//! Plays without applying the laws, which is far cheaper, to reach positions that random play
//! misses. A scout only proposes lines: the explorer replays and judges them.

use std::collections::HashSet;

use super::Laws;
use super::move_set::label;
use super::panics::caught;
use crate::Game;

/// One attempt to reach something of interest.
pub(super) type Trip<G> = fn(&mut Scout<G>);

/// A position, and the moves that led to it from the start.
#[derive(Clone)]
pub(super) struct Path<G: Game> {
    pub(super) game: G,
    pub(super) line: Vec<G::Move>,
}

impl<G: Game> Path<G> {
    pub(super) fn play(&mut self, mv: G::Move) -> G::Undo {
        let undo = self.game.make(mv);
        self.line.push(mv);
        undo
    }
}

pub(super) struct Scout<'l, G: Game> {
    start: &'l G,
    pub(super) laws: &'l Laws<G>,
    pub(super) random: fastrand::Rng,
    /// How many more moves may be made.
    budget: u64,
    proposals: Vec<Vec<G::Move>>,
    /// Where moves were last generated, which is where to look if the rules panic.
    latest: Vec<G::Move>,
    /// The labels of moves that have been part of a cycle, and so made no progress.
    reversible: HashSet<u64>,
}

impl<'l, G: Game> Scout<'l, G> {
    pub(super) fn new(start: &'l G, laws: &'l Laws<G>, random: fastrand::Rng) -> Self {
        Self {
            start,
            laws,
            random,
            budget: 0,
            proposals: Vec::new(),
            latest: Vec::new(),
            reversible: HashSet::new(),
        }
    }

    /// Makes a trip, and returns the lines whose ends are worth examining.
    pub(super) fn travel(&mut self, trip: Trip<G>) -> Vec<Vec<G::Move>> {
        self.spend(1);
        if caught(|| trip(self)).is_err() {
            self.proposals.push(self.latest.clone());
        }
        std::mem::take(&mut self.proposals)
    }

    pub(super) fn propose(&mut self, path: &Path<G>) {
        self.proposals.push(path.line.clone());
    }

    pub(super) fn set_budget(&mut self, moves: u64) {
        self.budget = moves;
    }

    pub(super) fn has_budget(&self) -> bool {
        self.budget > 0
    }

    pub(super) fn spend(&mut self, moves: usize) {
        self.budget = self.budget.saturating_sub(moves as u64);
    }

    /// The end of a line that is known to be legal.
    pub(super) fn path(&mut self, line: &[G::Move]) -> Path<G> {
        self.spend(line.len());
        let mut path = Path { game: self.start.clone(), line: Vec::new() };
        line.iter().for_each(|&mv| _ = path.play(mv));
        path
    }

    /// The legal moves, or none once the game is drawn.
    pub(super) fn moves(&mut self, path: &Path<G>) -> G::Moves {
        self.latest.clone_from(&path.line);
        let is_drawn = (self.laws.is_drawn)(&path.game);
        let moves = if is_drawn { G::Moves::default() } else { path.game.moves() };
        // Generating a move costs less than making one.
        self.spend(2 + moves.len() / 4);
        moves
    }

    pub(super) fn note_cycle(&mut self, cycle: &[G::Move]) {
        self.reversible.extend(cycle.iter().map(|&mv| label(mv)));
    }

    pub(super) fn has_seen_cycle(&self) -> bool {
        !self.reversible.is_empty()
    }

    pub(super) fn seems_reversible(&self, mv: G::Move) -> bool {
        self.reversible.contains(&label(mv))
    }
}
