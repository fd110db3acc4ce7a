//! The Go Text Protocol, version 2.

mod analysis;
mod arguments;
mod clock;
mod link;
pub mod opponent;
mod player;
mod scoring;
mod session;

use std::error::Error;
use std::io::{BufRead, BufReader};

use link::{Link, Output};
use plyward::cli::{Console, Subcommand, clap};
use plyward::tt::ByteSize;
use session::Session;

/// A command's response; an error says why it failed.
type Answer<T = String> = Result<T, Box<dyn Error>>;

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

    fn run(self, console: &Console) -> Answer<()> {
        let input = Box::new(BufReader::new(std::io::stdin()));
        let mut printed = Ok(());
        self.serve(console.seed(), input, &mut |object, line| {
            printed = console.print(object, line);
            printed.is_ok()
        })?;
        printed
    }
}

impl Gtp {
    /// Obeys `input` until it ends, or until `output` says that it has failed.
    pub fn serve<'o>(
        self,
        seed: u64,
        input: Box<dyn BufRead + Send>,
        output: &'o mut Output<'o>,
    ) -> Answer<()> {
        let mut session = Session::new(self, seed)?;
        let mut link = Link::new(input, output)?;
        while let Some(line) = link.receive() {
            let text = cleaned(&line.text);
            let mut words = text.split_whitespace().peekable();
            let id = words.next_if(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
            link.id = id.map(String::from);
            let command = words.next();
            let answer = match (id, command) {
                (None, None) => continue,
                _ if !line.is_whole => Err("line too long".into()),
                _ => session.obey(command.unwrap_or(""), &Vec::from_iter(words), &mut link),
            };
            link.send(answer);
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
