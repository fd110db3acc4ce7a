//! The file of a match's games.

use std::path::Path;

use crate::failure::Outcome;
use crate::writing;

pub(super) struct RecordFile<'p> {
    path: &'p Path,
    text: String,
    games: usize,
    games_saved: usize,
}

impl<'p> RecordFile<'p> {
    pub(super) fn new(path: &'p Path) -> Self {
        Self { path, text: String::new(), games: 0, games_saved: 0 }
    }

    pub(super) fn add(&mut self, record: &str) -> Outcome {
        self.text += record;
        self.text.push('\n');
        self.games += 1;
        // Saving after every game would take time that grows with the square of their number.
        if self.games <= 256 || self.games.is_multiple_of(256) { self.save() } else { Ok(()) }
    }

    /// An earlier file is left alone until there is a game to put in its place.
    pub(super) fn save(&mut self) -> Outcome {
        if self.games_saved < self.games {
            writing::write(self.path, self.text.as_bytes())?;
            self.games_saved = self.games;
        }
        Ok(())
    }
}
