//! Sets of points as the bits of one number, for boards that are small enough.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

use plyward_game::Points;

use crate::point::Point;
use crate::rules::Rules;

/// A number that holds a set of points. The narrower one is quicker where the board fits it.
pub(crate) trait Bits:
    Copy
    + Eq
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + Into<Points>
{
    const NONE: Self;

    fn truncated(points: Points) -> Self;
    fn count(self) -> i32;
    /// The set of the lowest point alone.
    fn first(self) -> Self;
}

macro_rules! impl_bits {
    ($($number:ty),*) => {$(
        impl Bits for $number {
            const NONE: Self = 0;

            #[inline(always)]
            fn truncated(points: Points) -> Self {
                points as Self
            }

            #[inline(always)]
            fn count(self) -> i32 {
                self.count_ones() as i32
            }

            #[inline(always)]
            fn first(self) -> Self {
                self & self.wrapping_neg()
            }
        }
    )*};
}
impl_bits!(u64, u128);

/// The points of a board, by rows from the top. A spare bit after each row keeps the edges apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid<B> {
    pub(crate) all: B,
    pub(crate) stride: u32,
}

impl Grid<Points> {
    /// `None` if the board has too many points.
    pub(crate) fn of(rules: Rules) -> Option<Self> {
        let stride = u32::from(rules.columns) + 1;
        let rows = u32::from(rules.rows);
        if stride * rows > Points::BITS {
            return None;
        }
        let row: Points = (1 << rules.columns) - 1;
        Some(Self { all: (0..rows).fold(0, |all, _| all << stride | row), stride })
    }

    /// The same board in 64 bits, if it fits.
    #[inline(always)]
    pub(crate) fn narrow(self) -> Option<Grid<u64>> {
        Some(Grid { all: self.all.try_into().ok()?, stride: self.stride })
    }

    /// The points of a set.
    #[inline(always)]
    pub(crate) fn points(self, mut set: Points) -> impl Iterator<Item = Point> {
        std::iter::from_fn(move || {
            let bit = (set != 0).then(|| set.trailing_zeros())?;
            set &= set - 1;
            Some((bit + self.stride + 1) as Point)
        })
    }
}

impl<B: Bits> Grid<B> {
    /// The set of one point, which is on the board.
    #[inline(always)]
    pub(crate) fn only(self, point: Point) -> B {
        B::truncated(1) << (point as u32 - self.stride - 1)
    }

    /// The points that have a neighbour in `set`.
    #[inline(always)]
    pub(crate) fn beside(self, set: B) -> B {
        (set << 1 | set >> 1 | set << self.stride | set >> self.stride) & self.all
    }

    /// The points that have two neighbours or more in `set`.
    #[inline(always)]
    pub(crate) fn beside_two(self, set: B) -> B {
        let [left, right] = [set << 1, set >> 1];
        let [above, below] = [set << self.stride, set >> self.stride];
        (left & right | above & below | (left | right) & (above | below)) & self.all
    }

    /// The points of `within` that are connected through it to `seeds`, which are among them.
    #[inline(always)]
    pub(crate) fn flood(self, seeds: B, within: B) -> B {
        let mut reached = seeds;
        loop {
            let wider = reached | self.beside(reached) & within;
            if wider == reached {
                return reached;
            }
            reached = wider;
        }
    }

    /// The connected parts of `set`.
    #[inline(always)]
    pub(crate) fn parts(self, mut set: B) -> impl Iterator<Item = B> {
        std::iter::from_fn(move || {
            let part = (set != B::NONE).then(|| self.flood(set.first(), set))?;
            set = set & !part;
            Some(part)
        })
    }
}
