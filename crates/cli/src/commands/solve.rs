use plyward_game::{Notation, TwoPlayer};
use search::solver::{Bounds, Proof, Solution};
use search::{Halt, Prover, Solver, Stats};
use serde_json::{Value, json};
use tt::Wide;

use super::Context;
use crate::SearchPolicy;
use crate::arguments::{LimitFlags, TableFlags};
use crate::engine::points;
use crate::failure::{Outcome, Status};
use crate::heartbeat::Heartbeat;
use crate::input::{Position, PositionFlags};
use crate::output::{Output, grouped};

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    /// How to solve a puzzle [default: idastar, or astar if the puzzle has no lower bound]
    #[arg(long, value_enum)]
    pub(super) engine: Option<super::solve_puzzle::Engine>,
    /// A puzzle's lower bound; for fifteen: manhattan, conflict, pdb or pdb78 [default: pdb on 4x4, else conflict]
    #[arg(long, value_name = "NAME")]
    pub(super) heuristic: Option<String>,
    /// Prove only who wins, which is quicker; the value is then 1, 0 or -1
    #[arg(long)]
    winner_only: bool,
    /// Where history matters, use the table for move order only, to measure what its cutoffs save
    #[arg(long)]
    order_only: bool,
    #[command(flatten)]
    pub(super) positions: PositionFlags,
    #[command(flatten)]
    pub(super) limits: LimitFlags,
    #[command(flatten)]
    pub(super) table: TableFlags,
}

impl Flags {
    pub(super) fn refuse_game_flags(&self) -> Outcome {
        super::refuse_flags(
            "two-player games",
            &[("winner-only", self.winner_only), ("order-only", self.order_only)],
        )
    }
}

pub(super) fn run<G: TwoPlayer + Notation, R: SearchPolicy>(
    flags: &Flags,
    context: &mut Context<R>,
) -> Outcome {
    super::refuse_flags(
        "puzzles",
        &[("engine", flags.engine.is_some()), ("heuristic", flags.heuristic.is_some())],
    )?;
    let (policies, seed) = (context.policies, context.seed);
    let (limits, threads) = (flags.limits.limits(), flags.limits.threads.into());
    // Only one of the two tables exists at a time. A depth limit needs the prover's horizon.
    let needs_prover = G::HISTORY_BANS_MOVES || G::HISTORY_DRAWS || flags.limits.depth.is_some();
    let mut bounds = (!needs_prover)
        .then(|| flags.table.build::<Bounds, R, Wide>(policies, seed))
        .transpose()?;
    let mut proofs =
        needs_prover.then(|| flags.table.build::<Proof, R, Wide>(policies, seed)).transpose()?;
    let heartbeat = Heartbeat::start();
    context.for_each(&flags.positions, |position: Position<G>, output| {
        let watch = heartbeat.watch(points::<G>);
        let mut limits = watch.on(limits.clone());
        let mut spent = Stats::default();
        if let Some(table) = &mut bounds {
            let solver = Solver::new(table.next())?.limits(limits.clone()).threads(threads);
            let solution = solver.winner_only(flags.winner_only).solve(&position.game);
            // Lines that do not end are the prover's business.
            if solution.halt != Some(Halt::Depth) {
                drop(watch);
                return report(flags, &position, &solution, output);
            }
            bounds = None;
            spent = solution.stats;
            limits = limits.after(&spent);
        }
        let table = match &mut proofs {
            Some(table) => table,
            None => proofs.insert(flags.table.build(policies, seed)?),
        };
        let prover = Prover::new(table.next())?
            .limits(limits)
            .threads(threads)
            .table_cutoffs(!flags.order_only);
        let mut solution = prover.winner_only(flags.winner_only).solve(&position.game);
        solution.stats += spent;
        drop(watch);
        report(flags, &position, &solution, output)
    })
}

fn report<G: TwoPlayer + Notation>(
    flags: &Flags,
    position: &Position<G>,
    solution: &Solution<G::Move>,
    output: &mut Output,
) -> Outcome {
    let Solution { collision_risk, stats, .. } = *solution;
    let (lower, upper) = (points::<G>(solution.lower), points::<G>(solution.upper));
    let value = match solution.halt {
        Some(_) => Value::Null,
        None if flags.winner_only => solution.sign().into(),
        None => lower.clone(),
    };
    let (best, seconds) =
        (solution.best.map(|mv| position.game.move_text(mv)), stats.elapsed.as_secs_f64());
    if !solution.is_proven() {
        output.raise(Status::Unsettled);
    }
    let object = json!({
        "position": position.text, "value": value, "best": best, "proven": solution.is_proven(), "lower": lower,
        "upper": upper, "collision_risk": collision_risk, "nodes": stats.nodes, "seconds": seconds,
    });
    output.result(&object, || {
        let verdict = match &solution.halt {
            None => format!("value {value}, proven"),
            Some(halt) => format!("not proven: {halt}, with the value from {lower} to {upper}"),
        };
        let best = match best {
            Some(best) => format!("; best {best}"),
            None if position.game.is_over() => "; the game is over".into(),
            None if position.game.draw(0).is_some() => "; the mover can claim a draw".into(),
            None => String::new(),
        };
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
