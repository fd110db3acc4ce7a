//! What each UCI command does. A line that fails changes nothing.

use std::sync::Arc;

use plyward_chess::Chess;
use plyward_cli::game::{Notation, Options, Random};
use plyward_cli::search::alphabeta::{Entry, Experience};
use plyward_cli::tt::{Table, policy::Builtin};

use super::go::Request;
use super::settings::{self, Settings, TableChange};
use super::thinking::Thinking;
use super::{Obeyed, say};

pub struct Engine {
    settings: Settings,
    game: Chess,
    table: Arc<Table<Entry>>,
    experience: Arc<Experience>,
    thinking: Option<Thinking>,
    random: Random,
}

fn new_table(mebibytes: usize, policy: Builtin) -> Obeyed<Arc<Table<Entry>>> {
    let mut table = Table::new(mebibytes.saturating_mul(1 << 20), policy)?;
    // Touching the memory now keeps page faults off the first move's clock.
    table.clear();
    Ok(table.into())
}

impl Engine {
    pub fn new() -> Obeyed<Self> {
        let settings = Settings::default();
        let table = new_table(settings.table.0, settings.table.1)?;
        let seed = std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
        Ok(Self {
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
                say(concat!(
                    "id name Plyward ",
                    env!("CARGO_PKG_VERSION"),
                    "\nid author the Plyward contributors"
                ));
                settings::announce();
                say("uciok");
            }
            "isready" => say("readyok"),
            "stop" => self.stop(),
            "ponderhit" => self.thinking.iter_mut().for_each(Thinking::ponder_hit),
            "ucinewgame" => self.forget(),
            "position" => self.game = self.position(rest)?,
            "go" => self.go(Request::parse(rest, &self.game, self.settings.overhead)?)?,
            "setoption" => match self.settings.set(rest)? {
                TableChange::None => {}
                TableChange::Clear => self.forget(),
                TableChange::Replace(mebibytes, policy) => {
                    self.table = new_table(mebibytes, policy)?;
                    self.settings.table = (mebibytes, policy);
                }
            },
            _ => return Err(format!("unknown command `{command}`").into()),
        }
        Ok(())
    }

    pub fn stop(&mut self) {
        self.thinking.iter_mut().for_each(Thinking::stop);
    }

    pub fn settle(&mut self) {
        self.thinking.take().into_iter().for_each(Thinking::settle);
    }

    fn forget(&mut self) {
        self.idle_table().clear();
        self.experience.clear();
    }

    fn idle_table(&mut self) -> &mut Table<Entry> {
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
        match self
            .settings
            .book
            .as_ref()
            .filter(|_| is_for_play)
            .and_then(|book| book.choose(&self.game, &mut self.random))
        {
            Some(mv) => say(format_args!("bestmove {}", self.game.uci(mv))),
            None => {
                self.thinking = Some(Thinking::start(
                    self.game.clone(),
                    request,
                    self.table.clone(),
                    self.experience.clone(),
                    &self.settings,
                )?)
            }
        }
        Ok(())
    }
}
