//! The position, the options and the table, which the GUI's commands change.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use plyward::game::{Notation, Random};
use plyward::lab::AnyTable;
use plyward::search::alphabeta::Entry;
use plyward::tt::{Table, policy::Builtin};

use super::dialect::{Dialect, Obeyed};
use super::go::{Hold, Request};
use super::settings::{Settings, TableChange};
use super::thinking::{Event, Memory, Thinking};

pub struct Engine<D: Dialect> {
    dialect: D,
    settings: Settings,
    /// `None` after a `position` that was refused, since a move for an older one would be wrong.
    game: Option<D::Game>,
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

impl<D: Dialect> Engine<D> {
    pub fn new(settings: Settings) -> Obeyed<Self> {
        let table = new_table(settings.mebibytes, settings.policy)?;
        let seed = std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
        Ok(Self {
            dialect: D::default(),
            settings,
            game: Some(D::Game::default()),
            memory: Memory { table, experience: Arc::default() },
            must_forget: false,
            random: Random::new(seed),
        })
    }

    /// `None` stands for a line that was too long to read.
    pub fn set_position(&mut self, text: Option<&str>) -> Obeyed {
        self.game = None;
        self.game = Some(self.dialect.position(text.ok_or("the line is too long")?)?);
        Ok(())
    }

    pub fn set_option(&mut self, text: &str) -> Obeyed {
        match self.settings.set(text, &mut self.dialect)? {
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
        if let Some(refusal) = D::refusal(text) {
            return (Thinking::ready(Hold::default(), refusal.into()), Vec::new());
        }
        if self.must_forget {
            self.forget();
        }
        let Some(game) = self.game.clone() else {
            let request = Request::<D>::parse(text, &D::Game::default(), self.settings.overhead);
            let complaint = "the last `position` was refused, so there is none to search";
            return (Thinking::ready(request.hold, D::NO_MOVE.into()), vec![complaint.into()]);
        };
        let mut request = Request::<D>::parse(text, &game, self.settings.overhead);
        let is_for_play = !request.hold.is_endless && request.only.is_empty();
        if is_for_play && let Some(mv) = self.dialect.book_move(&game, &mut self.random) {
            let answer = format!("bestmove {}", game.move_text(mv));
            return (Thinking::ready(request.hold, answer), request.complaints);
        }
        self.idle_table().next_generation();
        let memory = self.memory.clone();
        let database = self.dialect.database();
        let started =
            Thinking::start(game, &request, memory, database, &self.settings, events.clone());
        let thinking = started.unwrap_or_else(|cause| {
            request.complaints.push(format!("cannot start the search: {cause}"));
            Thinking::ready(request.hold, D::NO_MOVE.into())
        });
        (thinking, request.complaints)
    }
}
