//! Playing a solution through from the real start, so that no hook is taken at its word.

use plyward_game::Puzzle;

use crate::limits::Halt;

pub(super) const NO_REPLAY: Halt = Halt::Unsuitable(
    "the solution that was found does not work when it is played, so a hook is wrong: run the checker",
);

/// The cheapest moves from `start` through the states of `trail`, which begins with its own.
///
/// The moves that a search made cannot be used: where mirror images share an identity, it made
/// them in whichever image `restore` gave.
pub(super) fn moves_along<P: Puzzle>(
    start: &P,
    trail: &[P::Identity],
) -> Result<Vec<P::Move>, Halt> {
    let mut puzzle = start.clone();
    let mut moves = Vec::new();
    for &next in trail.iter().skip(1) {
        let mut candidates = puzzle.moves().to_vec();
        candidates.retain(|&mv| {
            let undo = puzzle.make(mv);
            let leads_on = puzzle.identity() == next;
            puzzle.unmake(mv, undo);
            leads_on
        });
        let mv = candidates.into_iter().min_by_key(|&mv| puzzle.cost(mv)).ok_or(NO_REPLAY)?;
        puzzle.make(mv);
        moves.push(mv);
    }
    Ok(moves)
}

/// What `moves` cost, if they are legal and lead from `start` to a goal.
pub(super) fn cost_of<P: Puzzle>(start: &P, moves: &[P::Move]) -> Result<u64, Halt> {
    let mut puzzle = start.clone();
    let mut cost = 0;
    for &mv in moves {
        if !puzzle.moves().contains(&mv) {
            return Err(NO_REPLAY);
        }
        cost += u64::from(puzzle.cost(mv));
        puzzle.make(mv);
    }
    if puzzle.is_goal() { Ok(cost) } else { Err(NO_REPLAY) }
}
