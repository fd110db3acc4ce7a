//! The laws of [`Superko`](crate::Superko). Its guarantees are checked with the score bounds.

use super::property::{Aspect, PairLaw, Verdict, require};
use crate::Player;
use crate::check::digest::digest;
use crate::check::erased::Position;
use crate::check::law::Law;
use crate::check::sampling::Thoroughness;

pub(super) fn placements_follow_the_moves(game: &Position, thoroughness: Thoroughness) -> Verdict {
    let parent = game.as_two_player();
    let Some(before) = parent.placements() else { return Ok(()) };
    let (present, earlier) = before.split_last().expect("the present one is always there");
    require(game.history().map(<[u64]>::len) == Some(earlier.len()), || {
        "Superko::earlier must have a placement for each key of the history".into()
    })?;
    let mut child = parent.boxed_clone();
    for mv in thoroughness.sample_moves(game) {
        child.make(&mv);
        let after = child.placements().unwrap_or_default();
        child.unmake(&mv);
        let Some((reached, recorded)) = after.split_last() else {
            return Err("superko must be given in all positions of a game, or in none".into());
        };
        let players = [Player::First, Player::Second];
        let is_pass = players.iter().all(|&side| reached.stones(side) == present.stones(side));
        let keeps_no_history = earlier.is_empty() && recorded.is_empty();
        require(recorded == before || is_pass && recorded == earlier || keeps_no_history, || {
            format!(
                "`{}` must add the placement that it leaves to Superko::earlier, and nothing else",
                game.move_text(&mv)
            )
        })?;
        require(is_pass || !earlier.contains(reached), || {
            format!(
                "`{}` is legal although it leads to an earlier placement, so this is not superko",
                game.move_text(&mv)
            )
        })?;
    }
    Ok(())
}

pub(super) fn symmetries_are_undone(game: &Position, _: Thoroughness) -> Verdict {
    let game = game.as_two_player();
    let Some((key, _, restored)) = game.orientation() else { return Ok(()) };
    require(key == game.symmetric_key(), || {
        "Superko::orientation does not give the symmetric_key".into()
    })?;
    let present = game.placements().and_then(|placements| placements.last().copied());
    let stones = present.map(|present| [Player::First, Player::Second].map(|p| present.stones(p)));
    require(stones == Some(restored), || {
        "Superko::inverse does not undo the symmetry of Superko::orientation".into()
    })
}

/// The prover stores a proof for one image, and turns it back for each of the others.
pub(super) fn pair_law() -> PairLaw {
    let shared = Aspect::new("one symmetric key", |game| {
        game.as_two_player().orientation().map_or_else(|| game.key(), |(key, ..)| key)
    });
    let image = Aspect::new("the image that stands for them", |game| {
        digest(game.as_two_player().orientation().map(|(_, image, _)| image))
    });
    PairLaw {
        law: Law::SymmetryHolds,
        shared,
        implied: vec![image],
        advice: "Superko::image must turn both into the same stones, each by its orientation",
    }
}
