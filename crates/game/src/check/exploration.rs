//! Chooses the positions to examine, and collects what is wrong with them.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use super::pair_laws::digest;
use super::panics::caught;
use super::shrink::{replay, shrink};
use super::{Checker, Failure, Finding, Law, Laws, Report, Scrutiny};
use crate::{Move, Notation};

/// Ends a random game that would not end itself.
const LONGEST_GAME: usize = 400;

/// Which of the [`Laws`] to try.
#[derive(Clone, Copy)]
enum Test {
    Position(usize),
    Pair(usize),
    /// All of them, for a panic.
    Everything,
}

struct Explorer<'l, G: Notation> {
    start: &'l G,
    laws: &'l Laws<G>,
    /// Every line examined, as its last move and the index of the line before that. The empty
    /// line is `None`.
    lines: Vec<(Option<usize>, G::Move)>,
    /// For each pair law, by what is shared: the first line seen and its implications.
    witnesses: Vec<HashMap<u64, (Option<usize>, u64)>>,
    failures: BTreeMap<Law, Failure>,
    spent: u64,
    next_thorough: u64,
}

pub(super) fn explore<G: Notation>(checker: &Checker, start: &G, laws: &Laws<G>) -> Report {
    let witnesses = vec![HashMap::new(); laws.of_pairs.len()];
    let mut explorer = Explorer {
        start,
        laws,
        lines: Vec::new(),
        witnesses,
        failures: BTreeMap::new(),
        spent: 0,
        next_thorough: 0,
    };
    // The nearest positions come first, because a fault found there needs no shrinking.
    explorer.breadth_first(checker.effort / 3);
    let mut random = fastrand::Rng::with_seed(checker.seed);
    while explorer.spent < checker.effort && explorer.failures.is_empty() {
        explorer.random_games(&mut random, checker.effort);
    }
    Report {
        positions: explorer.lines.len() + 1,
        failures: explorer.failures.into_values().collect(),
    }
}

impl<G: Notation> Explorer<'_, G> {
    fn breadth_first(&mut self, effort: u64) {
        let moves = self.examine(self.start, None);
        let (mut queue, mut seen) =
            (VecDeque::from([(self.start.clone(), None, moves)]), HashSet::new());
        while let Some((game, line, moves)) = queue.pop_front().filter(|_| self.spent < effort) {
            for mv in moves {
                let mut child = game.clone();
                let (line, moves) = self.advance(&mut child, line, mv);
                if !moves.is_empty() && seen.insert((child.key(), child.identity())) {
                    queue.push_back((child, line, moves));
                }
            }
        }
    }

    /// A few games with one taste in moves. A narrow taste makes them meet in the same positions
    /// by different paths, which is where faults of keys show.
    fn random_games(&mut self, random: &mut fastrand::Rng, effort: u64) {
        let taste = random.u64(..);
        let (choices, longest) =
            [(usize::MAX, LONGEST_GAME), (2, 12), (3, 12), (4, 40)][random.usize(..4)];
        for _ in 0..if longest == LONGEST_GAME { 2 } else { 12 } {
            let (mut game, mut line) = (self.start.clone(), None);
            let mut moves = self.examine(&game, line);
            for _ in 0..longest {
                moves.sort_by_cached_key(|mv| digest((taste, mv.encode())));
                let Some(&mv) = random.choice(&moves[..choices.min(moves.len())]) else { break };
                (line, moves) = self.advance(&mut game, line, mv);
                if self.spent >= effort {
                    return;
                }
            }
        }
    }

    fn advance(
        &mut self,
        game: &mut G,
        line: Option<usize>,
        mv: G::Move,
    ) -> (Option<usize>, Vec<G::Move>) {
        self.lines.push((line, mv));
        let line = Some(self.lines.len() - 1);
        // A move that panics has been reported already, by the law of unmaking.
        (line, if caught(|| game.make(mv)).is_ok() { self.examine(game, line) } else { Vec::new() })
    }

    /// Returns the moves with which to go on.
    fn examine(&mut self, game: &G, line: Option<usize>) -> Vec<G::Move> {
        let scrutiny =
            if self.spent >= self.next_thorough { Scrutiny::Thorough } else { Scrutiny::Quick };
        let moves = caught(|| {
            self.apply_laws(game, line, scrutiny);
            game.moves().to_vec()
        });
        let moves = moves.unwrap_or_else(|_| {
            self.report(Law::NoPanic, Test::Everything, &[line]);
            Vec::new()
        });
        if scrutiny == Scrutiny::Thorough {
            // Often near the start, then at steady intervals.
            self.next_thorough = self.spent + (self.spent / 4).min(2000);
        }
        self.spent += 1 + moves.len() as u64;
        moves
    }

    fn apply_laws(&mut self, game: &G, line: Option<usize>, scrutiny: Scrutiny) {
        let laws = self.laws;
        for (index, &(law, test)) in laws.of_positions.iter().enumerate() {
            if !self.failures.contains_key(&law) && test(game, scrutiny).is_err() {
                self.report(law, Test::Position(index), &[line]);
            }
        }
        for (index, pair) in laws.of_pairs.iter().enumerate() {
            let implied = pair.implications(game);
            match self.witnesses[index].entry(pair.shared.1(game)) {
                Entry::Vacant(vacant) => _ = vacant.insert((line, implied)),
                Entry::Occupied(seen) if seen.get().1 == implied => {}
                Entry::Occupied(seen) => {
                    let first = seen.get().0;
                    self.report(pair.law, Test::Pair(index), &[first, line]);
                }
            }
        }
    }

    fn judge(&self, test: Test, games: &[G]) -> Finding {
        let position =
            |index: usize| self.laws.of_positions[index].1(&games[0], Scrutiny::Thorough);
        match test {
            Test::Position(index) => position(index),
            Test::Pair(index) => self.laws.of_pairs[index].judge(&games[0], &games[1]),
            Test::Everything => caught(|| {
                (0..self.laws.of_positions.len()).for_each(|index| _ = position(index));
                self.laws.of_pairs.iter().for_each(|pair| _ = pair.implications(&games[0]));
            })
            .map_err(|message| format!("the rules panic here or on the next move: {message}")),
        }
    }

    /// The complaint and the lines as played, if `lines` show a fault.
    fn retry(&self, test: Test, lines: &[Vec<G::Move>]) -> Option<(String, Vec<Vec<G::Move>>)> {
        let judged = caught(|| {
            let (games, played): (Vec<G>, _) =
                lines.iter().map(|line| replay(self.start, line)).unzip();
            self.judge(test, &games).err().map(|complaint| (complaint, played))
        });
        judged.ok().flatten()
    }

    fn report(&mut self, law: Law, test: Test, lines: &[Option<usize>]) {
        if self.failures.contains_key(&law) {
            return;
        }
        let lines = Vec::from_iter(lines.iter().map(|&line| self.moves_of(line)));
        let lines = shrink(lines, |lines| Some(self.retry(test, lines)?.1));
        let message = self
            .retry(test, &lines)
            .map_or_else(|| "the law is broken, but not every time".into(), |found| found.0);
        let mut texts = lines.iter().map(|line| {
            caught(|| self.start.line_text(line))
                .unwrap_or_else(|_| line.iter().map(|mv| format!("{mv:?}")).collect())
        });
        let (moves, other_moves) = (texts.next().unwrap_or_default(), texts.next());
        self.failures.insert(law, Failure { law, message, moves, other_moves });
    }

    fn moves_of(&self, line: Option<usize>) -> Vec<G::Move> {
        let steps = std::iter::successors(line, |&index| self.lines[index].0);
        let mut moves = Vec::from_iter(steps.map(|index| self.lines[index].1));
        moves.reverse();
        moves
    }
}
