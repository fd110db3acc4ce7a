use tt::{Generation, Payload, Ranked};

/// The payload of an [`IdaStar`](super::IdaStar) table: how cheaply a state has been reached.
///
/// A state is skipped if the same search has reached it more cheaply, or as cheaply under the
/// same bound. Losing an entry only repeats work, so no size or policy costs optimality.
///
/// ```
/// use search::puzzle::{IdaStar, Visit};
/// use tt::{Table, Wide, policy::Builtin};
///
/// let table: Table<Visit, _, Wide> = Table::new(1 << 20, Builtin::default())?;
/// let search = IdaStar::with_table(&table)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Visit(u64);

impl Visit {
    const COST_BITS: u32 = 14;
    pub(super) const LARGEST_COST: u64 = (1 << Self::COST_BITS) - 1;

    #[inline(always)]
    pub(super) fn new(search: u64, bound: u64, cost: u64) -> Self {
        Self((search << Self::COST_BITS | bound) << Self::COST_BITS | cost)
    }

    #[inline(always)]
    fn cost(self) -> u64 {
        self.0 & Self::LARGEST_COST
    }

    #[inline(always)]
    pub(super) fn supersedes(self, other: Self) -> bool {
        (self.0 ^ other.0) >> (2 * Self::COST_BITS) == 0
            && (self.cost() < other.cost() || self.0 == other.0)
    }
}

impl Payload for Visit {
    type Words = u64;

    #[inline(always)]
    fn pack(self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn unpack(word: u64) -> Self {
        Self(word)
    }

    fn format_name() -> &'static str {
        "plyward IDA* visit 1"
    }
}

impl Ranked for Visit {
    /// The cost that was left to spend.
    #[inline(always)]
    fn depth(&self) -> u32 {
        (self.0 >> Self::COST_BITS & Self::LARGEST_COST).saturating_sub(self.cost()) as u32
    }

    #[inline(always)]
    fn generation(&self) -> Generation {
        Generation::from_bits(self.0 >> (2 * Self::COST_BITS))
    }

    /// IDA* soon comes back to what it has just seen, so no entry is to be refused.
    #[inline(always)]
    fn is_depth_only(&self) -> bool {
        false
    }
}
