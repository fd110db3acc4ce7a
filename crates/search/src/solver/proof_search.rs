//! The prover's depth-first search: which player can secure their target.
//!
//! A node is won by the mover if one move is, and by the other if all are. Either is a proof,
//! whoever attacks. Only at the horizon do the two differ: the attacker goes on to the next move,
//! and the defender is content.

use plyward_game::{Draw, MAX_SCORE, Move, Score, Superko, TwoPlayer};
use tt::{Cache, key_of_bits};

use super::Proof;
use super::attack::{Attack, deepen};
use super::grounds::{Grounds, Win, superko_of};
use super::move_order::MoveOrder;
use super::narrowing::Tester;
use super::proof::NO_MOVE;
use super::recall::Node;
use super::rules::{UNDECLARED_DRAW, for_parent, is_undeclared_draw, known_bounds};
use crate::draws::may_hide_clock;
use crate::footprint::Footprint;
use crate::limits::{Budget, Halt, Interrupted, Meter};
use crate::move_ids::{MoveId, MoveIds};
use crate::retrograde::Probe;
use crate::stats::{Stats, work};

pub(super) struct ProofSearch<'s, G: TwoPlayer, T> {
    game: G,
    table: &'s T,
    database: &'s Probe,
    ids: &'s MoveIds<G::Move>,
    meter: Meter<'s>,
    stats: Stats,
    pub(super) takes_cutoffs: bool,
    /// What every footprint starts as.
    pub(super) least_footprint: Footprint,
    /// How many draws it has met by a clock that the game does not show.
    hidden_clock_draws: u64,
    /// Why the search has ended, if it is interrupted.
    halt: Halt,
    attack: Attack,
    order: MoveOrder,
}

/// A proof, or `None` if the attack has failed for want of depth, and the mover's move that
/// settled the node if one did.
type Found<M> = (Option<Win>, Option<M>);

impl<G: TwoPlayer, T: Cache<Proof>> Tester for ProofSearch<'_, G, T> {
    fn test(&mut self, threshold: Score) -> Result<(Score, Option<MoveId>), Halt> {
        let mover = self.game.mover();
        let mut targets = [-threshold; 2];
        targets[mover as usize] = threshold + 1;
        let history = Footprint::EVERYTHING.signature(&self.game, 0).unwrap_or(0);
        let question = key_of_bits(&[self.game.key(), history, threshold as u64]);
        let first = Attack { attacker: mover, targets, question, ..Attack::default() };
        deepen(first, self.meter.budget.depth_limit(), &mut |attack| {
            self.attack = attack;
            let nodes_before = self.meter.nodes;
            let (win, best) = self.search(attack.depth, 0).map_err(|_| self.halt.clone())?;
            let bound = win.map(|win| if win.winner == mover { win.bound } else { -win.bound });
            let answer = bound.map(|bound| (bound, best.map(|mv| self.ids.id_of(mv))));
            Ok((answer, self.meter.nodes - nodes_before))
        })
    }

    fn prefers_long_steps(&self) -> bool {
        true
    }

    fn stats(&self) -> Stats {
        Stats { nodes: self.meter.nodes, ..self.stats }
    }
}

impl<'s, G: TwoPlayer, T: Cache<Proof>> ProofSearch<'s, G, T> {
    pub(super) fn new(
        game: &G,
        table: &'s T,
        database: &'s Probe,
        budget: &'s Budget,
        ids: &'s MoveIds<G::Move>,
        thread: usize,
    ) -> Self {
        Self {
            game: game.clone(),
            table,
            database,
            ids,
            meter: budget.meter(),
            stats: Stats::default(),
            takes_cutoffs: true,
            least_footprint: Footprint::EVERYTHING,
            hidden_clock_draws: 0,
            halt: Halt::Limit,
            attack: Attack::default(),
            order: MoveOrder::new(thread),
        }
    }

    fn search(&mut self, depth: u8, ply: usize) -> Result<Found<G::Move>, Interrupted> {
        self.meter.tick()?;
        let node = Node::new(&self.game, &self.attack, ply);
        self.table.prefetch(node.key);
        if ply > 0
            && let Some(win) = self.judge(ply)?
        {
            return Ok((Some(win), None));
        }
        let stored = self.stats.table.probe_at_depth(self.table, node.key, depth.into());
        let mut entry = stored.unwrap_or(Proof::BLANK);
        let failed_depth = if self.takes_cutoffs { node.failed_depth(&entry) } else { 0 };
        if let Some(found) = self.recall(&node, &entry, ply) {
            self.stats.table_cutoffs += 1;
            return Ok(found);
        }
        if depth <= failed_depth {
            self.stats.table_cutoffs += u64::from(depth > 0);
            return Ok((None, None));
        }
        let nodes_before = self.meter.nodes;
        let hidden_draws_before = self.hidden_clock_draws;
        let code = if entry.defence == NO_MOVE { entry.best } else { entry.defence };
        let stored_move = node.stored_move(&self.game, code);
        let deepens = self.game.mover() == self.attack.attacker && self.takes_cutoffs;
        let mut reached = failed_depth;
        let (win, best) = loop {
            reached = if deepens { self.attack.inner_depth(reached, depth) } else { depth };
            let (win, best) = self.search_moves(reached, ply, stored_move)?;
            if win.is_some() || reached == depth {
                break (win, best);
            }
        };
        match &win {
            Some(win) => node.record_win(&self.game, &mut entry, win, best, reached),
            None => node.record_failure(&self.game, &mut entry, best, depth),
        }
        if win.is_some() && self.hidden_clock_draws > hidden_draws_before {
            entry.winner = None;
        }
        entry.work = entry.work.max(work(self.meter.nodes - nodes_before));
        entry.generation = self.table.generation();
        self.stats.table.store(self.table, node.key, entry);
        Ok((win, best))
    }

    /// Who reaches their target by the rules alone, if either player does. Every position below
    /// the root is judged here, and nowhere else.
    #[inline(always)]
    fn judge(&mut self, ply: usize) -> Result<Option<Win>, Interrupted> {
        let mover = self.game.mover();
        if let Some(superko) = superko_of(&self.game)
            && self.game.has_moves()
            && self.game.draw(ply).is_none()
            && let Some(own) = superko.guarantee(mover)
            && let Some(other) = superko.guarantee(!mover)
        {
            let mut guarantees = [(mover, own), (!mover, other)].into_iter();
            return Ok(guarantees.find_map(|(winner, (score, stones))| {
                let bound = score.min(MAX_SCORE);
                let win = || Win { winner, bound, grounds: Grounds::of_guarantee(stones) };
                (bound >= self.attack.targets[winner as usize]).then(win)
            }));
        }
        let range = known_bounds(&self.game, ply, self.database);
        if range == (0, 0) {
            self.examine_draw(ply)?;
        }
        let winner = if range.0 >= self.attack.targets[mover as usize] { mover } else { !mover };
        let (bound, _) = for_parent(range, winner == mover);
        if bound < self.attack.targets[winner as usize] {
            return Ok(None);
        }
        let mut grounds = Grounds::of_position(&self.game, self.least_footprint);
        // A game may have ended only because history bans every move.
        if G::HISTORY_BANS_MOVES && !self.game.has_moves() {
            grounds.add_bans(&self.game);
        }
        if self.database.rests_on_history(&self.game) {
            grounds.footprint = Footprint::EVERYTHING;
        }
        Ok(Some(Win { winner, bound, grounds }))
    }

    /// Looks out for draws that the game's other hooks give no warning of.
    #[inline]
    fn examine_draw(&mut self, ply: usize) -> Result<(), Interrupted> {
        if is_undeclared_draw(&self.game, ply) {
            self.halt = UNDECLARED_DRAW;
            return Err(Interrupted);
        }
        if may_hide_clock(&self.game) && self.game.draw(ply) == Some(Draw::Clock) {
            self.hidden_clock_draws += 1;
        }
        Ok(())
    }

    /// The stored proof, if it settles the node.
    #[inline(always)]
    fn recall(&self, node: &Node, entry: &Proof, ply: usize) -> Option<Found<G::Move>> {
        let win = node.win(&self.game, entry, &self.attack).filter(|_| self.takes_cutoffs)?;
        if ply > 0 || win.winner != self.game.mover() {
            return Some((Some(win), None));
        }
        // The root must name its move, and a code may be only a hint.
        let best = self.only_move_with(node.stored_move(&self.game, entry.best))?;
        Some((Some(win), Some(best)))
    }

    #[cold]
    fn only_move_with(&self, code: u16) -> Option<G::Move> {
        let moves = self.game.moves();
        let mut matches = moves.iter().copied().filter(|mv| mv.encode() == code);
        matches.next().filter(|_| matches.next().is_none())
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        depth: u8,
        ply: usize,
        stored_move: u16,
    ) -> Result<Found<G::Move>, Interrupted> {
        let mover = self.game.mover();
        let is_attacker = mover == self.attack.attacker;
        // A move that is only promising without history may be banned with it, so all are tried.
        let moves = self.game.moves();
        let mut picker = self.order.start(&moves, stored_move);
        let own_grounds = Grounds::of_position(&self.game, self.least_footprint);
        let mut loss = Some(Win { winner: !mover, bound: Score::MAX, grounds: own_grounds });
        while let Some(mv) = self.order.next(&mut picker, &self.game, &moves, &mut self.meter)? {
            let cost = match is_attacker {
                true => self.attack.cost_of_try(picker.rank),
                false => self.attack.cost_of_reply(moves.len()),
            };
            if is_attacker && cost > depth {
                loss = None;
                break;
            }
            let mut child = self.search_after(mv, depth.saturating_sub(cost), ply)?;
            if child.map_or(!is_attacker, |win| win.winner == mover) {
                // One move settles the node, so what the others met does not matter.
                self.order.finish(picker);
                if let Some(win) = &mut child {
                    win.grounds.absorb(&own_grounds);
                    self.order.reward(mover, mv, depth);
                }
                self.stats.move_cutoffs += 1;
                self.stats.stored_move_cutoffs += u64::from(mv.encode() == stored_move);
                return Ok((child, Some(mv)));
            }
            loss = loss.zip(child).map(|(loss, child)| loss.and(&child));
        }
        self.order.finish(picker);
        if let Some(loss) = &mut loss {
            loss.grounds.add_bans(&self.game);
        }
        Ok((loss, None))
    }

    /// Searches the position after `mv`, and gives the grounds of a proof as they are before it.
    #[inline(always)]
    fn search_after(
        &mut self,
        mv: G::Move,
        depth: u8,
        ply: usize,
    ) -> Result<Option<Win>, Interrupted> {
        let mover = self.game.mover();
        let before = superko_of(&self.game).map(|rule| (rule.placement(), rule.earlier().len()));
        let undo = self.game.make(mv);
        let (mut win, _) = self.search(depth, ply + 1)?;
        if let Some(win) = &mut win
            && let Some((placement, earlier)) = before
            && let Some(superko) = superko_of(&self.game)
        {
            win.step_back(&superko, mover, &placement, earlier);
        }
        self.game.unmake(mv, undo);
        Ok(win)
    }
}
