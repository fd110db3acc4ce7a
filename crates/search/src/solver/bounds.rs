use plyward_game::{Move, Score};
use tt::{Bound, Generation, Payload, Ranked};

/// What the solver has proved of a position, in 64 bits.
///
/// ```
/// use search::solver::Bounds;
/// use tt::{Table, Wide, policy::Builtin};
///
/// let table: Table<Bounds, _, Wide> = Table::new(1 << 20, Builtin::default())?;
/// # Ok::<(), tt::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    lower: i16,
    upper: i16,
    best: u16,
    /// Six bits of depth, five of work and five of generation.
    rank: u16,
}

impl Bounds {
    pub(super) const UNKNOWN: Self =
        Self { lower: i16::MIN, upper: i16::MAX, best: u16::MAX, rank: 0 };

    /// These bounds after a test against `threshold` has returned `bound`. They are kept without
    /// the `lead` that the position has [banked](plyward_game::TwoPlayer::banked).
    #[inline(always)]
    pub(super) fn narrowed<M: Move>(
        self,
        threshold: Score,
        (bound, best): (Score, Option<M>),
        lead: Score,
    ) -> Self {
        let best = best.map_or(self.best, M::encode);
        let gain = (bound - lead).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        if bound > threshold {
            Self { lower: gain, best, ..self }
        } else {
            Self { upper: gain, ..self }
        }
    }

    /// `depth` is the longest line that the proof followed.
    #[inline(always)]
    pub(super) fn ranked(self, depth: u32, work: u8, generation: Generation) -> Self {
        let depth = depth.min(63).max(self.depth());
        let work = u32::from(work).max(self.work());
        Self { rank: (depth | work << 6) as u16 | (generation.bits() as u16) << 11, ..self }
    }

    /// The bounds on the value of a position that has banked `lead`.
    #[inline(always)]
    pub(super) fn range(self, lead: Score) -> (Score, Score) {
        // The ends of the range stand for no bound at all, whatever the lead.
        let lower = Score::from(self.lower) + if self.lower == i16::MIN { 0 } else { lead };
        let upper = Score::from(self.upper) + if self.upper == i16::MAX { 0 } else { lead };
        (lower, upper)
    }

    #[inline(always)]
    pub(super) fn favouring<M: Move>(self, mv: M) -> Self {
        Self { best: mv.encode(), ..self }
    }

    /// The move is only ever compared with legal ones. It may belong to a mirror image.
    #[inline(always)]
    pub(super) fn favours<M: Move>(self, mv: M) -> bool {
        self.best == mv.encode()
    }
}

impl Payload for Bounds {
    type Words = u64;

    #[inline(always)]
    fn pack(self) -> u64 {
        let fields = [self.lower as u16, self.upper as u16, self.best, self.rank];
        fields.into_iter().rev().fold(0, |word, field| word << 16 | u64::from(field))
    }

    #[inline(always)]
    fn unpack(word: u64) -> Self {
        Self {
            lower: word as i16,
            upper: (word >> 16) as i16,
            best: (word >> 32) as u16,
            rank: (word >> 48) as u16,
        }
    }

    fn format_name() -> &'static str {
        "plyward solver bounds 1"
    }
}

impl Ranked for Bounds {
    #[inline(always)]
    fn depth(&self) -> u32 {
        u32::from(self.rank & 63)
    }

    #[inline(always)]
    fn bound(&self) -> Bound {
        match self.lower {
            lower if lower == self.upper => Bound::Exact,
            i16::MIN => Bound::Upper,
            _ => Bound::Lower,
        }
    }

    #[inline(always)]
    fn generation(&self) -> Generation {
        Generation::from_bits(u64::from(self.rank >> 11))
    }

    #[inline(always)]
    fn work(&self) -> u32 {
        u32::from(self.rank >> 6 & 31)
    }

    #[inline(always)]
    fn is_depth_only(&self) -> bool {
        false
    }
}
