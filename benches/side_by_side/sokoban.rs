//! A* against the pathfinding crate's. Both sides use our Sokoban's rules, deadlocks and bound.

use plyward_game::{Game, Notation, Puzzle, SmallVec};
use plyward_sokoban::Sokoban;
use search::puzzle::AStar;

use crate::race::{Runner, timed};

/// These need far more states than the rest, and are left out.
const HARD_LEVELS: [usize; 4] = [93, 139, 144, 153];

/// The peer holds packed states, and restores one to ask about it. It looks for deadlocks with the
/// bound, which it does not ask of most duplicates.
fn peer_astar(start: &Sokoban) -> u64 {
    let mut parent = start.clone();
    let successors = |&state: &[u64; 4]| {
        parent.restore(state);
        let mut pushes = parent.moves();
        parent.cut_off(u32::MAX, &mut pushes);
        let mut children = SmallVec::<[_; 16]>::new();
        for &push in &pushes {
            let undo = parent.make(push);
            children.push((parent.identity(), 1));
            parent.unmake(push, undo);
        }
        children
    };
    let mut child = start.clone();
    let bound = |&state: &[u64; 4]| {
        child.restore(state);
        u64::from(if child.is_dead() { u32::MAX } else { child.lower_bound() })
    };
    let goals = start.goals();
    pathfinding::prelude::astar(&start.identity(), successors, bound, |state| goals.contains(state))
        .expect("a solution")
        .1
}

fn our_astar(start: &Sokoban) -> u64 {
    AStar::new().solve(start, |_| {}).cost.expect("a solution")
}

fn easy_levels(runner: &Runner) -> Vec<Sokoban> {
    let text = runner.read("sokoban/microban.xsb");
    let options = Default::default();
    let records = Sokoban::records(text.as_bytes(), &options).expect("a collection");
    let easy = (1..).zip(records).filter(|(number, _)| !HARD_LEVELS.contains(number));
    easy.map(|(_, record)| record.expect("a level").position).collect()
}

pub fn run(runner: &Runner) {
    let levels = easy_levels(runner);
    runner.race(
        "A* on 151 Microban levels, under the same rules and bound",
        "pathfinding",
        || timed(|| Vec::from_iter(levels.iter().map(our_astar))),
        || timed(|| Vec::from_iter(levels.iter().map(peer_astar))),
    );
}
