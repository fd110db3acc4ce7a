//! The squares that each piece attacks, and lines between squares.

use plyward_game::Player;

use crate::bitboard::{east, forward, west};
use crate::{Role, Square};

/// One square's entry in the magic bitboards, which `build.rs` finds.
struct Magic {
    mask: u64,
    magic: u64,
    shift: u32,
    offset: u32,
}

include!(concat!(env!("OUT_DIR"), "/magics.rs"));

impl Magic {
    #[inline(always)]
    fn attacks(&self, occupied: u64) -> u64 {
        let index = ((occupied & self.mask).wrapping_mul(self.magic) >> self.shift) as usize;
        SLIDER_ATTACKS[self.offset as usize + index]
    }
}

/// The squares reached from `square` by up to `length` steps of `(across, up)`.
const fn ray(square: usize, (across, up): (i32, i32), mut length: u32) -> u64 {
    let (mut file, mut rank) = (square as i32 % 8 + across, square as i32 / 8 + up);
    let mut reached = 0;
    while length > 0 && file >= 0 && file < 8 && rank >= 0 && rank < 8 {
        reached |= 1 << (rank * 8 + file);
        (file, rank) = (file + across, rank + up);
        length -= 1;
    }
    reached
}

/// For each square, the rays along `step` turned to all four sides, and mirrored.
const fn symmetric_rays(mut step: (i32, i32), length: u32) -> [u64; 64] {
    let mut table = [0; 64];
    let mut at = 0;
    while at < 64 * 4 {
        table[at / 4] |= ray(at / 4, step, length) | ray(at / 4, (step.1, step.0), length);
        step = (-step.1, step.0);
        at += 1;
    }
    table
}

/// For each pair of aligned squares, what lies strictly between them.
const fn between_table() -> [[u64; 64]; 64] {
    let mut table = [[0; 64]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (from, to) = (pair / 64, pair % 64);
        let across = (to as i32 % 8 - from as i32 % 8).signum();
        let up = (to as i32 / 8 - from as i32 / 8).signum();
        let (out, back) = (ray(from, (across, up), 7), ray(to, (-across, -up), 7));
        if from != to && out >> to & 1 != 0 {
            table[from][to] = out & back;
        }
        pair += 1;
    }
    table
}

static KNIGHT: [u64; 64] = symmetric_rays((1, 2), 1);
static STRAIGHT: [u64; 64] = symmetric_rays((1, 0), 7);
static DIAGONAL: [u64; 64] = symmetric_rays((1, 1), 7);
static BETWEEN: [[u64; 64]; 64] = between_table();
static KING: [u64; 64] = {
    let mut table = symmetric_rays((1, 0), 1);
    let corners = symmetric_rays((1, 1), 1);
    let mut square = 0;
    while square < 64 {
        table[square] |= corners[square];
        square += 1;
    }
    table
};

#[inline(always)]
pub(crate) fn pawns(owner: Player, pawns: u64) -> u64 {
    forward(owner, west(pawns) | east(pawns))
}

#[inline(always)]
pub(crate) fn knight(from: Square) -> u64 {
    KNIGHT[from.index()]
}

#[inline(always)]
pub(crate) fn king(from: Square) -> u64 {
    KING[from.index()]
}

#[inline(always)]
pub(crate) fn rook(from: Square, occupied: u64) -> u64 {
    ROOK_MAGICS[from.index()].attacks(occupied)
}

#[inline(always)]
pub(crate) fn bishop(from: Square, occupied: u64) -> u64 {
    BISHOP_MAGICS[from.index()].attacks(occupied)
}

/// What a piece other than a pawn attacks.
#[inline(always)]
pub(crate) fn piece(role: Role, from: Square, occupied: u64) -> u64 {
    match role {
        Role::Pawn => 0,
        Role::Knight => knight(from),
        Role::Bishop => bishop(from, occupied),
        Role::Rook => rook(from, occupied),
        Role::Queen => bishop(from, occupied) | rook(from, occupied),
        Role::King => king(from),
    }
}

/// A rook's reach on an empty board.
#[inline(always)]
pub(crate) fn straight(from: Square) -> u64 {
    STRAIGHT[from.index()]
}

/// A bishop's reach on an empty board.
#[inline(always)]
pub(crate) fn diagonal(from: Square) -> u64 {
    DIAGONAL[from.index()]
}

/// The squares strictly between two aligned squares; empty if they are not aligned.
#[inline(always)]
pub(crate) fn between(from: Square, to: Square) -> u64 {
    BETWEEN[from.index()][to.index()]
}
