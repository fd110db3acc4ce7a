//! The laws of the hooks that the solver trusts: score bounds and promising moves. Plain minimax
//! is the oracle for both.

use super::property::{Verdict, require};
use crate::check::erased::{DynMoves, DynTwoPlayer, Position};
use crate::check::move_set::{MoveSet, are_same_moves};
use crate::check::sampling::{Thoroughness, sample};
use crate::{MAX_SCORE, Score};

pub(super) fn bounds_hold(game: &Position, thoroughness: Thoroughness) -> Verdict {
    let game = game.as_two_player();
    let (low, high) = claimed_bounds(game);
    let moves = game.moves();
    if moves.is_empty() || game.draw(0).is_some() {
        return require((-MAX_SCORE..=MAX_SCORE).contains(&low), || {
            format!("the result {low} is beyond {MAX_SCORE}")
        });
    }
    if (low, high) == (-MAX_SCORE, MAX_SCORE) {
        return Ok(());
    }
    let hook =
        if game.score_bounds() == (low, high) { "score_bounds" } else { "Superko::guarantee" };
    let claim = || format!("{hook} says {low} to {high}");
    if let Some(value) = true_value(game, &moves, thoroughness) {
        require((low..=high).contains(&value), || {
            format!("{}, but the true value is {value}", claim())
        })?;
    }
    let (least, most) = bounds_after(game, &moves, thoroughness);
    require(low <= high && low <= most && least <= high, || {
        format!(
            "{}, but by the results and bounds one move later it is {least} to {}",
            claim(),
            most.min(MAX_SCORE)
        )
    })
}

pub(super) fn promising_moves_suffice(game: &Position, thoroughness: Thoroughness) -> Verdict {
    let game = game.as_two_player();
    let moves = game.moves();
    if moves.is_empty() {
        return Ok(());
    }
    let promising = game.generate_promising();
    if promising == moves {
        return Ok(());
    }
    let legal = MoveSet::new(moves.iter());
    if let Some(mv) = promising.iter().find(|mv| !legal.contains(mv)) {
        return Err(format!("generate_promising gives the illegal move {mv:?}"));
    }
    require(!promising.is_empty(), || {
        "generate_promising gives no move, although the game is not over".into()
    })?;
    if promising.len() == moves.len() && are_same_moves(&promising.to_vec(), &moves.to_vec()) {
        return Ok(());
    }
    let best;
    let best_promising;
    if let Some(value) = true_value(game, &moves, thoroughness) {
        best = value;
        best_promising = true_value(game, &promising, thoroughness).unwrap_or(value);
    } else {
        (best, _) = bounds_after(game, &moves, thoroughness);
        (_, best_promising) = bounds_after(game, &promising, thoroughness);
    }
    require(best_promising >= best, || {
        format!(
            "the promising moves are worth at most {best_promising}, but another is worth {best}"
        )
    })
}

fn claimed_bounds(game: &dyn DynTwoPlayer) -> (Score, Score) {
    if game.draw(0).is_some() {
        (0, 0)
    } else if game.has_moves() {
        let (low, high) = game.score_bounds();
        let guarantee = |player| game.guarantee(player).unwrap_or(Score::MIN + 1);
        (low.max(guarantee(game.mover())), high.min(guarantee(!game.mover()).saturating_neg()))
    } else {
        let result = game.result();
        (result, result)
    }
}

/// The bounds on the best of `moves` that follow from the bounds claimed after each.
fn bounds_after(
    game: &dyn DynTwoPlayer,
    moves: &DynMoves,
    thoroughness: Thoroughness,
) -> (Score, Score) {
    let tried = sample(moves, thoroughness.calls(moves.len()), game.key());
    let mut least = Score::MIN;
    // A move that is not tried may be worth anything.
    let mut most = if tried.len() < moves.len() { Score::MAX } else { Score::MIN };
    let mut copy = game.boxed_clone();
    for mv in &tried {
        let mover = copy.mover();
        copy.make(mv);
        let (mut low, mut high) = claimed_bounds(&*copy);
        if copy.mover() != mover {
            (low, high) = (high.saturating_neg(), low.saturating_neg());
        }
        copy.unmake(mv);
        least = least.max(low);
        most = most.max(high);
    }
    (least, most)
}

/// The value of the best of `moves`, if the end of the game is near enough to find it.
fn true_value(
    game: &dyn DynTwoPlayer,
    moves: &DynMoves,
    thoroughness: Thoroughness,
) -> Option<Score> {
    let (nodes, plies) = match thoroughness {
        Thoroughness::Quick => (200, 6),
        Thoroughness::Full => (20_000, 24),
    };
    let spare_lists = Vec::with_capacity(plies as usize);
    Minimax { game: game.boxed_clone(), nodes, spare_lists }.value(moves, plies)
}

struct Minimax {
    game: Box<dyn DynTwoPlayer>,
    /// How many more nodes may be searched.
    nodes: u32,
    spare_lists: Vec<DynMoves>,
}

impl Minimax {
    /// The value of the best of `moves`, unless it takes more nodes or `plies` than are left.
    fn value(&mut self, moves: &DynMoves, plies: u32) -> Option<Score> {
        if self.game.draw(0).is_some() || moves.is_empty() {
            return Some(claimed_bounds(&*self.game).0);
        }
        let plies = plies.checked_sub(1)?;
        let mover = self.game.mover();
        let mut best = Score::MIN;
        for mv in moves.iter() {
            // A node of a wide game counts as several.
            self.nodes = self.nodes.checked_sub(1 + moves.len() as u32 / 64)?;
            self.game.make(&mv);
            let replies = self.game.generate(self.spare_lists.pop());
            let value = self.value(&replies, plies);
            self.spare_lists.push(replies);
            let sign = if self.game.mover() == mover { 1 } else { -1 };
            self.game.unmake(&mv);
            best = best.max(value? * sign);
        }
        Some(best)
    }
}
