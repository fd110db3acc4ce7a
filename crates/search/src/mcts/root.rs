//! Finding the root before a search.

use plyward_game::{Move, TwoPlayer};

use super::codes::legal_edges;
use super::descent::add_node;
use super::graph::{Edge, NodeId, Tally};
use super::value::{WON, expected, is_proven, one_ply_earlier};
use super::{Evaluator, Mcts, Trial};
use crate::draws::RootDraw;
use crate::limits::Meter;

impl<G: TwoPlayer, E: Evaluator<G>> Mcts<G, E> {
    /// The node of `game`, from earlier searches if they left one that can be trusted. A finished
    /// game has none, nor has one whose moves would not fit.
    pub(super) fn prepare_root(&mut self, game: &G, meter: &mut Meter) -> Option<NodeId> {
        let moves = game.moves();
        if moves.is_empty() || RootDraw::of(game) == Some(RootDraw::Final) {
            return None;
        }
        let last_root = self.graph.root.filter(|_| self.graph.rules_key == game.rules_key());
        let known = last_root.and_then(|last_root| {
            self.graph.find(game.key()).or_else(|| self.find_below(last_root, game.key(), 2))
        });
        let known = known.filter(|&id| {
            let has_same_moves =
                self.graph.node(id).edges().map(Edge::code).eq(moves.iter().map(|mv| mv.encode()));
            has_same_moves
                && (!is_proven(self.graph.standing(id).value)
                    || self.is_proof_sound(game, id, meter))
        });
        if known.is_none() {
            self.graph.reset(self.settings.rave.is_some());
            self.graph.rules_key = game.rules_key();
        }
        self.graph.root = known.or_else(|| {
            let root = add_node(&self.graph, &self.evaluator, game, &mut Vec::new())?;
            let value = self
                .evaluator
                .evaluate(&mut game.clone(), &mut Trial::new(self.random.bits(), false));
            self.graph.node(root).set_estimate(Tally {
                value: if value.is_nan() { 0.0 } else { expected(value) },
                count: 1,
            });
            Some(root)
        });
        self.graph.root.inspect(|&root| self.score_final_moves(game, root))
    }

    /// Without an index, the position is looked for a few plies below the last root.
    fn find_below(&self, id: NodeId, key: u64, plies: u32) -> Option<NodeId> {
        let node = self.graph.node(id);
        if node.key() == key {
            return Some(id);
        }
        node.edges().find_map(|edge| self.find_below(edge.child()?, key, plies.checked_sub(1)?))
    }

    /// Gives each move that ends the game its result, so that no limit can hide a win in one.
    fn score_final_moves(&self, game: &G, root: NodeId) {
        let node = self.graph.node(root);
        let mut child = game.clone();
        for (mv, edge) in legal_edges(game, node) {
            let undo = child.make(mv);
            if child.draw(1).is_none() && !child.has_moves() {
                let sign = if child.mover() == game.mover() { 1.0 } else { -1.0 };
                let value =
                    sign * self.settings.proven_if_decisive(self.evaluator.finished(&child));
                edge.set_tally(Tally { value, count: edge.tally().count.max(1) });
                if value == WON {
                    node.set_standing(Tally { value: one_ply_earlier(WON), ..node.standing() });
                }
            }
            child.unmake(mv, undo);
        }
    }
}
