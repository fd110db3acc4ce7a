//! One thread's search: the main loop, and everything that touches the game.

use plyward_game::{Draw, Score, TwoPlayer};
use tt::{Cache, key_of_bits};

use super::entry::ProofNumbers;
use super::hand::Hand;
use super::history::{History, Method, clock};
use super::line::{Child, Line, Step};
use super::memory::Memory;
use super::node::{Node, Question};
use super::numbers::{GREATEST, INFINITE, Numbers, Side};
use super::verdict::{Ancestors, Status, Verdict};
use super::visitors::Visitors;
use crate::draws::{has_history, may_hide_clock};
use crate::footprint::Footprint;
use crate::limits::{Budget, Halt, Interrupted, Meter};
use crate::move_ids::{MoveId, MoveIds};
use crate::retrograde::Probe;
use crate::solver::narrowing::Tester;
use crate::solver::rules::{UNDECLARED_DRAW, for_parent, is_undeclared_draw, known_bounds};
use crate::stats::Stats;

/// Why a search of the root ended without a verdict.
enum Abort {
    Interrupted,
    UndeclaredDraw,
    /// The game's history has done something that [`Method::Cycles`] does not allow for.
    NeedsFootprints,
}

impl From<Interrupted> for Abort {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
    }
}

pub(super) struct Search<'s, G: TwoPlayer, T> {
    game: G,
    database: &'s Probe,
    history: &'s History,
    ids: &'s MoveIds<G::Move>,
    meter: Meter<'s>,
    stats: Stats,
    memory: Memory<'s, T>,
    question: Question,
    line: Line<'s>,
    /// The moves of every position on the line, and where each position's start.
    moves: Vec<G::Move>,
    starts: Vec<usize>,
    made: Vec<(G::Move, G::Undo)>,
    /// The count of nodes at which to look next at what other threads have settled.
    next_look: u64,
}

impl<G: TwoPlayer, T: Cache<ProofNumbers>> Tester for Search<'_, G, T> {
    fn test(&mut self, threshold: Score) -> Result<(Score, Option<MoveId>), Halt> {
        let mover = self.game.mover();
        let mut favoured = Side::Defender;
        loop {
            let depth_limit = self.meter.budget.depth_limit();
            self.question =
                Question::new(self.history, self.question.method, mover, threshold, depth_limit);
            self.question.favoured = favoured;
            match self.search() {
                Ok((verdict, best)) if !verdict.is_guess => {
                    let sign = if self.question.attacker == mover { 1 } else { -1 };
                    return Ok((sign * verdict.bound, best.map(|mv| self.ids.id_of(mv))));
                }
                // The attacker has no short win, but the defender may still have a short refutation.
                Ok(_) if favoured == Side::Defender => favoured = Side::Attacker,
                Ok(_) => return Err(Halt::Depth),
                Err(Abort::Interrupted) => return Err(Halt::Limit),
                Err(Abort::UndeclaredDraw) => return Err(UNDECLARED_DRAW),
                Err(Abort::NeedsFootprints) => self.question.method = Method::Footprints,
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
        Self {
            game: game.clone(),
            database,
            history,
            ids,
            meter: budget.meter(),
            stats: Stats::default(),
            memory: Memory::new(table),
            question: Question::new(history, history.method, game.mover(), 0, None),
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
            self.leave(&self.line.status(&self.question));
        }
        let best = self.line.frames.first().and_then(|root| root.best);
        let best = best.map(|place| self.moves[place as usize]);
        if !self.line.frames.is_empty() {
            self.pop();
        }
        Ok((verdict?, best))
    }

    fn settle_root(&mut self) -> Result<Verdict, Abort> {
        self.meter.tick()?;
        self.enter(self.node(self.history.root_signature)?, [INFINITE; 2])?;
        loop {
            if self.line.visitors.is_shared() {
                self.catch_up();
            }
            match self.line.next_step(&self.question) {
                Step::Enter { child, thresholds } => {
                    let mv = self.moves[self.starts[self.made.len()] + child.place as usize];
                    self.made.push((mv, self.game.make(mv)));
                    self.enter(child.node, thresholds).inspect_err(|_| self.unmake())?;
                }
                Step::Leave(Status::Settled(verdict)) if self.made.is_empty() => {
                    return Ok(verdict);
                }
                Step::Leave(status) => self.leave(&status),
            }
        }
    }

    /// Puts the present position on the line with its children, or fails and leaves the line alone.
    fn enter(&mut self, node: Node, thresholds: Numbers) -> Result<(), Abort> {
        self.line.push(node, thresholds, self.meter.nodes);
        self.starts.push(self.moves.len());
        self.expand(node.path).inspect_err(|_| {
            self.pop();
        })
    }

    fn expand(&mut self, path: u64) -> Result<(), Abort> {
        let mut moves = G::Moves::default();
        // A move that is only promising may be barred by history, or be the worse with other hands.
        if has_history::<G>() || self.question.compares_hands {
            self.game.generate(&mut moves);
        } else {
            self.game.generate_promising(&mut moves);
        }
        self.moves.extend_from_slice(&moves);
        for (place, &mv) in (0..).zip(moves.iter()) {
            self.meter.tick()?;
            let undo = self.game.make(mv);
            let judged = self.judge(key_of_bits(&[path, 1 + u64::from(place)]));
            self.game.unmake(mv, undo);
            match judged? {
                (node, Status::Open(numbers)) => {
                    let priority = self.game.priority(mv);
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

    /// Stores the last position of the line, and goes back to its parent with the news.
    fn leave(&mut self, status: &Status) {
        let mut status = *status;
        let frame = self.pop();
        let mut signature = None;
        if let Status::Settled(verdict) = &mut status {
            self.stats.move_cutoffs += u64::from(frame.best.is_some());
            if self.uses_footprints() {
                self.add_footprint(verdict, frame.best.is_none());
                signature = signature_of(&self.game, &verdict.footprint, self.made.len());
            }
        }
        let nodes = self.meter.nodes - frame.nodes_before;
        self.memory.record(
            &self.question,
            &self.line.frames,
            &frame.node,
            &status,
            signature,
            nodes,
        );
        self.unmake();
        self.line.update_chosen(&status);
    }

    fn pop(&mut self) -> super::line::Frame {
        self.moves.truncate(self.starts.pop().unwrap_or(0));
        self.line.pop()
    }

    fn unmake(&mut self) {
        if let Some((mv, undo)) = self.made.pop() {
            self.game.unmake(mv, undo);
        }
    }

    /// Takes in what other threads have found of the children, and now and then of the whole line.
    fn catch_up(&mut self) {
        const NODES_BETWEEN_LOOKS: u64 = 512;
        if self.meter.nodes >= self.next_look {
            self.next_look = self.meter.nodes + NODES_BETWEEN_LOOKS;
            for ply in 1..self.line.frames.len() {
                let node = self.line.frames[ply].node;
                if let Some(status @ Status::Settled(_)) = self.recall_afar(&node) {
                    while self.line.frames.len() > ply {
                        self.pop();
                        self.unmake();
                    }
                    self.line.update_chosen(&status);
                    break;
                }
            }
        }
        let mover = self.line.end().node.mover as usize;
        for index in (0..self.line.children().len()).rev() {
            let child = self.line.children()[index];
            match self.recall_afar(&child.node) {
                // Only a rise is taken, so that the search is still sure to end.
                Some(Status::Open(numbers)) if numbers[mover] <= child.numbers[mover] => {}
                Some(status) => self.line.update(index, &status),
                None => {}
            }
        }
    }

    /// What the table says of a position on or just off the line, other than the present one.
    #[inline(never)]
    fn recall_afar(&mut self, node: &Node) -> Option<Status> {
        self.memory.recall(&self.question, &self.line.frames[..node.ply.into()], node, |_| None)
    }

    #[inline(always)]
    fn uses_footprints(&self) -> bool {
        has_history::<G>() && self.question.method == Method::Footprints
    }

    /// The present position, which is just beyond the end of the line.
    #[inline(always)]
    fn node(&self, path: u64) -> Result<Node, Abort> {
        let game = &self.game;
        let attacker = self.question.attacker;
        let hands = game.hands().filter(|_| self.question.compares_hands);
        let key =
            if has_history::<G>() || hands.is_some() { game.key() } else { game.symmetric_key() };
        let mover = Side::attacker_if(game.mover() == attacker);
        let mut node = Node {
            key,
            board: key,
            path,
            hands: [Hand::EMPTY; 2],
            clock: clock(game),
            ply: self.line.frames.len() as u16,
            mover,
            allows_drops: true,
            is_in_history: false,
        };
        if let Some(hands) = hands {
            node.board = hands.key();
            node.hands = [Hand::of(hands.held(attacker)), Hand::of(hands.held(!attacker))];
            node.allows_drops = hands.allows_drops();
        }
        if has_history::<G>() && !self.uses_footprints() {
            node.is_in_history = self.history.has_seen(key);
            let has_new_clock = node.clock != u32::MAX && !self.history.has_clock;
            if game.repetition_key() != key || may_hide_clock(game) || has_new_clock {
                return Err(Abort::NeedsFootprints);
            }
        } else if !has_history::<G>() && mover == Side::Defender {
            // A symmetry may exchange the players, and so turn one question into another.
            node.key = !key.rotate_left(32);
            node.board = !node.board.rotate_left(32);
        }
        Ok(node)
    }

    /// What is known of the present position without a search.
    #[inline(always)]
    fn judge(&mut self, path: u64) -> Result<(Node, Status), Abort> {
        let node = self.node(path)?;
        self.memory.prefetch(&self.question, &node);
        if !self.uses_footprints()
            && let Some(ply) = self.line.cycle_to(&node)
        {
            let verdict = Verdict::new(Side::Defender, self.question.endless);
            return Ok((
                node,
                Status::Settled(Verdict { ancestors: Ancestors::at(ply), ..verdict }),
            ));
        }
        if let Some(verdict) = self.verdict_by_rules(&node)? {
            return Ok((node, Status::Settled(verdict)));
        }
        let ply = usize::from(node.ply);
        if ply >= self.question.horizon {
            return Ok((node, Status::Settled(self.question.guess())));
        }
        // The opponent has to refute each of the mover's moves.
        let moves = self.game.count_moves().clamp(1, GREATEST as usize) as u32;
        let sign = |footprint: &Footprint| signature_of(&self.game, footprint, ply);
        let recalled = self.memory.recall(&self.question, &self.line.frames, &node, sign);
        self.stats.table_cutoffs += u64::from(matches!(recalled, Some(Status::Settled(_))));
        Ok((node, recalled.unwrap_or(Status::Open(node.mover.numbers(1, moves)))))
    }

    /// The one place where the rules judge a position.
    #[inline(always)]
    fn verdict_by_rules(&self, node: &Node) -> Result<Option<Verdict>, Abort> {
        let game = &self.game;
        let ply = usize::from(node.ply);
        let (lower, upper) =
            for_parent(known_bounds(game, ply, self.database), node.mover == Side::Attacker);
        let mut verdict = match self.question.target {
            target if lower >= target => Verdict::new(Side::Attacker, lower),
            target if upper < target => Verdict::new(Side::Defender, upper),
            _ => return Ok(None),
        };
        if (lower, upper) == (0, 0) && is_undeclared_draw(game, ply) {
            return Err(Abort::UndeclaredDraw);
        }
        if self.uses_footprints() {
            self.add_footprint(&mut verdict, true);
            if self.database.rests_on_history(game) {
                verdict.footprint = Footprint::EVERYTHING;
            }
            return Ok(Some(verdict));
        }
        match game.draw(ply) {
            Some(Draw::Dead) => {}
            Some(Draw::Clock) if node.clock == 0 => verdict.clock = 1,
            Some(Draw::Repetition) if node.is_in_history => {}
            Some(_) => return Err(Abort::NeedsFootprints),
            // Bounds may have taken the clock into account.
            None if self.history.has_clock && game.has_moves() => verdict.clock = node.clock,
            None if self.history.has_clock => {
                verdict.clock = (verdict.winner == Side::Attacker).into()
            }
            None if self.question.compares_hands && !game.has_moves() => {
                verdict.spare = node.spare(verdict.winner, Hand::FULL);
            }
            None => {}
        }
        if self.history.has_clock {
            // With less time on the clock, a win for the defender may be only a draw.
            verdict.bound = verdict.bound.max(self.question.endless);
        }
        if node.is_in_history {
            verdict.ancestors = Ancestors::ALL;
        }
        Ok(Some(verdict))
    }

    /// Adds the present position to a verdict's footprint, and if the verdict rests on there being
    /// no other move, the positions that ban one.
    #[inline]
    fn add_footprint(&self, verdict: &mut Verdict, needs_bans: bool) {
        verdict.footprint.absorb(&self.history.least_footprint);
        verdict.footprint.add(self.game.repetition_key());
        if needs_bans {
            self.game.for_each_ban(|key| verdict.footprint.add(key));
        }
    }
}

/// What the history must agree on for a verdict to hold, unless the game hides some of it.
#[inline]
fn signature_of<G: TwoPlayer>(game: &G, footprint: &Footprint, ply: usize) -> Option<u64> {
    if !has_history::<G>() || may_hide_clock(game) { None } else { footprint.signature(game, ply) }
}
