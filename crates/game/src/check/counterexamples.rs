//! Confirms a fault, shortens the moves that show it, and decides which law to blame.

use std::collections::BTreeMap;

use super::erased::{DynMove, Position};
use super::law::Law;
use super::laws::{Laws, PairLaw, Property, Verdict, determinism, puzzle};
use super::panics::catch_panic;
use super::report::Failure;
use super::sampling::Thoroughness;
use super::shrink::{Lines, shrink};

/// How often a fault must show again before it is believed.
const CONFIRMATIONS: usize = 3;

/// A fault is looked for in both ways, since the two may sample different moves.
const BOTH_LOOKS: [Thoroughness; 2] = [Thoroughness::Quick, Thoroughness::Full];

/// What to run to see a fault again.
#[derive(Clone, Copy)]
pub(super) enum Test<'l> {
    Position(Property),
    Pair(&'l PairLaw),
    /// Every law, in search of a panic.
    Everything,
}

/// The first counterexample to each law.
pub(super) struct Counterexamples<'l> {
    start: &'l Position,
    laws: &'l Laws,
    found: BTreeMap<Law, Failure>,
}

impl<'l> Counterexamples<'l> {
    pub(super) fn new(start: &'l Position, laws: &'l Laws) -> Self {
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
    pub(super) fn into_failures(mut self) -> Vec<Failure> {
        if let Some(failure) = self.found.remove(&Law::Deterministic) {
            return vec![failure];
        }
        // By default the symmetric key is the key.
        if self.found.contains_key(&Law::OneStateAKey) {
            self.found.remove(&Law::SymmetryHolds);
        }
        // A canonical form breaks every law that compares states by their identities.
        if self.found.values().any(|failure| failure.message == puzzle::CANONICAL_FORM) {
            for law in [Law::OneStateAKey, Law::OneKeyAState, Law::PuzzleHooksAgree] {
                self.found.remove(&law);
            }
        }
        self.found.into_values().collect()
    }

    /// Records that `test` failed with `message` at the ends of `lines`. The game has been seen
    /// to have up to `width` moves.
    pub(super) fn add(
        &mut self,
        law: Law,
        test: Test<'_>,
        lines: Lines,
        message: String,
        width: usize,
    ) {
        for line in &lines {
            if let Some((plies, message)) = determinism::divergence(self.start, line) {
                return self.insert(Law::Deterministic, message, &[line[..plies].to_vec()]);
            }
        }
        if law == Law::Deterministic {
            return self.insert(law, message, &lines);
        }
        if (0..CONFIRMATIONS).any(|_| self.reproduce(test, &lines).is_none()) {
            let message = format!(
                "the same moves break the `{}` law only some of the time; {}",
                law.name(),
                determinism::ADVICE
            );
            return self.insert(Law::Deterministic, message, &lines);
        }
        let lines = shrink(lines, width, |lines| Some(self.reproduce(test, lines)?.played));
        let message = self.reproduce(test, &lines).map_or(message, |again| again.message);
        self.insert(law, message, &lines);
    }

    fn insert(&mut self, law: Law, message: String, lines: &[Vec<DynMove>]) {
        let moves = self.texts(&lines[0]);
        let other_moves = lines.get(1).map(|line| self.texts(line));
        self.found.insert(law, Failure { law, message, moves, other_moves });
    }

    /// The moves in the game's notation, or as `Debug` writes them if that panics.
    fn texts(&self, line: &[DynMove]) -> Vec<String> {
        catch_panic(|| self.start.line_text(line))
            .unwrap_or_else(|_| line.iter().map(|mv| format!("{mv:?}")).collect())
    }

    /// Plays `lines` from the start, skipping the moves that are not legal, and runs `test`.
    fn reproduce(&self, test: Test<'_>, lines: &[Vec<DynMove>]) -> Option<Reproduction> {
        let attempt = catch_panic(|| {
            let mut ends = Vec::new();
            let mut played = lines.to_vec();
            for line in &mut played {
                let mut game = self.start.clone();
                line.retain(|mv| game.play_if_legal(mv));
                ends.push(game);
            }
            let message = self.run(test, &ends).err()?;
            Some(Reproduction { message, played })
        });
        attempt.unwrap_or(None)
    }

    fn run(&self, test: Test<'_>, ends: &[Position]) -> Verdict {
        let game = &ends[0];
        match test {
            Test::Position(property) => BOTH_LOOKS.into_iter().try_for_each(|thoroughness| {
                // A panic breaks another law.
                catch_panic(|| property(game, thoroughness)).unwrap_or(Ok(()))
            }),
            Test::Pair(pair) => pair.judge(game, &ends[1]),
            Test::Everything => {
                catch_panic(|| self.run_every_law(game)).map_err(|panic| panic_message(&panic))
            }
        }
    }

    fn run_every_law(&self, game: &Position) {
        for (_, property) in &self.laws.of_positions {
            for thoroughness in BOTH_LOOKS {
                _ = property(game, thoroughness);
            }
        }
        for pair in &self.laws.of_pairs {
            pair.shared.of(game);
            pair.implications(game);
        }
    }
}

/// A fault that has shown again.
struct Reproduction {
    message: String,
    /// The lines without the moves that were skipped.
    played: Lines,
}

pub(super) fn panic_message(panic: &str) -> String {
    format!("the rules panic here or on the next move: {panic}")
}
