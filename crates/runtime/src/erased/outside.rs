//! An outside engine, which knows its game's types, as a contestant in any match.

use plyward_game::{Termination, TwoPlayer};
use plyward_lab::matches::{Contestant, Played, Reply};

use super::state::{AnyMove, AnyState, erase_move, typed_line};
use crate::protocol::EngineRequest;

pub(crate) type Connected<G> = Result<Box<dyn Contestant<G>>, String>;

type Connect<G> = Box<dyn Fn(EngineRequest, &G) -> Connected<G> + Send + Sync>;

pub(crate) type AnyConnect = Connect<AnyState>;

pub(crate) fn connect<G: TwoPlayer>(connect: Connect<G>) -> AnyConnect {
    Box::new(move |request, start| Ok(Box::new(Outside(connect(request, start.typed())?))))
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
                None => {
                    Reply::Fault(Termination::RulesInfraction, format!("the illegal move {mv:?}"))
                }
            },
            Reply::Forfeit(reason) => Reply::Forfeit(reason),
            Reply::Fault(termination, reason) => Reply::Fault(termination, reason),
            _ => Reply::Resign,
        }
    }
}
