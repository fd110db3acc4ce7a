//! UCI's own words, and the options for Chess960, a book and a database.

use std::fs::File;
use std::io::BufReader;

use plyward::cli::OutsideEngine;
use plyward::game::{Notation, Options, Random};
use plyward::games::chess::polyglot::Book;
use plyward::games::chess::{Chess, ChessMove};
use plyward::search::Database;

use super::position;
use crate::process::{Fault, Process};
use crate::universal::settings::Assignment;
use crate::universal::{Dialect, Obeyed, OptionNames, Verb, go_line};

pub struct UciDialect {
    chess960: bool,
    uses_book: bool,
    book: Option<Book>,
    database: Database,
}

impl Default for UciDialect {
    fn default() -> Self {
        Self { chess960: false, uses_book: true, book: None, database: Database::new() }
    }
}

fn read_database(path: &str) -> std::io::Result<Database> {
    Database::read::<Chess>(&Options::default(), &mut BufReader::new(File::open(path)?))
}

impl Dialect for UciDialect {
    type Game = Chess;

    const NAME: &str = "uci";
    const VERBS: &[(&str, Verb)] = &[("uci", Verb::Greet), ("ucinewgame", Verb::NewGame)];
    const GO_NUMBERS: &[&str] = &["mate"];
    const CLOCKS: [(&str, &str); 2] = [("wtime", "winc"), ("btime", "binc")];
    const OPTION_NAMES: OptionNames = OptionNames {
        hash: "Hash",
        clear_hash: "Clear Hash",
        overhead: "Move Overhead",
        ponder: "Ponder",
    };
    const NO_MOVE: &str = "bestmove 0000";

    fn position(&self, text: &str) -> Obeyed<Chess> {
        position::parse(text, self.chess960)
    }

    /// In moves.
    fn mate_distance(plies: i32) -> i32 {
        (plies + plies.signum()) / 2
    }

    fn announcements() -> Vec<String> {
        let usual = Self::default();
        vec![
            format!("option name UCI_Chess960 type check default {}", usual.chess960),
            format!("option name OwnBook type check default {}", usual.uses_book),
            "option name BookFile type string default <empty>".into(),
            "option name DatabaseFile type string default <empty>".into(),
        ]
    }

    fn set_option(&mut self, assignment: &Assignment) -> Obeyed<bool> {
        if assignment.is_for("UCI_Chess960") {
            self.chess960 = assignment.check()?;
        } else if assignment.is_for("OwnBook") {
            self.uses_book = assignment.check()?;
        } else if assignment.is_for("BookFile") {
            self.book = match assignment.value {
                "" | "<empty>" => None,
                path => Some(Book::open(path)?),
            };
        } else if assignment.is_for("DatabaseFile") {
            self.database = match assignment.value {
                "" | "<empty>" => Database::new(),
                path => read_database(path).map_err(|cause| format!("{path}: {cause}"))?,
            };
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn book_move(&self, game: &Chess, random: &mut Random) -> Option<ChessMove> {
        self.book.as_ref().filter(|_| self.uses_book)?.choose(game, random)
    }

    fn database(&self) -> Database {
        self.database.clone()
    }

    fn begin_game(process: &Process, engine: &OutsideEngine, start: &Chess) -> Result<(), Fault> {
        if start.options().flag("chess960") == Ok(Some(true)) {
            process.send("setoption name UCI_Chess960 value true");
        }
        process.send("ucinewgame\nisready");
        process.receive(engine, |line| line == "readyok")?;
        Ok(())
    }

    fn start_text(start: &Chess) -> String {
        format!("fen {}", start.fen())
    }

    fn go(engine: &OutsideEngine) -> String {
        go_line(engine, "movetime")
    }
}
