use std::sync::{Mutex, PoisonError};

use super::correction::STRUCTURES;
use super::ordering::RECORDS;

/// What searches have learnt besides the table's entries: which moves tend to work, and where the
/// evaluation errs. Keep one for the length of a game, and pass it to each
/// [search](super::AlphaBeta::experience).
#[derive(Debug, Default)]
pub struct Experience(Mutex<Vec<Lessons>>);

/// One thread's share.
#[derive(Debug)]
pub(super) struct Lessons {
    pub(super) records: Box<[i16; RECORDS]>,
    pub(super) biases: Box<[i32; STRUCTURES]>,
}

impl Default for Lessons {
    fn default() -> Self {
        let (records, biases) = (vec![0; RECORDS].try_into(), vec![0; STRUCTURES].try_into());
        Self {
            records: records.expect("the lengths agree"),
            biases: biases.expect("the lengths agree"),
        }
    }
}

impl Experience {
    /// No experience yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets everything, for a new game.
    pub fn clear(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    pub(super) fn lend(&self) -> Lessons {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default()
    }

    pub(super) fn take_back(&self, lessons: Lessons) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(lessons);
    }
}
