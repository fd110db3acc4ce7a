//! Going over a proof that the graph holds: whether it is sound, and how long it need be.

use plyward_game::{Player, TwoPlayer};

use super::codes::{LegalEdge, codes_of};
use super::graph::NodeId;
use super::{Evaluator, Mcts};
use crate::draws::has_history;
use crate::limits::{Interrupted, Meter};

/// Goes through lines of real moves to see whether `winner` wins them, for a bounded effort.
struct Replay<'r, 'b, G> {
    game: G,
    winner: Player,
    nodes_left: u32,
    meter: &'r mut Meter<'b>,
}

impl<'r, 'b, G: TwoPlayer> Replay<'r, 'b, G> {
    const MOST_NODES: u32 = 100_000;

    fn new(game: &G, winner: Player, meter: &'r mut Meter<'b>) -> Self {
        Self { game: game.clone(), winner, nodes_left: Self::MOST_NODES, meter }
    }

    /// Whether the winner has won, if the game has ended.
    fn has_won(&self, ply: usize) -> Option<bool> {
        if ply > 0 && self.game.draw(ply).is_some() {
            return Some(false);
        }
        let winning_sign = if self.game.mover() == self.winner { 1 } else { -1 };
        (!self.game.has_moves()).then(|| self.game.result().signum() == winning_sign)
    }

    /// The root is free, so that a win in one stands under any limit.
    fn count_node(&mut self, ply: usize) -> Result<(), Interrupted> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Interrupted)?;
        if ply > 0 { self.meter.poll() } else { Ok(()) }
    }

    /// Whether the winner can force the end by `last_ply`, by a search of every move.
    fn wins_by(&mut self, ply: usize, last_ply: usize) -> Result<bool, Interrupted> {
        self.count_node(ply)?;
        if let Some(has_won) = self.has_won(ply) {
            return Ok(has_won);
        } else if ply >= last_ply {
            return Ok(false);
        }
        let is_winners_turn = self.game.mover() == self.winner;
        for &mv in self.game.moves().iter() {
            let undo = self.game.make(mv);
            let wins = self.wins_by(ply + 1, last_ply)?;
            self.game.unmake(mv, undo);
            if wins == is_winners_turn {
                return Ok(wins);
            }
        }
        Ok(!is_winners_turn)
    }
}

/// A move that is proven to lose, and in how many plies.
pub(super) struct Loss<'g> {
    pub(super) by: LegalEdge<'g>,
    pub(super) plies: usize,
}

/// Lowers each of `losses` to the quickest loss that a short search finds. The graph stops at the
/// first win that it meets, however slow, so by its figures a move that loses at once can pass for
/// the longest defence.
pub(super) fn shorten_losses<G: TwoPlayer>(
    game: &G,
    moves: &[G::Move],
    losses: &mut [Loss],
    meter: &mut Meter,
) {
    let mut replay = Replay::new(game, !game.mover(), meter);
    for last_ply in 2..LONGEST_LINE {
        for loss in losses.iter_mut() {
            if loss.plies <= last_ply {
                continue;
            }
            let mv = moves[loss.by.place];
            let undo = replay.game.make(mv);
            let Ok(is_lost) = replay.wins_by(1, last_ply) else { return };
            replay.game.unmake(mv, undo);
            if is_lost {
                loss.plies = last_ply;
            }
        }
    }
}

/// A longer line could exhaust the stack.
const LONGEST_LINE: usize = 200;

impl<G: TwoPlayer, E: Evaluator<G>> Mcts<G, E> {
    /// A proof in the graph may have been made under another history, so it is played through.
    pub(super) fn is_proof_sound(&self, game: &G, id: NodeId, meter: &mut Meter) -> bool {
        if const { !has_history::<G>() } {
            return true;
        }
        let winner = if self.graph.tally(id).value > 0.0 { game.mover() } else { !game.mover() };
        self.follow_proof(&mut Replay::new(game, winner, meter), Some(id), 0)
    }

    fn follow_proof(&self, replay: &mut Replay<G>, id: Option<NodeId>, ply: usize) -> bool {
        if let Some(has_won) = replay.has_won(ply) {
            return has_won;
        }
        if let Some(outcome) = self.probe.outcome(&replay.game).filter(|_| ply > 0) {
            let winning_sign = if replay.game.mover() == replay.winner { 1 } else { -1 };
            return outcome.value.signum() == winning_sign;
        }
        let Some(id) = id else { return false };
        if ply >= LONGEST_LINE || replay.count_node(ply).is_err() {
            return false;
        }
        let moves = replay.game.moves();
        let mut edges = self.graph.ranked_edges(id, &codes_of(&moves));
        // The winner needs one move that wins, and the loser must have no move left untried.
        if replay.game.mover() == replay.winner {
            edges.truncate(1);
        } else if edges.len() != moves.len() {
            return false;
        }
        for legal in &edges {
            let undo = replay.game.make(moves[legal.place]);
            let wins = self.follow_proof(replay, legal.edge.child(), ply + 1);
            replay.game.unmake(moves[legal.place], undo);
            if !wins {
                return false;
            }
        }
        !edges.is_empty()
    }
}
