//! The 15-puzzle against the pathfinding crate, which gets packed states and an incremental bound.

use plyward_fifteen::Fifteen;
use plyward_game::{ArrayVec, Notation, Puzzle};
use search::Limits;
use search::puzzle::{Bfs, IdaStar};

use crate::race::{Runner, timed};

const GOAL: u64 = 0xfedc_ba98_7654_3210;

/// The boards after each slide, each with the tile that moved and the cell that it left.
#[inline]
fn slides(tiles: u64, blank: u8) -> ArrayVec<(u64, u8, u8), 4> {
    let cells = [
        (blank >= 4, blank.wrapping_sub(4)),
        (!blank.is_multiple_of(4), blank.wrapping_sub(1)),
        (blank % 4 < 3, blank + 1),
        (blank < 12, blank + 4),
    ];
    let mut boards = ArrayVec::new();
    for (is_on_board, cell) in cells {
        if is_on_board {
            let tile = tiles >> (4 * cell) & 15;
            boards.push((tiles ^ (tile << (4 * cell)) ^ (tile << (4 * blank)), tile as u8, cell));
        }
    }
    boards
}

#[inline]
fn distance(tile: u8, cell: u8) -> u8 {
    (tile % 4).abs_diff(cell % 4) + (tile / 4).abs_diff(cell / 4)
}

fn peer_idastar(puzzle: &Fifteen) -> u64 {
    let cells = || (0..16u8).zip(puzzle.tiles());
    let tiles = cells().fold(0, |tiles, (cell, tile)| tiles | (tile as u64) << (4 * cell));
    let blank = cells().find(|&(_, tile)| tile == 0).expect("a blank").0;
    let successors = |&(tiles, blank, bound): &(u64, u8, u8)| {
        slides(tiles, blank).into_iter().map(move |(next, tile, cell)| {
            ((next, cell, bound + distance(tile, blank) - distance(tile, cell)), 1u8)
        })
    };
    let start = (tiles, blank, puzzle.lower_bound() as u8);
    pathfinding::prelude::idastar(&start, successors, |state| state.2, |state| state.0 == GOAL)
        .expect("a solution")
        .1
        .into()
}

/// Some of Korf's hundred, under the Manhattan bound.
pub fn korf<const N: usize>(runner: &Runner, numbers: [usize; N]) -> [Fifteen; N] {
    let (text, options) =
        (runner.read("fifteen/korf100.txt"), "goal=blank-first".parse().expect("valid options"));
    numbers.map(|number| {
        let line = text.lines().nth(number - 1).expect("a hundred lines");
        let mut puzzle =
            Fifteen::parse_position(Fifteen::position_in_line(line), &options).expect("a position");
        puzzle.prepare(Some("manhattan"), &mut |_| {}).expect("a known heuristic");
        puzzle
    })
}

pub fn idastar(runner: &Runner) {
    let puzzles = korf(runner, [2, 5, 12, 55, 79]);
    runner.race(
        "Manhattan IDA* on Korf's 2, 5, 12, 55 and 79",
        "pathfinding",
        || timed(|| puzzles.map(|puzzle| IdaStar::new().solve(&puzzle, |_| {}).lower_bound)),
        || timed(|| puzzles.each_ref().map(peer_idastar)),
    );
}

const DEPTH: u32 = 22;
/// The published number of states within 21 moves.
const INNER_STATES: usize = 6_516_290;

fn our_bfs() -> u64 {
    Bfs::new()
        .limits(Limits::new().depth(DEPTH))
        .count(&Fifteen::default(), |_| {})
        .layers
        .iter()
        .sum()
}

/// The peer does not tell depths, so it is told how many states to expand.
fn peer_bfs() -> u64 {
    let mut found = 0;
    let successors = |&tiles: &u64| {
        let blank = (tiles.wrapping_sub(0x1111_1111_1111_1111) & !tiles & 0x8888_8888_8888_8888)
            .trailing_zeros()
            / 4;
        found += 1;
        slides(tiles, blank as u8).into_iter().map(|slide| slide.0).take(if found <= INNER_STATES {
            4
        } else {
            0
        })
    };
    pathfinding::prelude::bfs_reach(GOAL, successors).count() as u64
}

pub fn bfs(runner: &Runner) {
    if let [Some(ours), Some(theirs)] =
        [our_bfs, peer_bfs].map(|search| crate::heap::peak_of(|| _ = search()))
    {
        eprintln!("peak memory: ours {ours:.0} MiB, pathfinding's {theirs:.0} MiB");
    }
    runner.race("15-puzzle BFS to depth 22", "pathfinding", || timed(our_bfs), || timed(peer_bfs));
}
