//! The up to two men besides the kings, and how their squares are numbered.

use super::kings::KingPairs;
use crate::piece::{BLACK, WHITE};
use crate::{Piece, Role, Square};

/// A number for a man other than a king, from 1 to 10. The stronger role has the greater number,
/// and then White has. No man at all is 0.
#[inline(always)]
pub(super) const fn kind(role: Role, is_black: bool) -> usize {
    2 * role as usize + 2 - is_black as usize
}

const fn man(kind: usize) -> Option<Piece> {
    if kind == 0 || kind > 10 {
        return None;
    }
    Some(Piece {
        owner: if kind.is_multiple_of(2) { WHITE } else { BLACK },
        role: Role::ALL[(kind - 1) / 2],
    })
}

/// The same role in the other colour.
const fn counterpart(kind: usize) -> usize {
    if kind == 0 { 0 } else { ((kind - 1) ^ 1) + 1 }
}

/// Two kinds of men in some order, and the slice that they belong to.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Material {
    /// The kinds of the slice's men, as two hexadecimal digits. Stored databases rely on it.
    pub(super) name: u8,
    /// The slice's men. The stronger one comes first, and is White's.
    pub(super) men: [Option<Piece>; 2],
    /// Whether the two kinds were given with the lesser first.
    pub(super) is_reversed: bool,
    pub(super) is_black_stronger: bool,
    /// Whether both sides have the same. The slice then has White to move.
    pub(super) is_even: bool,
    /// Whether the two men are alike. The one on the higher square then comes first.
    pub(super) has_twins: bool,
    pub(super) has_pawns: bool,
    /// For each man, the first square that it may stand on, and how many there are from it.
    firsts: [u8; 2],
    counts: [u8; 2],
    /// What a step of each man's square adds to a rank: 0 if there is no such man.
    strides: [u8; 2],
}

static MATERIALS: [Material; 256] = {
    let mut all = [Material::new(0, 0); 256];
    let mut both = 0;
    while both < 256 {
        all[both] = Material::new(both / 16, both % 16);
        both += 1;
    }
    all
};

impl Material {
    #[inline(always)]
    pub(super) fn of(one: usize, other: usize) -> &'static Self {
        &MATERIALS[(one * 16 + other) % 256]
    }

    #[inline(always)]
    pub(super) fn named(name: u64) -> Option<&'static Self> {
        MATERIALS.get(usize::try_from(name).ok()?).filter(|found| u64::from(found.name) == name)
    }

    const fn new(one: usize, other: usize) -> Self {
        let is_reversed = one < other;
        let mut kinds = if is_reversed { [other, one] } else { [one, other] };
        if kinds[0] > 10 {
            kinds = [0, 0];
        }
        let is_black_stronger = kinds[0] % 2 == 1;
        if is_black_stronger {
            kinds = [counterpart(kinds[0]), counterpart(kinds[1])];
        }
        let men = [man(kinds[0]), man(kinds[1])];
        let is_even = kinds[1] == counterpart(kinds[0]);
        let (first, count) = Self::squares_of(men[0], false);
        let (second_first, second_count) = Self::squares_of(men[1], is_even);
        Self {
            name: (kinds[0] * 16 + kinds[1]) as u8,
            men,
            is_reversed,
            is_black_stronger,
            is_even,
            has_twins: kinds[0] == kinds[1],
            has_pawns: first != 0 || second_first != 0,
            firsts: [first, second_first],
            counts: [count, second_count],
            strides: [second_count * men[0].is_some() as u8, men[1].is_some() as u8],
        }
    }

    const fn squares_of(man: Option<Piece>, faces_its_like: bool) -> (u8, u8) {
        match man {
            None => (0, 1),
            Some(Piece { role: Role::Pawn, .. }) => (8, if faces_its_like { 56 } else { 48 }),
            Some(_) => (0, 64),
        }
    }

    /// How many players may be to move.
    #[inline(always)]
    pub(super) fn turns(&self) -> u64 {
        2 - u64::from(self.is_even)
    }

    #[inline(always)]
    pub(super) fn placements(&self) -> u64 {
        u64::from(self.counts[0]) * u64::from(self.counts[1])
    }

    pub(super) fn size(&self) -> u64 {
        KingPairs::of(self.has_pawns).count() * self.turns() * self.placements()
    }

    /// The number of a placement. The square of a man that is not there is ignored.
    #[inline(always)]
    pub(super) fn join(&self, squares: [u64; 2]) -> u64 {
        let digit = |man: usize| squares[man] - u64::from(self.firsts[man]);
        digit(0) * u64::from(self.strides[0]) + digit(1) * u64::from(self.strides[1])
    }

    /// What a rank has besides its placement, and the squares of that.
    #[inline(always)]
    pub(super) fn split(&self, rank: u64) -> (u64, [Square; 2]) {
        let placement = (rank % self.placements()) as u32;
        let digits = [placement / u32::from(self.counts[1]), placement % u32::from(self.counts[1])];
        let squares = [0, 1].map(|man| Square::at(digits[man] + u32::from(self.firsts[man])));
        (rank / self.placements(), squares)
    }
}
