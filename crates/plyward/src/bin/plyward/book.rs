//! Lists a position's entries in a Polyglot book, or builds one from PGN.

use std::error::Error;
use std::path::{Path, PathBuf};

use plyward::cli::{Console, PositionFlags, Subcommand, clap, files};
use plyward::game::{Notation, Options};
use plyward::games::chess::{Chess, pgn, polyglot};
use serde_json::json;

use crate::options::options_of;

#[derive(clap::Args)]
pub struct Book {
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
    #[command(flatten)]
    positions: PositionFlags,
}

type Done = Result<(), Box<dyn Error>>;

impl Subcommand for Book {
    const NAME: &str = "book";
    const ABOUT: &str = "List a position's entries in a Polyglot book, or build one from PGN";

    fn run(self, console: &Console) -> Done {
        let options = options_of::<Chess>(&self.game)?;
        match &self.build {
            Some(pgn) => self.build(pgn, &options, console),
            None => self.list(&options, console),
        }
    }
}

impl Book {
    fn list(&self, options: &Options, console: &Console) -> Done {
        let book = polyglot::Book::open(&self.book)
            .map_err(|cause| format!("{}: {cause}", self.book.display()))?;
        self.positions.for_each_game(options, console, &mut |game, console| {
            print_entries(&book, game, console)
        })
    }

    fn build(&self, pgn: &Path, options: &Options, console: &Console) -> Done {
        files::ensure_distinct(&self.book, pgn)?;
        let reader = pgn::Reader::new(files::open(pgn)?).chess960(options.flag("chess960")?);
        let mut builder = polyglot::BookBuilder::new(self.depth);
        let mut games = 0u64;
        for (number, game) in (1u64..).zip(reader) {
            match game {
                Ok(game) => {
                    for warning in &game.warnings {
                        console.warn(format_args!("{}, game {number}: {warning}", pgn.display()));
                    }
                    builder.add(&game);
                    games += 1;
                }
                // A closed pipe does not cost the book.
                Err(cause) => {
                    _ = console.report(format!("{}, game {number}: {cause}", pgn.display()))
                }
            }
        }
        let bytes = builder.to_bytes();
        if bytes.is_empty() {
            let lack = match (games, self.depth) {
                (0, _) => "holds no games",
                (_, 0) => "gives no moves to a --depth of 0",
                _ => "holds no moves",
            };
            return Err(format!("{} {lack}, so no book was written", pgn.display()).into());
        }
        files::write(&self.book, &bytes)?;
        let entries = bytes.len() / 16;
        let text = format!("{entries} entries from {games} games in {}", self.book.display());
        console.print(&json!({ "games": games, "written": entries }), text)
    }
}

fn print_entries(book: &polyglot::Book, game: &Chess, console: &Console) -> Done {
    let mut objects = Vec::new();
    let mut text = game.fen();
    for (mv, weight) in book.entries(game) {
        objects.push(json!({ "move": game.move_text(mv), "weight": weight }));
        text += &format!("\n  {:<8}{weight:>6}", game.san(mv));
    }
    if objects.is_empty() {
        text += "\n  not in the book";
    }
    console.print(&json!({ "position": game.fen(), "entries": objects }), text)
}
