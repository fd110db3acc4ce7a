//! One thread's search: the main loop, which makes and unmakes the moves of its line.

use plyward_game::{Score, TwoPlayer};
use tt::{Cache, key_of_bits};

use super::entry::ProofNumbers;
use super::frame::Frame;
use super::history::{History, Method};
use super::judge::{Abort, Judge, first_numbers, signature};
use super::line::{Child, Line, Step};
use super::memory::Memory;
use super::node::{Node, Question};
use super::numbers::{INFINITE, Numbers, Side};
use super::verdict::{Ancestors, Status, Verdict};
use super::visitors::Visitors;
use crate::draws::{UNDECLARED_DRAW, has_history};
use crate::footprint::Footprint;
use crate::limits::{Budget, Halt, Meter};
use crate::move_ids::{MoveId, MoveIds};
use crate::retrograde::Probe;
use crate::solver::narrowing::Tester;
use crate::stats::Stats;

pub(super) struct Search<'s, G: TwoPlayer, T> {
    game: G,
    ids: &'s MoveIds<G::Move>,
    meter: Meter<'s>,
    stats: Stats,
    judge: Judge<'s>,
    memory: Memory<'s, T>,
    line: Line<'s>,
    /// The moves of every position on the line, and where each position's start.
    moves: Vec<G::Move>,
    starts: Vec<usize>,
    made: Vec<(G::Move, G::Undo)>,
    /// The count of nodes at which to look next for a position of the line that is settled.
    next_look: u64,
}

impl<G: TwoPlayer, T: Cache<ProofNumbers>> Tester for Search<'_, G, T> {
    fn test(&mut self, threshold: Score) -> Result<(Score, Option<MoveId>), Halt> {
        let mover = self.game.mover();
        let depth_limit = self.meter.budget.depth_limit();
        let mut method = self.judge.question.method;
        let mut favoured = Side::Defender;
        loop {
            let question = Question::new(self.judge.history, method, mover, threshold, depth_limit);
            self.judge.question = Question { favoured, ..question };
            match self.search() {
                Ok((verdict, best)) if !verdict.is_guess => {
                    let sign = if question.attacker == mover { 1 } else { -1 };
                    return Ok((sign * verdict.bound, best.map(|mv| self.ids.id_of(mv))));
                }
                // The attacker has no short win, but the defender may still have a short refutation.
                Ok(_) if favoured == Side::Defender => favoured = Side::Attacker,
                Ok(_) => return Err(Halt::Depth),
                Err(Abort::Interrupted) => return Err(Halt::Limit),
                Err(Abort::UndeclaredDraw) => return Err(UNDECLARED_DRAW),
                Err(Abort::NeedsFootprints) => method = Method::Footprints,
            }
        }
    }

    fn stats(&self) -> Stats {
        Stats { nodes: self.meter.nodes, table: self.memory.counters, ..self.stats }
    }
}

impl<'s, G: TwoPlayer, T: Cache<ProofNumbers>> Search<'s, G, T> {
    pub(super) fn new(
        game: &G,
        table: &'s T,
        database: &'s Probe,
        history: &'s History,
        visitors: &'s Visitors,
        budget: &'s Budget,
        ids: &'s MoveIds<G::Move>,
    ) -> Self {
        let question = Question::new(history, history.method, game.mover(), 0, None);
        Self {
            game: game.clone(),
            ids,
            meter: budget.meter(),
            stats: Stats::default(),
            judge: Judge { history, database, question },
            memory: Memory::new(table),
            line: Line::new(visitors),
            moves: Vec::with_capacity(512),
            starts: Vec::with_capacity(64),
            made: Vec::with_capacity(64),
            next_look: 0,
        }
    }

    /// The verdict on the root, and the move that wins if the mover does.
    fn search(&mut self) -> Result<(Verdict, Option<G::Move>), Abort> {
        let verdict = self.settle_root();
        // Whatever was found on the way down is stored, so that a later search can go on from it.
        while self.line.frames.len() > 1 {
            self.leave(self.line.status(&self.judge.question));
        }
        let best = self.line.frames.first().and_then(|root| root.best);
        let best = best.map(|place| self.moves[place as usize]);
        if !self.line.frames.is_empty() {
            self.abandon();
        }
        Ok((verdict?, best))
    }

    fn settle_root(&mut self) -> Result<Verdict, Abort> {
        self.meter.tick()?;
        let root = self.judge.node(&self.game, 0, self.judge.history.root_signature)?;
        self.enter(root, [INFINITE; 2])?;
        loop {
            if self.line.visitors.is_shared() {
                self.catch_up();
            }
            match self.line.next_step(&self.judge.question) {
                Step::Enter { child, thresholds } => {
                    let mv = self.moves[self.starts[self.made.len()] + child.place as usize];
                    self.made.push((mv, self.game.make(mv)));
                    self.enter(child.node, thresholds)?;
                }
                Step::Leave(Status::Settled(verdict)) if self.made.is_empty() => {
                    return Ok(verdict);
                }
                Step::Leave(status) => self.leave(status),
            }
        }
    }

    /// Puts the present position on the line with all its children, or fails and takes it back.
    fn enter(&mut self, node: Node, thresholds: Numbers) -> Result<(), Abort> {
        self.line.push(node, thresholds, self.meter.nodes);
        self.starts.push(self.moves.len());
        self.expand(node.path).inspect_err(|_| self.abandon())
    }

    fn expand(&mut self, path: u64) -> Result<(), Abort> {
        let mut moves = G::Moves::default();
        // A move that is only promising may be barred by history, or be the worse with other hands.
        if has_history::<G>() || self.judge.question.compares_hands {
            self.game.generate(&mut moves);
        } else {
            self.game.generate_promising(&mut moves);
        }
        self.moves.extend_from_slice(&moves);
        for (place, &mv) in (0..).zip(moves.iter()) {
            self.meter.tick()?;
            let undo = self.game.make(mv);
            let examined = self.examine(key_of_bits(&[path, 1 + u64::from(place)]));
            self.game.unmake(mv, undo);
            match examined? {
                (node, Status::Open(numbers)) => {
                    let priority = self.game.proof_priority(mv);
                    self.line.add_child(Child { node, numbers, place, priority });
                }
                (_, Status::Settled(verdict)) => self.line.add_verdict(place, &verdict),
            }
            if self.line.end().best.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// What is known of the present position, which is just beyond the end of the line.
    #[inline(always)]
    fn examine(&mut self, path: u64) -> Result<(Node, Status), Abort> {
        let ply = self.line.frames.len();
        let question = &self.judge.question;
        let node = self.judge.node(&self.game, ply, path)?;
        self.memory.prefetch(question, &node);
        if !self.judge.uses_footprints::<G>()
            && let Some(ancestor) = self.line.cycle_to(&node)
        {
            return Ok((node, Status::Settled(question.cycle_to(ancestor))));
        }
        if let Some(verdict) = self.judge.verdict(&self.game, &node)? {
            return Ok((node, Status::Settled(verdict)));
        }
        if let Some(verdict) = self.line.pending_verdict(&node) {
            return Ok((node, Status::Settled(verdict)));
        }
        if ply >= question.horizon {
            return Ok((node, Status::Settled(question.guess())));
        }
        // Most positions are new, and this passes the time until their entries are fetched.
        let numbers = first_numbers(&self.game, node.mover);
        let sign = |footprint: &Footprint| signature(&self.game, footprint, ply);
        let recalled = self.memory.recall(question, &self.line.frames, &node, sign);
        self.stats.table_cutoffs += u64::from(matches!(recalled, Some(Status::Settled(_))));
        Ok((node, recalled.unwrap_or(Status::Open(numbers))))
    }

    /// Stores the last position of the line, and goes back to its parent with the news.
    fn leave(&mut self, mut status: Status) {
        let mut signed = None;
        if let Status::Settled(verdict) = &mut status {
            let is_cutoff = self.line.end().best.is_some();
            self.stats.move_cutoffs += u64::from(is_cutoff);
            if self.judge.uses_footprints::<G>() {
                self.judge.add_footprint(&self.game, verdict, !is_cutoff);
                signed = signature(&self.game, &verdict.footprint, self.made.len());
            }
        }
        let Frame { node, nodes_before, pending_before, .. } = self.pop();
        let nodes = self.meter.nodes - nodes_before;
        self.memory.record(&self.judge.question, &self.line.frames, &node, &status, signed, nodes);
        let pending = &mut self.line.pending;
        match status {
            // A position from before the root may end the game by one line and not by another.
            Status::Settled(verdict)
                if verdict.is_timeless_disproof() && self.judge.history.is_empty() =>
            {
                if verdict.ancestors == Ancestors::NONE {
                    let keys = pending.since(pending_before);
                    self.memory.record_component(&self.judge.question, keys, verdict.bound, nodes);
                    pending.truncate(pending_before);
                } else {
                    pending.push(node.key);
                }
            }
            _ => pending.truncate(pending_before),
        }
        self.line.update_chosen(&status);
    }

    /// Takes the last position off the line, with nothing to show for it.
    fn abandon(&mut self) {
        let frame = self.pop();
        self.line.pending.truncate(frame.pending_before);
    }

    /// Takes the last position off the line, and unmakes the move to it.
    fn pop(&mut self) -> Frame {
        self.moves.truncate(self.starts.pop().unwrap_or(0));
        if let Some((mv, undo)) = self.made.pop() {
            self.game.unmake(mv, undo);
        }
        self.line.pop()
    }

    /// Takes in what other threads have found of the children, and now and then of the whole line.
    fn catch_up(&mut self) {
        const NODES_BETWEEN_LOOKS: u64 = 512;
        if self.meter.nodes >= self.next_look {
            self.next_look = self.meter.nodes + NODES_BETWEEN_LOOKS;
            if let Some((ply, status)) = self.memory.first_settled(&self.judge.question, &self.line)
            {
                while self.line.frames.len() > ply {
                    self.abandon();
                }
                self.line.update_chosen(&status);
            }
        }
        self.memory.refresh_children(&self.judge.question, &mut self.line);
    }
}
