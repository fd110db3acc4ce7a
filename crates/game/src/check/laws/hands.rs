//! The laws of pieces in hand.

use super::property::{Aspect, PairLaw, Verdict, require};
use super::repetition::has_recurred;
use crate::check::digest::digest;
use crate::check::erased::Position;
use crate::check::law::Law;
use crate::check::move_set::digest_of_moves;
use crate::check::sampling::Thoroughness;
use crate::{Hands, Player};

fn totals(hands: Hands) -> [u16; 8] {
    let first = hands.held(Player::First);
    let second = hands.held(Player::Second);
    std::array::from_fn(|kind| u16::from(first[kind]) + u16::from(second[kind]))
}

pub(super) fn hands_are_as_promised(game: &Position, thoroughness: Thoroughness) -> Verdict {
    let Some(hands) = game.as_two_player().hands() else { return Ok(()) };
    require(totals(hands).iter().all(|&total| total < 128), || {
        "the hands hold 128 or more pieces of one kind".into()
    })?;
    if has_recurred(game) {
        let key = game.as_two_player().repetition_key();
        let earlier = game.history().unwrap_or_default().iter().filter(|&&other| other == key);
        require(earlier.count() > 1 || game.has_moves() && !game.is_drawn(), || {
            "a game with hands must let a position occur twice".into()
        })?;
    } else if !game.has_moves() {
        require(game.as_two_player().result() < 0, || {
            "in a game with hands, a player with no move must lose".into()
        })?;
    }
    for mv in thoroughness.sample_moves(game) {
        require(game.after(&mv).as_two_player().hands().is_some(), || {
            format!("there are no hands after `{}`, but there are before it", game.move_text(&mv))
        })?;
    }
    Ok(())
}

pub(super) fn pair_laws() -> [PairLaw; 3] {
    let board = Aspect::new("one key of their hands", |game| {
        digest(game.as_two_player().hands().map(|hands| hands.key()))
    });
    let turn = Aspect::new("whose turn it is", |game| game.as_two_player().mover() as u64);
    let pieces = Aspect::new("the pieces in both hands together", |game| {
        digest(game.as_two_player().hands().map(totals))
    });
    let board_and_hands = Aspect::new("the same hands with the same key", |game| {
        digest(game.as_two_player().hands().map(|hands| (hands.key(), hands.held(Player::First))))
    });
    let identity = Aspect::new("their identity", |game| game.identity_digest());
    let board_and_kinds = Aspect::new("one board and the same kinds to drop", |game| {
        let kinds = |hands: Hands| {
            let held = hands.held(game.as_two_player().mover());
            (hands.key(), held.map(|count| count > 0 && hands.allows_drops()))
        };
        let has_ended_by_history = has_recurred(game) && !game.has_moves();
        digest((game.as_two_player().hands().map(kinds), has_ended_by_history))
    });
    let moves = Aspect::new("their legal moves", |game| digest_of_moves(&game.moves()));
    let law = |shared, implied, advice| PairLaw { law: Law::HandsAgree, shared, implied, advice };
    let covers = "the key of the hands must cover all but who holds each piece";
    let drops = "only the kinds that the mover holds may decide, and without drops not even those";
    [
        law(board, vec![turn, pieces], covers),
        law(board_and_hands, vec![identity], covers),
        law(board_and_kinds, vec![moves], drops),
    ]
}
