//! Reading the answer off the graph.

use std::cmp::Reverse;

use plyward_game::TwoPlayer;

use super::codes::legal_edges;
use super::graph::{Edge, NodeId};
use super::proofs::shorten_losses;
use super::value::{WON, expected, is_proven, win_in};
use super::{Evaluator, Mcts, Report};
use crate::draws::RootDraw;
use crate::limits::Meter;
use crate::stats::Stats;

impl<M> Report<M> {
    fn new(value: f32, win_in: Option<i32>, pv: Vec<M>) -> Self {
        Self { value, win_in, pv, moves: Vec::new(), stats: Stats::default(), recyclings: 0 }
    }
}

impl<G: TwoPlayer, E: Evaluator<G>> Mcts<G, E> {
    /// The legal moves of a node: proven wins, then the most visited, then proven losses.
    pub(super) fn ranked_moves(&self, game: &G, id: NodeId) -> Vec<(G::Move, Edge<'_>)> {
        let rank = |edge: Edge| {
            let value = self.graph.value_of(edge);
            let proof = if is_proven(value) { value as i32 } else { 0 };
            (proof, edge.tally().count, (expected(value) * 1e6) as i32, edge.prior_steps())
        };
        let mut moves = legal_edges(game, self.graph.node(id));
        moves.sort_by_key(|&(_, edge)| Reverse(rank(edge)));
        moves
    }

    /// For a game that has ended, or whose moves would not fit the graph.
    pub(super) fn report_without_search(&self, game: &G) -> Report<G::Move> {
        if game.has_moves() || RootDraw::of(game).is_some() {
            return Report::new(0.0, None, Vec::from_iter(game.moves().first().copied()));
        }
        let value = self.evaluator.finished(game);
        Report::new(value, win_in(value.trunc() * WON), Vec::new())
    }

    pub(super) fn report(&self, game: &G, root: NodeId, meter: &mut Meter) -> Report<G::Move> {
        let mut moves = self.ranked_moves(game, root);
        let mut plies_to_win = win_in(self.graph.standing(root).value)
            .filter(|_| self.is_proof_sound(game, root, meter));
        if plies_to_win.is_some_and(|plies| plies < 0) {
            plies_to_win = self.rank_defences(game, &mut moves, meter);
        }
        let mut pv = self.line_from(game, root, moves.first().copied());
        // The graph's line is longer than the loss if a quicker one has just been found.
        if plies_to_win.is_some_and(|plies| pv.len() > plies.unsigned_abs() as usize) {
            pv.truncate(1);
        }
        let describe =
            |(mv, edge): (_, Edge)| (mv, edge.tally().count, expected(self.graph.value_of(edge)));
        let moves = Vec::from_iter(moves.into_iter().map(describe));
        let mut value = moves.first().map_or(0.0, |best| best.2);
        if RootDraw::of(game) == Some(RootDraw::Claimable) {
            value = value.max(0.0);
            plies_to_win = plies_to_win.filter(|&plies| plies > 0);
        }
        Report { moves, ..Report::new(value, plies_to_win, pv) }
    }

    /// Puts the longest defence of a lost position first, and returns minus its plies.
    fn rank_defences(
        &self,
        game: &G,
        moves: &mut Vec<(G::Move, Edge<'_>)>,
        meter: &mut Meter,
    ) -> Option<i32> {
        let loss = |&(mv, edge): &(G::Move, Edge)| {
            Some((mv, 1 + win_in(self.graph.value_of(edge))?.unsigned_abs() as usize))
        };
        let mut losses: Vec<_> = moves.iter().map(loss).collect::<Option<_>>()?;
        shorten_losses(game, &mut losses, meter);
        let mut ranked = Vec::from_iter(losses.iter().map(|loss| loss.1).zip(moves.drain(..)));
        ranked.sort_by_key(|&(plies, _)| Reverse(plies));
        moves.extend(ranked.iter().map(|&(_, choice)| choice));
        ranked.first().map(|&(plies, _)| -(plies as i32))
    }

    /// `first`, and then the best move of each node that has been visited.
    fn line_from(&self, game: &G, root: NodeId, first: Option<(G::Move, Edge)>) -> Vec<G::Move> {
        let mut game = game.clone();
        let mut line = Vec::new();
        let mut seen = vec![root];
        let mut next = first;
        while let Some((mv, edge)) = next {
            line.push(mv);
            game.make(mv);
            let Some(id) = edge.child().filter(|id| !seen.contains(id)) else { break };
            seen.push(id);
            let best = self.ranked_moves(&game, id).first().copied();
            next = best.filter(|(_, edge)| edge.tally().count > 0);
        }
        line
    }
}
