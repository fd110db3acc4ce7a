//! The Universal Chess Interface.

mod engine;
mod go;
pub mod opponent;
mod settings;
mod thinking;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use engine::Engine;

use crate::process::read_line;

pub const ABOUT: &str = "Play chess over the Universal Chess Interface, for GUIs";

/// A command's result; an error says what was wrong with the line.
type Obeyed<T = ()> = Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
#[command(bin_name = "plyward uci", about = ABOUT, after_help = "Examples:\n  plyward uci")]
struct Flags {}

/// If the GUI has gone, the end of input follows and ends the engine.
fn say(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout().lock(), "{line}");
}

pub fn run(arguments: Vec<OsString>) -> ExitCode {
    Flags::parse_from(arguments);
    let mut engine = match Engine::new() {
        Ok(engine) => engine,
        Err(cause) => return crate::refuse(cause),
    };
    let mut input = std::io::stdin().lock();
    while let Some((line, is_whole)) = read_line(&mut input) {
        let line = line.trim_start_matches('\u{feff}');
        if line == "quit" {
            engine.stop();
            break;
        } else if let Err(cause) =
            if is_whole { engine.obey(line) } else { Err("the line is too long".into()) }
        {
            say(format_args!(
                "info string error: {}",
                cause.to_string().replace(char::is_control, " ")
            ));
        }
    }
    engine.settle();
    ExitCode::SUCCESS
}
