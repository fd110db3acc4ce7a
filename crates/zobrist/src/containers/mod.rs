//! Parts of a state that keep their own keys, so that a game's author writes no XOR.

mod board;
mod counts;
mod value;

pub use board::Board;
pub use counts::Counts;
pub use value::{Flag, Value};

use alloc::vec::Vec;

use crate::Seed;

const SEED: Seed = Seed::named("plyward/containers");
const TABULATED: usize = 1 << 14;
static KEYS: [u64; TABULATED] = SEED.first_keys();

/// Key `index` of a container that has `count` keys. Every container draws on the same keys;
/// [`KeyFold`] keeps them apart.
#[inline(always)]
fn key(index: usize, count: usize) -> u64 {
    if count <= TABULATED { KEYS[index] } else { SEED.key(index) }
}

/// The bits that hold any number below `count`.
const fn bits_for(count: usize) -> usize {
    (usize::BITS - count.saturating_sub(1).leading_zeros()) as usize
}

/// A field of a self-hashing state: a [`Board`], [`Value`], [`Flag`] or [`Counts`], an array of
/// parts, or a struct given to [`hashed!`](crate::hashed).
pub trait Part {
    /// The length of the packed form.
    const BITS: usize;

    /// How many keys its largest container draws on.
    #[doc(hidden)]
    const KEYS: usize;

    #[doc(hidden)]
    fn fold_key<const FROM_SCRATCH: bool>(&self, fold: &mut KeyFold);

    #[doc(hidden)]
    fn pack_into(&self, packer: &mut Packer<'_>);

    /// Every field packed into `N` words: equal exactly when the states are, which makes it a
    /// game's identity. Too small an `N` does not compile.
    fn packed<const N: usize>(&self) -> [u64; N] {
        const { assert!(Self::BITS <= 64 * N, "this state needs more words: raise N in `[u64; N]`") };
        let mut words = [0; N];
        self.pack_into(&mut Packer { words: &mut words, used: 0 });
        words
    }
}

impl<P: Part, const N: usize> Part for [P; N] {
    const BITS: usize = N * P::BITS;
    const KEYS: usize = P::KEYS;

    #[inline(always)]
    fn fold_key<const FROM_SCRATCH: bool>(&self, fold: &mut KeyFold) {
        self.iter().for_each(|part| part.fold_key::<FROM_SCRATCH>(fold));
    }

    #[inline]
    fn pack_into(&self, packer: &mut Packer<'_>) {
        self.iter().for_each(|part| part.pack_into(packer));
    }
}

/// Combines the keys of parts in order, so that two equal parts do not cancel as under plain XOR.
#[doc(hidden)]
#[derive(Debug)]
pub struct KeyFold(u64);

impl KeyFold {
    #[inline(always)]
    fn push(&mut self, key: u64) {
        self.0 = self.0.wrapping_mul(0xd134_2543_de82_ef95).rotate_left(29) ^ key;
    }

    #[inline(always)]
    pub fn key_of<const FROM_SCRATCH: bool>(part: &impl Part) -> u64 {
        let mut fold = Self(0);
        part.fold_key::<FROM_SCRATCH>(&mut fold);
        fold.0
    }

    pub fn base_keys<P: Part>() -> Vec<u64> {
        const MOST_WORTH_AUDITING: usize = 1 << 20;
        (0..P::KEYS.min(MOST_WORTH_AUDITING)).map(|index| SEED.key(index)).collect()
    }

    pub const fn most_keys<S, P: Part>(others: usize, _field: fn(&S) -> &P) -> usize {
        if P::KEYS > others { P::KEYS } else { others }
    }
}

#[doc(hidden)]
#[derive(Debug)]
pub struct Packer<'w> {
    words: &'w mut [u64],
    used: usize,
}

impl Packer<'_> {
    /// Appends `value`, which is below `count`.
    #[inline(always)]
    fn push(&mut self, value: usize, count: usize) {
        let (word, shift, bits) = (self.used / 64, self.used % 64, bits_for(count));
        assert!(value < count, "a feature's index must be below its COUNT");
        if bits > 0 {
            self.words[word] |= (value as u64) << shift;
        }
        if shift + bits > 64 {
            self.words[word + 1] |= value as u64 >> (64 - shift);
        }
        self.used += bits;
    }

    pub const fn bits_of_field<S, P: Part>(_field: fn(&S) -> &P) -> usize {
        P::BITS
    }
}

/// Implements [`Hashed`](crate::Hashed) and [`Part`] for a struct whose fields are all parts.
///
/// ```
/// use zobrist::{Board, Flag, Hashed, hashed};
///
/// #[derive(Default)]
/// struct Hex { stones: Board<bool, 121>, blue_to_move: Flag }
/// hashed!(Hex { stones, blue_to_move });
///
/// let mut game = Hex::default();
/// game.stones.set(60, Some(true));
/// game.blue_to_move.toggle();
/// assert_eq!(game.key(), game.recomputed_key());
/// ```
///
/// Every field must be named, so the key cannot leave one out:
///
/// ```compile_fail
/// struct Hex { stones: zobrist::Board<bool, 121>, blue_to_move: zobrist::Flag }
/// zobrist::hashed!(Hex { stones });
/// ```
///
/// Fields that are no part of the state, such as a cache or a history, follow a semicolon:
/// `hashed!(Hex { stones, blue_to_move; last_move })`.
#[macro_export]
macro_rules! hashed {
    ($state:ty { $($field:ident),+ $(,)? $(; $($ignored:ident),* $(,)?)? }) => {
        impl $crate::Part for $state {
            const BITS: usize = 0 $(+ $crate::Packer::bits_of_field(|state: &Self| &state.$field))+;
            const KEYS: usize = {
                let most = 0;
                $(let most = $crate::KeyFold::most_keys(most, |state: &Self| &state.$field);)+
                most
            };

            #[inline(always)]
            fn fold_key<const FROM_SCRATCH: bool>(&self, fold: &mut $crate::KeyFold) {
                let Self { $($field,)+ $($($ignored: _,)*)? } = self;
                $($crate::Part::fold_key::<FROM_SCRATCH>($field, fold);)+
            }

            #[inline]
            fn pack_into(&self, packer: &mut $crate::Packer<'_>) {
                $($crate::Part::pack_into(&self.$field, packer);)+
            }
        }

        impl $crate::Hashed for $state {
            #[inline(always)]
            fn key(&self) -> u64 {
                $crate::KeyFold::key_of::<false>(self)
            }

            fn recomputed_key(&self) -> u64 {
                $crate::KeyFold::key_of::<true>(self)
            }

            fn base_keys(&self) -> $crate::BaseKeys {
                $crate::KeyFold::base_keys::<Self>()
            }
        }
    };
}
