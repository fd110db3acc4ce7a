//! An outside engine, which knows its game's types, as a contestant in any match.

use plyward_game::TwoPlayer;
use plyward_lab::matches::{Contestant, Played, Reply};

use super::state::{AnyMove, AnyState, erase_move, typed_line};
use crate::protocol::{Connect, OutsideEngine};

type Connected = Result<Box<dyn Contestant<AnyState>>, String>;

pub(crate) type AnyConnect = Box<dyn Fn(OutsideEngine, &AnyState) -> Connected + Send + Sync>;

pub(crate) fn connect<G: TwoPlayer>(connect: Connect<G>) -> AnyConnect {
    Box::new(move |engine, start| Ok(Box::new(Outside(connect(engine, start.typed())?))))
}

struct Outside<G>(Box<dyn Contestant<G>>);

impl<G: TwoPlayer> Contestant<AnyState> for Outside<G> {
    fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }

    fn reply(&mut self, game: &Played<AnyState>) -> Reply<AnyMove> {
        let start = game.start.typed::<G>();
        let played = Played::new(start.clone(), &typed_line(start, &game.moves));
        match self.0.reply(&played) {
            Reply::Move(mv) => match erase_move(&played.position, mv) {
                Some(legal) => Reply::Move(legal),
                None => Reply::Forfeit(format!("the illegal move {mv:?}")),
            },
            Reply::Forfeit(reason) => Reply::Forfeit(reason),
            _ => Reply::Resign,
        }
    }
}
