//! The main loop: principal-variation search, fail-soft.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;
use plyward_game::{Player, Score, TwoPlayer};
use tt::Cache;

use super::Entry;
use super::picker::Picker;
use super::score::{self, INFINITY, WIN};
use super::worker::{Frame, MAX_PLY, Node, Worker};
use crate::cpu::Cpu;
use crate::limits::Interrupted;

pub(super) type Searched = Result<Score, Interrupted>;

impl<G: TwoPlayer, T: Cache<Entry>> Worker<'_, G, T> {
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
                let node = match self.enter(&mut frame) {
                    Break(score) => return Ok(score),
                    Continue(node) => node,
                };
                if let Some(score) = self.prune_node(cpu, &node, &frame)? {
                    return Ok(score);
                }
                self.search_moves(cpu, &node, frame)
            },
        )
    }

    /// Settles the node by rule or by the table if it can, and otherwise describes it.
    #[inline(always)]
    fn enter(&mut self, frame: &mut Frame) -> ControlFlow<Score, Node<G::Move>> {
        self.lines[frame.ply].clear();
        if self.is_drawn(frame.ply) {
            return Break(0);
        }
        // Nothing from here can beat a win that is already nearer.
        let best_possible = WIN - frame.ply as Score;
        if frame.alpha >= best_possible || frame.beta <= -best_possible {
            return Break(best_possible * frame.alpha.signum());
        }
        let (key, is_threatened) = (self.score_key(frame.ply), self.game.is_threatened());
        frame.depth += self.extension(is_threatened, frame);
        let entry = self.stats.table.probe(self.table, key);
        if let Some(score) = self.table_cutoff(entry, frame) {
            return Break(score);
        }
        let root_move = self.root_best.filter(|_| frame.ply == 0).map(|(mv, _)| mv);
        Continue(Node {
            key,
            stored_move: root_move
                .or(entry.and_then(Entry::best))
                .or_else(|| self.shared_move())
                .filter(|&mv| self.game.is_legal(mv)),
            evaluation: if is_threatened { None } else { Some(self.evaluate(entry)) },
            is_selective: !is_threatened && !self.game.risks_zugzwang(),
            is_pv: frame.is_pv(),
            nodes_before: self.meter.nodes,
            path_effects_before: self.path_effects,
        })
    }

    #[inline(always)]
    fn search_moves(&mut self, cpu: impl Cpu, node: &Node<G::Move>, frame: Frame) -> Searched {
        let mut picker = Picker::new(node.stored_move, frame.stack, true);
        let mut failed_quiets = ArrayVec::<G::Move, 32>::new();
        let (mover, mut window) = (self.game.mover(), frame);
        let (mut best_score, mut best_move, mut tried) = (-INFINITY, None, 0);
        while let Some(mv) = picker.next(self, frame.ply) {
            if frame.ply == 0 && self.barred.contains(&mv) {
                continue;
            }
            let is_quiet = !self.game.is_noisy(mv);
            let may_prune = node.is_selective && !node.is_pv && !score::is_loss(best_score);
            let is_futile = may_prune && self.is_futile(node, &window, mv, is_quiet, tried);
            let reduction = if is_quiet { self.reduction(node, &window, mv, tried) } else { 0 };
            let undo = self.make(mv);
            // A move that makes a threat is never pruned, and is reduced less.
            let threatens = (is_futile || reduction > 0) && self.game.is_threatened();
            if is_futile && !threatens {
                self.game.unmake(mv, undo);
                continue;
            }
            let reduction = (reduction - i32::from(threatens)).max(0);
            let score =
                self.search_child(cpu, mover, window.child(picker.end()), tried == 0, reduction)?;
            self.game.unmake(mv, undo);
            tried += 1;
            best_score = best_score.max(score);
            if score > window.alpha {
                (window.alpha, best_move) = (score, Some(mv));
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
        if tried == 0 {
            return Ok(score::of_finished(&self.game, frame.ply));
        }
        // The best of some of the root's moves is not the root's value.
        if frame.ply > 0 || self.barred.is_empty() {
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
        let scout = Frame { beta: child.alpha + 1, depth: child.depth - reduction, ..child };
        let mut attempt = if is_first { child } else { scout };
        loop {
            let score = self.search_as(cpu, mover, attempt)?;
            if score > child.alpha && attempt.depth < child.depth {
                attempt.depth = child.depth;
            } else if score >= attempt.beta && score < child.beta {
                attempt.beta = child.beta;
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
            self.extend_line(ply, mv);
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
        if is_quiet && !self.sweeps.is_running {
            self.ordering.reward(self.game.mover(), frame.ply, frame.depth, mv, failed);
        }
    }
}
