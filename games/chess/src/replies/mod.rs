//! Counting the replies to all of a position's moves at once, which is most of a perft.
//!
//! A move is played on a few sets of squares and its replies are counted set-wise, with no branch
//! and no table. The compiler can therefore give each move a lane of a vector.

mod count;
mod fills;
mod sets;

use self::sets::Sets;
use crate::bitboard::{Squares, east, pawn_step, rank_of, west};
use crate::piece::WHITE;
use crate::{Chess, ChessMove, Piece, Role};

/// How many moves are counted together. An AVX-512 vector holds this many sets.
const LANES: usize = 8;

/// Aligns the caller's frame to a cache line. The compiler does not do so for the vectors that it
/// spills, and each would then straddle two lines.
#[inline(always)]
fn align_stack() {
    #[repr(align(64))]
    struct Aligned(#[expect(dead_code, reason = "a value with no size has no place")] u8);
    std::hint::black_box(&Aligned(std::hint::black_box(0)));
}

impl Chess {
    /// `None` on a processor without wide vectors, where the lanes would be counted one by one.
    #[inline]
    pub(crate) fn count_replies_in_vectors(&self, moves: &[ChessMove]) -> Option<u64> {
        if !plyward_game::cpu::is_modern() {
            return None;
        }
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vpopcntdq") {
            // SAFETY: these two features have just been found, and `is_modern` has found the rest.
            return Some(unsafe { self.count_replies_with_avx512(moves) });
        }
        Some(self.count_replies_with_avx2(moves))
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2,avx512f,avx512vpopcntdq")]
    fn count_replies_with_avx512(&self, moves: &[ChessMove]) -> u64 {
        align_stack();
        self.count_replies_in_lanes(moves)
    }

    fn count_replies_with_avx2(&self, moves: &[ChessMove]) -> u64 {
        plyward_game::cpu::dispatch(
            #[inline(always)]
            || {
                align_stack();
                self.count_replies_in_lanes(moves)
            },
        )
    }

    #[inline(always)]
    fn count_replies_in_lanes(&self, moves: &[ChessMove]) -> u64 {
        let sets = Sets::of(self);
        let castlings = sets.castlings();
        let mut replies = [0; LANES];
        let mut double_steps = [0; LANES];
        for start in (0..moves.len()).step_by(LANES) {
            let rest = &moves[start..];
            // The lanes beyond the last move repeat it, and are not added.
            let batch = match rest.first_chunk() {
                Some(&batch) => batch,
                None => std::array::from_fn::<_, LANES, _>(|lane| rest[lane.min(rest.len() - 1)]),
            };
            for lane in 0..LANES {
                let after = sets.after(batch[lane]);
                replies[lane] +=
                    if lane < rest.len() { after.count_replies(&castlings) } else { 0 };
                double_steps[lane] |= sets.double_step_to(&after);
            }
        }
        let double_steps = double_steps.into_iter().fold(0, |all, lane| all | lane);
        let double_steps =
            if self.turn == WHITE { double_steps } else { u64::swap_bytes(double_steps) };
        replies.into_iter().sum::<u64>() + self.count_en_passant_replies(double_steps)
    }

    /// The captures en passant that answer the double steps onto `arrivals`. They are too rare, and
    /// their legality too involved, to be worth a place in every lane.
    #[inline(always)]
    fn count_en_passant_replies(&self, arrivals: u64) -> u64 {
        let us = self.turn;
        let their_pawns = self.board.pieces(!us, Role::Pawn) & rank_of(us, 3);
        let mut replies = 0;
        for to in Squares(arrivals & (west(their_pawns) | east(their_pawns))) {
            let mut board = self.board.clone();
            board.shift(Piece { owner: us, role: Role::Pawn }, to.offset(-2 * pawn_step(us)), to);
            replies += board.en_passant_capturers(!us, to.en_passant_partner()).count_ones();
        }
        replies.into()
    }
}
