//! The algebra of sets.

use core::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

use super::CellSet;

macro_rules! operators {
    ($(
        $(#[$doc:meta])*
        $name:ident, $Operator:ident::$operate:ident, $Assign:ident::$assign:ident,
        |$ours:ident, $theirs:ident| $word:expr;
    )*) => {$(
        impl<const COLUMNS: usize, const ROWS: usize, const WORDS: usize>
            CellSet<COLUMNS, ROWS, WORDS>
        {
            $(#[$doc])*
            #[inline(always)]
            pub const fn $name(mut self, other: Self) -> Self {
                let mut at = 0;
                while at < WORDS {
                    let ($ours, $theirs) = (self.0[at], other.0[at]);
                    self.0[at] = $word;
                    at += 1;
                }
                self
            }
        }

        impl<const COLUMNS: usize, const ROWS: usize, const WORDS: usize> $Operator
            for CellSet<COLUMNS, ROWS, WORDS>
        {
            type Output = Self;

            #[inline(always)]
            fn $operate(self, other: Self) -> Self {
                self.$name(other)
            }
        }

        impl<const COLUMNS: usize, const ROWS: usize, const WORDS: usize> $Assign
            for CellSet<COLUMNS, ROWS, WORDS>
        {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$name(other);
            }
        }
    )*};
}

operators! {
    /// The cells in either set. It is `|` for constants, which cannot use operators.
    union, BitOr::bitor, BitOrAssign::bitor_assign, |ours, theirs| ours | theirs;
    /// The cells in both sets. It is `&` for constants.
    intersection, BitAnd::bitand, BitAndAssign::bitand_assign, |ours, theirs| ours & theirs;
    /// The cells that are not in `other`. It is `-` for constants.
    difference, Sub::sub, SubAssign::sub_assign, |ours, theirs| ours & !theirs;
    /// The cells in just one of the sets. It is `^` for constants.
    symmetric_difference, BitXor::bitxor, BitXorAssign::bitxor_assign, |ours, theirs| ours ^ theirs;
}

impl<const COLUMNS: usize, const ROWS: usize, const WORDS: usize> Not
    for CellSet<COLUMNS, ROWS, WORDS>
{
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::FULL ^ self
    }
}
