//! Lists a position's entries in a Polyglot book, or builds one from PGN.

use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use plyward_chess::Chess;
use plyward_chess::pgn::Reader;
use plyward_chess::polyglot::{Book, BookBuilder};
use plyward_cli::files;
use plyward_cli::game::{Notation, Options};
use serde_json::json;

pub const ABOUT: &str = "List a position's entries in a Polyglot book, or build one from PGN";

const EXAMPLES: &str = "Examples:
  plyward book chess --book mine.bin --build games.pgn
  plyward book chess --book mine.bin --moves e4";

#[derive(Parser)]
#[command(bin_name = "plyward book", about = ABOUT, after_help = EXAMPLES)]
struct Flags {
    /// The game, with any options
    #[arg(value_name = "chess[:OPTION=VALUE,...]", default_value = "chess")]
    game: String,
    /// The book to read, or with --build to write
    #[arg(long, value_name = "FILE")]
    book: PathBuf,
    /// Build the book from these games; - is standard input
    #[arg(long, value_name = "PGN", conflicts_with_all = ["position", "moves", "positions"])]
    build: Option<PathBuf>,
    /// How many plies of each game to take
    #[arg(long, value_name = "N", default_value_t = 40)]
    depth: usize,
    /// The position; the default is the start
    #[arg(long, value_name = "FEN")]
    position: Option<String>,
    /// Moves to play from it
    #[arg(long, value_name = "\"A B C\"")]
    moves: Option<String>,
    /// A file of positions or games; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    positions: Option<PathBuf>,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

type Done = Result<ExitCode, Box<dyn Error>>;

pub fn run(arguments: Vec<OsString>) -> ExitCode {
    let flags = Flags::parse_from(arguments);
    let done = crate::options_of::<Chess>(&flags.game).and_then(|options| match &flags.build {
        Some(pgn) => build(&flags, pgn, &options),
        None => list(&flags, &options),
    });
    done.unwrap_or_else(|cause| flags.refuse(cause))
}

impl Flags {
    fn refuse(&self, cause: impl std::fmt::Display) -> ExitCode {
        if self.json {
            let _ = crate::print(json!({ "error": cause.to_string() }));
        }
        crate::refuse(cause)
    }
}

fn list(flags: &Flags, options: &Options) -> Done {
    let book =
        Book::open(&flags.book).map_err(|cause| format!("{}: {cause}", flags.book.display()))?;
    let mut code = ExitCode::SUCCESS;
    for game in files::positions::<Chess>(
        flags.position.as_deref(),
        flags.moves.as_deref(),
        flags.positions.as_deref(),
        options,
    ) {
        let Ok(game) = game.map_err(|cause| code = flags.refuse(cause)) else { continue };
        let entries = book.entries(&game);
        if flags.json {
            let entries = Vec::from_iter(
                entries
                    .iter()
                    .map(|&(mv, weight)| json!({ "move": game.move_text(mv), "weight": weight })),
            );
            crate::print(json!({ "position": game.fen(), "entries": entries }))?;
        } else {
            let lines = String::from_iter(
                entries.iter().map(|&(mv, weight)| format!("\n  {:<8}{weight:>6}", game.san(mv))),
            );
            crate::print(
                game.fen() + if entries.is_empty() { "\n  not in the book" } else { &lines },
            )?;
        }
    }
    Ok(code)
}

fn build(flags: &Flags, pgn: &Path, options: &Options) -> Done {
    files::ensure_distinct(&flags.book, pgn)?;
    let (mut builder, mut games, mut code) =
        (BookBuilder::new(flags.depth), 0u64, ExitCode::SUCCESS);
    for (number, game) in
        (1u64..).zip(Reader::new(files::open(pgn)?).chess960(options.flag("chess960")?))
    {
        match game {
            Ok(game) => {
                builder.add(&game);
                games += 1;
            }
            Err(cause) => code = flags.refuse(format!("{}, game {number}: {cause}", pgn.display())),
        }
    }
    let bytes = builder.to_bytes();
    if bytes.is_empty() {
        let lack = match (games, flags.depth) {
            (0, _) => "holds no games",
            (_, 0) => "gives no moves to a --depth of 0",
            _ => "holds no moves",
        };
        return Err(format!("{} {lack}, so no book was written", pgn.display()).into());
    }
    files::write(&flags.book, &bytes)?;
    let summary =
        format!("{} entries from {games} games in {}", bytes.len() / 16, flags.book.display());
    crate::print(if flags.json {
        json!({ "games": games, "written": bytes.len() / 16 }).to_string()
    } else {
        summary
    })?;
    Ok(code)
}
