use crate::error::Result;
use crate::loaded_game::LoadedGame;
use crate::position::Position;
use crate::results::Audited;
use crate::settings::AuditSettings;

impl LoadedGame {
    /// Tests the keys of the states nearest to `start` for collisions.
    ///
    /// ```
    /// use plyward_runtime::{AuditSettings, Runtime};
    ///
    /// let game = Runtime::builder().game::<plyward_tictactoe::TicTacToe>().build().load("tictactoe")?;
    /// let audited = game.audit(&game.start()?, &AuditSettings::default())?;
    /// assert_eq!((audited.ok, audited.states), (true, 5478));
    /// # Ok::<(), plyward_runtime::Error>(())
    /// ```
    pub fn audit(&self, start: &Position, settings: &AuditSettings) -> Result<Audited> {
        let audit = self.rules.searches.audit(self.state(start)?, settings.states);
        Ok(Audited::new(audit, self.rules.key_is_exact, settings))
    }
}
