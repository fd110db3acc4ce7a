//! Where the pieces stand and what they reach, which no cache can hold.

use plyward_game::Player;

use super::pawns::front_span;
use super::pressure;
use super::terms::*;
use crate::bitboard::{FILE_A, LIGHT_SQUARES, Squares, east, forward, rank_of, west};
use crate::board::Board;
use crate::piece::{BLACK, WHITE};
use crate::{Chess, Role, attacks};

/// What one side attacks.
pub(super) struct AttackMaps {
    pub(super) by_role: [u64; 6],
    pub(super) once: u64,
    pub(super) twice: u64,
    /// How many pieces bear on the squares round the other king.
    pub(super) king_attackers: u32,
}

impl AttackMaps {
    #[inline(always)]
    fn add(&mut self, role: Role, targets: u64) {
        self.by_role[role as usize] |= targets;
        self.twice |= self.once & targets;
        self.once |= targets;
    }
}

#[inline(always)]
pub(super) fn terms(game: &Chess, passed: u64, terms: &mut impl Terms) {
    let board = &game.board;
    let (white, black) = (activity(board, WHITE, terms), activity(board, BLACK, terms));
    pressure::terms(game, WHITE, &white, &black, passed, terms);
    pressure::terms(game, BLACK, &black, &white, passed, terms);
}

#[inline(always)]
fn activity(board: &Board, owner: Player, terms: &mut impl Terms) -> AttackMaps {
    let (pawns, their_pawns) = (board.pieces(owner, Role::Pawn), board.pieces(!owner, Role::Pawn));
    let king = board.king(owner);
    let enemy_king = board.king(!owner);
    let guarded = attacks::pawns(!owner, their_pawns);
    let blocked = pawns & forward(!owner, board.occupied());
    let mobility_area =
        !(guarded | blocked | pawns & (rank_of(owner, 1) | rank_of(owner, 2)) | king.bit());
    let king_zone = attacks::king(enemy_king) | forward(!owner, attacks::king(enemy_king));
    let mut attacked = AttackMaps { by_role: [0; 6], once: 0, twice: 0, king_attackers: 0 };
    attacked.add(Role::Pawn, west(forward(owner, pawns)));
    attacked.add(Role::Pawn, east(forward(owner, pawns)));
    attacked.add(Role::King, attacks::king(king));
    for square in Squares(pawns) {
        terms.add(owner, OFFSET_FROM_OWN_KING_BY_ROLE + offset(owner, Role::Pawn, square, king), 1);
        terms.add(
            owner,
            OFFSET_FROM_ENEMY_KING_BY_ROLE + offset(owner, Role::Pawn, square, enemy_king),
            1,
        );
    }
    // A macro, so that the role is a constant in each copy. Sliders see through `$x_rayed`.
    macro_rules! visit {
        ($role:expr, $mobility:expr, $x_rayed:expr) => {
            for square in Squares(board.pieces(owner, $role)) {
                let targets = attacks::piece($role, square, board.occupied() ^ $x_rayed);
                let in_zone = (targets & king_zone).count_ones();
                attacked.add($role, targets);
                attacked.king_attackers += u32::from(in_zone > 0);
                let from_own_king = offset(owner, $role, square, king);
                let from_enemy_king = offset(owner, $role, square, enemy_king);
                terms.add(owner, placement(owner, $role, square), 1);
                terms.add(owner, OFFSET_FROM_OWN_KING_BY_ROLE + from_own_king, 1);
                terms.add(owner, OFFSET_FROM_ENEMY_KING_BY_ROLE + from_enemy_king, 1);
                terms.add(owner, $mobility + (targets & mobility_area).count_ones() as usize, 1);
                terms.add(owner, KING_ZONE_ATTACKS_BY_ROLE + $role as usize, in_zone);
            }
        };
    }
    let [knights, bishops, rooks, queens] =
        [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].map(|role| board.pieces(owner, role));
    visit!(Role::Knight, KNIGHT_MOBILITY, 0);
    visit!(Role::Bishop, BISHOP_MOBILITY, queens);
    visit!(Role::Rook, ROOK_MOBILITY, (queens | rooks));
    visit!(Role::Queen, QUEEN_MOBILITY, 0);

    let outposts = attacked.by_role[0] & !(guarded | front_span(!owner, guarded));
    terms.add(owner, OUTPOST, (outposts & knights).count_ones());
    terms.add(
        owner,
        MINOR_BEHIND_PAWN,
        (forward(owner, knights | bishops) & (pawns | their_pawns)).count_ones(),
    );
    for colour in [LIGHT_SQUARES, !LIGHT_SQUARES] {
        let colour = if bishops & colour != 0 { colour } else { 0 };
        terms.add(owner, PAWNS_ON_BISHOPS_COLOUR, (pawns & colour).count_ones());
        terms.add(owner, BLOCKED_PAWNS_ON_BISHOPS_COLOUR, (blocked & colour).count_ones());
    }
    for rook in Squares(rooks) {
        let file = FILE_A << rook.file();
        let openness = usize::from(their_pawns & file == 0);
        terms.add(owner, ROOK_FILE_HALF_OPEN_AND_OPEN + openness, (pawns & file == 0).into());
    }
    let centre = (0x3c * FILE_A) & !rank_of(owner, 0);
    terms.add(owner, SPACE, (front_span(!owner, pawns) & centre & !guarded).count_ones());
    let with_queen = u32::from(queens != 0);
    terms.add(
        owner,
        KING_ATTACKERS_WITH_QUEEN + attacked.king_attackers.min(5) as usize,
        with_queen,
    );
    terms.add(owner, placement(owner, Role::King, king), 1);
    shelter(board, owner, terms);
    attacked
}

/// What screens the king, which matters while there is a queen to fear.
#[inline(always)]
fn shelter(board: &Board, owner: Player, terms: &mut impl Terms) {
    if board.pieces(!owner, Role::Queen) == 0 {
        return;
    }
    let (pawns, their_pawns) = (board.pieces(owner, Role::Pawn), board.pieces(!owner, Role::Pawn));
    let king = board.king(owner);
    let mut front = king.bit() | west(king.bit()) | east(king.bit());
    for (side, pawns) in [pawns, their_pawns].into_iter().enumerate() {
        let bare = front & !(pawns | front_span(!owner, pawns));
        terms.add(owner, KING_FILES_WITHOUT_OWN_AND_ENEMY_PAWN + side, bare.count_ones());
    }
    for distance in 0..4 {
        terms.add(owner, SHELTER_BY_DISTANCE + distance, (pawns & front).count_ones());
        front = forward(owner, front);
        terms.add(owner, STORM_BY_DISTANCE + distance, (their_pawns & front).count_ones());
    }
    let screen = board.owned(owner) | their_pawns;
    let lines = attacks::bishop(king, screen) | attacks::rook(king, screen);
    terms.add(owner, KING_EXPOSURE, (lines & !screen & !rank_of(owner, 0)).count_ones());
}
