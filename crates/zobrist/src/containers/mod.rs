//! Parts of a state that keep their own keys, so that a game's author writes no XOR.

mod board;
mod counts;
mod grid_board;
mod grid_board_part;
mod macros;
mod value;

pub use board::Board;
pub use counts::Counts;
pub use grid_board::GridBoard;
pub use value::{Flag, Value};

use alloc::vec::Vec;

use crate::message::Message;
use crate::{FeatureList, Features, Seed};

const SEED: Seed = Seed::named("plyward/containers");
/// A container with more keys than this computes each one instead of looking it up.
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

/// A field of a self-hashing state: a [`Board`], [`GridBoard`], [`Value`], [`Flag`] or [`Counts`],
/// an array of parts, or a struct given to [`hashed!`](crate::hashed).
///
/// ```
/// use zobrist::{Counts, Flag, Part, hashed};
///
/// struct Table { hands: [Counts<4>; 2], turn: Flag }
/// hashed!(Table { hands, turn });
/// assert_eq!(Table::BITS, 2 * 4 * 8 + 1);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a container, so `hashed!` cannot put it in the key",
    label = "a field that is hashed must implement `Part`",
    note = "if the field bears on the game's future, wrap it: `Value<T>` holds one value, `Board<T, N>` a piece or nothing on each cell, `GridBoard<T, S>` the same in sets `S` of cells, and `Counts<N>` small numbers; a struct of containers needs a `hashed!` of its own",
    note = "otherwise leave it out of the list by naming it after a semicolon, as in `hashed!(State {{ board, turn; cache }})`; states that differ only in such fields get the same key and count as one state"
)]
pub trait Part {
    /// The length of the packed form.
    const BITS: usize;

    /// How many keys its largest container draws on.
    // Public because `hashed!` defines it in the caller's crate; hidden because only audits need it,
    // and they ask `Hashed::base_keys`.
    #[doc(hidden)]
    const KEYS: usize;

    /// Adds each container's key to `fold`: the one it keeps, or one recomputed `FROM_SCRATCH`.
    // Public because `hashed!` defines it in the caller's crate; hidden because callers want the
    // finished key, from `Hashed`.
    #[doc(hidden)]
    fn fold_key<const FROM_SCRATCH: bool>(&self, fold: &mut KeyFold);

    /// Appends each container's contents to `packer`.
    // Public because `hashed!` defines it in the caller's crate; hidden because callers want the
    // finished words, from `packed`.
    #[doc(hidden)]
    fn pack_into(&self, packer: &mut Packer<'_>);

    /// Appends each container's contents to `list`.
    // Public because `hashed!` defines it in the caller's crate; hidden because callers want
    // `Features`.
    #[doc(hidden)]
    fn list_into(&self, _list: &mut FeatureList<'_>) {}

    /// Every field packed into `N` words: equal exactly when the states are, which makes it a
    /// game's identity. Too small an `N` does not compile.
    ///
    /// ```
    /// use zobrist::{Counts, Part};
    ///
    /// let piles = Counts::from([1, 2, 3]);
    /// assert_eq!(piles.packed(), [0x03_02_01]);
    /// ```
    fn packed<const N: usize>(&self) -> [u64; N] {
        const {
            if Self::BITS > 64 * N {
                let message = Message::new("this state needs more words: write `[u64; ");
                message.number(Self::BITS.div_ceil(64)).text("]`").panic();
            }
        }
        let mut words = [0; N];
        self.pack_into(&mut Packer { words: &mut words, used: 0 });
        words
    }
}

impl<P: Part> Features for P {
    #[inline(always)]
    fn list_features(&self, list: &mut FeatureList<'_>) {
        self.list_into(list);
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

    #[inline(always)]
    fn list_into(&self, list: &mut FeatureList<'_>) {
        for part in self {
            part.list_into(list);
        }
    }
}

/// The return type of [`Hashed::base_keys`](crate::Hashed::base_keys).
// Public because `hashed!` must name a vector in crates that have neither `std` nor `alloc` in
// scope; hidden because everyone else can write `Vec<u64>`.
#[doc(hidden)]
pub type BaseKeys = Vec<u64>;

/// Combines the keys of parts in order, so that two equal parts do not cancel as under plain XOR.
// Public because the code that `hashed!` writes in the caller's crate uses it; hidden because only
// this crate's containers can add a key to one.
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

    /// The greater of `others` and a field's `KEYS`. A macro knows the field's name but not its
    /// type, which is inferred from the accessor.
    pub const fn most_keys<'s, S, P: Part>(others: usize, _field: fn(&'s S) -> &'s P) -> usize {
        if P::KEYS > others { P::KEYS } else { others }
    }
}

/// Writes values one after another into words, each in as few bits as its type needs.
// Public because the code that `hashed!` writes in the caller's crate uses it; hidden because only
// this crate's containers can write to one.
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
        assert!(value < count, "a feature's index must be below its COUNT");
        self.write(0, value, bits_for(count));
        self.used += bits_for(count);
    }

    /// Writes the `bits` of `value` at `offset` bits past those that are used.
    #[inline(always)]
    fn write(&mut self, offset: usize, value: usize, bits: usize) {
        let word = (self.used + offset) / 64;
        let shift = (self.used + offset) % 64;
        if bits > 0 {
            self.words[word] |= (value as u64) << shift;
        }
        if shift + bits > 64 {
            self.words[word + 1] |= value as u64 >> (64 - shift);
        }
    }

    /// The `BITS` of the field that an accessor returns.
    pub const fn bits_of_field<'s, S, P: Part>(_field: fn(&'s S) -> &'s P) -> usize {
        P::BITS
    }
}
