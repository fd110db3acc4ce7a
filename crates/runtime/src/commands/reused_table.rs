use std::io::Read;

use tt::LoadError;

use crate::erased::{DynTable, Holds};
use crate::error::{Error, Result};
use crate::loaded_game::LoadedGame;
use crate::settings::Settings;

/// A table that serves one position after another.
pub(super) struct ReusedTable {
    table: Box<dyn DynTable>,
    is_kept: bool,
    is_used: bool,
}

impl ReusedTable {
    pub(super) fn new(game: &LoadedGame, holds: Holds, settings: &Settings) -> Result<Self> {
        let policy = settings.policy.as_deref();
        let table = game.tables.table(holds, policy, settings.table_bytes(), settings.seed)?;
        Ok(Self { table, is_kept: settings.keep_table, is_used: false })
    }

    /// For a search that has a table only if a size is given. A bad policy is an error even so.
    pub(super) fn if_sized(
        game: &LoadedGame,
        holds: Holds,
        settings: &Settings,
    ) -> Result<Option<Self>> {
        game.tables.ensure_policy(settings.policy.as_deref())?;
        settings.table.map(|_| Self::new(game, holds, settings)).transpose()
    }

    /// The table, ready for the next position.
    pub(super) fn next(&mut self) -> &dyn DynTable {
        self.begin_position();
        self.current()
    }

    pub(super) fn begin_position(&mut self) {
        if self.is_used && self.is_kept {
            self.table.next_generation();
        } else if self.is_used {
            self.table.clear();
        }
        self.is_used = false;
    }

    /// The table, for another turn at the same position.
    pub(super) fn current(&mut self) -> &dyn DynTable {
        self.is_used = true;
        &*self.table
    }

    pub(super) fn table(&self) -> &dyn DynTable {
        &*self.table
    }

    /// Takes in a saved table, which then stays from each position to the next.
    pub(super) fn load(&mut self, game: &str, file: &mut dyn Read) -> Result<()> {
        self.is_kept = true;
        self.table.load(game, file).map_err(|error| match error {
            LoadError::Mismatch { what: "salt", saved, expected, .. } => {
                Error::bad_input(format!("it was saved under the seed {saved}, not {expected}"))
            }
            error => Error::bad_input(error),
        })
    }
}
