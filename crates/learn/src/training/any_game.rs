//! A game in progress, behind `dyn`. It is all of training that is compiled for each game.

use plyward_game::{MAX_SCORE, Player, Score, TwoPlayer};
use search::limits::{Interrupted, Meter};

use crate::lookahead::Lookahead;
use crate::network::{Subject, write_list};
use crate::sums::Sums;

/// What a player sees besides its own moves, and the threats and noisy moves that follow them.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    /// Whether it sees the replies to its move.
    pub(super) replies: bool,
    /// Whether it sees that its move draws by repetition or the clock.
    pub(super) draws: bool,
}

/// The move that a network likes best.
pub(super) struct Choice {
    /// Its place among the legal moves.
    pub(super) place: usize,
    pub(super) score: Score,
    /// Whether alpha-beta would trust an evaluation here.
    pub(super) is_calm: bool,
    pub(super) nodes: u64,
}

pub(super) trait AnyGame: Send + Sync {
    fn copy(&self) -> Box<dyn AnyGame>;
    fn mover(&self) -> Player;
    fn key(&self) -> u64;
    fn symmetric_key(&self) -> u64;
    fn has_layout_of(&self, subject: &Subject) -> bool;
    fn write_list(&self, list: &mut [u8]);
    /// The sign of a finished game's result for its mover. A draw that can be claimed is claimed.
    fn result(&mut self) -> Option<Score>;
    /// This and the methods below are for a game whose [`result`](Self::result) has just been `None`.
    fn count_moves(&self) -> usize;
    fn play(&mut self, place: usize);
    /// The key and the symmetric key that a move leads to.
    fn keys_after(&mut self, place: usize) -> (u64, u64);
    fn choose(
        &mut self,
        sums: &mut Sums,
        sight: Sight,
        meter: &mut Meter,
    ) -> Result<Choice, Interrupted>;
}

pub(super) struct Ongoing<G: TwoPlayer> {
    game: G,
    moves: Vec<G::Move>,
}

impl<G: TwoPlayer> Ongoing<G> {
    pub(super) fn boxed(game: G) -> Box<dyn AnyGame> {
        Box::new(Self { game, moves: Vec::new() })
    }
}

impl<G: TwoPlayer> AnyGame for Ongoing<G> {
    fn copy(&self) -> Box<dyn AnyGame> {
        Self::boxed(self.game.clone())
    }

    fn mover(&self) -> Player {
        self.game.mover()
    }

    fn key(&self) -> u64 {
        self.game.key()
    }

    fn symmetric_key(&self) -> u64 {
        self.game.symmetric_key()
    }

    fn has_layout_of(&self, subject: &Subject) -> bool {
        subject.has_layout_of(&self.game)
    }

    fn write_list(&self, list: &mut [u8]) {
        write_list(&self.game, list);
    }

    fn result(&mut self) -> Option<Score> {
        if self.game.draw(0).is_some() {
            return Some(0);
        }
        self.moves.clear();
        self.moves.extend_from_slice(&self.game.moves());
        self.moves.is_empty().then(|| self.game.result().signum())
    }

    fn count_moves(&self) -> usize {
        self.moves.len()
    }

    fn play(&mut self, place: usize) {
        self.game.make(self.moves[place]);
    }

    fn keys_after(&mut self, place: usize) -> (u64, u64) {
        let undo = self.game.make(self.moves[place]);
        let keys = (self.game.key(), self.game.symmetric_key());
        self.game.unmake(self.moves[place], undo);
        keys
    }

    fn choose(
        &mut self,
        sums: &mut Sums,
        sight: Sight,
        meter: &mut Meter,
    ) -> Result<Choice, Interrupted> {
        let game = &mut self.game;
        let mover = game.mover();
        let mut lookahead = Lookahead::new(sums);
        let mut best = (-MAX_SCORE, 0);
        for (place, &mv) in self.moves.iter().enumerate() {
            meter.poll()?;
            let undo = game.make(mv);
            let score = if sight.draws && game.draw(0).is_some() {
                0
            } else {
                lookahead.score(game, mover, best.0, sight.replies)
            };
            game.unmake(mv, undo);
            if score > best.0 {
                best = (score, place);
            }
        }
        let (score, place) = best;
        let is_calm = !game.is_threatened() && !game.is_noisy(self.moves[place]);
        Ok(Choice { place, score, is_calm, nodes: lookahead.nodes })
    }
}
