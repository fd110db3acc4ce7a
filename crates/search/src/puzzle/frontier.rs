//! IDA* from the open nodes of A*, after Bu and Korf.
//!
//! The duplicates near the start are then gone, the threads have many small jobs, and the last
//! iteration can begin with the nodes that have come nearest to a goal.

use std::cmp::Reverse;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use plyward_game::Puzzle;
use tt::NoCache;

use super::best_first::BestFirst;
use super::contour::{Contour, Cuts, End, Iteration, combined};
use super::hooks::canonical;
use super::idastar::{iteration_span, trace_iteration};
use super::open_list::Candidate;
use super::redundancy::Substitutes;
use super::repeats::Repeats;
use super::replay::Trail;
use super::report::Progress;
use super::tree::Tree;
use super::weight::Weight;
use crate::limits::{Budget, Halt, locked, on_each_thread};

/// Deepens from the frontier of `search` to the end, or gives nothing once each state has been
/// expanded `tolerated` times on average, or the next bound `is_last`. A* can then go on from where
/// it was.
pub(super) fn deepen<P: Puzzle>(
    start: &P,
    search: &mut BestFirst<P>,
    threads: usize,
    tolerated: f64,
    is_last: &mut dyn FnMut(u64) -> bool,
    progress: &mut dyn FnMut(Progress),
) -> Option<Trail<P>> {
    let budget = search.meter.budget;
    let Ok(roots) = search.open.take(&mut search.meter) else { return Some(Err(Halt::Limit)) };
    let findings = Vec::from_iter(roots.iter().map(Findings::of));
    let repeats = Vec::from_iter((0..threads).map(|_| Mutex::new(Repeats::tolerating(tolerated))));
    let mut substitutes = Substitutes::new();
    let trail = loop {
        let least =
            findings.iter().map(|found| found.total.load(Relaxed)).min().unwrap_or(u64::MAX);
        if least == u64::MAX || budget.is_too_deep(least) {
            search.beyond_limit = search.beyond_limit.min(least);
            break Some(search.exhausted());
        }
        search.raise_bound(least, progress);
        if is_last(search.lower_bound) {
            break None;
        }
        let _span = iteration_span(search.lower_bound);
        substitutes.learn(start, budget.granted(), &mut search.meter);
        let iteration = Iteration {
            table: &NoCache,
            search: 0,
            substitutes: &substitutes,
            weight: Weight::ONE,
            bound: search.lower_bound,
            budget,
        };
        let frontier = Frontier {
            start,
            tree: &search.tree,
            is_symmetric: search.is_symmetric,
            roots: &roots,
            findings: &findings,
            due: due(&findings, search.lower_bound, budget),
            taken: AtomicUsize::new(0),
            trail: Mutex::new(None),
        };
        let share = |thread: usize| frontier.share(&iteration, &mut locked(&repeats[thread]));
        match combined(on_each_thread(budget, threads, &share)) {
            Ok(_) => trace_iteration(budget),
            Err(End::Solved) => break Some(Ok(locked(&frontier.trail).take())),
            // A line may be too long for the stack, and A* has no such limit.
            Err(End::Wasteful | End::Halted(Halt::Depth)) => break None,
            Err(End::Halted(halt)) => break Some(Err(halt)),
        }
    };
    budget.resume();
    if trail.is_none() {
        search.open.put_back(roots);
    } else {
        budget.discard(Box::new((roots, findings)));
    }
    trail
}

/// What the iterations so far have found beneath one root.
struct Findings {
    /// The least that a solution through it can cost.
    total: AtomicU64,
    /// The least estimate that it has led to.
    nearest: AtomicU32,
}

impl Findings {
    fn of(&(Reverse(total), cost, _): &Candidate) -> Self {
        Self { total: total.into(), nearest: ((total - cost) as u32).into() }
    }
}

/// The roots that are within `bound`. Those that have come nearest to a goal go first, as Powley and
/// Korf advise, so that the last iteration ends early.
fn due(findings: &[Findings], bound: u64, budget: &Budget) -> Vec<u32> {
    // No limit can end a sort, so a large frontier is sorted in pieces.
    const PIECE: usize = 1 << 16;
    let of = |root: u32| &findings[root as usize];
    let all = 0..findings.len() as u32;
    let mut due = Vec::from_iter(all.filter(|&root| of(root).total.load(Relaxed) <= bound));
    for piece in due.chunks_mut(PIECE).take_while(|_| !budget.is_interrupted()) {
        piece.sort_unstable_by_key(|&root| (of(root).nearest.load(Relaxed), root));
    }
    due
}

/// The work of one iteration.
struct Frontier<'f, P: Puzzle> {
    start: &'f P,
    tree: &'f Tree<P::Identity>,
    is_symmetric: bool,
    roots: &'f [Candidate],
    findings: &'f [Findings],
    due: Vec<u32>,
    taken: AtomicUsize,
    trail: Mutex<Option<Vec<P::Identity>>>,
}

impl<P: Puzzle> Frontier<'_, P> {
    fn share(
        &self,
        iteration: &Iteration<P::Move, NoCache>,
        repeats: &mut Repeats,
    ) -> Result<Cuts, End> {
        let mut contour = Contour::new(self.start, iteration, repeats.clone());
        while contour.end.is_none() {
            let Some(&root) = self.due.get(self.taken.fetch_add(1, Relaxed)) else { break };
            let (_, cost, id) = self.roots[root as usize];
            let found = &self.findings[root as usize];
            contour.nearest = found.nearest.load(Relaxed);
            contour.cuts = Cuts::NONE;
            // If the state has been reached more cheaply since, it is another root too.
            if cost == self.tree.node(id).cost {
                contour.puzzle.restore(self.tree.node(id).state);
                // A state in the tree is a root itself, or leads to roots.
                contour.probe(cost, |puzzle, cost| self.tree.has(&self.looked_up(puzzle), cost));
            }
            found.total.store(contour.cuts.next_bound, Relaxed);
            found.nearest.store(contour.nearest, Relaxed);
            if let Some(End::Solved) = contour.end {
                *locked(&self.trail) = Some(self.trail_through(id, &contour.solution()));
            }
        }
        repeats.clone_from(&contour.repeats);
        contour.finish()
    }

    #[inline]
    fn looked_up(&self, puzzle: &P) -> P::Identity {
        canonical(puzzle, puzzle.identity(), self.is_symmetric)
    }

    /// The states from the start to the root `id`, and on from there by `moves`.
    fn trail_through(&self, id: u32, moves: &[P::Move]) -> Vec<P::Identity> {
        let mut trail = self.tree.trail_to(id);
        let mut puzzle = self.start.clone();
        puzzle.restore(self.tree.node(id).state);
        for &mv in moves {
            puzzle.make(mv);
            trail.push(self.looked_up(&puzzle));
        }
        trail
    }
}
