//! IDA* in batches against IDA* by recursion, on random trees.

use plyward_game::{Game, Hashed, Puzzle};
use search::puzzle::{IdaStar, Outcome, Report};
use search::{Halt, Limits};
use tt::key_of_bits;

use crate::tokens::for_seeds;

/// Each node is a hash of the way to it, which settles its moves, their costs and its bound.
#[derive(Clone)]
struct Thicket {
    node: u64,
    has_batches: bool,
    /// What `bounded_successors` wrongly adds to a third of the bounds.
    excess: u32,
}

impl Thicket {
    fn child(&self, mv: u16) -> Self {
        Self { node: key_of_bits(&[self.node, mv.into()]), ..*self }
    }

    fn noise(&self, purpose: u64) -> u64 {
        key_of_bits(&[purpose, self.node])
    }
}

impl Hashed for Thicket {
    fn key(&self) -> u64 {
        self.node
    }
    fn recomputed_key(&self) -> u64 {
        self.node
    }
}

impl Game for Thicket {
    type Move = u16;
    type Moves = plyward_game::SmallVec<[u16; 8]>;
    type Undo = u64;
    type Identity = u64;

    fn generate(&self, moves: &mut Self::Moves) {
        // A few nodes have more children than a batch has room for.
        let count = if self.noise(1).is_multiple_of(1000) { 1000 } else { self.noise(2) % 8 };
        moves.extend((0..count as u16).filter(|_| !self.is_dead()));
    }
    fn make(&mut self, mv: u16) -> u64 {
        std::mem::replace(self, self.child(mv)).node
    }
    fn unmake(&mut self, _: u16, node: u64) {
        self.node = node;
    }
    fn identity(&self) -> u64 {
        self.node
    }
}

impl Puzzle for Thicket {
    fn is_goal(&self) -> bool {
        self.noise(3).is_multiple_of(50_000)
    }
    fn restore(&mut self, node: u64) {
        self.node = node;
    }
    fn is_dead(&self) -> bool {
        !self.is_goal() && self.noise(4).is_multiple_of(7)
    }
    fn lower_bound(&self) -> u32 {
        u32::from(!self.is_goal() && !self.noise(5).is_multiple_of(4))
    }
    fn cost(&self, mv: u16) -> u32 {
        1 + (self.child(mv).noise(6) % 3) as u32
    }
    fn bounded_successors(
        &self,
        node: u64,
        _: u32,
        _: Option<u16>,
        mut visit: impl FnMut(u16, u32, u64, u32),
    ) -> bool {
        let parent = Self { node, ..*self };
        for mv in parent.moves() {
            let child = parent.child(mv);
            let bound = if child.is_dead() { u32::MAX } else { child.lower_bound() };
            let excess = if child.noise(7).is_multiple_of(3) { self.excess } else { 0 };
            visit(mv, parent.cost(mv), child.node, bound.saturating_add(excess));
        }
        self.has_batches
    }
}

/// The report, and the bound and the nodes so far at the start of each iteration.
fn solve(search: &IdaStar, node: u64, has_batches: bool) -> (Report<u16>, Vec<(u64, u64)>) {
    let mut iterations = Vec::new();
    let report = search.solve(&Thicket { node, has_batches, excess: 0 }, |progress| {
        iterations.push((progress.lower_bound, progress.nodes));
    });
    (report, iterations)
}

fn batches_agree(seed: u64) {
    let (plain, iterations) = solve(&IdaStar::new(), seed, false);
    let (batched, batched_iterations) = solve(&IdaStar::new(), seed, true);
    assert_eq!(batched_iterations, iterations);
    assert_eq!((batched.cost, batched.is_proven()), (plain.cost, plain.is_proven()));
    assert_eq!(solve(&IdaStar::new().threads(2), seed, true).0.cost, plain.cost);

    let &(bound, nodes) = iterations.last().unwrap_or(&(0, 0));
    if nodes > 0 {
        let (halted, _) = solve(&IdaStar::new().limits(Limits::new().nodes(nodes - 1)), seed, true);
        assert!(matches!(halted.outcome, Outcome::Halted(Halt::Limit)));
        assert!(halted.stats.nodes == nodes - 1 && halted.lower_bound <= bound);
    }
}

#[test]
fn batches_search_the_same_iterations_as_recursion() {
    for_seeds(30, batches_agree);
}

/// A tree in which a whole iteration comes after the nodes that batches wait for.
fn large_tree() -> u64 {
    let is_large = |&seed: &u64| {
        let (report, iterations) = solve(&IdaStar::new(), seed, false);
        report.is_proven() && iterations.iter().filter(|&&(_, nodes)| nodes >= 1 << 14).count() > 1
    };
    (0..1000).find(is_large).expect("some trees are large")
}

#[test]
fn a_whole_iteration_in_batches_has_the_nodes_of_recursion() {
    batches_agree(large_tree());
}

#[test]
fn a_wrong_bound_among_the_successors_proves_nothing() {
    let tree = Thicket { node: large_tree(), has_batches: true, excess: 3 };
    let report = IdaStar::new().solve(&tree, |_| {});
    assert!(report.cost.is_some() && report.is_bound_in_doubt() && !report.is_proven());
}
