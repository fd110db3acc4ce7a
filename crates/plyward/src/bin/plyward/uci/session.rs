//! What each UCI command does. A line that fails changes nothing.

use std::sync::Arc;

use plyward::cli::Console;
use plyward::game::{Notation, Options, Random};
use plyward::games::chess::Chess;
use plyward::lab::AnyTable;
use plyward::search::alphabeta::{Entry, Experience};
use plyward::tt::{Table, policy::Builtin};

use super::go::Request;
use super::settings::{self, Settings, TableChange};
use super::thinking::Thinking;
use super::{Obeyed, say};

pub struct Session {
    console: Console,
    settings: Settings,
    game: Chess,
    table: Arc<AnyTable<Entry>>,
    experience: Arc<Experience>,
    thinking: Option<Thinking>,
    random: Random,
}

fn new_table(mebibytes: usize, policy: Builtin) -> Obeyed<Arc<AnyTable<Entry>>> {
    let mut table = Table::new(mebibytes.saturating_mul(1 << 20), policy)?;
    // Touching the memory now keeps page faults off the first move's clock.
    table.clear();
    Ok(Arc::new(table.into()))
}

impl Session {
    pub fn new(console: Console) -> Obeyed<Self> {
        let settings = Settings::default();
        let table = new_table(settings.mebibytes, settings.policy)?;
        let seed = std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
        Ok(Self {
            console,
            table,
            settings,
            game: Chess::default(),
            experience: Arc::default(),
            thinking: None,
            random: Random::new(seed),
        })
    }

    pub fn obey(&mut self, line: &str) -> Obeyed {
        let (command, rest) = line
            .split_once(char::is_whitespace)
            .map_or((line, ""), |(command, rest)| (command, rest.trim()));
        match command {
            "" | "debug" | "register" => {}
            "uci" => {
                say(&self.console, concat!("id name Plyward ", env!("CARGO_PKG_VERSION")));
                say(&self.console, "id author the Plyward contributors");
                settings::announce(&self.console);
                say(&self.console, "uciok");
            }
            "isready" => say(&self.console, "readyok"),
            "stop" => self.stop(),
            "ponderhit" => {
                if let Some(thinking) = &mut self.thinking {
                    thinking.ponder_hit();
                }
            }
            "ucinewgame" => self.forget(),
            "position" => self.game = self.position(rest)?,
            "go" => self.go(Request::parse(rest, &self.game, self.settings.overhead)?)?,
            "setoption" => match self.settings.set(rest)? {
                TableChange::None => {}
                TableChange::Clear => self.forget(),
                TableChange::Replace(mebibytes, policy) => {
                    self.table = new_table(mebibytes, policy)?;
                    self.settings.mebibytes = mebibytes;
                    self.settings.policy = policy;
                }
            },
            _ => return Err(format!("unknown command `{command}`").into()),
        }
        Ok(())
    }

    pub fn stop(&mut self) {
        if let Some(thinking) = &mut self.thinking {
            thinking.stop();
        }
    }

    pub fn settle(&mut self) {
        if let Some(thinking) = self.thinking.take() {
            thinking.settle();
        }
    }

    fn forget(&mut self) {
        self.idle_table().clear();
        self.experience.clear();
    }

    fn idle_table(&mut self) -> &mut AnyTable<Entry> {
        self.settle();
        Arc::get_mut(&mut self.table).expect("only a search shares the table")
    }

    fn position(&self, text: &str) -> Obeyed<Chess> {
        let (start, moves) =
            text.split_once("moves").map_or((text, ""), |(start, moves)| (start.trim(), moves));
        let start = start
            .strip_prefix("fen")
            .or((start == "startpos").then_some(start))
            .ok_or("position needs `startpos` or `fen`")?;
        let mut game = Chess::parse_position(
            start,
            &Options::default().with("chess960", if self.settings.chess960 { "yes" } else { "no" }),
        )?;
        game.play_text(moves)?;
        Ok(game)
    }

    fn go(&mut self, request: Request) -> Obeyed {
        self.idle_table().next_generation();
        let is_for_play = self.settings.uses_book && !request.is_endless && request.only.is_empty();
        if is_for_play
            && let Some(book) = &self.settings.book
            && let Some(mv) = book.choose(&self.game, &mut self.random)
        {
            say(&self.console, format_args!("bestmove {}", self.game.uci(mv)));
            return Ok(());
        }
        self.thinking = Some(Thinking::start(
            self.game.clone(),
            request,
            self.table.clone(),
            self.experience.clone(),
            &self.settings,
            self.console.clone(),
        )?);
        Ok(())
    }
}
