//! What a solver gives back, and the checks that a solution passes first.

use plyward_game::Puzzle;

use super::overestimates::is_contradicted;
use super::replay;
use super::weight::Weight;
use crate::limits::{Budget, Halt};
use crate::stats::Stats;

/// How a search for a solution ended.
///
/// ```
/// use search::puzzle::{IdaStar, Outcome};
///
/// let solved = plyward_cube::Cube::default();
/// assert_eq!(IdaStar::new().solve(&solved, |_| {}).outcome, Outcome::Solved(Vec::new()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<M> {
    /// These moves are a solution, and a cheapest one if the report [is proven](Report::is_proven).
    Solved(Vec<M>),
    /// There is no solution.
    Unsolvable,
    /// It stopped first.
    Halted(Halt),
}

/// A way to solve a puzzle.
///
/// ```
/// use search::puzzle::{Auto, Method};
///
/// let report = Auto::new().solve(&plyward_cube::Cube::default(), |_| {});
/// assert_eq!(report.methods, [Method::AStar]);
/// assert_eq!(Method::AStar.name(), "astar");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// [`AStar`](super::AStar).
    AStar,
    /// [`IdaStar`](super::IdaStar), from the start or from the frontier of A*.
    IdaStar,
    /// [`Bfs::solve`](super::Bfs::solve).
    Bfs,
    /// [`Bfs::solve_from_both_ends`](super::Bfs::solve_from_both_ends).
    Bidirectional,
    /// [`Beam`](super::Beam).
    Beam,
    /// Following a [`DistanceTable`](super::DistanceTable).
    Distances,
}

impl Method {
    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::AStar => "astar",
            Self::IdaStar => "idastar",
            Self::Bfs => "bfs",
            Self::Bidirectional => "bidirectional",
            Self::Beam => "beam",
            Self::Distances => "distances",
        }
    }
}

/// What a solver found.
///
/// ```
/// use plyward_game::Notation;
/// use search::puzzle::{IdaStar, Outcome};
/// use search::{Halt, Limits};
///
/// let cube = plyward_cube::Cube::parse_position("R U F2", &Default::default())?;
/// let report = IdaStar::new().limits(Limits::new().depth(2)).solve(&cube, |_| {});
/// assert_eq!((report.outcome, report.lower_bound), (Outcome::Halted(Halt::Depth), 3));
/// # Ok::<(), plyward_game::TextError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<M> {
    /// The solution, or why there is none.
    pub outcome: Outcome<M>,
    /// How far it got: no solution costs less. For a cheapest solution it is the cost, and so it is
    /// if the [bound is in doubt](Self::is_bound_in_doubt).
    pub lower_bound: u64,
    /// What the solution costs.
    pub cost: Option<u64>,
    /// What ended the search for a better solution than this one.
    pub cut_short: Option<Halt>,
    /// The methods that ran, each named once. The last is the one that found the outcome.
    pub methods: Vec<Method>,
    /// Its nodes are the states generated.
    pub stats: Stats,
    trust: Trust,
}

/// What is known of the puzzle's lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Trust {
    Trusted,
    /// A limit came before it could be checked around the solution.
    Unchecked,
    Refuted,
}

/// How far a search has got, told each time that it rules out another cost or finds a better
/// solution.
///
/// ```
/// use search::{Limits, puzzle::Bfs};
///
/// let search = Bfs::new().limits(Limits::new().depth(2));
/// search.count(&plyward_cube::Cube::default(), |progress| {
///     println!("{} layers after {} nodes", progress.lower_bound, progress.nodes);
/// });
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// No solution costs less than this; for a count, the number of complete layers.
    pub lower_bound: u64,
    /// The states generated so far.
    pub nodes: u64,
    /// The cost of the best solution so far.
    pub cost: Option<u64>,
}

impl Progress {
    pub(super) fn new(lower_bound: u64, nodes: u64) -> Self {
        Self { lower_bound, nodes, cost: None }
    }
}

impl<M> Report<M> {
    /// Whether there is a solution and it is a cheapest one.
    ///
    /// ```
    /// use plyward_game::Notation;
    ///
    /// let cube = plyward_cube::Cube::parse_position("R U F2", &Default::default())?;
    /// let report = search::puzzle::IdaStar::new().solve(&cube, |_| {});
    /// assert_eq!((report.lower_bound, report.is_proven()), (3, true));
    /// # Ok::<(), plyward_game::TextError>(())
    /// ```
    pub fn is_proven(&self) -> bool {
        self.is_within(Weight::ONE)
    }

    /// Whether there is a solution that is proven to cost at most `weight` times the least.
    pub fn is_within(&self, weight: Weight) -> bool {
        !self.is_bound_in_doubt()
            && self.cost.is_some_and(|cost| weight.divide(cost) <= self.lower_bound)
    }

    /// Whether the puzzle's [`lower_bound`](Puzzle::lower_bound) was caught overestimating, or its
    /// [successors](Puzzle::bounded_successors) disagreeing with its moves, or a limit came before
    /// they could be checked. Nothing is then proven, but the solution is still legal, and its cost
    /// is right.
    pub fn is_bound_in_doubt(&self) -> bool {
        self.trust != Trust::Trusted
    }

    /// Replays any solution that was found, and takes its cost from that.
    pub(super) fn new<P: Puzzle<Move = M>>(
        start: &P,
        method: Method,
        found: Result<Option<Vec<M>>, Halt>,
        lower_bound: u64,
        stats: Stats,
    ) -> Self {
        let (outcome, cost) = match found {
            Ok(Some(moves)) => match replay::cost_of(start, &moves) {
                Ok(cost) => (Outcome::Solved(moves), Some(cost)),
                Err(halt) => (Outcome::Halted(halt), None),
            },
            Ok(None) => (Outcome::Unsolvable, None),
            Err(halt) => (Outcome::Halted(halt), None),
        };
        let mut report = Self {
            outcome,
            lower_bound,
            cost,
            cut_short: None,
            methods: vec![method],
            stats,
            trust: Trust::Trusted,
        };
        report.raise_bound(lower_bound);
        report
    }

    /// Takes in another proof that no solution costs less than `lower_bound`.
    fn raise_bound(&mut self, lower_bound: u64) {
        self.lower_bound = self.lower_bound.max(lower_bound);
        if self.cost.is_some_and(|cost| cost < self.lower_bound) || self.trust == Trust::Refuted {
            self.doubt_bound(Trust::Refuted);
        }
    }

    fn doubt_bound(&mut self, trust: Trust) {
        self.trust = trust;
        self.lower_bound = self.cost.unwrap_or_default();
    }

    /// Withdraws what a search proved by the lower bound, unless that bears a check.
    pub(super) fn with_bound_checked<P: Puzzle<Move = M>>(
        mut self,
        start: &P,
        budget: &Budget,
    ) -> Self {
        // The threads that were told to finish have all ended.
        budget.resume();
        if let (Outcome::Solved(moves), Trust::Trusted) = (&self.outcome, self.trust) {
            match is_contradicted(start, moves, self.lower_bound, &mut budget.meter()) {
                Ok(false) => {}
                Ok(true) => self.doubt_bound(Trust::Refuted),
                Err(_) => self.doubt_bound(Trust::Unchecked),
            }
        }
        self.stats.elapsed = budget.elapsed();
        self
    }

    /// The report of both searches, where `later` looked for a first solution or a cheaper one.
    pub(super) fn followed_by(mut self, mut later: Self) -> Self {
        // A bound that a limit left unchecked is dropped, and the other search's still stands.
        let is_cut_short = later.trust == Trust::Unchecked;
        for report in [&mut self, &mut later] {
            if report.trust == Trust::Unchecked {
                report.trust = Trust::Trusted;
                report.lower_bound = 0;
            }
        }
        let mut stats = self.stats;
        stats += later.stats;
        let halt = match &later.outcome {
            Outcome::Halted(halt) => Some(halt.clone()),
            _ if is_cut_short => Some(Halt::Limit),
            _ => later.cut_short.clone(),
        };
        let is_later_kept = self.cost.is_none_or(|old| later.cost.is_some_and(|new| new < old));
        let (mut kept, other) = if is_later_kept { (later, self) } else { (self, later) };
        let is_denied = kept.cost.is_some() && matches!(other.outcome, Outcome::Unsolvable);
        if other.trust == Trust::Refuted || is_denied {
            kept.trust = Trust::Refuted;
        }
        kept.raise_bound(other.lower_bound);
        kept.stats = stats;
        kept.cut_short = halt.filter(|_| kept.cost.is_some() && !kept.is_proven());
        for &method in other.methods.iter().rev() {
            if !kept.methods.contains(&method) {
                kept.methods.insert(0, method);
            }
        }
        kept
    }
}
