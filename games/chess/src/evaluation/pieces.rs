//! Activity, king safety and threats, which no cache can hold.

use plyward_game::Player;

use super::pawns::ahead;
use super::terms::*;
use crate::bitboard::{FILE_A, LIGHT_SQUARES, Squares, east, forward, west};
use crate::board::Board;
use crate::piece::{BLACK, WHITE};
use crate::{Chess, Role, Square, attacks};

/// What one side attacks, by role.
type Reach = [u64; 6];

#[inline(always)]
pub(super) fn terms(game: &Chess, passed: u64, terms: &mut impl Terms) {
    let board = &game.board;
    let (white, black) = (activity(board, WHITE, terms), activity(board, BLACK, terms));
    pressure(board, WHITE, &white, &black, passed, terms);
    pressure(board, BLACK, &black, &white, passed, terms);
}

#[inline(always)]
fn activity(board: &Board, owner: Player, terms: &mut impl Terms) -> Reach {
    let (pawns, their_pawns) = (board.pieces(owner, Role::Pawn), board.pieces(!owner, Role::Pawn));
    let (king, guarded) = (board.king(owner), attacks::pawns(!owner, their_pawns));
    let room = !(guarded | pawns | king.bit());
    let zone = attacks::king(board.king(!owner));
    let zone = zone | forward(!owner, zone);
    let (mut reach, mut attackers) =
        ([attacks::pawns(owner, pawns), 0, 0, 0, 0, attacks::king(king)], 0);
    // A macro, so that the role is a constant in each copy.
    macro_rules! visit {
        ($role:expr, $mobility:expr, |$square:ident| $($more:expr)?) => {
            for $square in Squares(board.pieces(owner, $role)) {
                let targets = attacks::piece($role, $square, board.occupied());
                reach[$role as usize] |= targets;
                attackers += usize::from(targets & zone != 0);
                terms.add(owner, placement(owner, $role, $square), 1);
                terms.add(owner, $mobility + (targets & room).count_ones() as usize, 1);
                terms.add(
                    owner,
                    KING_ZONE_ATTACKS_BY_ROLE + $role as usize,
                    (targets & zone).count_ones(),
                );
                $($more;)?
            }
        };
    }
    let outposts = reach[0] & !(guarded | ahead(!owner, guarded));
    visit!(Role::Knight, KNIGHT_MOBILITY, |square| terms.add(
        owner,
        OUTPOST,
        (outposts & square.bit() != 0).into()
    ));
    visit!(Role::Bishop, BISHOP_MOBILITY, |square| {
        let colour = if LIGHT_SQUARES & square.bit() != 0 { LIGHT_SQUARES } else { !LIGHT_SQUARES };
        terms.add(owner, PAWNS_ON_BISHOPS_COLOUR, (pawns & colour).count_ones())
    });
    visit!(Role::Rook, ROOK_MOBILITY, |square| {
        let file = FILE_A << square.file();
        terms.add(
            owner,
            ROOK_FILE_HALF_OPEN_AND_OPEN + usize::from(their_pawns & file == 0),
            (pawns & file == 0).into(),
        )
    });
    visit!(Role::Queen, QUEEN_MOBILITY, |square|);
    terms.add(
        owner,
        KING_ATTACKERS_WITH_QUEEN + attackers.min(5),
        (board.pieces(owner, Role::Queen) != 0).into(),
    );
    terms.add(owner, placement(owner, Role::King, king), 1);
    let mut front = king.bit() | west(king.bit()) | east(king.bit());
    for distance in 0..4 {
        terms.add(owner, SHELTER_BY_DISTANCE + distance, (pawns & front).count_ones());
        front = forward(owner, front);
        terms.add(owner, STORM_BY_DISTANCE + distance, (their_pawns & front).count_ones());
    }
    reach
}

#[inline(always)]
fn distance(one: Square, other: Square) -> u32 {
    one.file().abs_diff(other.file()).max(one.rank().abs_diff(other.rank())).into()
}

#[inline(always)]
fn pressure(
    board: &Board,
    owner: Player,
    ours: &Reach,
    theirs: &Reach,
    passed: u64,
    terms: &mut impl Terms,
) {
    let [attacked, defended] =
        [ours, theirs].map(|reach| reach.iter().fold(0, |all, set| all | set));
    let (target, occupied) = (board.king(!owner), board.occupied());
    let (diagonal, straight) = (attacks::bishop(target, occupied), attacks::rook(target, occupied));
    let checks = [0, attacks::knight(target), diagonal, straight, diagonal | straight];
    for role in 1..5 {
        terms.add(
            owner,
            SAFE_CHECKS_BY_ROLE + role,
            (checks[role] & ours[role] & !defended & !board.owned(owner) != 0).into(),
        );
    }
    let prey = board.owned(!owner) ^ target.bit();
    for (feature, threatened) in [
        (PAWN_THREATS_BY_VICTIM, ours[0]),
        (MINOR_THREATS_BY_VICTIM, (ours[1] | ours[2]) & !theirs[0]),
        (ROOK_THREATS_BY_VICTIM, ours[3] & !theirs[0]),
    ] {
        for victim in Squares(threatened & prey) {
            terms.add(owner, feature + board.role_at(victim) as usize, 1);
        }
    }
    terms.add(owner, HANGING, (prey & attacked & !defended).count_ones());
    for pawn in Squares(passed & board.owned(owner)) {
        let (rank, stop) = (advance(owner, pawn), forward(owner, pawn.bit()));
        terms.add(
            owner,
            FREE_PASSED_BY_RANK + rank,
            (stop & (occupied | defended & !attacked) == 0).into(),
        );
        terms.add(
            owner,
            OWN_KING_DISTANCE_BY_RANK + rank,
            distance(board.king(owner), crate::bitboard::first(stop)),
        );
        terms.add(
            owner,
            ENEMY_KING_DISTANCE_BY_RANK + rank,
            distance(target, crate::bitboard::first(stop)),
        );
    }
}
