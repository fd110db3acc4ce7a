use core::ops::Not;

use super::{KeyFold, Packer, Part, bits_for, key};
use crate::{Feature, FeatureList};

/// One value that is part of the key, such as whose turn it is.
///
/// ```
/// use zobrist::{Below, Value};
///
/// let mut ko: Value<Option<Below<81>>> = Value::new(None);
/// ko.set(Some(Below::new(40)));
/// assert_eq!(ko.get().map(Below::get), Some(40));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Value<F>(F);

/// A yes or no that is part of the key.
///
/// ```
/// let mut black_to_move = zobrist::Flag::default();
/// black_to_move.toggle();
/// assert!(black_to_move.get());
/// ```
pub type Flag = Value<bool>;

impl<F: Feature> Value<F> {
    /// Holds `value`.
    pub const fn new(value: F) -> Self {
        Self(value)
    }

    /// The value.
    #[inline(always)]
    pub fn get(&self) -> F {
        self.0
    }

    /// Replaces the value, and returns the old one.
    #[inline(always)]
    pub fn set(&mut self, value: F) -> F {
        core::mem::replace(&mut self.0, value)
    }

    /// Replaces the value with its opposite.
    #[inline(always)]
    pub fn toggle(&mut self)
    where
        F: Not<Output = F>,
    {
        self.0 = !self.0;
    }
}

impl<F: Feature> Part for Value<F> {
    const BITS: usize = bits_for(F::COUNT);
    const KEYS: usize = F::COUNT;

    /// Looking the key up here is as cheap as keeping it.
    #[inline(always)]
    fn fold_key<const FROM_SCRATCH: bool>(&self, fold: &mut KeyFold) {
        fold.push(key(self.0.index(), F::COUNT));
    }

    #[inline]
    fn pack_into(&self, packer: &mut Packer<'_>) {
        packer.push(self.0.index(), F::COUNT);
    }

    #[inline(always)]
    fn list_into(&self, list: &mut FeatureList<'_>) {
        list.value(self.0);
    }
}
