//! The main loop: principal-variation search, fail-soft.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;
use plyward_game::{Move, Player, Score, TwoPlayer};
use tt::Cache;

use super::picker::Picker;
use super::score::{self, INFINITY, WIN};
use super::worker::{Frame, MAX_PLY, Node, Worker};
use super::{Entry, Evaluator, abdada};
use crate::cpu::Cpu;
use crate::limits::Interrupted;

pub(super) type Searched = Result<Score, Interrupted>;

impl<G: TwoPlayer, T: Cache<Entry>, E: Evaluator<G>> Worker<'_, G, T, E> {
    /// The value of the current position. After an interruption the position is not restored.
    #[inline(always)]
    pub(super) fn search(&mut self, cpu: impl Cpu, frame: Frame) -> Searched {
        if frame.depth <= 0 || frame.ply >= MAX_PLY {
            return self.quiesce(cpu, frame);
        }
        cpu.run(
            #[inline(always)]
            move || {
                let mut frame = frame;
                self.meter.tick()?;
                if self.is_overtaken() {
                    return Err(Interrupted);
                }
                let node = match self.enter(&mut frame) {
                    Break(score) => return Ok(score),
                    Continue(node) => node,
                };
                if let Some(score) = self.prune_node(cpu, &node, &frame)? {
                    return Ok(score);
                }
                let mut extension = 0;
                if const { E::MARGINS.is_some() } {
                    frame.depth -= self.internal_iterative_reduction(&node, &frame);
                    match self.try_singular(cpu, &node, &frame)? {
                        Break(score) => return Ok(score),
                        Continue(plies) => extension = plies,
                    }
                }
                self.search_moves(cpu, &node, frame, extension)
            },
        )
    }

    /// Whether another thread has completed the iteration that this one is on.
    #[inline(always)]
    fn is_overtaken(&self) -> bool {
        match self.busy {
            Some(busy) => busy.is_complete(self.iteration) && !self.is_mate_search,
            None => false,
        }
    }

    /// Settles the node by rule or by the table if it can, and otherwise describes it.
    #[inline(always)]
    fn enter(&mut self, frame: &mut Frame) -> ControlFlow<Score, Node<G::Move>> {
        self.pv_table[frame.ply].clear();
        if self.is_drawn(frame.ply) {
            return Break(0);
        } else if let Some(score) = self.database_score(frame.ply) {
            return Break(score);
        }
        // Mate distance pruning: nothing from here can beat a win that is already nearer.
        let best_possible = WIN - frame.ply as Score;
        if frame.alpha >= best_possible || frame.beta <= -best_possible {
            return Break(best_possible * frame.alpha.signum());
        }
        let key = self.score_key(frame);
        let is_threatened = self.game.is_threatened();
        frame.depth += self.extension(is_threatened, frame);
        let entry = self.stats.table.probe_at_depth(self.table, key, frame.depth as u32);
        if let Some(score) = self.table_cutoff(entry, frame) {
            return Break(score);
        }
        let raw_evaluation = if is_threatened { None } else { Some(self.evaluate(entry)) };
        let evaluation = raw_evaluation.map(|raw| self.corrected(raw));
        Continue(Node {
            key,
            entry,
            stored_move: self.stored_move(entry, frame.ply),
            raw_evaluation,
            evaluation,
            is_improving: const { E::MARGINS.is_some() }
                && self.note_evaluation(frame.ply, evaluation),
            is_selective: !is_threatened && !self.game.risks_zugzwang(),
            is_pv: frame.is_pv(),
            nodes_before: self.nodes_of_work(),
            path_effects_before: self.path_effects,
        })
    }

    /// The move that an earlier search found best here, if it is legal.
    #[inline(always)]
    fn stored_move(&self, entry: Option<Entry>, ply: usize) -> Option<G::Move> {
        let code = match (self.root_best, entry.and_then(Entry::best)) {
            (Some((mv, _)), _) if ply == 0 => return Some(mv),
            (_, Some(code)) => code,
            (_, None) => self.shared_move()?,
        };
        if const { G::Move::IS_WIDE } {
            return self.game.moves().iter().copied().find(|mv| mv.encode() == code);
        }
        let mv = G::Move::decode(code)?;
        if self.game.is_legal(mv) { Some(mv) } else { None }
    }

    /// The first move gets `extension` more plies.
    #[inline(always)]
    fn search_moves(
        &mut self,
        cpu: impl Cpu,
        node: &Node<G::Move>,
        frame: Frame,
        extension: i32,
    ) -> Searched {
        let mut picker = Picker::new(node.stored_move, frame.stack, true);
        let mut failed_quiets = ArrayVec::<G::Move, 32>::new();
        let mut deferred = ArrayVec::<(G::Move, i32), 16>::new();
        let busy = if frame.depth >= abdada::LEAST_DEPTH { self.busy } else { None };
        let mover = self.game.mover();
        let mut window = frame;
        let mut best_score = -INFINITY;
        let mut best_move = None;
        let mut listed = 0;
        let mut tried = 0;
        loop {
            let fresh = picker.next(self, frame.ply).map(|mv| (mv, listed + 1));
            let Some((mv, seen)) = fresh.or_else(|| deferred.pop_at(0)) else { break };
            if frame.ply == 0 && self.excluded.contains(&mv)
                || frame.skips_stored && node.stored_move == Some(mv)
            {
                continue;
            }
            listed += 1;
            let is_quiet = !self.game.is_noisy(mv);
            let may_prune = const { E::MARGINS.is_some() }
                && node.is_selective
                && !node.is_pv
                && !score::is_loss(best_score);
            if may_prune && is_quiet && self.is_late_move(node, &window, seen) {
                picker.wants_all = false;
                continue;
            }
            let is_futile = may_prune && self.is_futile(node, &window, mv, is_quiet);
            let may_reduce = const { E::MARGINS.is_some() } && is_quiet;
            let reduction =
                if may_reduce { self.reduction(node, &window, mv, seen - 1) } else { 0 };
            // A move that another thread is on can wait, and will probably be in the table by then.
            let mark;
            if let Some(busy) = busy
                && tried > 0
                && !is_futile
            {
                mark = busy.mark(node.key, mv.encode());
                if mark.is_none() && fresh.is_some() && deferred.try_push((mv, seen)).is_ok() {
                    continue;
                }
            }
            let undo = self.make(frame.ply, mv);
            // A move that makes a threat is never pruned, and is reduced less.
            let threatens = (is_futile || reduction > 0) && self.game.is_threatened();
            if is_futile && !threatens {
                self.game.unmake(mv, undo);
                continue;
            }
            let reduction = (reduction - i32::from(threatens)).max(0);
            let mut child = window.child(picker.end());
            child.depth += if tried == 0 { extension } else { 0 };
            let score = self.search_child(cpu, mover, child, tried == 0, reduction)?;
            self.game.unmake(mv, undo);
            tried += 1;
            best_score = best_score.max(score);
            if score > window.alpha {
                window.alpha = score;
                best_move = Some(mv);
                self.note_best(node, frame.ply, mv, score);
                if score >= frame.beta {
                    self.note_cutoff(node, &frame, mv, is_quiet, &failed_quiets);
                    break;
                }
            }
            if is_quiet {
                let _ = failed_quiets.try_push(mv);
            }
        }
        if frame.skips_stored {
            return Ok(best_score.max(frame.alpha));
        } else if tried == 0 {
            return Ok(score::of_finished(&self.game, frame.ply, E::SCORING));
        }
        // The best of some of the root's moves is not the root's value.
        if frame.ply > 0 || self.excluded.is_empty() {
            if const { E::MARGINS.is_some() } {
                self.update_correction(node, &frame, best_score, best_move);
            }
            self.store(node, &frame, best_score, best_move);
        }
        Ok(best_score)
    }

    /// The first move gets the whole window. The others are expected to fail, and get more depth
    /// and then the whole window only as they prove that wrong.
    #[inline(always)]
    fn search_child(
        &mut self,
        cpu: impl Cpu,
        mover: Player,
        child: Frame,
        is_first: bool,
        reduction: i32,
    ) -> Searched {
        let depth = child.depth - reduction;
        let expects_cutoff = reduction > 0 || child.is_pv() || child.expects_cutoff;
        let scout = Frame { beta: child.alpha + 1, depth, expects_cutoff, ..child };
        let mut attempt = if is_first { child } else { scout };
        loop {
            let score = self.search_as(cpu, mover, attempt)?;
            if score > child.alpha && attempt.depth < child.depth {
                attempt.depth = child.depth;
            } else if score >= attempt.beta && score < child.beta {
                attempt = child;
            } else {
                return Ok(score);
            }
        }
    }

    /// Searches the current position for `player`, negating only if the mover is the other one.
    #[inline(always)]
    pub(super) fn search_as(&mut self, cpu: impl Cpu, player: Player, frame: Frame) -> Searched {
        let (sign, frame) =
            if self.game.mover() == player { (1, frame) } else { (-1, frame.flipped()) };
        Ok(sign * self.search(cpu, frame)?)
    }

    #[inline(always)]
    fn note_best(&mut self, node: &Node<G::Move>, ply: usize, mv: G::Move, score: Score) {
        if node.is_pv {
            self.extend_pv(ply, mv);
        }
        if ply == 0 {
            self.root_best = Some((mv, score));
        }
    }

    #[inline(always)]
    fn note_cutoff(
        &mut self,
        node: &Node<G::Move>,
        frame: &Frame,
        mv: G::Move,
        is_quiet: bool,
        failed: &[G::Move],
    ) {
        self.stats.move_cutoffs += 1;
        self.stats.stored_move_cutoffs += u64::from(node.stored_move == Some(mv));
        if is_quiet && !self.is_mate_search {
            self.ordering.reward(self.game.mover(), frame.ply, frame.depth, mv, failed);
        }
    }
}
