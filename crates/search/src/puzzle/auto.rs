//! The solver that chooses its own method.

use plyward_game::Puzzle;
use tt::policy::Builtin;
use tt::{Table, Wide};

use super::anytime::{Passes, hedged, improve, with_fallback};
use super::best_first::{BestFirst, Observations};
use super::bfs::Bfs;
use super::frontier;
use super::hooks::{estimate, is_nearly_symmetric};
use super::idastar::IdaStar;
use super::report::{Method, Outcome, Progress, Report};
use super::rival::Rival;
use super::visit::Visit;
use super::weight::Weight;
use crate::limits::{Budget, Halt, Limits, MemoryCap, usable_threads};

/// The nodes of A* before the first look at how it is going. It looks again each time that they
/// have doubled.
const FIRST_LOOK: u64 = 1 << 14;
/// After this many, depth-first search gets a trial even among many duplicates, since they may all
/// come from moves that commute.
const LARGE_SEARCH: u64 = 1 << 22;
/// After this many under a bound that says nothing, a new start by the faster breadth-first search pays.
const HUGE_SEARCH: u64 = 1 << 24;
/// How often depth-first search may expand each state. Its nodes are about that much cheaper than
/// those of A*.
const REPEATS_IN_A_TREE: f64 = 8.0;
const REPEATS_ON_TRIAL: f64 = 2.0;

/// A solver for any puzzle, which watches how its search is going and changes method by itself.
/// [`Report::methods`] says which it used.
///
/// It begins as [`AStar`], which never expands a state in vain.
///
/// | It sees | It turns to |
/// |---|---|
/// | few duplicates | IDA* from the frontier of A*, which needs no more memory and uses every thread |
/// | IDA* expanding the same states again and again | A* once more |
/// | a bound under half of the distance, and goals to search back from | [bidirectional search](Bfs::solve_from_both_ends), if that gets farther in a trial |
/// | memory full, among many duplicates | [`IdaStar`] with that memory as its table, or under a weak bound [`Bfs`] on disk |
///
/// [`AStar`]: super::AStar
///
/// ```
/// use plyward_game::Notation;
/// use search::puzzle::{Auto, Method};
///
/// let tiles = "5 1 7 3 9 2 11 4 13 6 15 8 0 10 14 12";
/// let puzzle = plyward_fifteen::Fifteen::parse_position(tiles, &Default::default())?;
/// let report = Auto::new().solve(&puzzle, |_| {});
/// assert!(report.is_proven());
/// assert_eq!((report.cost, report.methods), (Some(15), vec![Method::AStar]));
/// # Ok::<(), plyward_game::TextError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Auto {
    limits: Limits,
    memory: Option<usize>,
    threads: usize,
    weight: Weight,
    is_anytime: bool,
    is_symmetric: Option<bool>,
}

impl Default for Auto {
    fn default() -> Self {
        Self {
            limits: Limits::new(),
            memory: None,
            threads: 1,
            weight: Weight::ONE,
            is_anytime: false,
            is_symmetric: None,
        }
    }
}

/// How A* and the depth-first searches from its frontier have ended.
enum Next {
    Nothing,
    Bidirectional,
    Bfs,
    IdaStarWithTable,
}

impl Auto {
    /// A search on one thread with no limits, in up to half of the available memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets when to give up. Depth is the greatest cost to try.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Caps the memory, in bytes.
    pub fn memory(self, memory: usize) -> Self {
        Self { memory: Some(memory), ..self }
    }

    /// Lets the methods other than A* use `threads`.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: usable_threads(threads), ..self }
    }

    /// Accepts a solution that costs up to `weight` times the least, which is far quicker to find.
    pub fn weight(self, weight: Weight) -> Self {
        Self { weight, ..self }
    }

    /// Whether to have the best solution that the limits on time and nodes allow. A weighted search
    /// then goes on to better ones. An exact one that proves hard spends up to half of the limits
    /// on weighted searches, so that it seldom ends with nothing.
    pub fn anytime(self, is_anytime: bool) -> Self {
        Self { is_anytime, ..self }
    }

    /// Whether a state and its [images](Puzzle::images) are searched as one. By default they are if
    /// some of the states nearest to the start are images of each other.
    pub fn symmetry(self, is_symmetric: bool) -> Self {
        Self { is_symmetric: Some(is_symmetric), ..self }
    }

    /// Finds a solution, calling `progress` as the lower bound rises.
    pub fn solve<P: Puzzle>(
        &self,
        start: &P,
        mut progress: impl FnMut(Progress),
    ) -> Report<P::Move> {
        self.run(start, &mut progress)
    }

    fn run<P: Puzzle>(&self, start: &P, progress: &mut dyn FnMut(Progress)) -> Report<P::Move> {
        let pass = |weight, limits: &Limits, progress: &mut dyn FnMut(Progress)| {
            hedged(weight, limits, progress, &|weight, limits, progress| {
                self.pass(start, weight, limits, progress)
            })
        };
        let is_limited = self.limits.time.is_some() || self.limits.nodes.is_some();
        // Without a bound, a weight changes nothing.
        if self.is_anytime && is_limited && self.weight == Weight::ONE && estimate(start) > 0 {
            return with_fallback(&self.limits, progress, &pass);
        }
        improve(self.weight, self.is_anytime, &self.limits, progress, &pass)
    }

    fn pass<P: Puzzle>(
        &self,
        start: &P,
        weight: Weight,
        limits: &Limits,
        progress: &mut dyn FnMut(Progress),
    ) -> Report<P::Move> {
        let mut passes = Passes::new(limits, progress);
        let is_symmetric = self
            .is_symmetric
            .unwrap_or_else(|| passes.ask(&|meter| is_nearly_symmetric(start, meter)));
        let cap = MemoryCap::chosen_or_default(self.memory);
        let bfs = Bfs::new().memory(cap.bytes()).threads(self.threads).symmetry(is_symmetric);
        let mut plan = Plan {
            weight,
            is_symmetric,
            cap,
            threads: self.threads,
            bfs: &bfs,
            may_go_blind: true,
        };
        loop {
            let mut next = Next::Nothing;
            let known_bound = passes
                .run(100, &mut |limits, progress| plan.search(start, limits, progress, &mut next))
                .lower_bound;
            let report = match next {
                Next::Nothing => break,
                Next::Bidirectional => passes.run(100, &mut |limits, progress| {
                    bfs.clone().limits(limits.clone()).solve_from_both_ends(start, progress)
                }),
                Next::Bfs => passes.run(100, &mut |limits, progress| {
                    bfs.clone().limits(limits.clone()).solve(start, progress)
                }),
                Next::IdaStarWithTable => {
                    let table = Table::<Visit, _, Wide>::new(cap.bytes(), Builtin::default());
                    let Ok(table) = table else { break };
                    let search = IdaStar::on(&table).threads(self.threads);
                    passes.run(100, &mut |limits, progress| {
                        search.pass(start, weight, known_bound, limits, progress)
                    });
                    break;
                }
            };
            // Breadth-first search may meet a dear move after all, or run out of room.
            match report.outcome {
                Outcome::Halted(Halt::Unsuitable(_) | Halt::Memory | Halt::Disk(_)) => {
                    plan.may_go_blind = false;
                }
                _ => break,
            }
        }
        passes.finish()
    }
}

struct Plan<'p> {
    weight: Weight,
    is_symmetric: bool,
    cap: MemoryCap,
    threads: usize,
    bfs: &'p Bfs,
    /// Whether it may turn to a breadth-first search.
    may_go_blind: bool,
}

impl Plan<'_> {
    /// A* and depth-first searches from its frontier, until they end or say what should be `next`.
    fn search<P: Puzzle>(
        &self,
        start: &P,
        limits: &Limits,
        progress: &mut dyn FnMut(Progress),
        next: &mut Next,
    ) -> Report<P::Move> {
        let budget = Budget::start(limits);
        let memory = Some(self.cap.bytes());
        let mut search = BestFirst::new(start, self.weight, self.is_symmetric, memory, &budget);
        let mut rival = Rival::new(start, self.bfs, self.may_go_blind);
        let mut method = Method::AStar;
        let mut has_deepened = false;
        let mut look_at = FIRST_LOOK;
        let trail = loop {
            let is_full = match search.run(look_at, progress) {
                Some(Err(Halt::Memory)) => true,
                Some(trail) => break trail,
                None => false,
            };
            let seen = search.seen;
            let is_blind = self.may_go_blind && is_bound_weak(&seen, search.lower_bound);
            // A weighted search has got farther than it can prove, so it gives way less readily.
            let may_give_way = is_blind || self.weight == Weight::ONE;
            let mut is_beaten = may_give_way && rival.is_ahead(&seen, search.lower_bound, &budget);
            let nodes = budget.granted();
            if let Some(tolerated) = self.tolerated_repeats(&seen, is_full).filter(|_| !is_beaten) {
                has_deepened = true;
                let mut is_last = |bound| {
                    is_beaten = rival.is_ahead(&seen, bound, &budget);
                    is_beaten
                };
                let ended = frontier::deepen(
                    start,
                    &mut search,
                    self.threads,
                    tolerated,
                    &mut is_last,
                    progress,
                );
                if let Some(trail) = ended {
                    method = Method::IdaStar;
                    break trail;
                }
            }
            if is_beaten {
                *next = Next::Bidirectional;
                break Err(Halt::Limit);
            } else if is_blind && seen.greatest_estimate <= 1 && seen.arrivals >= HUGE_SEARCH {
                *next = Next::Bfs;
                break Err(Halt::Limit);
            } else if is_full {
                *next = if is_blind { Next::Bfs } else { Next::IdaStarWithTable };
                break Err(Halt::Memory);
            }
            // A* gets as many nodes as were wasted, so the waste is never most of the work.
            let wasted = budget.granted().saturating_sub(nodes);
            look_at += look_at.max(wasted);
        };
        let mut report = search.report(start, method, trail);
        if has_deepened {
            let other = if method == Method::AStar { Method::IdaStar } else { Method::AStar };
            report.methods.insert(0, other);
        }
        report
    }

    /// How wasteful a depth-first search may now be, if one is worth trying.
    fn tolerated_repeats(&self, seen: &Observations, is_full: bool) -> Option<f64> {
        // A weight finds its solution early only in a best-first search.
        if self.weight > Weight::ONE {
            None
        } else if 4 * seen.duplicates < seen.arrivals && seen.greatest_estimate > 0 {
            Some(REPEATS_IN_A_TREE)
        } else {
            (is_full || seen.arrivals >= LARGE_SEARCH).then_some(REPEATS_ON_TRIAL)
        }
    }
}

/// Whether moves seem to cost 1 each, and the bound never to cover half of the way.
fn is_bound_weak(seen: &Observations, lower_bound: u64) -> bool {
    !seen.has_dear_moves && 2 * u64::from(seen.greatest_estimate) < lower_bound
}
