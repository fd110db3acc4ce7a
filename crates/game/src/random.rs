use zobrist::CellSet;

/// A small, fast, seeded source of random numbers, for playouts.
#[derive(Clone, Debug)]
pub struct Random(fastrand::Rng);

impl Random {
    /// The sequence of `seed`.
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// 64 random bits.
    #[inline(always)]
    pub fn bits(&mut self) -> u64 {
        self.0.u64(..)
    }

    /// A number below `count`, or 0 if that is 0.
    #[inline(always)]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// One of `items`, unless there are none.
    #[inline(always)]
    pub fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// One of `cells`, unless there are none. It is the one that [`choose`](Self::choose) would
    /// take from a list of them.
    ///
    /// ```
    /// use plyward_game::prelude::*;
    ///
    /// let cells = CellSet::<19, 19, 6>::column(3) | CellSet::row(9);
    /// let list = Vec::from_iter(cells);
    /// for seed in 0..1000 {
    ///     assert_eq!(Random::new(seed).choose_cell(cells), Random::new(seed).choose(&list));
    /// }
    /// ```
    #[inline(always)]
    pub fn choose_cell<const COLUMNS: usize, const ROWS: usize, const WORDS: usize>(
        &mut self,
        cells: CellSet<COLUMNS, ROWS, WORDS>,
    ) -> Option<usize> {
        let rank = self.below(cells.len());
        #[cfg(target_arch = "x86_64")]
        if crate::cpu::has_quick_pdep() {
            return cells.nth_by(
                rank,
                #[inline(always)]
                |word, rank| {
                    // SAFETY: `has_quick_pdep` has found BMI2.
                    let bit = unsafe { std::arch::x86_64::_pdep_u64(1 << rank, word) };
                    bit.trailing_zeros() as usize
                },
            );
        }
        cells.nth(rank)
    }

    /// One of `items`, each as likely as its `weight` says, unless there are none. It takes the
    /// same bits whatever the items are.
    ///
    /// ```
    /// let mut random = plyward_game::Random::new(1);
    /// assert_eq!(random.choose_weighted(&['a', 'b'], |item| f64::from(item == 'b')), Some('b'));
    /// ```
    #[inline]
    pub fn choose_weighted<T: Copy>(
        &mut self,
        items: &[T],
        weight: impl Fn(T) -> f64,
    ) -> Option<T> {
        let fraction = (self.bits() >> 11) as f64 / (1u64 << 53) as f64;
        let mut rest = fraction * items.iter().map(|&item| weight(item)).sum::<f64>();
        let (&last, others) = items.split_last()?;
        for &item in others {
            rest -= weight(item);
            if rest < 0.0 {
                return Some(item);
            }
        }
        Some(last)
    }
}
