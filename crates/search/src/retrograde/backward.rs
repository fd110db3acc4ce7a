//! The backward pass: from the ends of the game, by margin and then by distance. It knows no game.
//!
//! A state is won as soon as one of its moves is, and lost once all of them are. The greatest margin
//! goes first, so a winner hears first of the best move, and a loser last of the best defence.
//! Whatever is never reached is a draw.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

use super::Outcome;
use super::listing::Graph;
use crate::limits::{Budget, Halt, locked, with_helpers};

/// The threads of one pass.
#[derive(Clone, Copy)]
struct Team<'b> {
    budget: &'b Budget,
    threads: usize,
}

impl Team<'_> {
    const STATES_A_JOB: usize = 4096;

    /// Calls `work` on ranges that make up `0..states`, and tells it whether it has company.
    fn share(self, states: usize, work: &(dyn Fn(Range<usize>, bool) + Sync)) -> Result<(), Halt> {
        let threads = self.threads.min(states / Self::STATES_A_JOB).max(1);
        let next = AtomicUsize::new(0);
        let take_jobs = || {
            while !self.budget.is_interrupted()
                && let first = next.fetch_add(Self::STATES_A_JOB, Relaxed)
                && first < states
            {
                work(first..states.min(first + Self::STATES_A_JOB), threads > 1);
            }
        };
        with_helpers(self.budget, threads, &|_| take_jobs(), &mut || take_jobs());
        if self.budget.is_interrupted() { Err(Halt::Limit) } else { Ok(()) }
    }
}

/// Sets `counter` to `change` of it, and returns what it was. A thread on its own spares itself the
/// cost of an atomic exchange.
#[inline(always)]
fn update(counter: &AtomicU32, has_company: bool, change: impl Fn(u32) -> u32) -> u32 {
    if has_company {
        counter.fetch_update(Relaxed, Relaxed, |old| Some(change(old))).unwrap_or_default()
    } else {
        let old = counter.load(Relaxed);
        counter.store(change(old), Relaxed);
        old
    }
}

fn counters(count: usize, team: Team) -> Result<Vec<AtomicU32>, Halt> {
    let mut counters = Vec::new();
    counters.try_reserve_exact(count).map_err(|_| Halt::Memory)?;
    while counters.len() < count {
        if team.budget.is_interrupted() {
            return Err(Halt::Limit);
        }
        counters.resize_with(count.min(counters.len() + (1 << 20)), AtomicU32::default);
    }
    Ok(counters)
}

/// The edges turned round, in the form that [`Graph`] gives them.
struct Parents {
    starts: Vec<AtomicU32>,
    edges: Vec<AtomicU32>,
}

impl Parents {
    fn of(graph: &Graph, team: Team) -> Result<Self, Halt> {
        let states = graph.outcomes.len();
        let edges_of = |states: Range<usize>| {
            &graph.edges[graph.starts[states.start] as usize..graph.starts[states.end] as usize]
        };
        let mut starts = counters(states + 1, team)?;
        team.share(states, &|states, has_company| {
            for edge in edges_of(states) {
                update(&starts[(edge >> 1) as usize], has_company, |count| count + 1);
            }
        })?;
        // Each list is filled from its end, which leaves its start behind.
        let mut end = 0;
        for count in &mut starts {
            end += *count.get_mut();
            *count.get_mut() = end;
        }
        let edges = counters(graph.edges.len(), team)?;
        team.share(states, &|states, has_company| {
            for parent in states {
                for edge in edges_of(parent..parent + 1) {
                    let end = update(&starts[(edge >> 1) as usize], has_company, |end| end - 1);
                    edges[end as usize - 1].store((parent as u32) << 1 | edge & 1, Relaxed);
                }
            }
        })?;
        Ok(Self { starts, edges })
    }

    #[inline(always)]
    fn edges_to(&self, child: usize) -> &[AtomicU32] {
        let start = |state: usize| self.starts[state].load(Relaxed) as usize;
        &self.edges[start(child)..start(child + 1)]
    }
}

/// Twice a state's number, plus 1 if its mover wins.
type Decided = u32;

struct Propagation<'b> {
    parents: Parents,
    /// For each state, the moves that are not yet known to lose, or 0 once it is decided.
    open_moves: Vec<AtomicU32>,
    team: Team<'b>,
}

impl Propagation<'_> {
    /// The states that `frontier` decides.
    fn step_back(&self, frontier: &[Decided]) -> Result<Vec<Decided>, Halt> {
        let all = Mutex::new(Vec::new());
        self.team.share(frontier.len(), &|range, has_company| {
            let mut decided = Vec::new();
            for &child in &frontier[range] {
                for edge in self.parents.edges_to((child >> 1) as usize) {
                    let edge = edge.load(Relaxed);
                    let open_moves = &self.open_moves[(edge >> 1) as usize];
                    if open_moves.load(Relaxed) == 0 {
                        continue;
                    }
                    let wins = edge & 1 == child & 1;
                    let close = |open: u32| if wins { 0 } else { open.saturating_sub(1) };
                    let before = update(open_moves, has_company, close);
                    if before > 0 && close(before) == 0 {
                        decided.push(edge & !1 | u32::from(wins));
                    }
                }
            }
            locked(&all).append(&mut decided);
        })?;
        Ok(std::mem::take(&mut locked(&all)))
    }

    /// Decides all that `ends` lead back to. They have one margin, and come nearest first.
    fn spread(&self, mut ends: &[u32], outcomes: &mut [Outcome]) -> Result<(), Halt> {
        let margin = outcomes[ends[0] as usize].value.abs();
        let mut frontier = Vec::new();
        let mut plies = 0;
        loop {
            if frontier.is_empty() {
                let Some(&end) = ends.first() else { return Ok(()) };
                plies = outcomes[end as usize].plies;
            }
            while let Some((&end, later)) = ends.split_first()
                && outcomes[end as usize].plies == plies
            {
                frontier.push(end << 1 | u32::from(outcomes[end as usize].value > 0));
                ends = later;
            }
            frontier = self.step_back(&frontier)?;
            plies = plies.saturating_add(1);
            for state in &frontier {
                let value = if state & 1 == 1 { margin } else { -margin };
                outcomes[(state >> 1) as usize] = Outcome { value, plies };
            }
        }
    }
}

/// Gives every state of `graph` its outcome.
pub(super) fn solve(graph: &mut Graph, budget: &Budget, threads: usize) -> Result<(), Halt> {
    let team = Team { budget, threads };
    let parents = Parents::of(graph, team)?;
    let degrees = graph.starts.windows(2).map(|ends| AtomicU32::new(ends[1] - ends[0]));
    let propagation = Propagation { parents, open_moves: degrees.collect(), team };

    let outcomes = &mut graph.outcomes[..];
    let is_decisive = |&state: &u32| outcomes[state as usize].value != 0;
    let mut ends = Vec::from_iter((0..outcomes.len() as u32).filter(is_decisive));
    ends.sort_unstable_by_key(|&end| {
        let Outcome { value, plies } = outcomes[end as usize];
        (Reverse(value.abs()), plies)
    });
    let mut ends = &ends[..];
    while let Some(&first) = ends.first() {
        let margin = |end: u32| outcomes[end as usize].value.abs();
        let (alike, lesser) =
            ends.split_at(ends.partition_point(|&end| margin(end) == margin(first)));
        propagation.spread(alike, outcomes)?;
        ends = lesser;
    }
    Ok(())
}
