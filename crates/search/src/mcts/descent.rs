//! One thread's playouts: down the graph, an evaluation, and back up.

use arrayvec::ArrayVec;
use plyward_game::{Move, Player, TwoPlayer};

use super::codes::move_of;
use super::graph::{Edge, Graph, NodeId, Room};
use super::path::{Leaf, Path};
use super::tally::Tally;
use super::value::{expected, is_proven, of_finding, sign};
use super::{Evaluator, Mcts, Settings, Trial};
use crate::cpu::{Cpu, with_best_cpu};
use crate::limits::Budget;
use crate::retrograde::Probe;
use crate::stats::Stats;

pub(super) struct Descent<'s, G: TwoPlayer, E> {
    graph: &'s Graph,
    evaluator: &'s E,
    database: &'s Probe,
    settings: Settings,
    root: &'s G,
    game: G,
    path: Path<'s>,
    /// The moves of the path's steps.
    moves: Vec<G::Move>,
    room: Room,
    trial: Trial,
    weights: Vec<f32>,
    stats: Stats,
}

impl<'s, G: TwoPlayer, E: Evaluator<G>> Descent<'s, G, E> {
    pub(super) fn new(search: &'s Mcts<G, E>, root: &'s G, seed: u64) -> Self {
        let has_rave = search.settings.rave.is_some();
        Self {
            graph: &search.graph,
            evaluator: &search.evaluator,
            database: &search.probe,
            settings: search.settings,
            root,
            game: root.clone(),
            path: Path::new(&search.graph, search.settings),
            moves: Vec::with_capacity(256),
            room: search.graph.room_for(search.threads),
            trial: Trial::new(seed, has_rave),
            weights: Vec::with_capacity(512),
            stats: Stats::default(),
        }
    }

    /// Plays out until the budget is spent, the root is proven or the graph is full.
    pub(super) fn run(mut self, root: NodeId, budget: &Budget) {
        let mut meter = budget.meter();
        with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || {
                while self.has_work(root) && meter.tick().is_ok() {
                    self.stats.nodes += 1;
                    let leaf = self.descend(root);
                    self.path.back_up(leaf, &self.trial.moves, self.stats.nodes);
                }
            }
        ));
        self.path.finish(self.stats.nodes);
        budget.record(&self.stats);
    }

    #[inline(always)]
    fn has_work(&self, root: NodeId) -> bool {
        // Every thread writes the count of words used, so it is seldom read.
        const PLAYOUTS_A_LOOK: u64 = 16;
        let is_full = self.stats.nodes.is_multiple_of(PLAYOUTS_A_LOOK) && self.graph.is_full();
        !is_full && !is_proven(self.graph.tally(root).value)
    }

    #[inline(always)]
    fn descend(&mut self, root: NodeId) -> Leaf {
        let mut id = self.path.end().unwrap_or(root);
        self.game.clone_from(self.root);
        self.moves.truncate(self.path.plies());
        for &mv in &self.moves {
            self.game.make(mv);
        }
        self.trial.moves.clear();
        loop {
            let mover = self.game.mover();
            let Some((edge, mv)) = self.step_from(id, mover) else { return self.dead_end() };
            let tally = self.path.start_epoch(self.stats.nodes);
            self.moves.push(mv);
            self.game.make(mv);
            if self.game.draw(self.path.plies()).is_some() {
                return Leaf::Repeated;
            }
            if const { G::Move::IS_WIDE && G::HISTORY_BANS_MOVES } {
                self.unlink_if_mistaken(edge);
            }
            let child =
                if edge.child().is_some() { edge.child() } else { self.transpose(edge, mover) };
            id = match child {
                Some(child) => child,
                None => return self.evaluate(edge, mover, tally),
            };
            let value = self.graph.tally(id).value * sign(self.game.mover());
            if is_proven(value) {
                return Leaf::Known(value, expected(value));
            } else if self.path.passes_through(id) {
                return self.dead_end();
            }
        }
    }

    /// A descent that cannot go on is a draw, unless history has ended the game on this path, as
    /// perpetual check does in shogi.
    #[inline(always)]
    fn dead_end(&self) -> Leaf {
        if const { !G::HISTORY_BANS_MOVES } || self.game.has_moves() {
            return Leaf::Repeated;
        }
        let value = expected(self.evaluator.finished(&self.game)) * sign(self.game.mover());
        Leaf::Known(value, value)
    }

    /// An edge that was legal on the path that made the node may be banned on this one.
    #[inline(always)]
    fn step_from(&mut self, id: NodeId, mover: Player) -> Option<(Edge<'s>, G::Move)> {
        let mut skipped = ArrayVec::<u16, 16>::new();
        let mut edge = self.path.extend(id, mover)?;
        loop {
            if let Some(mv) = move_of(&self.game, edge, &self.path)
                && (const { !G::HISTORY_BANS_MOVES } || self.game.is_legal(mv))
            {
                return Some((edge, mv));
            }
            if skipped.try_push(edge.code()).is_err() {
                self.path.retract();
                return None;
            }
            edge = self.path.choose_again(&skipped)?;
        }
    }

    /// Where codes are shared, a ban may have had the edge stand for another move on another path.
    #[inline(always)]
    fn unlink_if_mistaken(&self, edge: Edge) {
        if edge.child().is_some_and(|child| self.graph.node(child).key() != self.game.key()) {
            edge.link(None, false);
            edge.set_tally(Tally { value: 0.0, count: 1 });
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
        let leaf_mover = self.game.mover();
        let key = self.game.key();
        if is_proven(earlier.value) {
            return Leaf::Known(earlier.value * sign(mover), expected(earlier.value) * sign(mover));
        } else if !self.game.has_moves() {
            let value = expected(self.evaluator.finished(&self.game)) * sign(leaf_mover);
            return Leaf::Known(self.settings.proven_if_decisive(value), value);
        }
        let finding = self.database.find(&self.game);
        let known = finding.map(|finding| of_finding(finding, self.settings.proofs));
        if let Some(value) = known
            && finding.is_some_and(|finding| finding.stands)
        {
            return Leaf::Known(value * sign(leaf_mover), expected(value) * sign(leaf_mover));
        }
        let should_expand = earlier.count + 1 >= self.settings.evaluations_per_leaf;
        let child = if should_expand {
            add_node(self.graph, &mut self.room, self.evaluator, &self.game, &mut self.weights)
        } else {
            None
        };
        let sample = match known {
            Some(value) => value,
            None => expected(self.evaluator.evaluate(&mut self.game, &mut self.trial)),
        };
        // An evaluator's NaN would otherwise spread to every ancestor.
        let sample = if sample.is_nan() { 0.0 } else { sample };
        let Some(child) = child else { return Leaf::Sample(sample * sign(leaf_mover)) };
        // A recycled node starts again with all its edge's visits. Its parent weighs it by those,
        // so with fewer, one playout would count for them all.
        let remembered = Tally { value: earlier.value * sign(mover) * sign(leaf_mover), ..earlier };
        let estimate = remembered.with(sample);
        self.graph.node(child).set_estimate(estimate);
        edge.link(Some(child), leaf_mover == mover);
        if self.settings.transpositions {
            self.graph.register(key, child);
        }
        Leaf::Known(estimate.value * sign(leaf_mover), sample * sign(leaf_mover))
    }
}

/// A node for an unfinished game, if there is room. It has no estimate yet.
#[inline(always)]
pub(super) fn add_node<G: TwoPlayer>(
    graph: &Graph,
    room: &mut Room,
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
    let (id, node) = graph.add(room, game.key(), weights)?;
    for (edge, mv) in node.edges().zip(moves.iter()) {
        edge.set_code(mv.encode());
    }
    Some(id)
}
