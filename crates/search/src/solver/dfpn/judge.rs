//! What the search reads from a position of the game.

use plyward_game::{Draw, TwoPlayer};

use super::hand::Hand;
use super::history::{History, Method, clock};
use super::node::{Node, Question};
use super::numbers::{GREATEST, Numbers, Side};
use super::verdict::{Ancestors, Verdict};
use crate::draws::{has_history, may_hide_clock};
use crate::footprint::Footprint;
use crate::limits::Interrupted;
use crate::retrograde::Probe;
use crate::solver::rules::{for_parent, is_undeclared_draw, known_bounds};

/// Why a search of the root ended without a verdict.
pub(super) enum Abort {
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

/// Judges positions without a search, for one question.
pub(super) struct Judge<'s> {
    pub(super) history: &'s History,
    pub(super) database: &'s Probe,
    pub(super) question: Question,
}

impl Judge<'_> {
    #[inline(always)]
    pub(super) fn uses_footprints<G: TwoPlayer>(&self) -> bool {
        has_history::<G>() && self.question.method == Method::Footprints
    }

    /// `game` as it is met at `ply`, by the moves that `path` stands for.
    #[inline(always)]
    pub(super) fn node<G: TwoPlayer>(
        &self,
        game: &G,
        ply: usize,
        path: u64,
    ) -> Result<Node, Abort> {
        let attacker = self.question.attacker;
        let mover = Side::attacker_if(game.mover() == attacker);
        let hands = if self.question.compares_hands { game.hands() } else { None };
        let key = match mover {
            _ if has_history::<G>() || hands.is_some() => game.key(),
            Side::Attacker => game.symmetric_key(),
            // A symmetry may exchange the players, and so turn one question into another.
            Side::Defender => game.symmetric_key() ^ 0xd6e8_feb8_6659_fd93,
        };
        let mut node = Node {
            key,
            board: key,
            path,
            hands: [Hand::EMPTY; 2],
            clock: clock(game),
            ply: ply as u16,
            mover,
            allows_drops: true,
            is_in_history: false,
        };
        if let Some(hands) = hands {
            node.board = hands.key();
            node.hands = [Hand::of(hands.held(attacker)), Hand::of(hands.held(!attacker))];
            node.allows_drops = hands.allows_drops();
        }
        if has_history::<G>() && !self.uses_footprints::<G>() {
            node.is_in_history = self.history.has_seen(key);
            let has_new_clock = node.clock != u32::MAX && !self.history.has_clock;
            if game.repetition_key() != key || may_hide_clock(game) || has_new_clock {
                return Err(Abort::NeedsFootprints);
            }
        }
        Ok(node)
    }

    /// What the rules and the database say. No other place asks them.
    #[inline(always)]
    pub(super) fn verdict<G: TwoPlayer>(
        &self,
        game: &G,
        node: &Node,
    ) -> Result<Option<Verdict>, Abort> {
        let ply = usize::from(node.ply);
        let bounds = known_bounds(game, ply, self.database);
        let mut verdict = match for_parent(bounds, node.mover == Side::Attacker) {
            (lower, _) if lower >= self.question.target => Verdict::new(Side::Attacker, lower),
            (_, upper) if upper < self.question.target => Verdict::new(Side::Defender, upper),
            _ => return Ok(None),
        };
        if bounds == (0, 0) && is_undeclared_draw(game, ply) {
            return Err(Abort::UndeclaredDraw);
        }
        if !self.uses_footprints::<G>() {
            self.add_grounds(game, node, &mut verdict)?;
        } else if self.database.rests_on_history(game) {
            verdict.footprint = Footprint::EVERYTHING;
        } else {
            self.add_footprint(game, &mut verdict, true);
        }
        Ok(Some(verdict))
    }

    /// Adds what a verdict by the rules rests on under [`Method::Cycles`].
    #[inline(always)]
    fn add_grounds<G: TwoPlayer>(
        &self,
        game: &G,
        node: &Node,
        verdict: &mut Verdict,
    ) -> Result<(), Abort> {
        let has_clock = self.history.has_clock;
        match game.draw(node.ply.into()) {
            Some(Draw::Dead) => {}
            Some(Draw::Clock) if node.clock == 0 => verdict.clock = 1,
            Some(Draw::Repetition) if node.is_in_history => {}
            Some(_) => return Err(Abort::NeedsFootprints),
            // Bounds may have taken the clock into account.
            None if has_clock && game.has_moves() => verdict.clock = node.clock,
            None if has_clock => verdict.clock = (verdict.winner == Side::Attacker).into(),
            None if self.question.compares_hands && !game.has_moves() => {
                verdict.spare = node.spare(verdict.winner, Hand::FULL);
            }
            None => {}
        }
        if has_clock {
            // With less time on the clock, a win for the defender may be only a draw.
            verdict.bound = verdict.bound.max(self.question.endless);
        }
        if node.is_in_history {
            verdict.ancestors = Ancestors::ALL;
        }
        Ok(())
    }

    /// Adds `game` to a verdict's footprint, and if the verdict rests on there being no other move,
    /// the positions that ban one.
    #[inline]
    pub(super) fn add_footprint<G: TwoPlayer>(
        &self,
        game: &G,
        verdict: &mut Verdict,
        needs_bans: bool,
    ) {
        verdict.footprint.absorb(&self.history.least_footprint);
        verdict.footprint.add(game.repetition_key());
        if needs_bans {
            game.for_each_ban(|key| verdict.footprint.add(key));
        }
    }
}

/// The numbers of an unfinished position that has not been searched.
#[inline(always)]
pub(super) fn first_numbers<G: TwoPlayer>(game: &G, mover: Side) -> Numbers {
    let (own, other) = game.proof_numbers();
    mover.numbers(own.clamp(1, GREATEST), other.clamp(1, GREATEST))
}

/// What the history must agree on for a verdict to hold, unless the game hides some of it.
#[inline]
pub(super) fn signature<G: TwoPlayer>(game: &G, footprint: &Footprint, ply: usize) -> Option<u64> {
    if !has_history::<G>() || may_hide_clock(game) { None } else { footprint.signature(game, ply) }
}
