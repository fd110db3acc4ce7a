//! Finding the root before a search.

use plyward_game::TwoPlayer;

use super::codes::{codes_of, legal_edges};
use super::descent::add_node;
use super::graph::{Edge, Graph, NodeId};
use super::tally::Tally;
use super::value::{WON, expected, is_proven, one_ply_earlier};
use super::{Evaluator, Mcts, Trial};
use crate::draws::RootDraw;
use crate::limits::Meter;

impl Graph {
    /// The node that earlier searches left for a position, if its edges have just these `codes`.
    fn find_again(&self, key: u64, rules_key: u64, codes: &[u16]) -> Option<NodeId> {
        let last_root = self.root?;
        if self.rules_key != rules_key {
            return None;
        }
        let id = self.find(key).or_else(|| self.find_below(last_root, key, 2))?;
        self.node(id).edges().map(Edge::code).eq(codes.iter().copied()).then_some(id)
    }

    /// Without an index, the position is looked for a few plies below the last root.
    fn find_below(&self, id: NodeId, key: u64, plies: u32) -> Option<NodeId> {
        let node = self.node(id);
        if node.key() == key {
            return Some(id);
        }
        node.edges().find_map(|edge| self.find_below(edge.child()?, key, plies.checked_sub(1)?))
    }
}

impl<G: TwoPlayer, E: Evaluator<G>> Mcts<G, E> {
    /// The node of `game`, from earlier searches if they left one that can be trusted. A finished
    /// game has none, nor has one whose moves would not fit.
    pub(super) fn prepare_root(&mut self, game: &G, meter: &mut Meter) -> Option<NodeId> {
        let moves = game.moves();
        if moves.is_empty() || RootDraw::of(game) == Some(RootDraw::Final) {
            return None;
        }
        let root = match self.graph.find_again(game.key(), game.rules_key(), &codes_of(&moves)) {
            Some(id) if !is_proven(self.graph.tally(id).value) => id,
            Some(id) if self.is_proof_sound(game, id, meter) => id,
            _ => self.start_afresh(game)?,
        };
        self.graph.root = Some(root);
        self.score_final_moves(game, &moves, root);
        Some(root)
    }

    fn start_afresh(&mut self, game: &G) -> Option<NodeId> {
        self.graph.reset(self.settings.rave.is_some());
        self.graph.rules_key = game.rules_key();
        let mut room = self.graph.room_for(1);
        let root = add_node(&self.graph, &mut room, &self.evaluator, game, &mut Vec::new())?;
        let mut trial = Trial::new(self.random.bits(), false);
        let value = self.evaluator.evaluate(&mut game.clone(), &mut trial);
        let value = if value.is_nan() { 0.0 } else { expected(value) };
        self.graph.node(root).set_estimate(Tally { value, count: 1 });
        Some(root)
    }

    /// Gives each move that ends the game its result, so that no limit can hide a win in one.
    fn score_final_moves(&self, game: &G, moves: &[G::Move], root: NodeId) {
        let node = self.graph.node(root);
        let mut child = game.clone();
        for legal in &legal_edges(node, &codes_of(moves)) {
            let mv = moves[legal.place];
            let undo = child.make(mv);
            if child.draw(1).is_none() && !child.has_moves() {
                let sign = if child.mover() == game.mover() { 1.0 } else { -1.0 };
                let value =
                    sign * self.settings.proven_if_decisive(self.evaluator.finished(&child));
                legal.edge.set_tally(Tally { value, count: legal.edge.tally().count.max(1) });
                if value == WON {
                    node.set_tally(Tally { value: one_ply_earlier(WON), ..node.tally() });
                }
            }
            child.unmake(mv, undo);
        }
    }
}
