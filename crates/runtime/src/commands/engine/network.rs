//! The network that an engine evaluates with, as in `alphabeta:network=FILE`.

use std::io::{self, Read};

use plyward_game::Options;

use crate::erased::{AnyNetwork, AnyState, GameSearches};
use crate::error::{Error, Result};
use crate::loaded_game::LoadedGame;
use crate::settings::Settings;

pub(super) const SETTING: &str = "network";
/// No network is this large, and a device may never end.
const MOST_BYTES: u64 = 256 << 20;

/// The engine's own network, or else that of the `settings`.
pub(super) fn chosen(
    game: &LoadedGame,
    searches: &dyn GameSearches,
    options: &Options,
    settings: &Settings,
) -> Result<Option<Box<dyn AnyNetwork>>> {
    let read = |file: &[u8], name: &str| {
        let network = searches.read_network(&game.reader().options, file);
        network.map_err(|cause| Error::bad_input(format!("{name}: {cause}")))
    };
    let Some(path) = options.text(SETTING) else {
        return settings.network.as_ref().map(|file| read(file, "the network")).transpose();
    };
    let unreadable = |cause| Error::bad_input(format!("cannot read the network `{path}`: {cause}"));
    read(&contents(path).map_err(unreadable)?, path).map(Some)
}

fn contents(path: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A position's text may set options of its own, such as the size of the board.
pub(super) fn ensure_suited(network: Option<&dyn AnyNetwork>, state: &AnyState) -> Result<()> {
    if network.is_some_and(|network| !network.suits(state)) {
        return Err(Error::bad_input(
            "the network was trained for other options than this position has",
        ));
    }
    Ok(())
}
