//! The Go Text Protocol, version 2.

mod clock;
pub mod opponent;
mod session;

use std::error::Error;

use plyward::cli::{Console, Subcommand, clap};
use plyward::tt::ByteSize;
use serde_json::json;
use session::Session;

use crate::process::read_line;

#[derive(clap::Args)]
pub struct Gtp {
    /// The rules, such as go:ko=situational,suicide=yes
    #[arg(value_name = "go[:OPTION=VALUE,...]", default_value = "go")]
    game: String,
    /// Playouts for a move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The most time for a move [default: 1s, unless there are playouts or a clock]
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<std::time::Duration>,
    /// Threads to use
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Memory for the search graph
    #[arg(long, value_name = "SIZE", default_value = "64MiB")]
    table: ByteSize,
    /// Play hopeless games out
    #[arg(long)]
    never_resign: bool,
}

impl Subcommand for Gtp {
    const NAME: &str = "gtp";
    const ABOUT: &str = "Play Go over the Go Text Protocol, for GUIs";

    fn run(self, console: &Console) -> Result<(), Box<dyn Error>> {
        let mut session = Session::new(self, console.seed())?;
        let mut input = std::io::stdin().lock();
        while let Some((line, is_whole)) = read_line(&mut input) {
            let line = cleaned(&line);
            let mut words = line.split_whitespace().peekable();
            let id = words.next_if(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
            let command = words.next();
            let answer = match (id, command) {
                (None, None) => continue,
                _ if !is_whole => Err("line too long".into()),
                _ => session.obey(command.unwrap_or(""), &Vec::from_iter(words)),
            };
            let is_ok = answer.is_ok();
            let mark = if is_ok { '=' } else { '?' };
            let text = answer.unwrap_or_else(|complaint| complaint.to_string());
            let response = format!("{mark}{} {text}\n", id.unwrap_or(""));
            console.print(&json!({ "id": id, "ok": is_ok, "text": text }), response)?;
            if command == Some("quit") {
                break;
            }
        }
        Ok(())
    }
}

/// A line without its comment and its control characters, as the protocol asks.
fn cleaned(line: &str) -> String {
    let is_noise = |letter: char| letter.is_control() && letter != '\t' || letter == '\u{feff}';
    line.split('#').next().unwrap_or("").replace(is_noise, "")
}
