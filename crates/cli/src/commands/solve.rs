use plyward_game::{Notation, TwoPlayer};
use search::Solver;
use search::solver::{Bounds, Solution};
use serde_json::json;
use tt::Wide;

use super::Context;
use crate::SearchPolicy;
use crate::arguments::{LimitFlags, TableFlags};
use crate::failure::{Outcome, Status};
use crate::input::{Position, PositionFlags};
use crate::output::{Output, grouped};

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    /// Prove only who wins, which is quicker; the value is then 1, 0 or -1
    #[arg(long)]
    winner_only: bool,
    #[command(flatten)]
    positions: PositionFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    table: TableFlags,
}

pub(super) fn run<G: TwoPlayer + Notation, R: SearchPolicy>(
    flags: &Flags,
    context: &mut Context<R>,
) -> Outcome {
    let mut table = flags.table.build::<Bounds, R, Wide>(context.policies, context.seed)?;
    context.for_each(&flags.positions, |position: Position<G>, output| {
        let solver = Solver::new(table.next())?
            .limits(flags.limits.limits())
            .threads(flags.limits.threads.into());
        report(
            flags,
            &position,
            &solver.winner_only(flags.winner_only).solve(&position.game),
            output,
        )
    })
}

fn report<G: Notation>(
    flags: &Flags,
    position: &Position<G>,
    solution: &Solution<G::Move>,
    output: &mut Output,
) -> Outcome {
    let Solution { lower, upper, is_proven, collision_risk, stats, .. } = *solution;
    let value =
        if flags.winner_only { solution.sign() } else { solution.value() }.filter(|_| is_proven);
    let best = solution.best.map(|mv| position.game.move_text(mv));
    let seconds = stats.elapsed.as_secs_f64();
    if !is_proven {
        output.raise(Status::Unsettled);
    }
    let object = json!({
        "position": position.text, "value": value, "best": best, "proven": is_proven, "lower": lower,
        "upper": upper, "collision_risk": collision_risk, "nodes": stats.nodes, "seconds": seconds,
    });
    output.result(&object, || {
        let verdict = match value {
            Some(value) => format!("value {value}, proven"),
            None => {
                format!("not proven: a limit was reached with the value from {lower} to {upper}")
            }
        };
        let best = best.map_or(String::new(), |best| format!("; best {best}"));
        let risk = if collision_risk > 0.0 {
            format!(", collision risk under {collision_risk:.1e}")
        } else {
            String::new()
        };
        format!(
            "{}\n  {verdict}{best} ({} nodes, {seconds:.3} s{risk})",
            position.heading(),
            grouped(stats.nodes)
        )
    })
}
