//! Chooses the positions to examine, and applies the laws to them.

use std::collections::{HashSet, VecDeque};

use super::digest::{Map, digest};
use super::failures::{Failures, Test, complaint_of_panic};
use super::move_set::label;
use super::panics::caught;
use super::scout::Scout;
use super::{Checker, Law, Laws, Report, Scrutiny};
use crate::Notation;

/// Ends a random game that would not end itself.
const LONGEST_GAME: usize = 400;

/// The effort that is still spent after the first failure, in which a more basic law may fail.
const EFFORT_AFTER_FAILURE: u64 = 4000;

/// About how many moves a scout makes in the time that the laws take over one.
const COST_OF_LAWS: usize = 16;

/// The index of a line that has been examined. The empty line is `None`.
type Line = Option<usize>;

struct Explorer<'l, G: Notation> {
    start: &'l G,
    laws: &'l Laws<G>,
    /// Every line played, as the line before its last move and that move.
    lines: Vec<(Line, G::Move)>,
    /// For each pair law, by what is shared: the first line seen and its implications.
    witnesses: Vec<Map<u64, (Line, u64)>>,
    failures: Failures<'l, G>,
    positions: usize,
    /// The most moves seen in one position.
    width: usize,
    effort: u64,
    spent: u64,
    next_thorough: u64,
}

pub(super) fn explore<G: Notation>(checker: &Checker, start: &G, laws: &Laws<G>) -> Report {
    let mut explorer = Explorer {
        start,
        laws,
        lines: Vec::new(),
        witnesses: vec![Map::default(); laws.of_pairs.len()],
        failures: Failures::new(start, laws),
        positions: 0,
        width: 0,
        effort: checker.effort,
        spent: 0,
        next_thorough: 0,
    };
    // The nearest positions come first, because a fault found there needs no shrinking.
    explorer.breadth_first(checker.effort / 3);
    let mut random = fastrand::Rng::with_seed(checker.seed);
    explorer.follow_scout(random.fork());
    while explorer.goes_on() {
        explorer.random_games(&mut random);
    }
    Report { positions: explorer.positions, failures: explorer.failures.into_vec() }
}

impl<G: Notation> Explorer<'_, G> {
    fn goes_on(&self) -> bool {
        self.spent < self.effort && !self.failures.settles(Law::Deterministic)
    }

    fn breadth_first(&mut self, effort: u64) {
        let moves = self.examine(self.start, None);
        let mut queue = VecDeque::from([(self.start.clone(), None, moves)]);
        let mut seen = HashSet::new();
        while let Some((game, line, moves)) = queue.pop_front() {
            for mv in moves {
                if self.spent >= effort || !self.goes_on() {
                    return;
                }
                let mut child = game.clone();
                let (line, moves) = self.advance(&mut child, line, mv);
                if !moves.is_empty() && seen.insert((child.key(), child.identity())) {
                    queue.push_back((child, line, moves));
                }
            }
        }
    }

    fn follow_scout(&mut self, random: fastrand::Rng) {
        let mut scout = Scout::new(self.start, self.laws, random);
        for &(trip, percent) in &self.laws.trips {
            scout.set_budget(self.effort.saturating_mul(percent) / 100);
            while scout.has_budget() && self.goes_on() && self.failures.is_empty() {
                for line in scout.travel(trip) {
                    let before = self.spent;
                    self.examine_end(&line);
                    scout.spend(line.len() + COST_OF_LAWS * (self.spent - before) as usize);
                }
            }
        }
    }

    /// Examines the last two positions of `moves`, since a fault may lie in the last move.
    fn examine_end(&mut self, moves: &[G::Move]) {
        let mut game = self.start.clone();
        let mut line = None;
        for (played, &mv) in moves.iter().enumerate() {
            if played + 1 == moves.len() {
                self.examine(&game, line);
            }
            // A faulty unmake may have led the scout astray.
            let made = caught(|| game.moves().contains(&mv).then(|| game.make(mv)));
            if !matches!(made, Ok(Some(_))) {
                return;
            }
            line = self.extend(line, mv);
        }
        self.examine(&game, line);
    }

    /// A few games with one taste in moves. A narrow taste makes them meet in the same positions
    /// by different paths, which is where faults of keys show.
    fn random_games(&mut self, random: &mut fastrand::Rng) {
        let taste = random.u64(..);
        let (choices, longest) =
            [(usize::MAX, LONGEST_GAME), (2, 12), (3, 12), (4, 40)][random.usize(..4)];
        for _ in 0..if longest == LONGEST_GAME { 2 } else { 12 } {
            let mut game = self.start.clone();
            let mut line = None;
            let mut moves = self.examine(&game, line);
            for _ in 0..longest {
                if !self.goes_on() {
                    return;
                }
                moves.sort_by_cached_key(|&mv| digest((taste, label(mv))));
                let Some(&mv) = random.choice(&moves[..choices.min(moves.len())]) else { break };
                (line, moves) = self.advance(&mut game, line, mv);
            }
        }
    }

    fn extend(&mut self, line: Line, mv: G::Move) -> Line {
        self.lines.push((line, mv));
        Some(self.lines.len() - 1)
    }

    fn advance(&mut self, game: &mut G, line: Line, mv: G::Move) -> (Line, Vec<G::Move>) {
        let line = self.extend(line, mv);
        // A move that panics has been reported already, by the law of unmaking.
        (line, if caught(|| game.make(mv)).is_ok() { self.examine(game, line) } else { Vec::new() })
    }

    /// Returns the moves with which to go on.
    fn examine(&mut self, game: &G, line: Line) -> Vec<G::Move> {
        let scrutiny =
            if self.spent >= self.next_thorough { Scrutiny::Thorough } else { Scrutiny::Quick };
        let moves = caught(|| {
            let moves = game.moves().to_vec();
            self.width = self.width.max(moves.len());
            self.apply_laws(game, line, scrutiny);
            moves
        });
        let moves = moves.unwrap_or_else(|message| {
            self.report(Law::NoPanic, Test::Everything, &[line], complaint_of_panic(&message));
            Vec::new()
        });
        let width = moves.len() as u64;
        if scrutiny == Scrutiny::Thorough {
            // Often near the start, then at steady intervals, which a very wide game lengthens.
            self.next_thorough = self.spent + (self.spent / 4).min(2000).max(width * width / 256);
        }
        self.positions += 1;
        self.spent += 1 + width;
        moves
    }

    fn apply_laws(&mut self, game: &G, line: Line, scrutiny: Scrutiny) {
        let laws = self.laws;
        for (index, &(law, test)) in laws.of_positions.iter().enumerate() {
            if !self.failures.settles(law)
                && let Err(complaint) = test(game, scrutiny)
            {
                self.report(law, Test::Position(index), &[line], complaint);
            }
        }
        for (index, pair) in laws.of_pairs.iter().enumerate() {
            let implied = pair.implications(game);
            let witness = self.witnesses[index].entry(pair.shared.1(game));
            let (first, expected) = *witness.or_insert((line, implied));
            if implied != expected {
                let complaint = format!("the positions have {} but differ", pair.shared.0);
                self.report(pair.law, Test::Pair(index), &[first, line], complaint);
            }
        }
    }

    fn report(&mut self, law: Law, test: Test, lines: &[Line], complaint: String) {
        if !self.failures.settles(law) {
            let lines = Vec::from_iter(lines.iter().map(|&line| self.moves_of(line)));
            self.failures.add(law, test, lines, complaint, self.width);
            self.effort = self.effort.min(self.spent + EFFORT_AFTER_FAILURE);
        }
    }

    fn moves_of(&self, line: Line) -> Vec<G::Move> {
        let steps = std::iter::successors(line, |&index| self.lines[index].0);
        let mut moves = Vec::from_iter(steps.map(|index| self.lines[index].1));
        moves.reverse();
        moves
    }
}
