//! The prover's depth-first search: whether one player, the attacker, can secure a target.

use plyward_game::{Draw, Move, Player, Score, TwoPlayer};
use tt::Cache;

use super::Proof;
use super::narrowing::Tester;
use super::rules::{UNDECLARED_DRAW, for_parent, is_undeclared_draw, known_bounds};
use crate::draws::may_hide_clock;
use crate::footprint::Footprint;
use crate::keys::rules_salt;
use crate::limits::{Budget, Halt, Interrupted, Meter};
use crate::move_ids::{MoveId, MoveIds};
use crate::retrograde::Probe;
use crate::stats::Stats;

/// Stored with a result that must not be reused. It cannot be 0, which an empty history has.
const NO_SIGNATURE: u64 = u64::MAX;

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
    /// A helper adds noise to the order of moves, so that it goes down other branches first.
    thread: u64,
    /// The player being proved for, who must get at least `target`. All scores are theirs.
    attacker: Player,
    target: Score,
    /// The untried moves of every node on the current line, as merits and places in their lists.
    children: Vec<(i64, u32)>,
    /// The history heuristic, by player and move code: how much each move has settled.
    history: Vec<u32>,
}

/// A bound that is at least the target or below it, the move that settled it if one did, and the
/// positions on whose history it rests.
struct Found<M> {
    bound: Score,
    best: Option<M>,
    footprint: Footprint,
}

type Tested = Result<(Score, Option<MoveId>), Halt>;

/// Deepens the searches for both players in turn, until one of them succeeds. `search` takes the
/// attacker, the target and the depth.
fn deepen(
    mover: Player,
    threshold: Score,
    budget: &Budget,
    search: &mut dyn FnMut(Player, Score, u8) -> Tested,
) -> Tested {
    let deepest = budget.depth_limit().map_or(u8::MAX, |depth| depth.min(255) as u8);
    for depth in 1..=deepest {
        let _span = tracing::debug_span!("iteration", depth).entered();
        for (attacker, target, sign) in [(mover, threshold + 1, 1), (!mover, -threshold, -1)] {
            let (bound, best) = search(attacker, target, depth)?;
            if bound >= target {
                return Ok((sign * bound, best));
            }
        }
    }
    Err(Halt::Depth)
}

/// Puts the best last. A sort is a great deal of code, which is compiled only once here.
#[inline(never)]
fn sort_by_merit(children: &mut [(i64, u32)]) {
    children.sort_unstable_by_key(|child| child.0);
}

impl<G: TwoPlayer, T: Cache<Proof>> Tester for ProofSearch<'_, G, T> {
    fn test(&mut self, threshold: Score) -> Tested {
        deepen(self.game.mover(), threshold, self.meter.budget, &mut |attacker, target, depth| {
            self.attacker = attacker;
            self.target = target;
            match self.search(depth, 0) {
                Ok(found) => Ok((found.bound, found.best.map(|mv| self.ids.id_of(mv)))),
                Err(Interrupted) => Err(self.halt.clone()),
            }
        })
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
            thread: thread as u64,
            attacker: Player::First,
            target: 0,
            children: Vec::with_capacity(1024),
            history: vec![0; 2 << 16],
        }
    }

    /// What the rules say of the attacker's value here.
    #[inline(always)]
    fn range(&self, ply: usize) -> (Score, Score) {
        for_parent(known_bounds(&self.game, ply, self.database), self.game.mover() == self.attacker)
    }

    fn search(&mut self, depth: u8, ply: usize) -> Result<Found<G::Move>, Interrupted> {
        self.meter.tick()?;
        let mut footprint = self.least_footprint;
        footprint.add(self.game.repetition_key());
        let (lower, upper) = self.range(ply);
        if (lower, upper) == (0, 0) {
            self.examine_draw(ply)?;
        }
        if ply > 0 && (lower >= self.target || upper < self.target || depth == 0) {
            // A game may have ended only because history bans every move.
            if G::HISTORY_BANS_MOVES && !self.game.has_moves() {
                self.game.for_each_ban(|key| footprint.add(key));
            }
            if self.database.rests_on_history(&self.game) {
                footprint = Footprint::EVERYTHING;
            }
            // The horizon is scored against the attacker, who is held to what is certain.
            let bound = if lower >= self.target { lower } else { upper.min(self.target - 1) };
            return Ok(Found { bound, best: None, footprint });
        }
        let key = self.game.key()
            ^ rules_salt(&self.game)
            ^ (self.attacker as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let stored = self.stats.table.probe_at_depth(self.table, key, depth.into());
        if let Some(proof) = stored
            && ply > 0
            && self.takes_cutoffs
            && let Some(bound) = self.settling_bound(&proof, depth, ply)
        {
            self.stats.table_cutoffs += 1;
            return Ok(Found { bound, best: None, footprint: proof.footprint });
        }
        let stored_move = stored.map_or(u16::MAX, |proof| proof.best);
        let nodes_before = self.meter.nodes;
        let hidden_draws_before = self.hidden_clock_draws;
        let mut found = self.search_moves(depth, ply, stored_move)?;
        found.footprint.absorb(&footprint);
        let rests_on_hidden_clock = self.hidden_clock_draws > hidden_draws_before;
        let signature =
            if rests_on_hidden_clock { None } else { found.footprint.signature(&self.game, ply) };
        let proof = Proof {
            bound: found.bound,
            is_success: found.bound >= self.target,
            depth,
            best: found.best.map_or(stored_move, Move::encode),
            work: crate::stats::work(self.meter.nodes - nodes_before),
            generation: self.table.generation(),
            signature: signature.unwrap_or(NO_SIGNATURE),
            footprint: found.footprint,
        };
        self.stats.table.store(self.table, key, proof);
        Ok(found)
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

    /// The stored bound, if it answers the question here and holds under the present history.
    #[inline]
    fn settling_bound(&self, proof: &Proof, depth: u8, ply: usize) -> Option<Score> {
        // The stored search never met the hidden clock, but now it may turn any line into a draw.
        let bound = match may_hide_clock(&self.game) {
            true if proof.is_success => proof.bound.min(0),
            true => proof.bound.max(0),
            false => proof.bound,
        };
        let answers = if proof.is_success {
            bound >= self.target
        } else {
            bound < self.target && proof.depth >= depth
        };
        let holds = || Some(proof.signature) == proof.footprint.signature(&self.game, ply);
        (answers && holds()).then_some(bound)
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        depth: u8,
        ply: usize,
        stored_move: u16,
    ) -> Result<Found<G::Move>, Interrupted> {
        let base = self.children.len();
        let mover = self.game.mover();
        let is_attacker = mover == self.attacker;
        let slot = |mv: G::Move| (mover as usize) << 16 | usize::from(mv.encode());
        // A move that is only promising without history may be banned with it, so all are tried.
        let moves = self.game.moves();
        for (place, &mv) in moves.iter().enumerate() {
            self.meter.poll()?;
            let priority =
                if mv.encode() == stored_move { i16::MAX } else { self.game.priority(mv) };
            let mut merit = (i64::from(priority) << 32) + i64::from(self.history[slot(mv)]);
            if self.thread != 0 {
                let noise = tt::key_of_bits(&[self.thread, self.meter.nodes, mv.encode().into()]);
                merit += (noise >> 31) as i64;
            }
            self.children.push((merit, place as u32));
        }
        sort_by_merit(&mut self.children[base..]);
        let mut all = Found {
            bound: if is_attacker { i16::MIN } else { i16::MAX }.into(),
            best: None,
            footprint: Footprint::default(),
        };
        while self.children.len() > base
            && let Some((_, place)) = self.children.pop()
        {
            let mv = moves[place as usize];
            let undo = self.game.make(mv);
            let child = self.search(depth - 1, ply + 1)?;
            self.game.unmake(mv, undo);
            if (child.bound >= self.target) == is_attacker {
                // One move settles the node, so what the others met does not matter.
                self.children.truncate(base);
                let history = &mut self.history[slot(mv)];
                *history = history.saturating_add(u32::from(depth).pow(2));
                self.stats.move_cutoffs += 1;
                self.stats.stored_move_cutoffs += u64::from(mv.encode() == stored_move);
                return Ok(Found { best: Some(mv), ..child });
            }
            all.bound =
                if is_attacker { all.bound.max(child.bound) } else { all.bound.min(child.bound) };
            all.footprint.absorb(&child.footprint);
        }
        self.game.for_each_ban(|key| all.footprint.add(key));
        Ok(all)
    }
}
