//! What the numbers of pieces decide.

use plyward_game::Score;

use super::terms::*;
use crate::Role;
use crate::bitboard::LIGHT_SQUARES;
use crate::board::Board;
use crate::piece::{BLACK, WHITE};

const FULL_PHASE: Score = 24;
const FULL_SCALE: Score = 16;
/// What the two [`shares`](Taper::shares) are out of.
pub(super) const WHOLE: Score = FULL_PHASE * FULL_SCALE;

/// How to blend the middlegame and endgame sums.
#[derive(Clone, Copy)]
pub(super) struct Taper {
    phase: u8,
    /// By the side that is ahead: how much of its endgame lead is likely to count.
    scales: [u8; 2],
    has_one_bishop_each_only: bool,
}

impl Taper {
    pub(super) fn pack(self) -> u64 {
        u32::from_le_bytes([
            self.phase,
            self.scales[0],
            self.scales[1],
            self.has_one_bishop_each_only.into(),
        ])
        .into()
    }

    #[inline(always)]
    pub(super) fn unpack(word: u64) -> Self {
        let [phase, white, black, bishops, ..] = word.to_le_bytes();
        Self { phase, scales: [white, black], has_one_bishop_each_only: bishops != 0 }
    }

    /// What the middlegame and the endgame sum are multiplied by, out of [`WHOLE`].
    #[inline(always)]
    pub(super) fn shares(self, board: &Board, endgame: Score) -> (Score, Score) {
        let phase = Score::from(self.phase);
        let scale = Score::from(self.scales[usize::from(endgame < 0)]);
        let has_opposite_bishops = self.has_one_bishop_each_only
            && (board.all(Role::Bishop) & LIGHT_SQUARES).count_ones() == 1;
        let early_scale = if scale < FULL_SCALE / 2 { scale } else { FULL_SCALE };
        (phase * early_scale, (FULL_PHASE - phase) * (scale >> u32::from(has_opposite_bishops)))
    }
}

pub(super) fn terms(board: &Board, terms: &mut impl Terms) -> Taper {
    let counts =
        [WHITE, BLACK].map(|owner| Role::ALL.map(|role| board.pieces(owner, role).count_ones()));
    for (owner, counts, theirs) in [(WHITE, counts[0], counts[1]), (BLACK, counts[1], counts[0])] {
        for (role, &count) in counts[..Role::King as usize].iter().enumerate() {
            terms.add(owner, MATERIAL_BY_ROLE + role, count);
            terms.add(owner, WITH_OWN_PAWNS_BY_ROLE + role, count * counts[0]);
            terms.add(owner, WITH_ENEMY_PAWNS_BY_ROLE + role, count * theirs[0]);
        }
        terms.add(owner, BISHOP_PAIR, (counts[Role::Bishop as usize] >= 2).into());
    }
    let weighted = |side: usize, weights: [u32; 6]| {
        counts[side].iter().zip(weights).map(|(count, weight)| count * weight).sum::<u32>()
    };
    let non_pawn_material = [0, 1].map(|side| weighted(side, [0, 3, 3, 5, 9, 0]));
    let scale = |side: usize| match counts[side] {
        // Without pawns, a lead of a minor piece or less seldom wins, and two knights cannot.
        [0, ..] if non_pawn_material[side] <= non_pawn_material[1 - side] + 3 => {
            if non_pawn_material[side] <= 3 {
                1
            } else {
                3
            }
        }
        [0, 2, 0, 0, 0, _] => 1,
        [pawns, ..] if non_pawn_material[side] <= non_pawn_material[1 - side] + 3 => {
            (10 + 2 * pawns).min(FULL_SCALE as u32) as u8
        }
        _ => FULL_SCALE as u8,
    };
    let phase: u32 = [0, 1].map(|side| weighted(side, [0, 1, 1, 2, 4, 0])).iter().sum();
    Taper {
        phase: phase.min(FULL_PHASE as u32) as u8,
        scales: [scale(0), scale(1)],
        has_one_bishop_each_only: counts.iter().all(|counts| counts[1..5] == [0, 1, 0, 0]),
    }
}
