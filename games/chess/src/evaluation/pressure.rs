//! What depends on both sides' attacks: danger to the king, threats, and passed pawns.

use plyward_game::Player;

use super::pawns::front_span;
use super::pieces::AttackMaps;
use super::terms::*;
use crate::bitboard::{Squares, first, forward, rank_of};
use crate::board::Board;
use crate::{Chess, Role, Square, attacks};

#[inline(always)]
pub(super) fn terms(
    game: &Chess,
    owner: Player,
    ours: &AttackMaps,
    theirs: &AttackMaps,
    passed: u64,
    terms: &mut impl Terms,
) {
    king_danger(&game.board, owner, ours, theirs, terms);
    threats(&game.board, owner, ours, theirs, terms);
    for pawn in Squares(passed & game.board.owned(owner)) {
        passed_pawn(game, owner, pawn, theirs.once & !ours.once, terms);
    }
}

#[inline(always)]
fn king_danger(
    board: &Board,
    owner: Player,
    ours: &AttackMaps,
    theirs: &AttackMaps,
    terms: &mut impl Terms,
) {
    let enemy_king = board.king(!owner);
    let occupied = board.occupied();
    let by_king_or_queen =
        theirs.by_role[Role::King as usize] | theirs.by_role[Role::Queen as usize];
    let weak = ours.once & !theirs.twice & (!theirs.once | by_king_or_queen);
    let safe = !board.owned(owner) & (!theirs.once | weak & ours.twice);
    let (diagonal, straight) =
        (attacks::bishop(enemy_king, occupied), attacks::rook(enemy_king, occupied));
    let checks = [attacks::knight(enemy_king), diagonal, straight, diagonal | straight];
    let ring = attacks::king(enemy_king);
    let mut danger =
        ours.king_attackers + (ring & weak).count_ones() + (ring & ours.twice).count_ones();
    for (role, checks) in (1..).zip(checks) {
        let has_check = u32::from(checks & ours.by_role[role] & safe != 0);
        terms.add(owner, SAFE_CHECKS_BY_ROLE + role, has_check);
        danger += 2 * has_check;
    }
    let with_queen = DANGERS * usize::from(board.pieces(owner, Role::Queen) != 0);
    terms.add(
        owner,
        DANGER_WITHOUT_AND_WITH_QUEEN + with_queen + (danger as usize).min(DANGERS - 1),
        1,
    );
}

#[inline(always)]
fn threats(
    board: &Board,
    owner: Player,
    ours: &AttackMaps,
    theirs: &AttackMaps,
    terms: &mut impl Terms,
) {
    let victims = board.owned(!owner) ^ board.king(!owner).bit();
    let ([pawns, knights, bishops, rooks, ..], guarded) = (ours.by_role, theirs.by_role[0]);
    for (feature, threatened) in [
        (PAWN_THREATS_BY_VICTIM, pawns),
        (MINOR_THREATS_BY_VICTIM, (knights | bishops) & !(guarded & board.all(Role::Pawn))),
        (ROOK_THREATS_BY_VICTIM, rooks & (!guarded | board.all(Role::Queen))),
    ] {
        for victim in Squares(threatened & victims) {
            terms.add(owner, feature + board.role_at(victim) as usize, 1);
        }
    }
    let empty = !board.occupied();
    let steps = forward(owner, board.pieces(owner, Role::Pawn)) & empty;
    let pushes = (steps | forward(owner, steps & rank_of(owner, 2)) & empty)
        & !guarded
        & (ours.once | !theirs.once);
    let pieces = victims & !board.all(Role::Pawn);
    terms.add(owner, PUSH_THREATS, (attacks::pawns(owner, pushes) & pieces).count_ones());
    let contested = ours.once & theirs.once & !guarded & (ours.twice | !theirs.twice);
    terms.add(owner, RESTRICTED, contested.count_ones());
    terms.add(owner, HANGING, (victims & ours.once & !theirs.once).count_ones());
}

#[inline(always)]
fn distance(one: Square, other: Square) -> u32 {
    one.file().abs_diff(other.file()).max(one.rank().abs_diff(other.rank())).into()
}

#[inline(always)]
fn passed_pawn(
    game: &Chess,
    owner: Player,
    pawn: Square,
    enemy_controlled: u64,
    terms: &mut impl Terms,
) {
    let board = &game.board;
    let rank = relative_rank(owner, pawn);
    let stop = forward(owner, pawn.bit());
    let path = front_span(owner, pawn.bit());
    let king = board.king(!owner);
    let obstacles = board.occupied() | enemy_controlled;
    terms.add(owner, FREE_PASSED_BY_RANK + rank, (stop & obstacles == 0).into());
    terms.add(owner, CLEAR_PASSED_BY_RANK + rank, (path & obstacles == 0).into());
    terms.add(owner, BLOCKED_PASSED_BY_RANK + rank, (stop & board.owned(!owner) != 0).into());
    terms.add(owner, OWN_KING_DISTANCE_BY_RANK + rank, distance(board.king(owner), first(stop)));
    terms.add(owner, ENEMY_KING_DISTANCE_BY_RANK + rank, distance(king, first(stop)));
    // The rule of the square, which holds when only the king can stop the pawn.
    if board.owned(!owner) & !board.all(Role::Pawn) == king.bit() {
        let steps = (7 - rank as u32).min(5) + u32::from(game.turn != owner);
        terms.add(
            owner,
            UNSTOPPABLE,
            (distance(king, first(path & rank_of(owner, 7))) > steps).into(),
        );
    }
}
