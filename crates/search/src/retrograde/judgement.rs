//! What a position in a database is worth under the real rules, with its history and its clock.

use plyward_game::TwoPlayer;

use super::expander::Rules;
use super::listed::{Listed, Naming};
use super::past::{Past, beats_clock};
use super::playthrough::Playthrough;
use super::{Database, Job, Outcome};
use crate::draws::RootDraw;
use crate::limits::Halt;
use crate::solution::Solution;

const HIDDEN_DRAWS: Halt = Halt::Unsuitable(
    "a draw by history spoils the database's line, and the game's `history` and `plies_until_draw` \
     do not show enough to find another",
);

/// Judges an unfinished `game`, whose `outcome` is in `database`.
pub(super) fn judge<G: TwoPlayer>(
    game: &G,
    outcome: Outcome,
    database: &Database,
    job: &Job,
) -> Solution<G::Move> {
    let mut solution = match database.best_moves(&mut game.clone(), outcome) {
        Err(halt) => return super::unsolved(game, halt),
        Ok(moves) if const { !G::HISTORY_DRAWS } || outcome.value == 0 => {
            exactly(outcome, moves[0])
        }
        Ok(moves) => match decided(game, outcome, moves[0], database, job) {
            Ok((outcome, best)) => exactly(outcome, best),
            Err(halt) => Solution {
                best: Some(moves[0]),
                halt: Some(halt),
                ..Solution::between(outcome.value.min(0), outcome.value.max(0))
            },
        },
    };
    if RootDraw::of(game) == Some(RootDraw::Claimable) && solution.upper <= 0 {
        solution = Solution::between(0, 0);
    }
    solution.collision_risk = database.collision_risk::<G>(job.budget.granted() + 1);
    solution
}

fn exactly<M>(outcome: Outcome, best: M) -> Solution<M> {
    let solution = Solution::between(outcome.value, outcome.value);
    Solution { best: Some(best), win_in: outcome.win_in(), ..solution }
}

/// The real outcome of a position that is won or lost without history, by the cheapest means that
/// will do.
fn decided<G: TwoPlayer>(
    game: &G,
    outcome: Outcome,
    best: G::Move,
    database: &Database,
    job: &Job,
) -> Result<(Outcome, G::Move), Halt> {
    let past = Past::of(game, database);
    if past.leaves_alone(outcome, game) {
        return Ok((outcome, best));
    }
    let cap = job.cap.without(database.bytes());
    let meter = job.budget.meter();
    if let Some(best) = Playthrough::new(game, database, &past, meter, cap).best_move(outcome)? {
        return Ok((outcome, best));
    } else if !past.is_known() {
        return Err(HIDDEN_DRAWS);
    }
    // A clock multiplies the states, so it is left out for as long as it may not matter.
    if !past.is_empty() {
        let (outcome, best, slack) = analysed(game, &past.clone().without_clock(), database, job)?;
        if outcome.value == 0 || beats_clock(outcome.plies.saturating_add(slack), game) {
            return Ok((outcome, best));
        }
    }
    analysed(game, &past, database, job).map(|(outcome, best, _)| (outcome, best))
}

/// Analyses anew whatever `past` puts in doubt. It gives the outcome, a best move, and the plies
/// by which the loser could draw the game out.
fn analysed<G: TwoPlayer>(
    game: &G,
    past: &Past,
    database: &Database,
    job: &Job,
) -> Result<(Outcome, G::Move, u32), Halt> {
    // An earlier position is no mirror image of itself.
    let naming = if past.is_empty() { database.listed.naming } else { Naming::Identity };
    let mut rules = Rules::new(game, naming, database).after(past);
    let graph = job.analyse(&mut rules, database)?;
    let outcome = graph.outcomes[0];
    let achieves =
        |&edge: &u32| graph.outcomes[(edge >> 1) as usize].a_ply_earlier(edge & 1 == 1) == outcome;
    let place = graph.edges.iter().position(achieves).unwrap_or(0);
    let slack = Listed::new(naming, graph.names, graph.outcomes).slack();
    Ok((outcome, game.moves()[place], slack.saturating_add(database.slack())))
}
