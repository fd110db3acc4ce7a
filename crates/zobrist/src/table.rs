use alloc::boxed::Box;
use core::marker::PhantomData;

use crate::{Below, Feature, Key, Seed};

/// A key for each value of `F`, built at compile time. Declare one with [`keys!`](crate::keys).
///
/// ```
/// zobrist::keys!(static TURNS: bool);
/// assert_eq!(TURNS.key_of([true, false]), TURNS.get(true) ^ TURNS.get(false));
/// ```
///
/// `N` repeats `F::COUNT`, which generic code cannot use as a length; a mismatch does not
/// compile. Beyond about 100,000 keys, use a [`SizedKeyTable`].
///
/// ```compile_fail
/// static KEYS: zobrist::KeyTable<bool, 3> = zobrist::KeyTable::new(zobrist::Seed::named("k"));
/// ```
#[derive(Clone, Debug)]
pub struct KeyTable<F, const N: usize> {
    keys: [u64; N],
    feature: PhantomData<fn(F)>,
}

impl<F: Feature, const N: usize> KeyTable<F, N> {
    /// The first `N` keys of `seed`.
    pub const fn new(seed: Seed) -> Self {
        const { assert!(N == F::COUNT, "a key table's length must be its feature's COUNT") };
        Self { keys: seed.first_keys(), feature: PhantomData }
    }

    /// The key of `feature`.
    #[inline(always)]
    pub fn get(&self, feature: F) -> Key {
        Key::from_bits(self.keys[feature.index()])
    }

    /// The key of a state with exactly these features, from scratch.
    pub fn key_of(&self, features: impl IntoIterator<Item = F>) -> Key {
        features.into_iter().fold(Key::EMPTY, |key, feature| key ^ self.get(feature))
    }

    /// Every key, by feature index.
    pub const fn as_slice(&self) -> &[u64] {
        &self.keys
    }

    /// A table over the subsets of these features: bit `i` of a mask stands for feature `i`, and
    /// a mask's key is the XOR of its members'. Any change of mask is then one look-up, of
    /// `old ^ new`. `MASKS` must be 2 to the power `N`.
    ///
    /// ```
    /// use zobrist::{Below, KeyTable, keys};
    ///
    /// keys!(const RIGHTS: Below<4>);
    /// static CASTLING: KeyTable<Below<16>, 16> = RIGHTS.subsets();
    /// let both = RIGHTS.key_of([Below::new(0), Below::new(2)]);
    /// assert_eq!(CASTLING.get(Below::new(0b101)), both);
    /// ```
    pub const fn subsets<const MASKS: usize>(&self) -> KeyTable<Below<MASKS>, MASKS> {
        const { assert!(MASKS == 1 << N, "N features have 2^N subsets") };
        let mut keys = [0; MASKS];
        let mut mask = 1;
        while mask < MASKS {
            keys[mask] = keys[mask & (mask - 1)] ^ self.keys[mask.trailing_zeros() as usize];
            mask += 1;
        }
        KeyTable { keys, feature: PhantomData }
    }
}

/// Declares a [`KeyTable`] whose seed no other table has.
///
/// The seed is the item's full path, so moving or renaming the item changes its keys. Where key
/// values must last, name the seed, as the second table does here.
///
/// ```
/// use zobrist::{Below, Seed, keys};
///
/// keys!(static TURNS: bool);
/// keys!(static STONES: (bool, Below<9>) = "my-game/stones");
/// assert_eq!(STONES.as_slice()[0], Seed::named("my-game/stones").key(0));
/// ```
#[macro_export]
macro_rules! keys {
    ($(#[$meta:meta])* $vis:vis $kind:ident $name:ident: $feature:ty = $seed:expr) => {
        $(#[$meta])*
        $vis $kind $name: $crate::KeyTable<$feature, { <$feature as $crate::Feature>::COUNT }> =
            $crate::KeyTable::new($crate::Seed::named($seed));
    };
    ($(#[$meta:meta])* $vis:vis $kind:ident $name:ident: $feature:ty) => {
        $crate::keys!($(#[$meta])* $vis $kind $name: $feature =
            concat!(module_path!(), "::", stringify!($name)));
    };
}

/// A key for each value of `F` on each cell of a board whose size is known only at run time.
///
/// ```
/// use zobrist::{Seed, SizedKeyTable};
///
/// let stones = SizedKeyTable::<bool>::new(Seed::named("hex/stones"), 11 * 11);
/// assert_ne!(stones.get(60, true), stones.get(60, false));
/// ```
#[derive(Clone, Debug)]
pub struct SizedKeyTable<F> {
    keys: Box<[u64]>,
    feature: PhantomData<fn(F)>,
}

impl<F: Feature> SizedKeyTable<F> {
    /// The keys of `seed` for `cells` cells: those of a [`KeyTable`] over `(cell, F)`.
    pub fn new(seed: Seed, cells: usize) -> Self {
        let keys = (0..cells * F::COUNT).map(|index| seed.key(index)).collect();
        Self { keys, feature: PhantomData }
    }

    /// The key of `feature` on `cell`.
    ///
    /// # Panics
    /// If `cell` is off the board.
    #[inline]
    pub fn get(&self, cell: usize, feature: F) -> Key {
        Key::from_bits(self.keys[cell * F::COUNT + feature.index()])
    }

    /// Every key, by cell and then by feature.
    pub fn as_slice(&self) -> &[u64] {
        &self.keys
    }
}
