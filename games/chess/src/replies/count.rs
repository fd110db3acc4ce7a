//! Counting the replier's legal moves without a branch.
//!
//! No two pieces reach one square by the same leap, or by sliding in the same direction. So the
//! moves of a whole set of pieces are counted by one population count for each direction.

use super::fills::{Step, king_zone, knight_attacks, knight_leaps};
use super::sets::{Castling, Sets, only_if};
use crate::attacks;
use crate::bitboard::{east, more_than_one, rank_of, west};
use crate::piece::{BLACK, WHITE};

const FILE: Step = Step::new(0, 1);
const RANK: Step = Step::new(1, 0);
const DIAGONAL: Step = Step::new(1, 1);
const ANTIDIAGONAL: Step = Step::new(-1, 1);

/// What the mover's sliders do to the replier's king along one kind of line.
struct Threats {
    /// The squares that the king may not step to.
    attacked: u64,
    checkers: u64,
    /// The squares that both the king and a slider facing it can see: a pinned piece, or the empty
    /// squares on which a check can be blocked.
    between: u64,
}

impl Threats {
    #[inline(always)]
    fn along(line: Step, sliders: u64, king: u64, empty: u64) -> Self {
        let back = line.reversed();
        let attacked_up = line.slide(sliders, empty);
        let attacked_down = back.slide(sliders, empty);
        let seen_up = line.slide(king, empty);
        let seen_down = back.slide(king, empty);
        let behind_king = line.leap(attacked_up & king) | back.leap(attacked_down & king);
        Self {
            attacked: attacked_up | attacked_down | behind_king,
            checkers: (seen_up | seen_down) & sliders,
            between: attacked_up & seen_down | attacked_down & seen_up,
        }
    }
}

#[inline(always)]
fn count(set: u64) -> u64 {
    set.count_ones().into()
}

/// A pawn that arrives on the last rank makes four moves.
#[inline(always)]
fn count_pawn_moves(arrivals: u64) -> u64 {
    count(arrivals) + 3 * count(arrivals & rank_of(BLACK, 7))
}

impl Sets {
    /// The replier's legal moves, captures en passant aside.
    #[inline(always)]
    pub(super) fn count_replies(&self, castlings: &[Castling; 2]) -> u64 {
        let Self { mover, replier, .. } = self;
        let king = replier.king;
        let empty = !(mover.all | replier.all);
        let file = Threats::along(FILE, mover.straight, king, empty);
        let rank = Threats::along(RANK, mover.straight, king, empty);
        let diagonal = Threats::along(DIAGONAL, mover.diagonal, king, empty);
        let antidiagonal = Threats::along(ANTIDIAGONAL, mover.diagonal, king, empty);

        let attacked = attacks::pawns(WHITE, mover.pawns)
            | knight_attacks(mover.knights)
            | king_zone(mover.king)
            | (file.attacked | rank.attacked | diagonal.attacked | antidiagonal.attacked);
        let mut replies = count(king_zone(king) & !replier.all & !attacked);
        for castling in castlings {
            let obstacles = castling.must_be_empty & !empty
                | castling.must_be_safe & attacked
                | castling.behind_rook & mover.straight;
            replies += u64::from((obstacles == 0) & (castling.rook & replier.all != 0));
        }

        let checkers = attacks::pawns(BLACK, king) & mover.pawns
            | knight_attacks(king) & mover.knights
            | (file.checkers | rank.checkers | diagonal.checkers | antidiagonal.checkers);
        let between = file.between | rank.between | diagonal.between | antidiagonal.between;
        let evasions = only_if(!more_than_one(checkers), checkers | between & empty);
        let targets = if checkers == 0 { !replier.all } else { evasions };

        // A pinned piece may move along its pin only.
        let free_along = |line: &Threats| !between | line.between;
        let count_slides = |line: Step, sliders: u64| {
            count(line.slide(sliders, empty) & targets)
                + count(line.reversed().slide(sliders, empty) & targets)
        };
        replies += count_slides(FILE, replier.straight & free_along(&file));
        replies += count_slides(RANK, replier.straight & free_along(&rank));
        replies += count_slides(DIAGONAL, replier.diagonal & free_along(&diagonal));
        replies += count_slides(ANTIDIAGONAL, replier.diagonal & free_along(&antidiagonal));
        for arrivals in knight_leaps(replier.knights & !between) {
            replies += count(arrivals & targets);
        }

        let steps = (replier.pawns & free_along(&file)) >> 8 & empty;
        let double_steps = steps >> 8 & empty & rank_of(BLACK, 3);
        let westward = west(replier.pawns & free_along(&diagonal)) >> 8 & mover.all;
        let eastward = east(replier.pawns & free_along(&antidiagonal)) >> 8 & mover.all;
        // Steps end on empty squares and captures do not, so the two can share a count.
        replies
            + count_pawn_moves((steps | double_steps | westward) & targets)
            + count_pawn_moves(eastward & targets)
    }
}
