//! The two forms that a law takes: a property of one position, or of a pair.

use crate::check::digest::digest;
use crate::check::erased::Position;
use crate::check::law::Law;
use crate::check::sampling::Thoroughness;

/// Whether a law held. `Err` says what is wrong.
pub(crate) type Verdict = Result<(), String>;

/// A test of one position.
pub(crate) type Property = fn(&Position, Thoroughness) -> Verdict;

pub(super) fn require(holds: bool, message: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(message()) }
}

/// Something in which two positions may agree or differ.
#[derive(Clone, Copy)]
pub(crate) struct Aspect {
    /// What a message calls it.
    pub(crate) name: &'static str,
    digest: fn(&Position) -> u64,
}

impl Aspect {
    pub(super) const fn new(name: &'static str, digest: fn(&Position) -> u64) -> Self {
        Self { name, digest }
    }

    /// A number that is equal for positions that agree.
    pub(crate) fn of(&self, game: &Position) -> u64 {
        (self.digest)(game)
    }
}

/// A law of the form "positions that agree in one thing agree in others".
pub(crate) struct PairLaw {
    pub(crate) law: Law,
    /// What the positions share.
    pub(crate) shared: Aspect,
    /// What must then agree.
    pub(super) implied: Vec<Aspect>,
    /// What to mend.
    pub(super) advice: &'static str,
}

impl PairLaw {
    /// One digest of all that is implied.
    pub(crate) fn implications(&self, game: &Position) -> u64 {
        self.implied.iter().fold(0, |so_far, aspect| digest((so_far, aspect.of(game))))
    }

    pub(crate) fn judge(&self, one: &Position, other: &Position) -> Verdict {
        if self.shared.of(one) != self.shared.of(other) {
            return Ok(());
        }
        for aspect in &self.implied {
            require(aspect.of(one) == aspect.of(other), || {
                let shared = self.shared.name;
                format!(
                    "the positions have {shared} but differ in {}; {}",
                    aspect.name, self.advice
                )
            })?;
        }
        Ok(())
    }
}
