/// What a table holds for a key.
pub trait Payload: Copy {
    /// The packed form: `u64`, or `[u64; N]` in the [`Wide`](crate::Wide) layout.
    type Words: Words;

    /// Packs the payload.
    fn pack(self) -> Self::Words;

    /// Undoes [`pack`](Self::pack). It must accept any bits without panicking.
    fn unpack(words: Self::Words) -> Self;

    /// What to write when `self` replaces `old` under the same key. This is where a store
    /// without a move keeps the old move.
    #[inline]
    fn merged_with(self, _old: Self) -> Self {
        self
    }

    /// Names the packed form in a [saved table](crate::Table::save), which loads only under the
    /// same name. The default is the type's path. Give a name of your own if files must outlive a
    /// renaming of the type, and change it whenever the bits change their meaning.
    fn format_name() -> &'static str {
        std::any::type_name::<Self>()
    }
}

/// The packed form of a payload: `u64` or `[u64; N]`.
///
/// ```
/// use tt::Words;
///
/// let words = <[u64; 2]>::gather(|index| 10 + index as u64);
/// assert_eq!(words.word(1), 11);
/// ```
pub trait Words: Copy + sealed::Sealed {
    /// How many words there are.
    const COUNT: usize;

    /// The words that `word` gives for each index in turn.
    fn gather(word: impl FnMut(usize) -> u64) -> Self;

    /// The word at `index`, which is below [`COUNT`](Self::COUNT).
    fn word(&self, index: usize) -> u64;
}

mod sealed {
    pub trait Sealed {}
}

impl sealed::Sealed for u64 {}

impl Words for u64 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn gather(mut word: impl FnMut(usize) -> u64) -> Self {
        word(0)
    }

    #[inline(always)]
    fn word(&self, _index: usize) -> u64 {
        *self
    }
}

impl<const N: usize> sealed::Sealed for [u64; N] {}

impl<const N: usize> Words for [u64; N] {
    const COUNT: usize = N;

    #[inline(always)]
    fn gather(word: impl FnMut(usize) -> u64) -> Self {
        std::array::from_fn(word)
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self[index]
    }
}

impl<W: Words> Payload for W {
    type Words = W;

    #[inline]
    fn pack(self) -> W {
        self
    }

    #[inline]
    fn unpack(words: W) -> W {
        words
    }

    fn format_name() -> &'static str {
        "plain words"
    }
}

/// What replacement policies may ask of a payload.
pub trait Ranked {
    /// How many plies were searched below the position.
    fn depth(&self) -> u32;

    /// How the stored value relates to the true one.
    #[inline]
    fn bound(&self) -> Bound {
        Bound::Exact
    }

    /// The table's generation when the payload was stored.
    #[inline]
    fn generation(&self) -> Generation {
        Generation::default()
    }

    /// The size of the subtree searched, on any rising scale; the bundled searches store log2.
    #[inline]
    fn work(&self) -> u32 {
        self.depth()
    }

    /// Whether [`work`](Self::work) says no more than the depth, as it does by default.
    /// [`Thrift`](crate::policy::Thrift) then refuses an entry that is shallower than all in its
    /// bucket. That suits a search that deepens step by step; a solver or IDA* should say no.
    #[inline]
    fn is_depth_only(&self) -> bool {
        self.work() == self.depth()
    }

    /// Whether the position lay on a principal variation.
    #[inline]
    fn is_pv(&self) -> bool {
        false
    }
}

/// A ready-made payload for the [`Wide`](crate::Wide) layout: any 64 bits, and their depth.
///
/// ```
/// use tt::{AtDepth, Cache, Table, Wide, policy::Depth};
///
/// let table: Table<AtDepth, Depth, Wide> = Table::new(4096, Depth)?;
/// table.store(7, AtDepth::new(5, 0xbeef));
/// assert_eq!(table.probe(7).map(|entry| entry.bits), Some(0xbeef));
/// # Ok::<(), tt::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AtDepth {
    /// How many plies were searched below the position.
    pub depth: u32,
    /// What was found.
    pub bits: u64,
    generation: Generation,
}

impl AtDepth {
    /// The payload with these fields.
    #[inline]
    pub const fn new(depth: u32, bits: u64) -> Self {
        Self { depth, bits, generation: Generation::from_bits(0) }
    }

    /// The same, stamped with its table's [generation](crate::Cache::generation). Without that, it
    /// seems to be of the first search, and so looks old in later ones.
    #[inline]
    #[must_use]
    pub const fn stamped(self, generation: Generation) -> Self {
        Self { generation, ..self }
    }
}

impl Payload for AtDepth {
    type Words = [u64; 2];

    #[inline]
    fn pack(self) -> [u64; 2] {
        [u64::from(self.depth) | self.generation.bits() << 32, self.bits]
    }

    #[inline]
    fn unpack([rank, bits]: [u64; 2]) -> Self {
        Self::new(rank as u32, bits).stamped(Generation::from_bits(rank >> 32))
    }

    fn format_name() -> &'static str {
        "bits at a depth"
    }
}

impl Ranked for AtDepth {
    #[inline]
    fn depth(&self) -> u32 {
        self.depth
    }

    #[inline]
    fn generation(&self) -> Generation {
        self.generation
    }
}

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// The true value is at most the stored one.
    Upper,
    /// The true value is at least the stored one.
    Lower,
    /// They are equal.
    Exact,
}

/// A count of searches that wraps in five bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Generation(u8);

impl Generation {
    /// The bits that a payload needs to hold one.
    pub const BITS: u32 = 5;

    /// The generation in the low five bits of `bits`.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits as u8 & ((1 << Self::BITS) - 1))
    }

    /// The number, below 32.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0 as u64
    }

    /// The generation of the search after this one.
    #[must_use]
    pub const fn next(self) -> Self {
        Self::from_bits(self.bits() + 1)
    }

    /// How many searches ago this was, seen from `now`.
    #[inline]
    pub const fn age(self, now: Self) -> u32 {
        Self::from_bits(now.0.wrapping_sub(self.0) as u64).0 as u32
    }
}
