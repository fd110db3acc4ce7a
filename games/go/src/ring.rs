//! The colours of the eight points around a cell, from which eyes and patterns are read.

use plyward_game::Player;

use crate::point::Colour;

/// The colours around a cell. The low byte has the low bit of each [`Colour`], and the high byte
/// the high one.
///
/// A set of the eight points has a bit for the north, east, south and west, which is the order of
/// a point's neighbours, and then for the north-east, south-east, south-west and north-west.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub(crate) struct Ring(u16);

const SIDES: u32 = 0x0f;

impl Ring {
    pub(crate) const BORDER: Self = Self(u16::MAX);

    /// What to toggle in the three rows of rings around a point, from their western ends, when it
    /// becomes empty instead of `colour` or the reverse.
    #[inline(always)]
    pub(crate) fn changes(colour: Colour) -> &'static [u64; 3] {
        static CHANGES: [[u64; 3]; 4] =
            [changes(Colour::Black), changes(Colour::White), [0; 3], changes(Colour::Border)];
        &CHANGES[colour as usize]
    }

    pub(crate) const fn from_code(code: u16) -> Self {
        Self(code)
    }

    #[inline(always)]
    pub(crate) fn code(self) -> usize {
        self.0.into()
    }

    /// The eight colours, clockwise from the north.
    pub(crate) fn clockwise(self) -> [Colour; 8] {
        const COLOURS: [Colour; 4] = [Colour::Black, Colour::White, Colour::Empty, Colour::Border];
        [0, 4, 1, 5, 2, 6, 3, 7]
            .map(|bit| COLOURS[self.code() >> bit & 1 | self.code() >> (bit + 7) & 2])
    }

    #[inline(always)]
    fn stones(self, owner: Player) -> u32 {
        let bits = u32::from(self.0);
        // The low byte marks White's stones, so for Black it is inverted.
        let inversion = u32::wrapping_sub(owner as u32, 1);
        (bits ^ inversion) & !(bits >> 8) & 0xff
    }

    /// The sides on which `owner` has a stone.
    #[inline(always)]
    pub(crate) fn sides_of(self, owner: Player) -> u32 {
        self.stones(owner) & SIDES
    }

    /// The ring with the stones on `sides` given to the other player.
    #[inline(always)]
    pub(crate) fn with_owners_swapped(self, sides: u32) -> Self {
        Self(self.0 ^ sides as u16)
    }

    /// Whether a point with no empty neighbour is an eye of `player`'s that cannot be made false.
    #[inline(always)]
    pub(crate) fn encloses_eye_of(self, player: Player) -> bool {
        let enemies = self.stones(!player);
        // One enemy corner does no harm, except on the edge.
        let is_inside = u32::from(self.0) >> 8 & SIDES == 0;
        enemies & (enemies.wrapping_sub(is_inside.into()) | SIDES) == 0
    }
}

/// Four rings in a row, as one word of memory.
const fn row(rings: [u16; 4]) -> u64 {
    let [a, b, c, d] = [
        rings[0].to_ne_bytes(),
        rings[1].to_ne_bytes(),
        rings[2].to_ne_bytes(),
        rings[3].to_ne_bytes(),
    ];
    u64::from_ne_bytes([a[0], a[1], b[0], b[1], c[0], c[1], d[0], d[1]])
}

const fn changes(colour: Colour) -> [u64; 3] {
    let difference = colour as u16 ^ Colour::Empty as u16;
    let north = difference & 1 | difference >> 1 << 8;
    // Each cell has the point in the direction opposite to its own.
    [
        row([north << 5, north << 2, north << 6, 0]),
        row([north << 1, 0, north << 3, 0]),
        row([north << 4, north, north << 7, 0]),
    ]
}
