//! A database as the searches see it.

use plyward_game::{Score, TwoPlayer};

use super::judgement::judge;
use super::past::Past;
use super::{Database, Job, Outcome};
use crate::draws::RootDraw;
use crate::limits::{Budget, Limits, MemoryCap};
use crate::registers::out_of_line;
use crate::solution::Solution;

/// What a database says of a position below the root.
#[derive(Clone, Copy)]
pub(crate) struct Finding {
    pub(crate) outcome: Outcome,
    /// Whether neither history nor the clock can spoil it.
    pub(crate) stands: bool,
}

/// The database of one search, which may have none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Probe(Option<(Database, Past)>);

impl Probe {
    pub(crate) fn new<G: TwoPlayer>(database: &Database, root: &G) -> Self {
        Self::after(database, root, |past| past.with_root(root))
    }

    /// For a search that prefers the shortest win, which never passes through the root again.
    pub(crate) fn for_shortest_wins<G: TwoPlayer>(database: &Database, root: &G) -> Self {
        Self::after(database, root, |past| past)
    }

    fn after<G: TwoPlayer>(database: &Database, root: &G, extend: impl Fn(Past) -> Past) -> Self {
        if G::HISTORY_BANS_MOVES || database.states() == 0 || !database.is_for(root) {
            return Self(None);
        }
        // Listed states lead only to each other, so if the root is not one, none came before it.
        let is_outside = database.slices.is_empty() && database.outcome_of(root).is_none();
        let past = Past::of(root, database);
        Self(Some((database.clone(), if is_outside { past.forgotten() } else { extend(past) })))
    }

    #[inline(always)]
    pub(crate) fn find<G: TwoPlayer>(&self, game: &G) -> Option<Finding> {
        if const { G::HISTORY_BANS_MOVES } {
            return None;
        }
        let (database, past) = self.0.as_ref()?;
        out_of_line(game, |game| find(database, past, game))
    }

    /// The outcome of `game`, if it is known and stands.
    #[inline(always)]
    pub(crate) fn outcome<G: TwoPlayer>(&self, game: &G) -> Option<Outcome> {
        self.find(game).filter(|finding| finding.stands).map(|finding| finding.outcome)
    }

    /// The least and the most that `game` is worth, if it is known.
    #[inline(always)]
    pub(crate) fn bounds<G: TwoPlayer>(&self, game: &G) -> Option<(Score, Score)> {
        let Finding { outcome: Outcome { value, .. }, stands } = self.find(game)?;
        Some(if stands { (value, value) } else { (value.min(0), value.max(0)) })
    }

    /// Whether what it says of `game` is a win that another history could spoil, through positions
    /// that no search has seen.
    #[inline(always)]
    pub(crate) fn rests_on_history<G: TwoPlayer>(&self, game: &G) -> bool {
        G::HISTORY_DRAWS && self.outcome(game).is_some_and(|outcome| outcome.value != 0)
    }

    /// At most the chance that so many probes mistook a state.
    pub(crate) fn collision_risk<G: TwoPlayer>(&self, probes: u64) -> f64 {
        self.0.as_ref().map_or(0.0, |(database, _)| database.collision_risk::<G>(probes))
    }

    /// Judges `root`, if it is in the database and has a move to make. That takes at most half of
    /// `limits` and some tenths of a second, so that a search can follow if it proves nothing.
    pub(crate) fn answer<G: TwoPlayer>(
        &self,
        root: &G,
        limits: &Limits,
    ) -> Option<Solution<G::Move>> {
        const MOST_NODES: u64 = 500_000;
        if const { G::HISTORY_BANS_MOVES } {
            return None;
        }
        let (database, _) = self.0.as_ref()?;
        let outcome = database.outcome_of(root)?;
        if !root.has_moves() || RootDraw::of(root) == Some(RootDraw::Final) {
            return None;
        }
        let mut limits = limits.clone().percent(50);
        limits.nodes = Some(limits.nodes.map_or(MOST_NODES, |nodes| nodes.min(MOST_NODES)));
        if let Some(usual) = limits.usual_time {
            limits = limits.time(usual / 2);
        }
        let budget = Budget::start(&limits);
        let job = Job { budget: &budget, threads: 1, cap: MemoryCap::new(usize::MAX) };
        let solution = judge(root, outcome, database, &job);
        Some(Solution { stats: budget.stats(), ..solution })
    }

    /// `best`, and then the database's line for as long as it is decided and no rule draws it.
    pub(crate) fn line<G: TwoPlayer>(&self, root: &G, answer: &Solution<G::Move>) -> Vec<G::Move> {
        const LONGEST: usize = 128;
        let mut line = Vec::from_iter(answer.best);
        let (Some((database, _)), Some(first)) = (&self.0, answer.best) else { return line };
        // If history has changed the outcome, the database's line is not the real one.
        if answer.lower == 0 || database.outcome_of(root).and_then(Outcome::win_in) != answer.win_in
        {
            return line;
        }
        let mut game = root.clone();
        let mut last = first;
        while line.len() < LONGEST {
            game.make(last);
            if game.draw(0).is_some() {
                line.truncate((line.len() - 1).max(1));
                break;
            }
            let outcome = database.outcome_of(&game);
            let moves = outcome.and_then(|outcome| database.best_moves(&mut game, outcome).ok());
            let Some(moves) = moves else { break };
            last = moves[0];
            line.push(last);
        }
        line
    }
}

/// Most searches have no database, so this stays out of their nodes' code.
#[inline(never)]
fn find<G: TwoPlayer>(database: &Database, past: &Past, game: &G) -> Option<Finding> {
    let outcome = database.outcome_of(game)?;
    Some(Finding { outcome, stands: past.leaves_alone(outcome, game) })
}
