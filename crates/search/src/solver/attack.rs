//! Which player the prover attacks for next, and how deep. Nothing here knows the game.

use plyward_game::{Player, Score};

use crate::limits::Halt;

/// The most by which the depth grows from one attack to the next.
const LONGEST_STEP: u8 = 16;
/// The steps in which a node below the root is deepened.
const INNER_STEP: u8 = 24;

/// One search for a proof, with the horizon scored against the attacker.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Attack {
    pub(super) attacker: Player,
    /// What each player must secure. Exactly one of them can, unless play is endless.
    pub(super) targets: [Score; 2],
    /// A key of the root, its history and the targets.
    pub(super) question: u64,
    pub(super) depth: u8,
    /// Whether the depth is spent unevenly, so that small proofs are found before short ones.
    /// Otherwise it counts plies.
    pub(super) is_selective: bool,
}

impl Attack {
    /// How much depth a move of the attacker's takes, if it is `rank`th by priority, from 1. A
    /// proof needs only one, and it is seldom a late one.
    #[inline(always)]
    pub(super) fn cost_of_try(&self, rank: usize) -> u8 {
        1 + if self.is_selective { (rank as u64).saturating_pow(5).ilog2() as u8 } else { 0 }
    }

    /// How much depth a move of the defender's takes, among `moves`. A proof must answer them all.
    #[inline(always)]
    pub(super) fn cost_of_reply(&self, moves: usize) -> u8 {
        1 + if self.is_selective { moves.ilog2() as u8 } else { 0 }
    }

    /// The depth to try next at an attacker's node that has `depth`, after a failure at `failed`.
    /// A node that is new may have far more depth than its simplest proof needs.
    #[inline(always)]
    pub(super) fn inner_depth(&self, failed: u8, depth: u8) -> u8 {
        let is_far = self.is_selective && depth - failed >= INNER_STEP + INNER_STEP / 2;
        if is_far { failed + INNER_STEP } else { depth }
    }
}

/// One player's series of attacks.
#[derive(Clone, Copy)]
struct Series {
    /// `None` once every depth has failed.
    next: Option<Attack>,
    step: u8,
    nodes: u64,
}

impl Series {
    /// Goes deeper after a failure that took `nodes`. Once the selective attacks have run out of
    /// depth, it starts again by plies, so that no line within `deepest` is left out.
    fn advance(&mut self, nodes: u64, deepest: u8) {
        // Each attack should take a few times as long as all before it.
        if 2 * nodes < 3 * self.nodes {
            self.step = LONGEST_STEP.min(self.step + 1);
        } else if nodes > 4 * self.nodes {
            self.step = 1.max(self.step - 1);
        }
        self.nodes += nodes;
        self.next = self.next.and_then(|last| match (last.is_selective, last.depth < deepest) {
            (true, true) => Some(Attack { depth: last.depth.saturating_add(self.step), ..last }),
            (true, false) => Some(Attack { depth: 1, is_selective: false, ..last }),
            (false, true) => Some(Attack { depth: last.depth + 1, ..last }),
            (false, false) => None,
        });
    }

    /// The series with less of this goes next. A hopeless attack is cheap at any depth, so the one
    /// that is deeper waits longer.
    fn effort(&self, other: &Self) -> u64 {
        match (self.next, other.next) {
            (None, _) => u64::MAX,
            (Some(own), Some(other)) if own.depth > other.depth => 4 * self.nodes,
            _ => self.nodes,
        }
    }
}

/// What one attack found, if it settled the question, and the nodes that it took.
type Outcome<A> = Result<(Option<A>, u64), Halt>;

/// Deepens the attacks of both players, starting with that of `first`, until one is answered. A
/// limit on the depth is in plies, so under one no attack is selective.
pub(super) fn deepen<A>(
    first: Attack,
    depth_limit: Option<u32>,
    search: &mut dyn FnMut(Attack) -> Outcome<A>,
) -> Result<A, Halt> {
    let deepest = depth_limit.map_or(u8::MAX, |depth| depth.min(255) as u8);
    let mut both = [first.attacker, !first.attacker].map(|attacker| {
        let attack = Attack { attacker, depth: 1, is_selective: deepest == u8::MAX, ..first };
        Series { next: (deepest > 0).then_some(attack), step: 1, nodes: 0 }
    });
    loop {
        let [own, other] = &mut both;
        let series = if other.effort(own) < own.effort(other) { other } else { own };
        let attack = series.next.ok_or(Halt::Depth)?;
        let _span = tracing::debug_span!("iteration", depth = attack.depth).entered();
        match search(attack)? {
            (Some(answer), _) => return Ok(answer),
            (None, nodes) => series.advance(nodes, deepest),
        }
    }
}
