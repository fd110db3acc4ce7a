//! Castling, by the rules of Chess960, of which the classical ones are a case.

use plyward_game::Player;

use crate::Square;
use crate::attacks::between;
use crate::bitboard::Squares;
use crate::board::Board;

/// Where the king and the rook end up.
#[inline(always)]
pub(crate) fn destinations(king: Square, rook: Square) -> (Square, Square) {
    let (king_file, rook_file) = if rook > king { (6, 5) } else { (2, 3) };
    (king.on_file(king_file), king.on_file(rook_file))
}

/// Whether `owner`, who has the right and is not in check, may castle with `rook`.
#[inline(always)]
pub(crate) fn is_open(board: &Board, owner: Player, king: Square, rook: Square) -> bool {
    let others = board.occupied() ^ king.bit() ^ rook.bit();
    if between(king, rook) & others != 0 {
        return false;
    }
    let (king_to, rook_to) = destinations(king, rook);
    let king_path = between(king, king_to) | king_to.bit();
    if (king_path | between(rook, rook_to) | rook_to.bit()) & others != 0 {
        return false;
    }
    for step in Squares(king_path) {
        if board.attackers(!owner, step, others) != 0 {
            return false;
        }
    }
    true
}
