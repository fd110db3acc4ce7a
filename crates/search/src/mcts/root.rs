//! Finding the root before a search, and reading the answer off it afterwards.

use plyward_game::{Move, TwoPlayer};

use super::descent::add_node;
use super::graph::{Edge, NodeId, Tally};
use super::value::{WON, expected, is_proven, win_in};
use super::{Evaluator, Mcts, Report, Trial};
use crate::Stats;

impl<G: TwoPlayer, E: Evaluator<G>> Mcts<G, E> {
    /// The node of `game`, from earlier searches if they left one that can be trusted. A finished
    /// game has none, nor has one whose moves would not fit.
    pub(super) fn prepare_root(&mut self, game: &G) -> Option<NodeId> {
        let moves = game.moves();
        if moves.is_empty() {
            return None;
        }
        let known = self
            .graph
            .find(game.key())
            .or_else(|| self.find_below(self.graph.root?, game.key(), 2));
        let known = known.filter(|&id| {
            let has_same_moves =
                self.graph.node(id).edges().map(Edge::code).eq(moves.iter().map(|mv| mv.encode()));
            has_same_moves
                && (!is_proven(self.graph.standing(id).value) || self.is_proof_sound(game, id))
        });
        if known.is_none() {
            self.graph.reset(self.settings.rave.is_some());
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
        self.graph.root
    }

    /// Without an index, the position is looked for a few plies below the last root.
    fn find_below(&self, id: NodeId, key: u64, plies: u32) -> Option<NodeId> {
        let node = self.graph.node(id);
        if node.key() == key {
            return Some(id);
        }
        node.edges().find_map(|edge| self.find_below(edge.child()?, key, plies.checked_sub(1)?))
    }

    /// The legal moves of a node: proven wins, then the most visited, then proven losses.
    fn ranked_moves(&self, game: &G, id: NodeId) -> Vec<(G::Move, Edge<'_>)> {
        let edges = self
            .graph
            .node(id)
            .edges()
            .filter_map(|edge| Some((G::Move::decode(edge.code())?, edge)));
        let mut moves = Vec::from_iter(edges.filter(|&(mv, _)| game.is_legal(mv)));
        let rank = |edge: Edge| {
            let value = self.graph.value_of(edge);
            (
                if is_proven(value) { value as i32 } else { 0 },
                edge.tally().count,
                edge.prior_steps(),
            )
        };
        moves.sort_by_key(|&(_, edge)| std::cmp::Reverse(rank(edge)));
        moves
    }

    /// A proof in the graph may have been made under another history, so it is played through.
    fn is_proof_sound(&self, game: &G, id: NodeId) -> bool {
        let winner = if self.graph.standing(id).value > 0.0 { game.mover() } else { !game.mover() };
        !(G::HISTORY_BANS_MOVES || G::HISTORY_DRAWS)
            || self.wins(&mut game.clone(), Some(id), winner, 0, &mut 100_000)
    }

    fn wins(
        &self,
        game: &mut G,
        id: Option<NodeId>,
        winner: plyward_game::Player,
        ply: usize,
        budget: &mut u32,
    ) -> bool {
        let is_winners_turn = game.mover() == winner;
        if !game.has_moves() {
            return game.result().signum() == if is_winners_turn { 1 } else { -1 };
        }
        let is_drawn = ply > 0 && game.draw(ply).is_some();
        let Some(id) = id.filter(|_| !is_drawn && ply < 200 && *budget > 0) else { return false };
        *budget -= 1;
        let mut moves = self.ranked_moves(game, id);
        let is_complete = is_winners_turn || moves.len() == game.count_moves();
        moves.truncate(if is_winners_turn { 1 } else { usize::MAX });
        is_complete
            && !moves.is_empty()
            && moves.into_iter().all(|(mv, edge)| {
                let undo = game.make(mv);
                let wins = self.wins(game, edge.child(), winner, ply + 1, budget);
                game.unmake(mv, undo);
                wins
            })
    }

    pub(super) fn report(&self, game: &G, root: Option<NodeId>) -> Report<G::Move> {
        let mut report = Report {
            value: 0.0,
            win_in: None,
            pv: Vec::new(),
            moves: Vec::new(),
            stats: Stats::default(),
            recyclings: 0,
        };
        let Some(root) = root else {
            report.pv.extend(game.moves().first());
            if report.pv.is_empty() {
                report.value = self.evaluator.finished(game);
                report.win_in = win_in(report.value.trunc() * WON);
            }
            return report;
        };
        let describe =
            |(mv, edge): (_, Edge)| (mv, edge.tally().count, expected(self.graph.value_of(edge)));
        report.moves = self.ranked_moves(game, root).into_iter().map(describe).collect();
        report.value = report.moves.first().map_or(0.0, |best| best.2);
        report.win_in =
            win_in(self.graph.standing(root).value).filter(|_| self.is_proof_sound(game, root));
        let (mut game, mut seen, mut next) = (game.clone(), Vec::new(), Some(root));
        while let Some(id) = next.filter(|id| !seen.contains(id))
            && let Some(&(mv, edge)) = self.ranked_moves(&game, id).first()
            && (id == root || edge.tally().count > 0)
        {
            seen.push(id);
            report.pv.push(mv);
            game.make(mv);
            next = edge.child();
        }
        report
    }
}
