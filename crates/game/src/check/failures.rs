//! Confirms a fault, shortens the moves that show it, and decides which law to blame.

use std::collections::BTreeMap;

use super::panics::caught;
use super::shrink::{replay, shrink};
use super::{Failure, Finding, Law, Laws, Scrutiny, determinism};
use crate::Notation;

/// How often a fault must show again before it is believed.
const CONFIRMATIONS: usize = 3;

/// Which of the [`Laws`] to try.
#[derive(Clone, Copy)]
pub(super) enum Test {
    Position(usize),
    Pair(usize),
    /// All of them, for a panic.
    Everything,
}

/// The first failure of each law.
pub(super) struct Failures<'l, G: Notation> {
    start: &'l G,
    laws: &'l Laws<G>,
    found: BTreeMap<Law, Failure>,
}

impl<'l, G: Notation> Failures<'l, G> {
    pub(super) fn new(start: &'l G, laws: &'l Laws<G>) -> Self {
        Self { start, laws, found: BTreeMap::new() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// Whether nothing more is to be learnt about `law`.
    pub(super) fn settles(&self, law: Law) -> bool {
        self.found.contains_key(&law) || self.found.contains_key(&Law::Deterministic)
    }

    /// The failures, without those that merely follow from another.
    pub(super) fn into_vec(mut self) -> Vec<Failure> {
        if let Some(failure) = self.found.remove(&Law::Deterministic) {
            return vec![failure];
        }
        // By default the symmetric key is the key.
        if self.found.contains_key(&Law::OneStateAKey) {
            self.found.remove(&Law::SymmetryHolds);
        }
        self.found.into_values().collect()
    }

    /// Records that `test` failed with `complaint` at the ends of `lines`. The game has been seen
    /// to have up to `width` moves.
    pub(super) fn add(
        &mut self,
        law: Law,
        test: Test,
        lines: Vec<Vec<G::Move>>,
        complaint: String,
        width: usize,
    ) {
        for line in &lines {
            if let Some((plies, message)) = determinism::divergence(self.start, line) {
                return self.insert(Law::Deterministic, message, &[line[..plies].to_vec()]);
            }
        }
        if law == Law::Deterministic {
            return self.insert(law, complaint, &lines);
        }
        if (0..CONFIRMATIONS).any(|_| self.retry(test, &lines).is_none()) {
            let message = format!(
                "the same moves break the `{}` law only some of the time; {}",
                law.name(),
                determinism::ADVICE
            );
            return self.insert(Law::Deterministic, message, &lines);
        }
        let lines = shrink(lines, width, |lines| Some(self.retry(test, lines)?.1));
        let message = self.retry(test, &lines).map_or(complaint, |found| found.0);
        self.insert(law, message, &lines);
    }

    fn insert(&mut self, law: Law, message: String, lines: &[Vec<G::Move>]) {
        let mut texts = lines.iter().map(|line| {
            caught(|| self.start.line_text(line))
                .unwrap_or_else(|_| line.iter().map(|mv| format!("{mv:?}")).collect())
        });
        let moves = texts.next().unwrap_or_default();
        self.found.insert(law, Failure { law, message, moves, other_moves: texts.next() });
    }

    fn judge(&self, test: Test, games: &[G]) -> Finding {
        // The two may sample different moves.
        let scrutinies = [Scrutiny::Quick, Scrutiny::Thorough];
        match test {
            Test::Position(index) => scrutinies.into_iter().try_for_each(|scrutiny| {
                // A panic breaks another law.
                caught(|| self.laws.of_positions[index].1(&games[0], scrutiny)).unwrap_or(Ok(()))
            }),
            Test::Pair(index) => self.laws.of_pairs[index].judge(&games[0], &games[1]),
            Test::Everything => caught(|| {
                for (_, test) in &self.laws.of_positions {
                    scrutinies.into_iter().for_each(|scrutiny| _ = test(&games[0], scrutiny));
                }
                for pair in &self.laws.of_pairs {
                    pair.shared.1(&games[0]);
                    pair.implications(&games[0]);
                }
            })
            .map_err(|message| complaint_of_panic(&message)),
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
}

pub(super) fn complaint_of_panic(message: &str) -> String {
    format!("the rules panic here or on the next move: {message}")
}
