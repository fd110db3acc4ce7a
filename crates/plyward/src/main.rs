//! The `plyward` command: the bundled games under every search, and the engine protocols.

mod bench;
mod book;
mod gtp;
mod process;
mod uci;

use std::error::Error;
use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use plyward_cli::App;
use plyward_cli::game::{Notation, Options};

fn main() -> ExitCode {
    App::new()
        .game::<plyward_tictactoe::TicTacToe>()
        .game::<plyward_connect4::ConnectFour>()
        .game::<plyward_kalah::Kalah>()
        .game_with_protocol("uci", uci::opponent::connect)
        .game_with_protocol("gtp", gtp::opponent::connect)
        .puzzle::<plyward_fifteen::Fifteen>()
        .puzzle::<plyward_fifteen::TwentyFour>()
        .puzzle::<plyward_cube::Cube>()
        .command("book", book::ABOUT, book::run)
        .command("bench", bench::ABOUT, bench::run)
        .command("uci", uci::ABOUT, uci::run)
        .command("gtp", gtp::ABOUT, gtp::run)
        .run()
}

/// The options in `spec`, for a command that has only the game `G`.
fn options_of<G: Notation>(spec: &str) -> Result<Options, Box<dyn Error>> {
    let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
    if name != G::NAME {
        return Err(format!("this command is for {}, not `{name}`", G::NAME).into());
    }
    let options: Options = options.parse()?;
    options.allow_only(G::OPTIONS)?;
    G::start(&options)?;
    Ok(options)
}

/// A closed pipe is no error.
fn print(line: impl Display) -> Result<(), Box<dyn Error>> {
    match writeln!(std::io::stdout().lock(), "{line}") {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(cause.into()),
        _ => Ok(()),
    }
}

/// Reports bad input, and gives the exit code for it.
fn refuse(cause: impl Display) -> ExitCode {
    let _ = writeln!(
        std::io::stderr().lock(),
        "error: {}",
        cause.to_string().replace(char::is_control, " ")
    );
    ExitCode::from(2)
}
