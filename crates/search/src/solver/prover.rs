//! Proofs that survive history.

use plyward_game::{Draw, Move, Player, Score, TwoPlayer};
use tt::Cache;

use super::{
    Proof, Question, Solution, Tester, UNDECLARED_DRAW, for_parent, is_undeclared_draw,
    known_bounds,
};
use crate::draws::may_hide_clock;
use crate::footprint::Footprint;
use crate::keys::{InexactTable, require_whole_keys, rules_salt};
use crate::limits::{Budget, Halt, Interrupted, Limits, Meter};
use crate::stats::Stats;

/// Like [`Solver`](super::Solver), for games whose rules look at history or whose lines can be
/// endless.
///
/// It deepens two searches in turn, one for each player, with the horizon scored against that
/// player, so that a success is a proof. A stored result is reused only if the present history
/// agrees with the old one on every position that the stored search tested.
#[derive(Debug)]
#[must_use]
pub struct Prover<'t, T> {
    table: &'t T,
    question: Question,
    takes_cutoffs: bool,
}

impl<'t, T: Cache<Proof> + Sync> Prover<'t, T> {
    /// A prover on one thread with no limits.
    pub fn new(table: &'t T) -> Result<Self, InexactTable> {
        require_whole_keys(table)?;
        Ok(Self::asking(table, Question::default()))
    }

    pub(super) fn asking(table: &'t T, question: Question) -> Self {
        Self { table, question, takes_cutoffs: true }
    }

    /// Sets when to give up. No line is followed beyond 255 plies.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.question.limits = limits;
        self
    }

    /// Proves on `threads` threads, which try moves in different orders and share the table.
    pub fn threads(mut self, threads: usize) -> Self {
        self.question.threads = crate::limits::usable_threads(threads);
        self
    }

    /// Stops once the [sign](Solution::sign) of the value is known, which is quicker.
    pub fn winner_only(mut self, winner_only: bool) -> Self {
        self.question.winner_only = winner_only;
        self
    }

    /// With `false`, the table only orders moves: as sound, and a measure of what cutoffs save.
    pub fn table_cutoffs(self, takes_cutoffs: bool) -> Self {
        Self { takes_cutoffs, ..self }
    }

    /// Solves `game`, given its history.
    pub fn solve<G: TwoPlayer>(&self, game: &G) -> Solution<G::Move> {
        let _span = tracing::debug_span!("prove").entered();
        let budget = Budget::start(&self.question.limits);
        let least_footprint = Footprint::least_for(game);
        let mut solution = self.question.answer(game, &budget, |thread| Deepening {
            game: game.clone(),
            table: self.table,
            meter: budget.meter(),
            stats: Stats::default(),
            takes_cutoffs: self.takes_cutoffs,
            least_footprint,
            hidden_clock_draws: 0,
            halt: Halt::Limit,
            deepest: self.question.limits.depth.map_or(u8::MAX, |depth| depth.min(255) as u8),
            dissent: thread as u64,
            hero: Player::First,
            target: 0,
            children: Vec::with_capacity(1024),
            successes: vec![0; 2 << 16],
        });
        // Each probe also compares signatures, which are 64 bits even where keys are exact.
        solution.assess_risk(self.table.capacity() + 1);
        solution
    }
}

/// Stored with a result that must not be reused. It cannot be 0, which an empty history has.
const NO_SIGNATURE: u64 = u64::MAX;

struct Deepening<'s, G: TwoPlayer, T> {
    game: G,
    table: &'s T,
    meter: Meter<'s>,
    stats: Stats,
    takes_cutoffs: bool,
    /// What every footprint starts as.
    least_footprint: Footprint,
    /// How many draws it has met by a clock that the game does not show.
    hidden_clock_draws: u64,
    /// Why the search has ended, if it is interrupted.
    halt: Halt,
    deepest: u8,
    dissent: u64,
    /// The player being proved for, who must get at least `target`. All scores are theirs.
    hero: Player,
    target: Score,
    /// The untried moves of every node on the current line, with their merits.
    children: Vec<(i64, G::Move)>,
    /// By player and move code: how much each move has settled.
    successes: Vec<u32>,
}

/// A bound that is at least the target or below it, the move that settled it if one did, and the
/// positions on whose history it rests.
struct Found<M> {
    bound: Score,
    best: Option<M>,
    footprint: Footprint,
}

impl<G: TwoPlayer, T: Cache<Proof>> Tester<G> for Deepening<'_, G, T> {
    fn test(&mut self, threshold: Score) -> Result<(Score, Option<G::Move>), Halt> {
        let mover = self.game.mover();
        for depth in 1..=self.deepest {
            let _span = tracing::debug_span!("iteration", depth).entered();
            for (hero, target, sign) in [(mover, threshold + 1, 1), (!mover, -threshold, -1)] {
                (self.hero, self.target) = (hero, target);
                let found = self.search(depth, 0).map_err(|_| self.halt.clone())?;
                if found.bound >= target {
                    return Ok((sign * found.bound, found.best));
                }
            }
        }
        Err(Halt::Depth)
    }

    fn stats(&self) -> Stats {
        Stats { nodes: self.meter.nodes, ..self.stats }
    }
}

impl<G: TwoPlayer, T: Cache<Proof>> Deepening<'_, G, T> {
    /// What the rules say of the hero's value here.
    #[inline(always)]
    fn range(&self, ply: usize) -> (Score, Score) {
        for_parent(known_bounds(&self.game, ply), self.game.mover() == self.hero)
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
            // The horizon is scored against the hero, who is held to what is certain.
            let bound = if lower >= self.target { lower } else { upper.min(self.target - 1) };
            return Ok(Found { bound, best: None, footprint });
        }
        let key = self.game.key()
            ^ rules_salt(&self.game)
            ^ (self.hero as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let stored = self.stats.table.probe(self.table, key);
        if let Some(proof) = stored.filter(|_| ply > 0 && self.takes_cutoffs)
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
            found.footprint.signature(&self.game, ply).filter(|_| !rests_on_hidden_clock);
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
        let (base, mover) = (self.children.len(), self.game.mover());
        let (is_hero, record) =
            (mover == self.hero, |mv: G::Move| (mover as usize) << 16 | usize::from(mv.encode()));
        // A move that is only promising without history may be banned with it, so all are tried.
        for &mv in self.game.moves().iter() {
            self.meter.poll()?;
            let priority =
                if mv.encode() == stored_move { i16::MAX } else { self.game.priority(mv) };
            let whim = if self.dissent == 0 {
                0
            } else {
                tt::key_of_bits(&[self.dissent, self.meter.nodes, mv.encode().into()]) >> 31
            };
            self.children.push((
                (i64::from(priority) << 32) + i64::from(self.successes[record(mv)]) + whim as i64,
                mv,
            ));
        }
        self.children[base..].sort_unstable_by_key(|child| child.0);
        let mut all = Found {
            bound: if is_hero { i16::MIN } else { i16::MAX }.into(),
            best: None,
            footprint: Footprint::default(),
        };
        while self.children.len() > base
            && let Some((_, mv)) = self.children.pop()
        {
            let undo = self.game.make(mv);
            let child = self.search(depth - 1, ply + 1)?;
            self.game.unmake(mv, undo);
            if (child.bound >= self.target) == is_hero {
                // One move settles the node, so what the others met does not matter.
                self.children.truncate(base);
                self.successes[record(mv)] =
                    self.successes[record(mv)].saturating_add(u32::from(depth).pow(2));
                self.stats.move_cutoffs += 1;
                self.stats.stored_move_cutoffs += u64::from(mv.encode() == stored_move);
                return Ok(Found { best: Some(mv), ..child });
            }
            all.bound =
                if is_hero { all.bound.max(child.bound) } else { all.bound.min(child.bound) };
            all.footprint.absorb(&child.footprint);
        }
        self.game.for_each_ban(|key| all.footprint.add(key));
        Ok(all)
    }
}
