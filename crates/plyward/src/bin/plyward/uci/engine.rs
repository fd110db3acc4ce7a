//! The position, the options and the table, which the GUI's commands change.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use plyward::game::Random;
use plyward::games::chess::Chess;
use plyward::lab::AnyTable;
use plyward::search::alphabeta::Entry;
use plyward::tt::{Table, policy::Builtin};

use super::go::Request;
use super::settings::{Settings, TableChange};
use super::thinking::{Event, Memory, Thinking};
use super::{Obeyed, position};

pub struct Engine {
    settings: Settings,
    /// `None` after a `position` that was refused, since a move for an older one would be wrong.
    game: Option<Chess>,
    memory: Memory,
    /// Whether the table is to be cleared as soon as no search is using it.
    must_forget: bool,
    random: Random,
}

fn new_table(mebibytes: usize, policy: Builtin) -> Obeyed<Arc<AnyTable<Entry>>> {
    let mut table = Table::new(mebibytes.saturating_mul(1 << 20), policy)?;
    // Touching the memory now keeps page faults off the first move's clock.
    table.clear();
    Ok(Arc::new(table.into()))
}

impl Engine {
    pub fn new(settings: Settings) -> Obeyed<Self> {
        let table = new_table(settings.mebibytes, settings.policy)?;
        let seed = std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
        Ok(Self {
            settings,
            game: Some(Chess::default()),
            memory: Memory { table, experience: Arc::default() },
            must_forget: false,
            random: Random::new(seed),
        })
    }

    /// `None` stands for a line that was too long to read.
    pub fn set_position(&mut self, text: Option<&str>) -> Obeyed {
        self.game = None;
        self.game =
            Some(position::parse(text.ok_or("the line is too long")?, self.settings.chess960)?);
        Ok(())
    }

    pub fn set_option(&mut self, text: &str) -> Obeyed {
        match self.settings.set(text)? {
            TableChange::None => {}
            TableChange::Clear => self.forget(),
            TableChange::Replace(mebibytes, policy) => {
                self.memory.table = new_table(mebibytes, policy)?;
                self.settings.mebibytes = mebibytes;
                self.settings.policy = policy;
            }
        }
        Ok(())
    }

    /// Clears the table now, or else before the next search.
    pub fn forget(&mut self) {
        let Memory { table, experience } = &mut self.memory;
        self.must_forget = Arc::get_mut(table).is_none() || Arc::get_mut(experience).is_none();
        if !self.must_forget {
            self.idle_table().clear();
            self.memory.experience.clear();
        }
    }

    fn idle_table(&mut self) -> &mut AnyTable<Entry> {
        Arc::get_mut(&mut self.memory.table).expect("only a search shares the table")
    }

    /// Starts on a `go` while no search is running, and says what was wrong with it.
    pub fn go(&mut self, text: &str, events: &Sender<Event>) -> (Thinking, Vec<String>) {
        if self.must_forget {
            self.forget();
        }
        let Some(game) = self.game.clone() else {
            let request = Request::parse(text, &Chess::default(), self.settings.overhead);
            let complaint = "the last `position` was refused, so there is none to search";
            return (Thinking::ready(&request, None), vec![complaint.into()]);
        };
        let mut request = Request::parse(text, &game, self.settings.overhead);
        let is_for_play = self.settings.uses_book && !request.is_endless && request.only.is_empty();
        if is_for_play
            && let Some(book) = &self.settings.book
            && let Some(mv) = book.choose(&game, &mut self.random)
        {
            return (Thinking::ready(&request, Some(game.uci(mv))), request.complaints);
        }
        self.idle_table().next_generation();
        let started =
            Thinking::start(game, &request, self.memory.clone(), &self.settings, events.clone());
        let thinking = started.unwrap_or_else(|cause| {
            request.complaints.push(format!("cannot start the search: {cause}"));
            Thinking::ready(&request, None)
        });
        (thinking, request.complaints)
    }
}
