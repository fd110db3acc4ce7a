//! What differs between the protocols.

use plyward::cli::OutsideEngine;
use plyward::game::{Game, Notation, Random, TwoPlayer};
use plyward::lab::matches::Reply;
use plyward::search::Database;

use super::command::Verb;
use super::settings::Assignment;
use crate::process::{Fault, Process};

/// A command's result; an error says what was wrong with the line.
pub type Obeyed<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub type MoveOf<D> = <<D as Dialect>::Game as Game>::Move;

/// What a protocol calls the options that every engine has.
pub struct OptionNames {
    pub hash: &'static str,
    pub clear_hash: &'static str,
    pub overhead: &'static str,
    pub ponder: &'static str,
}

/// One protocol. A value holds the options that only it has.
pub trait Dialect: Default + 'static {
    type Game: TwoPlayer + Notation;

    /// The command that starts a dialogue.
    const NAME: &str;
    /// The commands that only it has, that one included.
    const VERBS: &[(&str, Verb)];
    /// The words of `go` that only it has. Each takes a number.
    const GO_NUMBERS: &[&str];
    /// The words of `go` for the time and the increment of each player, the first one first.
    const CLOCKS: [(&str, &str); 2];
    const OPTION_NAMES: OptionNames;
    /// The answer to `go` when there is no move to play.
    const NO_MOVE: &str;

    /// `text` is what follows `position`.
    fn position(&self, text: &str) -> Obeyed<Self::Game>;

    /// The number after `score mate`, for a win in `plies`, which are negative for a loss.
    fn mate_distance(plies: i32) -> i32;

    /// The `option` lines of its own options.
    fn announcements() -> Vec<String> {
        Vec::new()
    }

    /// Sets one of its own options, and says whether there is one of that name.
    fn set_option(&mut self, _assignment: &Assignment) -> Obeyed<bool> {
        Ok(false)
    }

    /// The whole answer to a `go` that asks for what this engine cannot do.
    fn refusal(_go: &str) -> Option<&'static str> {
        None
    }

    /// The endgames that its options have loaded.
    fn database(&self) -> Database {
        Database::new()
    }

    fn book_move(&self, _game: &Self::Game, _random: &mut Random) -> Option<MoveOf<Self>> {
        None
    }

    /// Gets an outside engine that has been greeted ready for a game from `start`.
    fn begin_game(
        process: &Process,
        engine: &OutsideEngine,
        start: &Self::Game,
    ) -> Result<(), Fault>;

    /// What follows `position`, for an outside engine.
    fn start_text(start: &Self::Game) -> String;

    /// The `go` that asks an outside engine for a move.
    fn go(engine: &OutsideEngine) -> String;

    /// What an outside engine means by the word after `bestmove`.
    fn reply(game: &Self::Game, word: &str) -> Result<Reply<MoveOf<Self>>, Fault> {
        game.parse_move(word).map(Reply::Move).map_err(Fault::infraction)
    }
}
