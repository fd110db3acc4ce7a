//! The Universal Chess Interface.

mod command;
mod engine;
mod go;
pub mod opponent;
mod position;
mod session;
pub mod settings;
mod thinking;

use std::io::{BufRead, BufReader, IsTerminal, Read, Write};
use std::process::ExitCode;

use plyward::cli::{Console, Subcommand, clap};
use serde_json::json;
pub use session::serve;
use settings::Settings;

use crate::lines::lines;

/// A command's result; an error says what was wrong with the line.
type Obeyed<T = ()> = Result<T, Box<dyn std::error::Error>>;

#[derive(clap::Args)]
pub struct Uci {}

impl Subcommand for Uci {
    const NAME: &str = "uci";
    const ABOUT: &str = "Play chess over the Universal Chess Interface, for GUIs";

    fn run(self, console: &Console) -> Obeyed {
        serve(Box::new(BufReader::new(std::io::stdin())), Settings::default(), &mut |line| {
            let (kind, text) = line.split_once(' ').unwrap_or((line, ""));
            console.print(&json!({ "kind": kind, "text": text }), line).is_ok()
        })
    }
}

/// Is the engine, if the program has no arguments and is greeted with `uci` on a pipe. Some GUIs
/// can pass no argument.
pub fn serve_if_greeted() -> Option<ExitCode> {
    let stdin = std::io::stdin();
    if std::env::args_os().len() > 1 || stdin.is_terminal() {
        return None;
    }
    // A limit keeps endless input that is no greeting from holding back the help.
    lines(stdin.lock().take(1024))
        .find(|line| !line.text.is_empty())
        .filter(|line| line.text == "uci")?;
    let input: Box<dyn BufRead + Send> = Box::new(b"uci\n".chain(BufReader::new(stdin)));
    let say = &mut |line: &str| writeln!(std::io::stdout(), "{line}").is_ok();
    Some(match serve(input, Settings::default(), say) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            let _ = writeln!(std::io::stderr(), "error: {cause}");
            ExitCode::from(2)
        }
    })
}
