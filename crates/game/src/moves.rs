use std::fmt::Debug;
use std::ops::DerefMut;

use crate::{ArrayVec, SmallVec};

/// A move that fits the 16 bits that a table entry has for it.
pub trait Move: Copy + Eq + Debug + Send + Sync + 'static {
    /// A code that no other move has, or else `u16::MAX`, which any number of moves may share.
    /// Searches still play such a move, but tables do not remember it.
    fn encode(self) -> u16;

    /// Undoes [`encode`](Self::encode). It must accept any code without panicking, and need not
    /// check legality.
    fn decode(code: u16) -> Option<Self>;
}

macro_rules! integer_moves {
    ($($integer:ty),*) => {$(
        impl Move for $integer {
            #[inline]
            fn encode(self) -> u16 {
                self.into()
            }

            #[inline]
            fn decode(code: u16) -> Option<Self> {
                Self::try_from(u32::from(code)).ok()
            }
        }
    )*};
}
integer_moves!(u8, u16);

/// From one place to another, or a piece and a place.
impl Move for (u8, u8) {
    #[inline]
    fn encode(self) -> u16 {
        u16::from_le_bytes(self.into())
    }

    #[inline]
    fn decode(code: u16) -> Option<Self> {
        Some(code.to_le_bytes().into())
    }
}

/// A list of moves that lives on the stack: [`ArrayVec`] where the most moves in a position is
/// known, [`SmallVec`] where it is not.
pub trait MoveList<M>: Default + DerefMut<Target = [M]> + Send {
    /// Appends a move.
    fn push(&mut self, mv: M);
}

impl<M: Move, const N: usize> MoveList<M> for ArrayVec<M, N> {
    #[inline(always)]
    fn push(&mut self, mv: M) {
        ArrayVec::push(self, mv);
    }
}

impl<M: Move, const N: usize> MoveList<M> for SmallVec<[M; N]> {
    #[inline(always)]
    fn push(&mut self, mv: M) {
        SmallVec::push(self, mv);
    }
}

/// Appends the first `count` of `candidates`. Onto an empty list, as in a search, it is a copy of
/// fixed length with no branch on `count`, which could not be predicted.
#[inline(always)]
pub fn append_first<M: Move, const N: usize>(
    moves: &mut ArrayVec<M, N>,
    candidates: [M; N],
    count: usize,
) {
    if moves.is_empty() {
        *moves = candidates.into();
        moves.truncate(count);
    } else {
        moves.extend(candidates.into_iter().take(count));
    }
}
