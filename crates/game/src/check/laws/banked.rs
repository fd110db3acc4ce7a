//! The laws of a banked score: the past only adds to it.

use super::property::{Aspect, PairLaw, Verdict, require};
use crate::MAX_SCORE;
use crate::check::digest::digest;
use crate::check::erased::{DynTwoPlayer, Position};
use crate::check::law::Law;
use crate::check::sampling::Thoroughness;

pub(super) fn banks_throughout(position: &Position, thoroughness: Thoroughness) -> Verdict {
    let game = position.as_two_player();
    if let Some((lead, _)) = game.banked() {
        require((-MAX_SCORE..=MAX_SCORE).contains(&lead), || {
            format!("the banked lead {lead} is beyond {MAX_SCORE}")
        })?;
        require(game.draw(0).is_none() && !game.history_bans_moves(), || {
            "a game that banks its score may have no draws by rule, and no bans by history".into()
        })?;
    }
    if thoroughness == Thoroughness::Quick {
        return Ok(());
    }
    for mv in Thoroughness::Quick.sample_moves(position) {
        let child = position.after(&mv);
        require(child.as_two_player().banked().is_some() == game.banked().is_some(), || {
            let text = game.move_text(&mv);
            format!("banked must answer everywhere or nowhere, but `{text}` changes that")
        })?;
    }
    Ok(())
}

pub(super) fn pair_law() -> PairLaw {
    let future = |game: &Position| future(game.as_two_player(), &|child| digest(banked_key(child)));
    PairLaw {
        law: Law::BankedScoreHolds,
        shared: Aspect::new("one banked key", |game| digest(banked_key(game.as_two_player()))),
        implied: vec![Aspect::new("what is still to gain", future)],
        advice: "that key must cover all but the lead, and the lead must be the mover's",
    }
}

fn banked_key(game: &dyn DynTwoPlayer) -> Option<u64> {
    game.banked().map(|(_, key)| key)
}

fn lead(game: &dyn DynTwoPlayer) -> i64 {
    game.banked().map_or(0, |(lead, _)| lead.into())
}

/// A digest of the result, or else of the moves: for each, what it gains, whether it keeps the turn,
/// and the `name` of the child. If positions of one name always agree in this, they are one game.
pub(super) fn future(game: &dyn DynTwoPlayer, name: &dyn Fn(&dyn DynTwoPlayer) -> u64) -> u64 {
    if !game.has_moves() {
        return digest(i64::from(game.result()) - lead(game));
    }
    let mut copy = game.boxed_clone();
    let mut children = Vec::new();
    for mv in game.moves().iter() {
        copy.make(&mv);
        let keeps_turn = copy.mover() == game.mover();
        let gain = if keeps_turn { lead(&*copy) } else { -lead(&*copy) } - lead(game);
        children.push((name(&*copy), keeps_turn, gain));
        copy.unmake(&mv);
    }
    children.sort_unstable();
    children.dedup();
    digest(children)
}
