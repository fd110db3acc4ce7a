//! The `plyward` command: the bundled games under every search.

use std::process::ExitCode;

use plyward_chess::Chess;
use plyward_cli::App;
use plyward_connect4::ConnectFour;
use plyward_kalah::Kalah;
use plyward_tictactoe::TicTacToe;

fn main() -> ExitCode {
    App::new().game::<TicTacToe>().game::<ConnectFour>().game::<Kalah>().game::<Chess>().run()
}
