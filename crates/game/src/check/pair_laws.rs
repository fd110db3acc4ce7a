//! Laws of the form "positions that agree in one thing agree in others".

use std::hash::{DefaultHasher, Hash, Hasher};

use super::game_laws::sorted_codes;
use super::{Finding, Law};
use crate::Game;

pub(super) type Aspect<G> = (&'static str, fn(&G) -> u64);

pub(super) struct PairLaw<G> {
    pub(super) law: Law,
    /// What the positions share, and how to say so.
    pub(super) shared: Aspect<G>,
    /// What must then agree.
    pub(super) implied: Vec<Aspect<G>>,
}

pub(super) fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl<G: Game> PairLaw<G> {
    /// `aspects` are what else a key must determine in this kind of game.
    pub(super) fn of_keys(mut aspects: Vec<Aspect<G>>) -> Vec<Self> {
        if !G::HISTORY_BANS_MOVES {
            aspects.push(("their legal moves", |game| digest(sorted_codes(&game.moves()))));
        }
        aspects.push(("their identity, so the key leaves out part of the state", |game| {
            digest(game.identity())
        }));
        vec![
            Self { law: Law::OneStateAKey, shared: ("one key", G::key), implied: aspects },
            Self {
                law: Law::OneKeyAState,
                shared: ("one identity", |game| digest(game.identity())),
                implied: vec![("their key, which must not depend on the path", G::key)],
            },
        ]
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
            Some((name, _)) => Err(format!("the positions have {shared} but differ in {name}")),
            None => Ok(()),
        }
    }
}
