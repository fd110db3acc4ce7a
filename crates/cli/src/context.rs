//! What every command on a game has at hand.

use plyward_game::Preparation;
use plyward_runtime::{LoadedGame, Monitor, Position, Progress, Settings};

use crate::console::{Console, note, progress_bar};
use crate::failure::Outcome;
use crate::input::{PositionFlags, Work};
use crate::interrupt;
use crate::summary::{Tally, Wording};

pub(crate) struct Context<'a> {
    pub(crate) game: LoadedGame,
    pub(crate) console: &'a Console,
}

impl Context<'_> {
    /// The default settings under `--seed`, to which a command adds its own flags.
    pub(crate) fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.seed = self.console.seed();
        settings
    }

    /// Does `work` on each position. A bad one is reported in its place, and the rest still run.
    pub(crate) fn for_each(
        &self,
        positions: &PositionFlags,
        work: &mut dyn FnMut(Position) -> Outcome,
    ) -> Outcome {
        let work = &mut |position, _: &Console| work(position).map(|()| Tally::default());
        positions.run(self.game.reader(), self.console, None, work)
    }

    /// The same for a command with a result for each position, which ends with a summary.
    pub(crate) fn report_each(
        &self,
        positions: &PositionFlags,
        wording: Wording,
        work: &mut Work,
    ) -> Outcome {
        positions.run(self.game.reader(), self.console, Some(wording), work)
    }
}

/// A monitor that a signal stops.
pub(crate) fn monitor() -> Monitor<'static> {
    Monitor::new().stop(interrupt::stop())
}

/// A [`monitor`] that shows a bar while a puzzle builds its tables.
pub(crate) fn preparation_monitor() -> Monitor<'static> {
    let mut bar = None;
    monitor().progress(move |news| match news {
        Progress::Preparation(Preparation::Progress(done, all)) => {
            let bar = bar.get_or_insert_with(|| progress_bar(all, "building a pattern database"));
            bar.set_length(all);
            bar.set_position(done);
        }
        Progress::Preparation(Preparation::Notice(text)) => {
            bar = None;
            note(text);
        }
        _ => {}
    })
}
