//! Reading the answer off the graph.

use std::cmp::Reverse;

use plyward_game::TwoPlayer;

use super::codes::{LegalEdge, codes_of, legal_edges};
use super::graph::{Graph, NodeId};
use super::proofs::{Loss, shorten_losses};
use super::value::{WON, expected, is_proven, win_in};
use super::{Evaluator, Mcts, Report};
use crate::draws::RootDraw;
use crate::limits::Meter;
use crate::solution::Solution;
use crate::stats::Stats;

impl<M> Report<M> {
    fn new(value: f32, win_in: Option<i32>, pv: Vec<M>) -> Self {
        Self { value, win_in, pv, moves: Vec::new(), stats: Stats::default(), recyclings: 0 }
    }
}

impl Graph {
    /// A node's edges for the moves with `codes`: proven wins, then the most visited, then proven
    /// losses.
    pub(super) fn ranked_edges(&self, id: NodeId, codes: &[u16]) -> Vec<LegalEdge<'_>> {
        let mut edges = legal_edges(self.node(id), codes);
        edges.sort_by_key(|&LegalEdge { edge, .. }| {
            let value = self.value_of(edge);
            let proof = if is_proven(value) { value as i32 } else { 0 };
            Reverse((proof, edge.tally().count, (expected(value) * 1e6) as i32, edge.prior_steps()))
        });
        edges
    }

    /// Puts the longest defence of a lost position first, and returns minus its plies.
    fn rank_defences<'g>(
        &self,
        edges: &mut Vec<LegalEdge<'g>>,
        shorten: &mut dyn FnMut(&mut [Loss<'g>]),
    ) -> Option<i32> {
        let mut losses = Vec::new();
        for &by in edges.iter() {
            let plies = 1 + win_in(self.value_of(by.edge))?.unsigned_abs() as usize;
            losses.push(Loss { by, plies });
        }
        shorten(&mut losses);
        losses.sort_by_key(|loss| Reverse(loss.plies));
        *edges = losses.iter().map(|loss| loss.by).collect();
        Some(-(losses.first()?.plies as i32))
    }
}

impl<G: TwoPlayer, E: Evaluator<G>> Mcts<G, E> {
    /// For a game that has ended, or whose moves would not fit the graph.
    pub(super) fn report_without_search(&self, game: &G) -> Report<G::Move> {
        let mut pv = Vec::new();
        if let Some(&mv) = game.moves().first() {
            pv.push(mv);
        }
        if game.has_moves() || RootDraw::of(game).is_some() {
            return Report::new(0.0, None, pv);
        }
        let value = self.evaluator.finished(game);
        Report::new(value, win_in(value.trunc() * WON), pv)
    }

    /// For a position that the database has settled. No move has a visit.
    pub(super) fn report_of_answer(&self, game: &G, answer: &Solution<G::Move>) -> Report<G::Move> {
        let value = answer.lower.signum() as f32;
        let mut report = Report::new(value, answer.win_in, self.probe.line(game, answer));
        report.stats = answer.stats;
        let mut child = game.clone();
        for &mv in game.moves().iter() {
            let undo = child.make(mv);
            let sign = if child.mover() == game.mover() { 1.0 } else { -1.0 };
            let worth = match self.probe.find(&child) {
                _ if child.draw(0).is_some() => 0.0,
                Some(found) => sign * found.outcome.value.signum() as f32,
                None if child.has_moves() => value,
                None => sign * child.result().signum() as f32,
            };
            child.unmake(mv, undo);
            report.moves.push((
                mv,
                0,
                if Some(mv) == answer.best { value } else { worth.min(value) },
            ));
        }
        report.moves.sort_by_key(|&(mv, _, worth)| (Some(mv) != answer.best, -worth as i32));
        report
    }

    pub(super) fn report(&self, game: &G, root: NodeId, meter: &mut Meter) -> Report<G::Move> {
        let moves = game.moves();
        let mut edges = self.graph.ranked_edges(root, &codes_of(&moves));
        let mut plies_to_win = win_in(self.graph.tally(root).value);
        if plies_to_win.is_some() && !self.is_proof_sound(game, root, meter) {
            plies_to_win = None;
        }
        if matches!(plies_to_win, Some(..0)) {
            let shorten = &mut |losses: &mut [Loss]| shorten_losses(game, &moves, losses, meter);
            plies_to_win = self.graph.rank_defences(&mut edges, shorten);
        }
        let mut report = Report::new(0.0, plies_to_win, Vec::new());
        for legal in &edges {
            let value = expected(self.graph.value_of(legal.edge));
            report.moves.push((moves[legal.place], legal.edge.tally().count, value));
        }
        if let Some(&best) = edges.first() {
            report.value = report.moves[0].2;
            report.pv = self.line_from(game, root, best);
        }
        // The graph's line is longer than the loss if a quicker one has just been found.
        if let Some(plies) = plies_to_win
            && report.pv.len() > plies.unsigned_abs() as usize
        {
            report.pv.truncate(1);
        }
        if RootDraw::of(game) == Some(RootDraw::Claimable) {
            report.value = report.value.max(0.0);
            if matches!(plies_to_win, Some(..=0)) {
                report.win_in = None;
            }
        }
        report
    }

    /// The most visited line that starts with the legal move `first`, in the position that was
    /// searched last. For any other position it is just that move.
    pub fn line_after(&self, game: &G, first: G::Move) -> Vec<G::Move> {
        let moves = game.moves();
        let root = self.graph.root.filter(|&root| self.graph.node(root).key() == game.key());
        let line = root.and_then(|root| {
            let edges = legal_edges(self.graph.node(root), &codes_of(&moves));
            let edge = edges.into_iter().find(|legal| moves[legal.place] == first)?;
            Some(self.line_from(game, root, edge))
        });
        line.unwrap_or_else(|| vec![first])
    }

    /// `first`, and then the best move of each node that has been visited.
    fn line_from(&self, game: &G, root: NodeId, first: LegalEdge) -> Vec<G::Move> {
        let mut game = game.clone();
        let mut moves = game.moves();
        let mut line = Vec::new();
        let mut seen = vec![root];
        let mut next = first;
        loop {
            line.push(moves[next.place]);
            game.make(moves[next.place]);
            let Some(id) = next.edge.child() else { return line };
            if seen.contains(&id) {
                return line;
            }
            seen.push(id);
            moves = game.moves();
            match self.graph.ranked_edges(id, &codes_of(&moves)).first() {
                Some(&best) if best.edge.tally().count > 0 => next = best,
                _ => return line,
            }
        }
    }
}
