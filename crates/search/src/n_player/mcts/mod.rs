//! Monte-Carlo graph search with chance nodes and a value for each player.
//!
//! As in the [search for two players](crate::mcts), paths to one position share a node, visits are
//! counted on edges, and a node's values are recomputed from its children's at each visit.

mod descent;
mod graph;
mod policy;
mod recycling;

use std::sync::Mutex;

use descent::Descent;
use graph::Graph;
use plyward_game::{NPlayer, Random};
use tt::{ByteSize, SizeError};

use super::Report;
use super::rules::Rules;
use crate::limits::{Budget, Limits, locked, usable_threads, with_helpers};
use crate::mcts::start_budget;

/// The settings of [`Mcts`].
///
/// ```
/// use search::n_player::{Mcts, MctsSettings};
///
/// let mut settings = MctsSettings::default();
/// settings.playout_plies = 0;
/// let search = Mcts::<plyward_pig::Pig>::new(1 << 20)?.settings(settings);
/// # Ok::<(), tt::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MctsSettings {
    /// The constant of UCT, with the range of payoffs taken as 0 to 1. The default is 0.7.
    pub exploration: f32,
    /// A playout that has not ended after this many plies is [evaluated](NPlayer::evaluate). The
    /// default is 2,000.
    pub playout_plies: u32,
    /// Whether paths to one position share a node. Without, the graph is a tree.
    pub transpositions: bool,
}

impl Default for MctsSettings {
    fn default() -> Self {
        Self { exploration: 0.7, playout_plies: 2000, transpositions: true }
    }
}

/// A search by playouts, which needs no evaluation. It keeps its graph from one search to the next.
///
/// ```
/// use plyward_game::Notation;
/// use search::Limits;
/// use search::n_player::Mcts;
///
/// // With 18 points in hand and 2 to go, a roll fails only on a 1.
/// let pig = plyward_pig::Pig::parse_position("0,18/18/1", &"goal=20".parse()?)?;
/// let report = Mcts::new(1 << 20)?.search(&pig, &Limits::new().nodes(2000));
/// assert_eq!(pig.move_text(report.best.unwrap()), "roll");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Mcts<G: NPlayer> {
    bytes: usize,
    settings: MctsSettings,
    threads: usize,
    random: Random,
    /// One for each thread, made at the first search. Each is locked once for a whole search.
    graphs: Vec<Mutex<Graph<G::Move>>>,
    /// The players and the rules key of the game that they are of.
    variant: (usize, u64),
}

impl<G: NPlayer> Mcts<G> {
    /// A search whose graphs stay within `bytes`.
    pub fn new(bytes: usize) -> Result<Self, SizeError> {
        ByteSize(bytes).ensure_usable(ByteSize(1 << 16))?;
        Ok(Self {
            bytes,
            settings: MctsSettings::default(),
            threads: 1,
            random: Random::new(0),
            graphs: Vec::new(),
            variant: (0, 0),
        })
    }

    /// Changes the settings, and forgets the graph.
    pub fn settings(self, settings: MctsSettings) -> Self {
        Self { settings, graphs: Vec::new(), ..self }
    }

    /// Searches on `threads` threads, each with a graph of its own, and adds up their visits.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: usable_threads(threads), graphs: Vec::new(), ..self }
    }

    /// Forgets the graph, and restarts the random numbers from `seed`.
    pub fn reset(&mut self, seed: u64) {
        self.graphs.iter().for_each(|graph| locked(graph).clear());
        self.random = Random::new(seed);
    }

    /// Searches `game` until a limit is reached or the values are exact. A node is a playout, and a
    /// depth limit does not apply.
    pub fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        let _span = tracing::debug_span!("mcts", threads = self.threads).entered();
        let budget = start_budget(limits);
        let mut rules = Rules::of(game);
        let variant = (rules.players, game.rules_key());
        if self.graphs.is_empty() || self.variant != variant {
            self.variant = variant;
            self.graphs.clear();
            let new_graph = || Mutex::new(Graph::new(self.bytes / self.threads, rules.players));
            self.graphs.resize_with(self.threads, new_graph);
        }
        let seed = self.random.bits();
        let findings = Mutex::new(Vec::new());
        let work = |thread: usize| {
            let graph = &mut locked(&self.graphs[thread]);
            let seed = seed.wrapping_add(thread as u64);
            let found = Descent::new(graph, game, self.settings, seed).run(&budget);
            locked(&findings).push(found);
        };
        with_helpers(&budget, self.threads, &work, &mut || work(0));
        let player = rules.searcher(game);
        combine(&locked(&findings), player, &rules, &budget).with_move(&game.moves())
    }
}

/// What one thread knows of the root.
struct Finding {
    /// Its visits, and its values from 0 to 1.
    root: (u32, Vec<f32>),
    /// The same for each of a player's moves.
    moves: Vec<(u32, Vec<f32>)>,
    is_exact: bool,
    /// The best move, if that is certain.
    proof: Option<usize>,
    rules: Rules,
}

/// The move that the threads visited most, unless one of them is certain.
fn combine(findings: &[Finding], player: usize, rules: &Rules, budget: &Budget) -> Report<usize> {
    let exact = findings.iter().find(|finding| finding.is_exact);
    let findings = exact.map_or(findings, std::slice::from_ref);
    let visits = |place: usize| findings.iter().map(|it| u64::from(it.moves[place].0)).sum::<u64>();
    let mean = |best: Option<usize>, player: usize| {
        let (mut sum, mut total) = (0.0, 0.0);
        for finding in findings {
            let (visits, values) = best.map_or(&finding.root, |best| &finding.moves[best]);
            // A thread that started late has had few playouts, or none, and must not count as much.
            let weight = f64::from(*visits).max(f64::EPSILON);
            sum += weight * f64::from(values[player]);
            total += weight;
        }
        sum / total
    };
    let merit = |place: usize| (visits(place), mean(Some(place), player).to_bits());
    let best = findings[0]
        .proof
        .or_else(|| (0..findings[0].moves.len()).rev().max_by_key(|&at| merit(at)));
    let payoff = |player: usize| rules.least + mean(best, player) * (rules.most - rules.least);
    Report {
        best,
        player,
        value: payoff(player),
        values: (0..rules.players).map(payoff).collect(),
        depth: 0,
        is_exact: exact.is_some(),
        fault: findings.iter().find_map(|finding| finding.rules.fault()),
        stats: budget.stats(),
    }
}

impl<G: NPlayer> std::fmt::Debug for Mcts<G> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Mcts").field("settings", &self.settings).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use plyward_pig::Pig;

    use super::*;

    #[test]
    fn a_thread_counts_by_its_visits() {
        let rules = Rules::of(&Pig::default());
        let finding = |visits: u32, value: f32, moves: usize| Finding {
            root: (visits, vec![value, 1.0 - value]),
            moves: vec![(visits, vec![value, 1.0 - value]); moves],
            is_exact: false,
            proof: None,
            rules,
        };
        let budget = Budget::start(&Limits::new());
        for moves in [0, 1] {
            for (visits, expected) in [([300, 100], 0.625), ([400, 0], 0.5), ([0, 0], 0.75)] {
                let findings = [finding(visits[0], 0.5, moves), finding(visits[1], 1.0, moves)];
                let value = combine(&findings, 0, &rules, &budget).value;
                assert!((value - expected).abs() < 1e-9, "{value} from {visits:?}");
            }
        }
    }
}
