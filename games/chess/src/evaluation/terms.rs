//! The features, as offsets into one list of weights.

use plyward_game::{Player, Score};

use super::weights::WEIGHTS;
use crate::Square;
use crate::piece::WHITE;

/// Places relative to a king: 15 differences of rank by 8 distances in files.
pub(super) const OFFSETS: usize = 15 * 8;
/// Grades of danger to a king.
pub(super) const DANGERS: usize = 20;

macro_rules! groups {
    ($($name:ident: $length:expr),* $(,)?) => {
        /// Each group's name and length, in order.
        pub const GROUPS: &[(&str, usize)] = &[$((stringify!($name), $length)),*];
        groups!(@offsets 0; $($name: $length,)*);
    };
    (@offsets $offset:expr; $name:ident: $length:expr, $($rest:tt)*) => {
        pub(super) const $name: usize = $offset;
        groups!(@offsets $name + $length; $($rest)*);
    };
    (@offsets $offset:expr;) => {
        /// The number of features.
        pub const COUNT: usize = $offset;
    };
}

groups! {
    MATERIAL_BY_ROLE: 5,
    BISHOP_PAIR: 1,
    WITH_OWN_PAWNS_BY_ROLE: 5,
    WITH_ENEMY_PAWNS_BY_ROLE: 5,
    PLACEMENT_BY_ROLE_AND_SQUARE: 6 * 32,
    OFFSET_FROM_OWN_KING_BY_ROLE: 5 * OFFSETS,
    OFFSET_FROM_ENEMY_KING_BY_ROLE: 5 * OFFSETS,
    KNIGHT_MOBILITY: 9,
    BISHOP_MOBILITY: 14,
    ROOK_MOBILITY: 15,
    QUEEN_MOBILITY: 28,
    ISOLATED: 1,
    DOUBLED: 1,
    BACKWARD: 1,
    WEAK_AND_UNOPPOSED: 1,
    RAMMED_BY_RANK: 8,
    CANDIDATE_BY_RANK: 8,
    ABREAST_BY_RANK: 8,
    DEFENDED_BY_RANK: 8,
    PASSED_BY_RANK: 8,
    FREE_PASSED_BY_RANK: 8,
    OWN_KING_DISTANCE_BY_RANK: 8,
    ENEMY_KING_DISTANCE_BY_RANK: 8,
    BLOCKED_PASSED_BY_RANK: 8,
    CLEAR_PASSED_BY_RANK: 8,
    UNSTOPPABLE: 1,
    OUTPOST: 1,
    MINOR_BEHIND_PAWN: 1,
    BLOCKED_PAWNS_ON_BISHOPS_COLOUR: 1,
    SPACE: 1,
    KING_FILES_WITHOUT_OWN_AND_ENEMY_PAWN: 2,
    KING_EXPOSURE: 1,
    DANGER_WITHOUT_AND_WITH_QUEEN: 2 * DANGERS,
    PAWNS_ON_BISHOPS_COLOUR: 1,
    ROOK_FILE_HALF_OPEN_AND_OPEN: 2,
    SHELTER_BY_DISTANCE: 4,
    STORM_BY_DISTANCE: 4,
    KING_ZONE_ATTACKS_BY_ROLE: 5,
    KING_ATTACKERS_WITH_QUEEN: 6,
    SAFE_CHECKS_BY_ROLE: 5,
    PAWN_THREATS_BY_VICTIM: 5,
    MINOR_THREATS_BY_VICTIM: 5,
    ROOK_THREATS_BY_VICTIM: 5,
    PUSH_THREATS: 1,
    RESTRICTED: 1,
    HANGING: 1,
}

/// Receives the features of a position: to sum their weights, or to count them for tuning.
pub(super) trait Terms {
    fn add(&mut self, owner: Player, feature: usize, count: u32);
}

#[inline(always)]
pub(super) fn signed(owner: Player, count: u32) -> i32 {
    if owner == WHITE { count as i32 } else { -(count as i32) }
}

/// A middlegame and an endgame sum for White, in one word so that they add together.
#[derive(Clone, Copy, Default)]
pub(super) struct PackedScore(pub(super) i64);

static PACKED_WEIGHTS: [i64; COUNT] = {
    let mut packed = [0; COUNT];
    let mut feature = 0;
    while feature < COUNT {
        packed[feature] = WEIGHTS[feature].0 as i64 + ((WEIGHTS[feature].1 as i64) << 32);
        feature += 1;
    }
    packed
};

impl PackedScore {
    #[inline(always)]
    pub(super) fn halves(self) -> (Score, Score) {
        (self.0 as Score, ((self.0 + (1 << 31)) >> 32) as Score)
    }
}

impl Terms for PackedScore {
    #[inline(always)]
    fn add(&mut self, owner: Player, feature: usize, count: u32) {
        self.0 += PACKED_WEIGHTS[feature] * i64::from(signed(owner, count));
    }
}

#[inline(always)]
pub(super) fn relative_rank(owner: Player, square: Square) -> usize {
    usize::from(if owner == WHITE { square.rank() } else { 7 - square.rank() }) & 7
}

/// The two wings share their weights.
#[inline(always)]
pub(super) fn placement(owner: Player, role: crate::Role, square: Square) -> usize {
    PLACEMENT_BY_ROLE_AND_SQUARE
        + 32 * role as usize
        + 4 * relative_rank(owner, square)
        + usize::from(square.file().min(7 - square.file()))
}

/// Where a piece stands as seen from `king`, ahead being its owner's way.
#[inline(always)]
pub(super) fn offset(owner: Player, role: crate::Role, square: Square, king: Square) -> usize {
    OFFSETS * role as usize
        + 8 * (7 + relative_rank(owner, square) - relative_rank(owner, king))
        + usize::from(square.file().abs_diff(king.file()) & 7)
}
