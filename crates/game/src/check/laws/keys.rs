//! The laws of keys: a key does not drift, and it stands for exactly one state.

use super::n_player;
use super::property::{Aspect, PairLaw, Verdict, require};
use crate::check::digest::{digest, digest_of_set};
use crate::check::erased::Position;
use crate::check::law::Law;
use crate::check::move_set::{digest_of_moves, move_hash};
use crate::check::sampling::Thoroughness;

const KEY: Aspect = Aspect::new("one key", |game| game.key());
const TURN: Aspect = Aspect::new("whose turn it is", |game| game.as_two_player().mover() as u64);
const OUTCOME: Aspect = Aspect::new("their outcome", |game| digest(game.final_result()));
const GOAL: Aspect = Aspect::new("being the goal", |game| game.as_puzzle().is_goal().into());

pub(super) fn key_does_not_drift(game: &Position, _: Thoroughness) -> Verdict {
    let kept = game.key();
    let recomputed = game.recomputed_key();
    require(kept == recomputed, || {
        format!("the key has drifted: it is {kept:016x}, but recomputed it is {recomputed:016x}")
    })
}

pub(super) fn puzzle_laws(start: &Position) -> Vec<PairLaw> {
    vec![one_state_a_key(KEY, state_aspects(start, &[GOAL])), one_key_a_state()]
}

pub(super) fn n_player_laws(start: &Position) -> Vec<PairLaw> {
    let standing = Aspect::new("who acts, or their payoffs", n_player::standing);
    let weights = Aspect::new("the weights of their rolls", n_player::weights);
    // Bans can finish a game, or take away some outcomes of a roll.
    let own = if start.history_bans_moves() { &[][..] } else { &[standing, weights] };
    vec![one_state_a_key(KEY, state_aspects(start, own)), one_key_a_state()]
}

pub(super) fn two_player_laws(start: &Position) -> Vec<PairLaw> {
    if !start.history_bans_moves() {
        let children = Aspect::new("where their moves lead", symmetric_keys_after_moves);
        return vec![
            one_state_a_key(KEY, state_aspects(start, &[TURN, OUTCOME])),
            one_key_a_state(),
            symmetry(|game| game.as_two_player().symmetric_key(), vec![OUTCOME, children]),
        ];
    }
    // Bans can finish a game, so only positions that are both finished must share an outcome.
    let key_and_end = Aspect::new(KEY.name, |game| digest((game.key(), game.has_moves())));
    let symmetric_key_and_end =
        |game: &Position| digest((game.as_two_player().symmetric_key(), game.has_moves()));
    vec![
        one_state_a_key(KEY, state_aspects(start, &[TURN])),
        one_key_a_state(),
        one_state_a_key(key_and_end, vec![OUTCOME]),
        symmetry(symmetric_key_and_end, vec![OUTCOME]),
    ]
}

/// What a key must determine: the aspects `of_this_kind` of game, and those of every game.
fn state_aspects(start: &Position, of_this_kind: &[Aspect]) -> Vec<Aspect> {
    let mut aspects = of_this_kind.to_vec();
    aspects.push(Aspect::new("their identity", |game| game.identity_digest()));
    if !start.history_bans_moves() {
        aspects.push(Aspect::new("their legal moves", |game| digest_of_moves(&game.moves())));
        aspects.push(Aspect::new("where their moves lead", keys_after_moves));
    }
    aspects
}

fn one_state_a_key(key: Aspect, implied: Vec<Aspect>) -> PairLaw {
    PairLaw {
        law: Law::OneStateAKey,
        shared: key,
        implied,
        advice: "the key leaves out part of the state. Both it and the identity must cover all \
            that the rules look at, such as the turn, pieces in hand, counters and rights",
    }
}

fn one_key_a_state() -> PairLaw {
    PairLaw {
        law: Law::OneKeyAState,
        shared: Aspect::new("one identity", |game| game.identity_digest()),
        implied: vec![Aspect::new("their key", |game| game.key())],
        advice: "the key must not depend on the path, and the identity must leave out no part of \
            the state",
    }
}

fn symmetry(symmetric_key: fn(&Position) -> u64, implied: Vec<Aspect>) -> PairLaw {
    PairLaw {
        law: Law::SymmetryHolds,
        shared: Aspect::new("one symmetric key", symmetric_key),
        implied,
        advice: "if they are not mirror images, symmetric_key must tell them apart; if they are, \
            it must also cover every combination of its symmetries",
    }
}

/// A digest of each move with the key that it leads to.
fn keys_after_moves(game: &Position) -> u64 {
    let mut copy = game.clone();
    digest_of_set(game.moves().iter().map(|mv| {
        copy.make(&mv);
        let key = copy.key();
        copy.unmake(&mv);
        digest((key, move_hash(&mv)))
    }))
}

/// If positions that share a symmetric key always agree in this, they have one value.
fn symmetric_keys_after_moves(game: &Position) -> u64 {
    let mut copy = game.as_two_player().boxed_clone();
    let mut children = Vec::new();
    for mv in game.moves().iter() {
        let mover = copy.mover();
        copy.make(&mv);
        children.push((copy.symmetric_key(), copy.mover() == mover));
        copy.unmake(&mv);
    }
    children.sort_unstable();
    children.dedup();
    digest(children)
}
