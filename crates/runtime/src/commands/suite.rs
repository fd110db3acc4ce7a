//! What to compare on, and how deep, when the caller does not say.

use std::collections::HashSet;

use plyward_game::Hashed;
use plyward_lab::{random_endgames, random_openings};
use search::puzzle::{AStar, Outcome, PatternDatabases, Weight};
use search::{Limits, alphabeta};

use crate::erased::{
    AlphaBetaJob, AnyMove, Deepened, DeepeningJob, GameSearches, Holds, IdaStarJob,
    NPlayerSearches, PuzzleSearch, PuzzleSearches, Start, Work,
};
use crate::error::{Error, Result};
use crate::loaded_game::LoadedGame;
use crate::position::Position;

pub(super) const SIZE: usize = 16;
/// Enough to load a table of some thousands of entries, and few enough to take only moments.
const NODES_A_POSITION: u64 = 50_000;
/// Suites must not change with the default policy.
const SIZING_POLICY: Option<&str> = Some("aging");

/// The game's own positions, and the depth to search them to.
fn own(game: &LoadedGame) -> Option<(Vec<String>, u32)> {
    game.rules.notation.suite(&game.reader().options)
}

fn after(start: &Position, line: &[AnyMove]) -> Position {
    let mut position = start.clone();
    position.play_line(line);
    position
}

fn none_found(cause: &str) -> Error {
    Error::setting("positions", format!("must be given, since {cause}"))
}

/// The game's own suite, or else the start and some random openings.
pub(super) fn usual(game: &LoadedGame) -> Result<Vec<Position>> {
    if let Some((texts, _)) = own(game) {
        return texts.iter().map(|text| game.position(text)).collect();
    }
    let start = game.start()?;
    let lines = [Vec::new()].into_iter().chain(random_openings(&start.state, 3, SIZE - 1, 0));
    Ok(lines.map(|line| after(&start, &line)).collect())
}

/// `suite`, and then positions a few random moves on from each of its own in turn, up to `count`.
/// A longer list begins with a shorter one.
pub(super) fn with_variations(suite: &[Position], count: usize) -> Vec<Position> {
    const FAILURES_A_PLY: usize = 256;
    let mut positions = suite.to_vec();
    let mut keys: HashSet<u64> = suite.iter().map(|position| position.state.key()).collect();
    let mut failures = 0;
    for (seed, start) in (0..).zip(suite.iter().cycle()) {
        // As the nearest positions run out, it looks further.
        let plies = 2 + failures / FAILURES_A_PLY;
        if positions.len() >= count || plies > 8 {
            break;
        }
        let line = random_openings(&start.state, plies, 1, seed).pop();
        match line.map(|line| after(start, &line)) {
            Some(position) if keys.insert(position.state.key()) => positions.push(position),
            _ => failures += 1,
        }
    }
    positions
}

/// The puzzle's own suite, or else the hardest positions on a solution from the start that IDA*
/// solves in moments.
pub(super) fn solvable(
    game: &LoadedGame,
    searches: &dyn PuzzleSearches,
    uses_databases: bool,
) -> Result<Vec<Position>> {
    let start = game.start()?;
    if own(game).is_some() || start.is_over() {
        return usual(game);
    }
    let astar = AStar::new().limits(Limits::new().nodes(100 * NODES_A_POSITION));
    let mut databases = PatternDatabases::new();
    let mut solve = |position: &Position, search| {
        let mut guided = None;
        if uses_databases {
            guided =
                searches.guide(&position.state, &mut databases, &Limits::new(), &mut |_| {})?;
        }
        let start = Start { state: &position.state, guided: guided.as_ref() };
        searches.solve(start, search, Weight::ONE, &mut |_| {}).map(|attempt| attempt.outcome)
    };
    let Outcome::Solved(moves) = solve(&start, PuzzleSearch::AStar(astar))? else {
        return Err(none_found("the start is not quick to solve"));
    };
    let mut easiest_first = Vec::new();
    for played in (0..moves.len()).rev() {
        let mut position = start.clone();
        moves[..played].iter().try_for_each(|mv| position.play_move(mv))?;
        let limits = Limits::new().nodes(20 * NODES_A_POSITION);
        let idastar =
            IdaStarJob { table: None, limits, threads: 1, weight: Weight::ONE, is_anytime: false };
        match solve(&position, PuzzleSearch::IdaStar(idastar))? {
            Outcome::Solved(_) => easiest_first.push(position),
            _ => break,
        }
    }
    Ok(easiest_first.into_iter().rev().take(SIZE).collect())
}

/// Positions from random games, as early as can be solved in moments.
pub(super) fn endgames(game: &LoadedGame, work: &Work, count: usize) -> Result<Vec<Position>> {
    let start = game.start()?;
    let mut table = game.tables.table(work.holds, SIZING_POLICY, 4 << 20, 0)?;
    let lines = random_endgames(&start.state, count, 0, |state| {
        table.clear();
        (work.run)(state, &*table, Limits::new().nodes(2 * NODES_A_POSITION)).value().is_some()
    });
    if lines.is_empty() {
        return Err(none_found("no position that is quick to solve was found"));
    }
    Ok(lines.iter().map(|line| after(&start, line)).collect())
}

pub(super) fn search_depth(
    game: &LoadedGame,
    searches: &dyn GameSearches,
    sample: &Position,
) -> Result<u32> {
    if let Some((_, depth)) = own(game) {
        return Ok(depth);
    }
    let table = game.tables.table(Holds::Entries, SIZING_POLICY, 4 << 10, 0)?;
    let job = AlphaBetaJob {
        database: &search::Database::new(),
        table: &*table,
        network: None,
        settings: alphabeta::Settings::full(),
        experience: None,
        limits: Limits::new().nodes(NODES_A_POSITION),
        threads: 1,
        progress: None,
    };
    Ok(searches.alphabeta(&sample.state, job).depth.max(1))
}

pub(super) fn n_player_depth(
    game: &LoadedGame,
    searches: &dyn NPlayerSearches,
    search: Deepened,
    sample: &Position,
) -> Result<u32> {
    if let Some((_, depth)) = own(game) {
        return Ok(depth);
    }
    let table = game.tables.table(search.holds(), SIZING_POLICY, 4 << 10, 0)?;
    let limits = Limits::new().nodes(NODES_A_POSITION);
    let job = DeepeningJob { search, table: &*table, limits, threads: 1 };
    Ok(searches.deepen(&sample.state, job)?.depth.max(1))
}

pub(super) fn perft_depth(game: &LoadedGame, sample: &Position) -> u32 {
    let fits = |&depth: &u32| {
        let limits = Limits::new().nodes(NODES_A_POSITION);
        let report = game.rules.searches.perft(&sample.state, None, depth, limits, 1);
        report.is_ok_and(|report| report.leaves.is_some_and(|leaves| leaves > 0))
    };
    (1..64).take_while(fits).last().unwrap_or(1)
}
