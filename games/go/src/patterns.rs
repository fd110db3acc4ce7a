//! Shapes in the eight points around a move that usually make it urgent for either player: the
//! hane, cut and edge patterns of MoGo (Gelly, Wang, Munos and Teytaud, 2006).

use std::sync::LazyLock;

use crate::board::Board;
use crate::point::{Colour, Point};
use crate::ring::Ring;

/// A test of the ring, which is read clockwise from the north. `x` and `o` are the two colours.
fn is_urgent(
    [north, north_east, east, _, south, _, west, north_west]: [Colour; 8],
    x: Colour,
    o: Colour,
) -> bool {
    use Colour::{Border, Empty};
    let sides_open = west == Empty && east == Empty;
    let hane = north_west == x
        && north == o
        && (sides_open && (north_east == x || north_east == Empty)
            || west == x && east == Empty && south == Empty
            || sides_open && north_east == o && south == Empty);
    let is_protected = east == o && south == Empty || east == Empty && south == o;
    let cut = north_west == x && north == o && west == o && !is_protected;
    let edge = south == Border
        && (north_west == x && north == Empty && west == o
            || north == x && east == o && (west != x || north_east == o)
            || north == x && north_east == o && east != x
            || north == x && north_east == o && west == o && east == x);
    hane || cut || edge
}

/// A push between two stones, with no help for them on the far side.
fn is_wedge(
    [north, _, east, south_east, south, south_west, west, _]: [Colour; 8],
    x: Colour,
    o: Colour,
) -> bool {
    north == x && west == o && east == o && ![south_west, south, south_east].contains(&o)
}

static URGENT: LazyLock<[u64; 1024]> = LazyLock::new(|| {
    const PLAYERS: [Colour; 2] = [Colour::Black, Colour::White];
    let mut table = [0; 1024];
    for code in 0..1 << 16 {
        let clockwise = Ring::from_code(code as u16).clockwise();
        let matches = (0..16).any(|view: usize| {
            let turn = view % 4 * 2;
            let direction = if view & 4 == 0 { 1 } else { 7 };
            let ring = std::array::from_fn(|place| clockwise[(turn + direction * place) % 8]);
            let x = PLAYERS[view / 8];
            let o = PLAYERS[1 - view / 8];
            is_urgent(ring, x, o) || is_wedge(ring, x, o)
        });
        table[code / 64] |= u64::from(matches) << (code % 64);
    }
    table
});

#[inline(always)]
fn is_in(table: &[u64; 1024], board: &Board, point: Point) -> bool {
    let code = board.ring(point).code();
    table[code / 64] >> (code % 64) & 1 != 0
}

#[inline(always)]
pub(crate) fn matches(board: &Board, point: Point) -> bool {
    is_in(&URGENT, board, point)
}

/// Calls `visit` with each urgent empty point of the eight around a stone.
#[inline(always)]
pub(crate) fn around(board: &Board, stone: Point, mut visit: impl FnMut(Point)) {
    let table = &*URGENT;
    let mut found = 0u32;
    let points = board.ring_points(stone);
    for (place, point) in points.into_iter().enumerate() {
        found |=
            u32::from((board.colour(point) == Colour::Empty) & is_in(table, board, point)) << place;
    }
    while found != 0 {
        visit(points[found.trailing_zeros() as usize & 7]);
        found &= found - 1;
    }
}
