//! What to compare on, and how deep, when the user does not say.

use plyward_game::{Notation, Puzzle, TwoPlayer};
use plyward_lab::workload::Workload;
use plyward_lab::{random_endgames, random_openings};
use search::alphabeta::Entry;
use search::perft::Perft;
use search::puzzle::{self, AStar, IdaStar};
use search::{AlphaBeta, Limits};
use tt::{NoCache, Policy, Table};

use super::Flags;
use crate::commands::Context;
use crate::failure::{Failure, Outcome};
use crate::input::Position;
use crate::{SearchPolicy, interrupt};

const SUITE_SIZE: usize = 16;
/// Enough to overflow the default tables, and few enough to take only moments.
const NODES_A_POSITION: u64 = 50_000;
/// Suites must not change with the default policy.
const SIZING_POLICY: Option<&str> = Some("aging");

/// The positions that are given, less any bad ones, or else those of `suite`.
pub(super) fn positions<G: Notation, R>(
    flags: &Flags,
    context: &mut Context<R>,
    suite: impl FnOnce(&Context<R>) -> Outcome<Vec<Position<G>>>,
    ready: impl Fn(&mut G) -> Outcome,
) -> Outcome<Vec<Position<G>>> {
    let mut positions = Vec::new();
    let mut add =
        |mut position: Position<G>| ready(&mut position.game).map(|()| positions.push(position));
    if flags.positions.is_given() {
        context.for_each(&flags.positions, |position, _| {
            interrupt::without_deferral(|| add(position))
        })?;
    } else {
        suite(context)?.into_iter().try_for_each(add)?;
    }
    if positions.is_empty() { Err(Failure::Reported) } else { Ok(positions) }
}

fn after<G: Notation>(start: &G, line: &[G::Move]) -> Position<G> {
    let mut game = start.clone();
    line.iter().for_each(|&mv| drop(game.make(mv)));
    Position::new(game, || start.line_text(line).join(" "))
}

/// The game's own suite, or else the start and some random openings.
pub(super) fn usual<G: Notation, R>(context: &Context<R>) -> Outcome<Vec<Position<G>>> {
    if let Some((texts, _)) = G::suite(&context.options) {
        let parse =
            |text: String| Ok(Position::new(G::parse_position(&text, &context.options)?, || text));
        return texts.into_iter().map(parse).collect();
    }
    let start = G::start(&context.options)?;
    let lines = [Vec::new()].into_iter().chain(random_openings(&start, 3, SUITE_SIZE - 1, 0));
    Ok(lines.map(|line| after(&start, &line)).collect())
}

/// The puzzle's own suite, or else the hardest positions on a solution from the start that IDA*
/// solves in moments.
pub(super) fn solvable<P: Puzzle + Notation, R>(context: &Context<R>) -> Outcome<Vec<Position<P>>> {
    let start = P::start(&context.options)?;
    if P::suite(&context.options).is_some() || start.is_goal() {
        return usual(context);
    }
    let search = AStar::new().limits(Limits::new().nodes(100 * NODES_A_POSITION));
    let puzzle::Outcome::Solved(line) = search.solve(&start, |_| {}).outcome else {
        return Err(Failure::bad_input("the start is not quick to solve; give --positions"));
    };
    let search = IdaStar::new().limits(Limits::new().nodes(20 * NODES_A_POSITION));
    let is_quick = |position: &Position<P>| {
        matches!(search.solve(&position.game, |_| {}).outcome, puzzle::Outcome::Solved(_))
    };
    let positions = (0..line.len()).rev().map(|played| after(&start, &line[..played]));
    let positions = Vec::from_iter(positions.take_while(is_quick));
    Ok(positions.into_iter().rev().take(SUITE_SIZE).collect())
}

/// Positions from random games, as early as can be solved in moments.
pub(super) fn endgames<G: Notation, R: SearchPolicy + Policy<W::Payload>, W: Workload<G>>(
    context: &Context<R>,
    workload: &W,
) -> Outcome<Vec<Position<G>>> {
    let start = G::start(&context.options)?;
    let mut table = Table::<_, R, W::Layout>::new(4 << 20, context.policies.get(SIZING_POLICY)?)?;
    let lines = random_endgames(&start, SUITE_SIZE, 0, |game| {
        table.clear();
        workload.run(game, &table, Limits::new().nodes(2 * NODES_A_POSITION)).value().is_some()
    });
    if lines.is_empty() {
        return Err(Failure::bad_input(
            "no position that is quick to solve was found; give --positions",
        ));
    }
    Ok(lines.iter().map(|line| after(&start, line)).collect())
}

pub(super) fn search_depth<G: TwoPlayer + Notation, R: SearchPolicy>(
    positions: &[Position<G>],
    context: &Context<R>,
) -> Outcome<u32> {
    if let Some((_, depth)) = G::suite(&context.options) {
        return Ok(depth);
    }
    let table: Table<Entry, _> = Table::new(4 << 10, context.policies.get(SIZING_POLICY)?)?;
    let search = AlphaBeta::new(&table).limits(Limits::new().nodes(NODES_A_POSITION));
    Ok(search.search(&positions[0].game).depth.max(1))
}

pub(super) fn perft_depth<G: Notation>(positions: &[Position<G>]) -> Option<u32> {
    let perft = Perft::new(&NoCache).ok()?.limits(Limits::new().nodes(NODES_A_POSITION));
    let fits = |&depth: &u32| {
        perft.count(&positions[0].game, depth).leaves.is_some_and(|leaves| leaves > 0)
    };
    (1..64).take_while(fits).last().or(Some(1))
}
