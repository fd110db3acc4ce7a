//! What the pawns alone decide.

use plyward_game::Player;

use super::terms::*;
use crate::bitboard::{FILE_A, Squares, east, forward, west};
use crate::board::Board;
use crate::piece::{BLACK, WHITE};
use crate::{Role, attacks};

/// Every square in front of any of `set`, as `owner` sees it.
#[inline(always)]
pub(super) fn front_span(owner: Player, set: u64) -> u64 {
    let step = |set: u64, by: u32| if owner == WHITE { set << by } else { set >> by };
    [8, 16, 32].into_iter().fold(step(set, 8), |filled, by| filled | step(filled, by))
}

/// Returns both sides' passed pawns.
pub(super) fn terms(board: &Board, terms: &mut impl Terms) -> u64 {
    let mut all_passed = 0;
    for owner in [WHITE, BLACK] {
        let (own, theirs) = (board.pieces(owner, Role::Pawn), board.pieces(!owner, Role::Pawn));
        let rear = own & front_span(!owner, own);
        let passed = own & !rear & !front_span(!owner, theirs | west(theirs) | east(theirs));
        all_passed |= passed;
        terms.add(owner, DOUBLED, rear.count_ones());
        let guarded = attacks::pawns(!owner, theirs);
        let unopposed = own & !front_span(!owner, theirs);
        let beside = west(own) | east(own);
        let unsupported = own & !(beside | front_span(owner, beside));
        terms.add(owner, BACKWARD, (unsupported & forward(!owner, guarded | theirs)).count_ones());
        terms.add(owner, WEAK_AND_UNOPPOSED, (unsupported & unopposed).count_ones());
        for square in Squares(own) {
            let file = FILE_A << square.file();
            let rank = relative_rank(owner, square);
            let is_in = |set: u64| u32::from(set & square.bit() != 0);
            terms.add(owner, placement(owner, Role::Pawn, square), 1);
            terms.add(owner, ISOLATED, (own & (west(file) | east(file)) == 0).into());
            terms.add(owner, ABREAST_BY_RANK + rank, is_in(beside));
            terms.add(owner, RAMMED_BY_RANK + rank, is_in(forward(!owner, theirs)));
            terms.add(owner, CANDIDATE_BY_RANK + rank, is_in(unopposed & !unsupported & !passed));
            terms.add(owner, DEFENDED_BY_RANK + rank, is_in(attacks::pawns(owner, own)));
            terms.add(owner, PASSED_BY_RANK + rank, is_in(passed));
        }
    }
    all_passed
}
