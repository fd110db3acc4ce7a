//! The Go Text Protocol, version 2.

mod clock;
mod engine;
pub mod opponent;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use engine::Engine;
use plyward_cli::tt::ByteSize;

use crate::process::read_line;

pub const ABOUT: &str = "Play Go over the Go Text Protocol, for GUIs";

#[derive(Parser)]
#[command(bin_name = "plyward gtp", about = ABOUT, after_help = "Examples:\n  plyward gtp go:ko=situational --time 5s")]
struct Flags {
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
    /// Vary the playouts
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play hopeless games out
    #[arg(long)]
    never_resign: bool,
}

pub fn run(arguments: Vec<OsString>) -> ExitCode {
    let mut engine = match Engine::new(Flags::parse_from(arguments)) {
        Ok(engine) => engine,
        Err(cause) => return crate::refuse(cause),
    };
    let (mut input, mut output) = (std::io::stdin().lock(), std::io::stdout().lock());
    while let Some((line, is_whole)) = read_line(&mut input) {
        let line = line.split('#').next().unwrap_or("").replace(
            |letter: char| letter.is_control() && letter != '\t' || letter == '\u{feff}',
            "",
        );
        let mut words = line.split_whitespace().peekable();
        let id = words.next_if(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
        let (command, arguments) = (words.next(), Vec::from_iter(words));
        let answer = match (id, command) {
            (None, None) => continue,
            _ if !is_whole => Err("line too long".into()),
            _ => engine.obey(command.unwrap_or(""), &arguments),
        };
        let (mark, text) =
            answer.map_or_else(|complaint| ('?', complaint.to_string()), |text| ('=', text));
        let written =
            write!(output, "{mark}{} {text}\n\n", id.unwrap_or("")).and_then(|()| output.flush());
        if written.is_err() || command == Some("quit") {
            break;
        }
    }
    ExitCode::SUCCESS
}
