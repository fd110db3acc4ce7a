//! Retrograde analysis: the value and the distance of every state, found backwards from the ends of
//! the game. Start at [`Retrograde`].

mod backward;
mod cursor;
mod database;
mod expander;
mod file;
mod judgement;
mod listed;
mod listing;
mod names;
mod outcome;
mod past;
mod playthrough;
mod probe;
mod slices;

use std::sync::Arc;

pub use database::Database;
use expander::Rules;
use listed::{Listed, Naming};
use listing::{Expander, Graph};
pub use outcome::Outcome;
use plyward_game::{MAX_SCORE, Random, TwoPlayer};
pub(crate) use probe::{Finding, Probe};
use slices::Slices;

use crate::draws::{RootDraw, ensure_draw_rule_is_kept};
use crate::limits::{Budget, Halt, Limits, MemoryCap, usable_threads};
use crate::solution::Solution;
use crate::stats::Stats;

const BANNED_MOVES: Halt = Halt::Unsuitable(
    "retrograde analysis does not apply where history bans moves, as under superko",
);
const FOREIGN_DATABASE: Halt = Halt::Unsuitable("the database holds another game, or other rules");

/// Solves every state that a position leads to, from the rules alone, and keeps them in a
/// [`Database`]. Play that never ends is a draw.
///
/// ```
/// use plyward_chess::Chess;
/// use search::{Database, Retrograde};
///
/// let game = Chess::from_fen("8/8/8/4k3/8/8/8/R3K3 w - - 0 1")?;
/// let solution = Retrograde::new().threads(2).solve(&game, &mut Database::new());
/// assert_eq!((solution.value(), solution.win_in), (Some(1), Some(27)));
/// # Ok::<(), plyward_chess::FenError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Retrograde {
    limits: Limits,
    threads: usize,
    memory: Option<usize>,
    uses_index: bool,
}

impl Default for Retrograde {
    fn default() -> Self {
        Self { limits: Limits::new(), threads: 1, memory: None, uses_index: true }
    }
}

/// What one analysis may use.
struct Job<'b> {
    budget: &'b Budget,
    threads: usize,
    /// For the database too.
    cap: MemoryCap,
}

impl Job<'_> {
    fn analyse(&self, rules: &mut dyn Expander, known: &Database) -> Result<Graph, Halt> {
        let _span = tracing::debug_span!("retrograde", threads = self.threads).entered();
        let cap = self.cap.without(known.bytes());
        let mut graph = listing::list(rules, self.budget, self.threads, cap)?;
        tracing::debug!(states = graph.outcomes.len(), edges = graph.edges.len(), "completed");
        if let Err(halt) = backward::solve(&mut graph, self.budget, self.threads) {
            self.budget.discard(Box::new(graph));
            return Err(halt);
        }
        Ok(graph)
    }
}

impl Retrograde {
    /// An analysis on one thread, with no limits, in up to half of the available memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets when to give up. A node is a state, and a depth limit does not apply.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Works on `threads` threads. The database is the same on any number.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: usable_threads(threads), ..self }
    }

    /// Caps the bytes of the database and of the work on it.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// With `false`, it lists the states although the game has an index.
    pub fn index(self, uses_index: bool) -> Self {
        Self { uses_index, ..self }
    }

    fn job<'b>(&self, budget: &'b Budget) -> Job<'b> {
        Job { budget, threads: self.threads, cap: MemoryCap::chosen_or_default(self.memory) }
    }

    /// Solves `game`, given its history and its clock. Unless it is in `database` already, all that
    /// it leads to is added first.
    ///
    /// The table hits of the statistics are the moves that led to a state that was listed before.
    pub fn solve<G: TwoPlayer>(&self, game: &G, database: &mut Database) -> Solution<G::Move> {
        if RootDraw::of(game) == Some(RootDraw::Final) {
            return Solution::between(0, 0);
        } else if !game.has_moves() {
            let value = game.result().clamp(-MAX_SCORE, MAX_SCORE);
            let win_in = Outcome { value, plies: 0 }.win_in();
            return Solution { win_in, ..Solution::between(value, value) };
        }
        if const { G::HISTORY_BANS_MOVES } {
            unsolved(game, BANNED_MOVES)
        } else {
            let budget = Budget::start(&self.limits);
            let job = self.job(&budget);
            let solution = match self.outcome(game, database, &job) {
                Ok(outcome) => judgement::judge(game, outcome, database, &job),
                Err(halt) => unsolved(game, halt),
            };
            Solution { stats: budget.stats(), ..solution }
        }
    }

    /// Adds to `database` the smallest endgames that `game` leads to, for as long as it then holds
    /// at most so many `states`. It does nothing in a game without an index.
    pub fn add_endgames<G: TwoPlayer>(
        &self,
        game: &G,
        states: u64,
        database: &mut Database,
    ) -> Stats {
        let budget = Budget::start(&self.limits);
        if const { G::INDEX.is_some() && !G::HISTORY_BANS_MOVES } && claim(database, game).is_ok() {
            let cap = self.job(&budget).cap.without(database.listed.bytes());
            // Whatever stops it, the slices that are whole stay.
            let _ = database.slices.grow(game, states, &budget, self.threads, cap);
        }
        budget.stats()
    }

    fn outcome<G: TwoPlayer>(
        &self,
        game: &G,
        database: &mut Database,
        job: &Job,
    ) -> Result<Outcome, Halt> {
        claim(database, game)?;
        ensure_draw_rule_is_kept(game)?;
        let has_slice = self.uses_index && slice_size(game).is_some();
        // The index of a game that banks its score gives no distances, so it is the last resort.
        let uses_index = self.uses_index && G::INDEX.is_some() && game.banked().is_none();
        let mut indexed = (uses_index && has_slice).then(|| game.clone());
        loop {
            if let Some(outcome) = database.outcome_of(game) {
                return Ok(outcome);
            }
            if const { G::INDEX.is_some() }
                && let Some(state) = indexed.take()
            {
                let cap = job.cap.without(database.listed.bytes());
                database.slices.build(&state, job.budget, job.threads, cap)?;
                database.outcome_of(&state).ok_or(WRONG_INDEX)?;
                continue;
            }
            let is_new = database.listed.len() == 0;
            let naming = if is_new { naming_for(game) } else { database.listed.naming };
            let mut rules = Rules::new(game, naming, database).seeking_slices(uses_index);
            match job.analyse(&mut rules, database) {
                Ok(Graph { names, outcomes, .. }) => {
                    let outcome = outcomes[0];
                    let listed = Listed::new(naming, names, outcomes);
                    Arc::make_mut(&mut database.listed).absorb(listed)?;
                    return Ok(outcome);
                }
                Err(Halt::Memory) if has_slice => indexed = Some(game.clone()),
                Err(halt) => indexed = Some(rules.take_indexed().ok_or(halt)?),
            }
        }
    }
}

const WRONG_INDEX: Halt =
    Halt::Unsuitable("the game's index leaves out a position that it ranks: run the checker");

/// Makes `database` that of `game`, unless it is another's.
fn claim<G: TwoPlayer>(database: &mut Database, game: &G) -> Result<(), Halt> {
    if !database.is_for(game) {
        return Err(FOREIGN_DATABASE);
    }
    database.owner = Some(database::owner_of(game));
    Ok(())
}

#[inline]
fn slice_size<G: TwoPlayer>(game: &G) -> Option<u64> {
    Slices::size_of_slice(game)
}

/// Symmetric keys if the game is seen to have any, and else identities, which cannot collide.
fn naming_for<G: TwoPlayer>(root: &G) -> Naming {
    const LINES: u64 = 4;
    const PLIES: usize = 16;
    for seed in 0..LINES {
        let mut random = Random::new(seed);
        let mut game = root.clone();
        for _ in 0..PLIES {
            if game.symmetric_key() != game.key() {
                return Naming::SymmetricKey;
            }
            let Some(mv) = random.choose(&game.moves()) else { break };
            game.make(mv);
        }
    }
    Naming::Identity
}

/// What the rules alone say of an unfinished game.
fn unsolved<G: TwoPlayer>(game: &G, halt: Halt) -> Solution<G::Move> {
    let (lower, upper) = game.score_bounds();
    let least = if game.draw(0).is_some() { 0 } else { -MAX_SCORE };
    let solution = Solution::between(lower.max(least), upper.clamp(least, MAX_SCORE));
    Solution { halt: Some(halt), ..solution }
}
