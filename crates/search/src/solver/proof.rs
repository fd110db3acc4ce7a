use plyward_game::Score;
use tt::{Bound, Generation, Payload, Ranked};

use crate::footprint::Footprint;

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
    /// For the player being proved for. If `is_success`, they can secure at least this; if not,
    /// they cannot secure more within `depth` plies.
    pub(super) bound: Score,
    pub(super) is_success: bool,
    pub(super) depth: u8,
    pub(super) best: u16,
    pub(super) work: u8,
    pub(super) generation: Generation,
    pub(super) signature: u64,
    pub(super) footprint: Footprint,
}

impl Payload for Proof {
    type Words = [u64; 2 + Footprint::WORDS];

    #[inline(always)]
    fn pack(self) -> Self::Words {
        let [bound_low, bound_high] = (self.bound as i16).to_le_bytes();
        let [best_low, best_high] = self.best.to_le_bytes();
        let generation = self.generation.bits() as u8;
        let fields = [
            bound_low,
            bound_high,
            best_low,
            best_high,
            self.is_success.into(),
            self.depth,
            self.work,
            generation,
        ];
        let [first, second, third, fourth] = self.footprint.0;
        [u64::from_le_bytes(fields), self.signature, first, second, third, fourth]
    }

    #[inline(always)]
    fn unpack([fields, signature, footprint @ ..]: Self::Words) -> Self {
        let [.., is_success, depth, work, generation] = fields.to_le_bytes();
        Self {
            bound: (fields as i16).into(),
            is_success: is_success != 0,
            depth,
            best: (fields >> 16) as u16,
            work,
            generation: Generation::from_bits(generation.into()),
            signature,
            footprint: Footprint(footprint),
        }
    }

    fn format_name() -> &'static str {
        "plyward proof 1"
    }
}

impl Ranked for Proof {
    #[inline(always)]
    fn depth(&self) -> u32 {
        self.depth.into()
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
