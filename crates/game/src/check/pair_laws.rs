//! Laws of the form "positions that agree in one thing agree in others".

use super::digest::{digest, digest_of_set};
use super::move_set::{digest_of_moves, label};
use super::{Finding, Law};
use crate::Game;

pub(super) type Aspect<G> = (&'static str, fn(&G) -> u64);

pub(super) struct PairLaw<G> {
    pub(super) law: Law,
    /// What the positions share, and how to say so.
    pub(super) shared: Aspect<G>,
    /// What must then agree.
    pub(super) implied: Vec<Aspect<G>>,
    /// What to mend.
    pub(super) advice: &'static str,
}

/// A digest of each move with the key that it leads to.
fn keys_after_moves<G: Game>(game: &G) -> u64 {
    let mut copy = game.clone();
    digest_of_set(game.moves().iter().map(|&mv| {
        let undo = copy.make(mv);
        let key = copy.key();
        copy.unmake(mv, undo);
        digest((key, label(mv)))
    }))
}

impl<G: Game> PairLaw<G> {
    /// `aspects` are what else a key must determine in this kind of game.
    pub(super) fn of_keys(mut aspects: Vec<Aspect<G>>) -> Vec<Self> {
        aspects.push(("their identity", |game| digest(game.identity())));
        if !G::HISTORY_BANS_MOVES {
            aspects.push(("their legal moves", |game| digest_of_moves(&game.moves())));
            aspects.push(("where their moves lead", keys_after_moves));
        }
        vec![
            Self::of_one_key(G::key, aspects),
            Self {
                law: Law::OneKeyAState,
                shared: ("one identity", |game| digest(game.identity())),
                implied: vec![("their key", G::key)],
                advice: "the key must not depend on the path, and the identity must leave out no \
                    part of the state",
            },
        ]
    }

    /// The law that positions with one `key` agree in all that is `implied`.
    pub(super) fn of_one_key(key: fn(&G) -> u64, implied: Vec<Aspect<G>>) -> Self {
        Self {
            law: Law::OneStateAKey,
            shared: ("one key", key),
            implied,
            advice: "the key leaves out part of the state. Both it and the identity must cover all \
                that the rules look at, such as the turn, pieces in hand, counters and rights",
        }
    }

    pub(super) fn implications(&self, game: &G) -> u64 {
        self.implied.iter().fold(0, |so_far, (_, aspect)| digest((so_far, aspect(game))))
    }

    pub(super) fn judge(&self, one: &G, other: &G) -> Finding {
        let (shared, key) = self.shared;
        match self
            .implied
            .iter()
            .find(|(_, aspect)| key(one) == key(other) && aspect(one) != aspect(other))
        {
            Some((name, _)) => {
                Err(format!("the positions have {shared} but differ in {name}; {}", self.advice))
            }
            None => Ok(()),
        }
    }
}
