//! The `plyward` command: the bundled games under every search, and the engine protocols.

mod gtp;
mod process;
mod uci_opponent;

use std::process::ExitCode;

use plyward_cli::App;

fn main() -> ExitCode {
    App::new()
        .game::<plyward_tictactoe::TicTacToe>()
        .game::<plyward_connect4::ConnectFour>()
        .game::<plyward_kalah::Kalah>()
        .game_with_protocol("uci", uci_opponent::connect)
        .game_with_protocol("gtp", gtp::opponent::connect)
        .puzzle::<plyward_fifteen::Fifteen>()
        .puzzle::<plyward_fifteen::TwentyFour>()
        .puzzle::<plyward_cube::Cube>()
        .command("gtp", gtp::ABOUT, gtp::run)
        .run()
}
