//! A playout's path: its steps down the graph, and the backpropagation of its result. Nothing here
//! knows the game.

use std::hint::select_unpredictable;

use plyward_game::Player;

use super::Settings;
use super::graph::{Edge, Graph, NodeId};
use super::selection::{Choice, select};
use super::tally::{MOST_VISITS, Tally};
use super::value::{expected, is_proven, one_ply_earlier, sign};

/// One edge of a descent.
struct Step<'g> {
    node: NodeId,
    choice: Choice<'g>,
    mover: Player,
    /// The last playout of the edge's epoch. Its visits are counted up to that one already.
    until: u64,
}

/// How a descent ended. Values are for the first player.
pub(super) enum Leaf {
    /// One more sample for the last edge's mean.
    Sample(f32),
    /// The last edge's value is known; the second number is what this playout came to.
    Known(f32, f32),
    /// A draw that holds for this path only.
    Repeated,
}

/// The way from the root to a leaf. Between playouts it keeps the steps whose epochs go on.
pub(super) struct Path<'g> {
    graph: &'g Graph,
    settings: Settings,
    steps: Vec<Step<'g>>,
    /// The node that the steps lead to, between playouts.
    end: Option<NodeId>,
    /// For RAVE, by move code: the playout that last had the move, doubled, plus its first player.
    /// It is empty without RAVE.
    played: Vec<u64>,
}

impl<'g> Path<'g> {
    pub(super) fn new(graph: &'g Graph, settings: Settings) -> Self {
        let played = vec![0; if settings.rave.is_some() { 1 << 16 } else { 0 }];
        Self { graph, settings, steps: Vec::with_capacity(256), end: None, played }
    }

    #[inline(always)]
    pub(super) fn plies(&self) -> usize {
        self.steps.len()
    }

    /// Steps along the most urgent edge of a node, if it has any.
    // A call for each ply shows in short playouts, so only a debug build shares this among games.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn extend(&mut self, id: NodeId, mover: Player) -> Option<Edge<'g>> {
        self.extend_without(id, mover, &[])
    }

    /// Takes back the last step, and takes another that is not among the codes in `skipped`. Bans
    /// are rare, so the usual copy of the formulas does not look for them.
    #[cold]
    #[inline(never)]
    pub(super) fn choose_again(&mut self, skipped: &[u16]) -> Option<Edge<'g>> {
        let Step { node, mover, .. } = self.steps.pop()?;
        self.extend_without(node, mover, skipped)
    }

    pub(super) fn retract(&mut self) {
        self.steps.pop();
    }

    #[inline(always)]
    fn extend_without(&mut self, id: NodeId, mover: Player, skipped: &[u16]) -> Option<Edge<'g>> {
        let choice = select(self.graph, self.graph.node(id), &self.settings, skipped)?;
        let edge = choice.edge;
        self.steps.push(Step { node: id, choice, mover, until: 0 });
        Some(edge)
    }

    /// Counts the visits that the last step's edge will get from `playout` on, and returns its tally
    /// without them. Counting them now steers other threads elsewhere, as a virtual loss would.
    #[inline(always)]
    pub(super) fn start_epoch(&mut self, playout: u64) -> Tally {
        let [earlier @ .., last] = &mut self.steps[..] else { return Tally::default() };
        let tally = last.choice.edge.tally();
        let most = earlier.last().map_or(u64::MAX, |parent| parent.until - playout);
        let wanted = (tally.count as i32 as f32 * self.settings.epoch) as u32;
        let more = most.min(wanted.into()).min(MOST_VISITS.into()) as u32;
        last.until = playout + u64::from(more);
        let count = (tally.count + 1).saturating_add(more).min(MOST_VISITS);
        last.choice.edge.set_tally(Tally { count, ..tally });
        tally
    }

    /// The node at which the next playout starts, unless that is the root.
    #[inline(always)]
    pub(super) fn end(&self) -> Option<NodeId> {
        self.end
    }

    /// Where the last step's edge comes among those of its node.
    #[inline(always)]
    pub(super) fn last_place(&self) -> Option<usize> {
        Some(self.steps.last()?.choice.place)
    }

    /// How many edges before the last step's in its node have the same code.
    pub(super) fn namesakes_before_last(&self) -> usize {
        let Some(Step { node, choice, .. }) = self.steps.last() else { return 0 };
        let earlier = self.graph.node(*node).edges().take(choice.place);
        earlier.filter(|edge| edge.code() == choice.edge.code()).count()
    }

    #[inline(always)]
    pub(super) fn passes_through(&self, id: NodeId) -> bool {
        self.steps.iter().any(|step| step.node == id)
    }

    /// Updates the nodes of the steps whose epochs end with `playout`, and takes those steps off
    /// the path. `later_moves` are those of the evaluation.
    pub(super) fn back_up(&mut self, leaf: Leaf, later_moves: &[(u16, Player)], playout: u64) {
        let Some(last) = self.steps.last_mut() else { return };
        last.end_epoch(playout);
        let (mut value, outcome) = match leaf {
            Leaf::Sample(sample) => (last.mean_with(sample), sample),
            Leaf::Known(value, outcome) => (value, outcome),
            Leaf::Repeated => (0.0, 0.0),
        };
        if !self.played.is_empty() {
            self.update_rave(later_moves, playout, outcome);
        }
        while let Some(step) = self.steps.last_mut()
            && (step.until == playout || is_proven(value))
        {
            step.end_epoch(playout);
            value = step.revalue(self.graph, value * sign(step.mover)) * sign(step.mover);
            self.end = Some(step.node);
            self.steps.pop();
        }
    }

    /// Ends every epoch after `playout`, so that the root knows of all the playouts.
    pub(super) fn finish(&mut self, playout: u64) {
        while let Some(mut step) = self.steps.pop() {
            step.end_epoch(playout);
            step.revalue(self.graph, self.graph.value_of(step.choice.edge));
        }
    }

    fn update_rave(&mut self, later_moves: &[(u16, Player)], playout: u64, outcome: f32) {
        let stamp = 2 * playout;
        for &(code, player) in later_moves.iter().rev() {
            self.played[usize::from(code)] = stamp + player as u64;
        }
        for step in self.steps.iter().rev() {
            step.update_rave(self.graph, &mut self.played, stamp, outcome);
        }
    }
}

impl Step<'_> {
    /// Takes back any visits that were counted for playouts after `playout`.
    #[inline(always)]
    fn end_epoch(&mut self, playout: u64) {
        if self.until > playout {
            let tally = self.choice.edge.tally();
            let count = tally.count.saturating_sub((self.until - playout) as u32).max(1);
            self.choice.edge.set_tally(Tally { count, ..tally });
            self.until = playout;
        }
    }

    /// The edge's mean with one more `sample`, whose visit is counted already.
    fn mean_with(&self, sample: f32) -> f32 {
        let side = sign(self.mover);
        let Tally { value, count } = self.choice.edge.tally();
        if is_proven(value) {
            return value * side;
        }
        (value + (sample * side - value) / count.max(1) as f32) * side
    }

    /// Recomputes the node's value, given the new value of the edge that was followed.
    #[inline(always)]
    fn revalue(&self, graph: &Graph, edge_value: f32) -> f32 {
        let Choice { edge, others_sum, others_visits, .. } = self.choice;
        let visits = edge.tally().count;
        edge.set_tally(Tally { value: edge_value, count: visits });
        let count = others_visits.saturating_add(visits).max(1);
        let mut value = (others_sum + expected(edge_value) * visits as f32) / count as f32;
        if is_proven(edge_value) {
            let edges = graph.node(self.node).edges();
            let best = edges.map(|edge| graph.value_of(edge)).fold(edge_value, f32::max);
            if is_proven(best) {
                value = one_ply_earlier(best);
            }
        }
        // A proof that another thread has just made must not be overwritten.
        let old = graph.tally(self.node).value;
        if is_proven(old) {
            return old;
        }
        graph.set_tally(self.node, Tally { value, count });
        value
    }

    /// All moves as first: each edge whose move the mover played later learns the outcome.
    fn update_rave(&self, graph: &Graph, played: &mut [u64], stamp: u64, outcome: f32) {
        let own = stamp + self.mover as u64;
        let outcome = outcome * sign(self.mover);
        played[usize::from(self.choice.edge.code())] = own;
        for edge in graph.node(self.node).edges() {
            let old = edge.rave();
            let is_played = played[usize::from(edge.code())] == own;
            edge.set_rave(select_unpredictable(is_played, old.with(outcome), old));
        }
    }
}
