//! The laws of an index: a rank stands for one game, and un-moves find every move.

use super::banked::future;
use super::property::{Verdict, require};
use crate::check::digest::digest;
use crate::check::erased::{DynTwoPlayer, Position};
use crate::check::sampling::{Thoroughness, sample};
use crate::{Draw, Random};

type Place = (u64, u64);

pub(super) fn index_holds(position: &Position, thoroughness: Thoroughness) -> Verdict {
    let game = position.as_two_player();
    // The index knows no history, so it says nothing of a game that history has ended.
    if game.history_bans_moves() || !matches!(game.draw(0), None | Some(Draw::Dead)) {
        return Ok(());
    }
    let Some((slice, _)) = place(game) else { return Ok(()) };
    holds_in(game, thoroughness)?;

    // Play meets few of a slice's positions, and a database holds them all.
    let mut random = Random::new(game.key());
    for _ in 0..if thoroughness == Thoroughness::Full { 4 } else { 0 } {
        let rank = random.bits() % game.slice_size(slice);
        if let Some(other) = unranked(game, (slice, rank)) {
            holds_in(&*other, Thoroughness::Quick)
                .map_err(|fault| format!("at rank {rank} of this position's slice, {fault}"))?;
        }
    }
    Ok(())
}

/// The slice and the rank, unless the slice is too large to have ranks.
fn place(game: &dyn DynTwoPlayer) -> Option<Place> {
    let slice = game.slice().filter(|&slice| game.slice_size(slice) < u64::MAX)?;
    Some((slice, game.rank()))
}

fn unranked(game: &dyn DynTwoPlayer, (slice, rank): Place) -> Option<Box<dyn DynTwoPlayer>> {
    let mut copy = game.boxed_clone();
    (copy.unrank(slice, rank) && place(&*copy) == Some((slice, rank))).then_some(copy)
}

fn holds_in(game: &dyn DynTwoPlayer, thoroughness: Thoroughness) -> Verdict {
    let Some((slice, rank)) = place(game) else { return Ok(()) };
    let size = game.slice_size(slice);
    require(rank < size, || format!("the rank is {rank}, but slice {slice} has size {size}"))?;
    let twin = unranked(game, (slice, rank)).ok_or_else(|| {
        format!("the position has rank {rank} in slice {slice}, but unrank gives none that has")
    })?;
    let essence = |game: &dyn DynTwoPlayer| {
        (game.draw(0) != Some(Draw::Dead)).then(|| future(game, &|child| digest(place(child))))
    };
    require(essence(game) == essence(&*twin), || {
        format!(
            "the position shares rank {rank} in slice {slice} with one that has another result, or \
             whose moves lead to other ranks:\n{twin}"
        )
    })?;
    if game.has_unmoves() { unmoves_return(game, (slice, rank), thoroughness) } else { Ok(()) }
}

fn unmoves_return(game: &dyn DynTwoPlayer, start: Place, thoroughness: Thoroughness) -> Verdict {
    let count = if thoroughness == Thoroughness::Full { 64 } else { 2 };
    let mut copy = game.boxed_clone();
    for mv in sample(&game.moves(), count, game.key()) {
        copy.make(&mv);
        let keeps_turn = copy.mover() == game.mover();
        let child = place(&*copy).filter(|&(slice, _)| slice == start.0);
        copy.unmake(&mv);
        let Some(child) = child.and_then(|child| unranked(game, child)) else { continue };
        let mut is_found = false;
        child.for_each_predecessor(&mut |mover, slice, rank| {
            is_found |= (slice, rank) == start && (mover == child.mover()) == keeps_turn;
        });
        require(is_found, || {
            format!("for_each_predecessor does not take `{}` back", game.move_text(&mv))
        })?;
    }
    Ok(())
}
