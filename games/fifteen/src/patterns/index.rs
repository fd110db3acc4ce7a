/// Numbers the placements of a group's tiles: by the set of cells that they cover, and within
/// that by their order. A sideways slide then changes only the set, which the builder exploits.
pub(super) struct Index {
    /// Every set of cells of the right size, in rising order.
    pub(super) sets: Vec<u16>,
    rank_of_set: Box<[u16; 1 << 16]>,
    /// How many orders the tiles can be in.
    pub(super) orders: usize,
}

/// The set of `cells`, and the rank of their order as a permutation (its Lehmer code).
#[inline(always)]
pub(super) fn set_and_order(cells: impl Iterator<Item = usize>) -> (u16, usize) {
    let mut set = 0u32;
    let mut order = 0;
    for (count, cell) in cells.enumerate() {
        order = order * (count + 1) + (set >> cell).count_ones() as usize;
        set |= 1 << cell;
    }
    (set as u16, order)
}

impl Index {
    pub(super) fn new(tiles: usize) -> Self {
        let sets = Vec::from_iter((0..=u16::MAX).filter(|set| set.count_ones() as usize == tiles));
        let mut rank_of_set = Box::new([0; 1 << 16]);
        for (rank, &set) in (0..).zip(&sets) {
            rank_of_set[usize::from(set)] = rank;
        }
        Self { sets, rank_of_set, orders: (1..=tiles).product() }
    }

    pub(super) fn len(&self) -> usize {
        self.sets.len() * self.orders
    }

    #[inline(always)]
    pub(super) fn rank(&self, set: u16) -> usize {
        self.rank_of_set[usize::from(set)].into()
    }

    /// The number of the placement with the group's tiles on `cells`, in turn.
    #[inline(always)]
    pub(super) fn of(&self, cells: impl Iterator<Item = usize>) -> usize {
        let (set, order) = set_and_order(cells);
        self.rank(set) * self.orders + order
    }
}
