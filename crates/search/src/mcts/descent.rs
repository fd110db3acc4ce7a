//! One thread's playouts: down the graph, an evaluation, and back up.

use arrayvec::ArrayVec;
use plyward_game::{Move, Player, TwoPlayer};
use tt::Cache;

use super::codes::move_of;
use super::graph::{Edge, Graph, MOST_VISITS, NodeId, Tally};
use super::selection::{Choice, select};
use super::value::{expected, is_proven, one_ply_earlier};
use super::{Evaluator, Mcts, Settings, Trial};
use crate::cpu::{Cpu, with_best_cpu};
use crate::limits::Budget;
use crate::stats::Stats;

struct Step<'g> {
    node: NodeId,
    choice: Choice<'g>,
    mover: Player,
}

/// How a descent ended. Values are for the first player.
enum Leaf {
    /// One more sample for the last edge's mean.
    Sample(f32),
    /// The last edge's value is known; the second number is what this playout came to.
    Known(f32, f32),
    /// A draw that holds for this path only.
    Repeated,
}

pub(super) struct Descent<'s, G: TwoPlayer, E> {
    graph: &'s Graph,
    evaluator: &'s E,
    settings: Settings,
    root: &'s G,
    game: G,
    path: Vec<Step<'s>>,
    trial: Trial,
    weights: Vec<f32>,
    /// For RAVE, by move code: the playout that last had the move, doubled, plus its first player.
    played: Vec<u64>,
    stats: Stats,
}

#[inline(always)]
fn sign(player: Player) -> f32 {
    if player == Player::First { 1.0 } else { -1.0 }
}

impl<'s, G: TwoPlayer, E: Evaluator<G>> Descent<'s, G, E> {
    pub(super) fn new(search: &'s Mcts<G, E>, root: &'s G, seed: u64) -> Self {
        let has_rave = search.settings.rave.is_some();
        Self {
            graph: &search.graph,
            evaluator: &search.evaluator,
            settings: search.settings,
            root,
            game: root.clone(),
            path: Vec::with_capacity(256),
            trial: Trial::new(seed, has_rave),
            weights: Vec::with_capacity(512),
            played: vec![0; if has_rave { 1 << 16 } else { 0 }],
            stats: Stats::default(),
        }
    }

    /// Plays out until the budget is spent, the root is proven or the graph is full.
    pub(super) fn run(mut self, root: NodeId, budget: &Budget) -> Stats {
        let mut meter = budget.meter();
        with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || {
                while self.has_work(root) && meter.tick().is_ok() {
                    self.stats.nodes += 1;
                    let leaf = self.descend(root);
                    self.back_up(leaf);
                }
            }
        ));
        self.stats
    }

    #[inline(always)]
    fn has_work(&self, root: NodeId) -> bool {
        // Every thread writes the count of words used, so it is seldom read.
        const PLAYOUTS_A_LOOK: u64 = 16;
        let is_full = self.stats.nodes.is_multiple_of(PLAYOUTS_A_LOOK) && self.graph.is_full();
        !is_full && !is_proven(self.graph.standing(root).value)
    }

    #[inline(always)]
    fn descend(&mut self, mut id: NodeId) -> Leaf {
        self.game.clone_from(self.root);
        self.path.clear();
        self.trial.moves.iter_mut().for_each(Vec::clear);
        loop {
            let Some((choice, mv)) = self.choose(id) else { return Leaf::Repeated };
            let (edge, mover) = (choice.edge, self.game.mover());
            // Counting the visit now steers other threads elsewhere.
            let tally = edge.tally();
            edge.set_tally(Tally { count: (tally.count + 1).min(MOST_VISITS), ..tally });
            self.path.push(Step { node: id, choice, mover });
            self.game.make(mv);
            if self.game.draw(self.path.len()).is_some() {
                return Leaf::Repeated;
            }
            let child =
                if edge.child().is_some() { edge.child() } else { self.transpose(edge, mover) };
            id = match child {
                Some(child) => child,
                None => return self.evaluate(edge, mover, tally),
            };
            let value = self.graph.standing(id).value * sign(self.game.mover());
            if is_proven(value) {
                return Leaf::Known(value, expected(value));
            } else if self.path.iter().any(|step| step.node == id) {
                return Leaf::Repeated;
            }
        }
    }

    /// An edge that was legal on the path that made the node may be banned on this one.
    #[inline(always)]
    fn choose(&self, id: NodeId) -> Option<(Choice<'s>, G::Move)> {
        let mut skipped = ArrayVec::<u16, 16>::new();
        loop {
            let node = self.graph.node(id);
            let choice = select(self.graph, node, &self.settings, &skipped)?;
            let mv = move_of(&self.game, node, choice.place, choice.edge);
            if let Some(mv) = mv.filter(|&mv| !G::HISTORY_BANS_MOVES || self.game.is_legal(mv)) {
                return Some((choice, mv));
            }
            skipped.try_push(choice.edge.code()).ok()?;
        }
    }

    #[inline(always)]
    fn transpose(&mut self, edge: Edge, mover: Player) -> Option<NodeId> {
        if !self.settings.transpositions {
            return None;
        }
        self.stats.table.probes += 1;
        let child = self.graph.find(self.game.key())?;
        self.stats.table.hits += 1;
        edge.link(Some(child), self.game.mover() == mover);
        Some(child)
    }

    /// `earlier` is the edge's tally before this visit.
    #[inline(always)]
    fn evaluate(&mut self, edge: Edge, mover: Player, earlier: Tally) -> Leaf {
        let (leaf_mover, key) = (self.game.mover(), self.game.key());
        if is_proven(earlier.value) {
            return Leaf::Known(earlier.value * sign(mover), expected(earlier.value) * sign(mover));
        } else if !self.game.has_moves() {
            let value = expected(self.evaluator.finished(&self.game)) * sign(leaf_mover);
            return Leaf::Known(self.settings.proven_if_decisive(value), value);
        }
        let is_ripe = earlier.count + 1 >= self.settings.evaluations_per_leaf;
        let child = if is_ripe {
            add_node(self.graph, self.evaluator, &self.game, &mut self.weights)
        } else {
            None
        };
        let sample = expected(self.evaluator.evaluate(&mut self.game, &mut self.trial));
        // An evaluator's NaN would otherwise spread to every ancestor.
        let sample = if sample.is_nan() { 0.0 } else { sample };
        let Some(child) = child else { return Leaf::Sample(sample * sign(leaf_mover)) };
        // A node that was recycled starts again from what its edge remembers.
        let count = earlier.count.min(self.settings.evaluations_per_leaf.saturating_sub(1));
        let estimate =
            Tally { value: earlier.value * sign(mover) * sign(leaf_mover), count }.with(sample);
        self.graph.node(child).set_estimate(estimate);
        edge.link(Some(child), leaf_mover == mover);
        if self.settings.transpositions {
            self.graph.index.store(key, child.get().into());
        }
        Leaf::Known(estimate.value * sign(leaf_mover), sample * sign(leaf_mover))
    }

    #[inline(always)]
    fn back_up(&mut self, leaf: Leaf) {
        let Some(last) = self.path.last() else { return };
        let (edge, side) = (last.choice.edge, sign(last.mover));
        let averaged = |sample: f32| {
            let Tally { value, count } = edge.tally();
            if is_proven(value) {
                value
            } else {
                value + (sample * side - value) / count.max(1) as f32
            }
        };
        let (mut value, outcome) = match leaf {
            Leaf::Sample(sample) => (averaged(sample) * side, sample),
            Leaf::Known(value, outcome) => (value, outcome),
            Leaf::Repeated => (0.0, 0.0),
        };
        let stamp = 2 * self.stats.nodes;
        for &(code, player) in self.trial.moves.iter().flatten().rev() {
            self.played[usize::from(code)] = stamp + player as u64;
        }
        while let Some(step) = self.path.pop() {
            if self.settings.rave.is_some() {
                self.learn_from_later_moves(&step, stamp, outcome);
            }
            value = self.revalue(&step, value * sign(step.mover)) * sign(step.mover);
        }
    }

    /// Recomputes a node's value, given the new value of the edge that was followed.
    #[inline(always)]
    fn revalue(&self, step: &Step, edge_value: f32) -> f32 {
        let (node, Choice { edge, others_sum, others_visits, .. }) =
            (self.graph.node(step.node), &step.choice);
        let visits = edge.tally().count;
        edge.set_tally(Tally { value: edge_value, count: visits });
        let count = others_visits.saturating_add(visits).max(1);
        let mut value = (others_sum + expected(edge_value) * visits as f32) / count as f32;
        if is_proven(edge_value) {
            let best =
                node.edges().map(|edge| self.graph.value_of(edge)).fold(edge_value, f32::max);
            value = if is_proven(best) { one_ply_earlier(best) } else { value };
        }
        // A proof that another thread has just made must not be overwritten.
        let standing = node.standing();
        if is_proven(standing.value) {
            return standing.value;
        }
        node.set_standing(Tally { value, count });
        value
    }

    #[inline(always)]
    fn learn_from_later_moves(&mut self, step: &Step, stamp: u64, outcome: f32) {
        let own = stamp + step.mover as u64;
        self.played[usize::from(step.choice.edge.code())] = own;
        for edge in self.graph.node(step.node).edges() {
            let (old, is_played) = (edge.rave(), self.played[usize::from(edge.code())] == own);
            edge.set_rave(std::hint::select_unpredictable(
                is_played,
                old.with(outcome * sign(step.mover)),
                old,
            ));
        }
    }
}

/// A node for an unfinished game, if there is room. It has no estimate yet.
#[inline(always)]
pub(super) fn add_node<G: TwoPlayer>(
    graph: &Graph,
    evaluator: &impl Evaluator<G>,
    game: &G,
    weights: &mut Vec<f32>,
) -> Option<NodeId> {
    let moves = game.moves();
    if !graph.can_hold(moves.len()) {
        return None;
    }
    weights.clear();
    weights.resize(moves.len(), 1.0);
    evaluator.priors(game, &moves, weights);
    let mut scale = weights.iter().sum::<f32>().recip();
    // One NaN or infinity, or no weight at all, would leave every move with a prior of 0.
    if !(scale.is_finite() && scale > 0.0) {
        weights.fill(1.0);
        scale = (moves.len() as f32).recip();
    }
    graph.add(
        game.key(),
        moves.iter().zip(weights).map(|(mv, weight)| (mv.encode(), *weight * scale)),
    )
}
