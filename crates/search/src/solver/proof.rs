use plyward_game::{Player, Score};
use tt::{Bound, Generation, Payload, Ranked};

use super::grounds::Grounds;
use crate::footprint::Footprint;

/// The code that stands for no move.
pub(super) const NO_MOVE: u16 = u16::MAX;

/// What the [`Prover`](super::Prover) has found of a position, and under which histories.
///
/// ```
/// use search::solver::Proof;
/// use tt::{Table, Wide, policy::Builtin};
///
/// let table: Table<Proof, _, Wide> = Table::new(1 << 20, Builtin::default())?;
/// # Ok::<(), tt::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    /// Who has been proved to secure `bound`, if anyone has.
    pub(super) winner: Option<Player>,
    pub(super) bound: Score,
    /// The last move that was proved to win here.
    pub(super) best: u16,
    pub(super) grounds: Grounds,
    /// What the history of the proof had of its grounds.
    pub(super) signature: u64,
    /// Which question the `depths` are about, or 0 if they are only those of the proof.
    pub(super) question: u16,
    /// For each player, the depth to which their attack has failed.
    pub(super) depths: [u8; 2],
    /// The last move that held an attack off.
    pub(super) defence: u16,
    pub(super) work: u8,
    pub(super) generation: Generation,
}

impl Proof {
    /// An entry that says nothing.
    pub(super) const BLANK: Self = Self {
        winner: None,
        bound: 0,
        best: NO_MOVE,
        grounds: Grounds { footprint: Footprint::EVERYTHING, bans: 0 },
        signature: 0,
        question: 0,
        depths: [0; 2],
        defence: NO_MOVE,
        work: 0,
        generation: Generation::from_bits(0),
    };
}

impl Payload for Proof {
    type Words = [u64; 3 + Footprint::WORDS];

    #[inline(always)]
    fn pack(self) -> Self::Words {
        let winner = self.winner.map_or(0, |winner| 1 + winner as u64);
        let finding = u64::from(self.bound as u16)
            | u64::from(self.best) << 16
            | u64::from(self.grounds.bans as u32) << 32;
        let attempts = u64::from(self.question)
            | u64::from(u16::from_le_bytes(self.depths)) << 16
            | u64::from(self.defence) << 32
            | u64::from(self.work) << 48
            | self.generation.bits() << 56
            | winner << 62;
        let [first, second, third, fourth] = self.grounds.footprint.0;
        [finding, attempts, self.signature, first, second, third, fourth]
    }

    #[inline(always)]
    fn unpack([finding, attempts, signature, footprint @ ..]: Self::Words) -> Self {
        Self {
            winner: match attempts >> 62 {
                1 => Some(Player::First),
                2 => Some(Player::Second),
                _ => None,
            },
            bound: (finding as i16).into(),
            best: (finding >> 16) as u16,
            grounds: Grounds { footprint: Footprint(footprint), bans: (finding >> 32) as i32 },
            signature,
            question: attempts as u16,
            depths: ((attempts >> 16) as u16).to_le_bytes(),
            defence: (attempts >> 32) as u16,
            work: (attempts >> 48) as u8,
            generation: Generation::from_bits(attempts >> 56),
        }
    }

    fn format_name() -> &'static str {
        "plyward proof 2"
    }
}

impl Ranked for Proof {
    #[inline(always)]
    fn depth(&self) -> u32 {
        self.depths[0].max(self.depths[1]).into()
    }

    /// A newer finding always supersedes an older one, which may be another history's.
    #[inline(always)]
    fn bound(&self) -> Bound {
        Bound::Exact
    }

    #[inline(always)]
    fn generation(&self) -> Generation {
        self.generation
    }

    #[inline(always)]
    fn work(&self) -> u32 {
        self.work.into()
    }

    #[inline(always)]
    fn is_depth_only(&self) -> bool {
        false
    }
}
