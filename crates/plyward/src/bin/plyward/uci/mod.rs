//! The Universal Chess Interface.

mod go;
pub mod opponent;
mod session;
mod settings;
mod thinking;

use plyward::cli::{Console, Subcommand, clap};
use serde_json::json;
use session::Session;

use crate::process::read_line;

/// A command's result; an error says what was wrong with the line.
type Obeyed<T = ()> = Result<T, Box<dyn std::error::Error>>;

#[derive(clap::Args)]
pub struct Uci {}

/// Sends one line. If the GUI has gone, the end of input follows and ends the engine.
fn say(console: &Console, line: impl std::fmt::Display) {
    let line = line.to_string();
    let (kind, text) = line.split_once(' ').unwrap_or((&line, ""));
    let _ = console.print(&json!({ "kind": kind, "text": text }), &line);
}

impl Subcommand for Uci {
    const NAME: &str = "uci";
    const ABOUT: &str = "Play chess over the Universal Chess Interface, for GUIs";

    fn run(self, console: &Console) -> Obeyed {
        let mut session = Session::new(console.clone())?;
        let mut input = std::io::stdin().lock();
        while let Some((line, is_whole)) = read_line(&mut input) {
            let obeyed = match line.trim_start_matches('\u{feff}') {
                "quit" => {
                    session.stop();
                    break;
                }
                _ if !is_whole => Err("the line is too long".into()),
                line => session.obey(line),
            };
            if let Err(cause) = obeyed {
                let cause = cause.to_string().replace(char::is_control, " ");
                say(console, format_args!("info string error: {cause}"));
            }
        }
        session.settle();
        Ok(())
    }
}
