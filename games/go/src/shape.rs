//! How much a move does towards a proof of life on a small board, judged by the shape after it.
//!
//! The weights were fitted, by simultaneous perturbation, to the nodes that the prover takes on
//! some hundred positions of boards from 4x4 to 5x5. They only order moves.

use plyward_game::cpu;

use crate::bitboard::{Bits, Grid};
use crate::life::Side;
use crate::superko::secured_on_small_board;
use crate::{Go, GoMove};

/// What each feature of one player's stones is worth to the player who has just moved.
struct Weights {
    stone: i32,
    stone_in_corner: i32,
    liberty: i32,
    /// An empty point beside a liberty.
    second_liberty: i32,
    /// The chains less the holes in them, which is low for connected stones with eyes.
    euler_number: i32,
    diagonal: i32,
    eye: i32,
    /// A point of a region that miai could close.
    closable: i32,
    /// A stone of the other player's that they touch.
    contact: i32,
    stone_in_atari: i32,
    chain_in_atari: i32,
    chain_of_two_liberties: i32,
}

const OWN: Weights = Weights {
    stone: -20,
    stone_in_corner: -110,
    liberty: 40,
    second_liberty: -4,
    euler_number: -110,
    diagonal: 36,
    eye: 52,
    closable: 7,
    contact: 0,
    stone_in_atari: -38,
    chain_in_atari: -92,
    chain_of_two_liberties: -47,
};

const ENEMY: Weights = Weights {
    stone: 20,
    stone_in_corner: 110,
    liberty: -6,
    second_liberty: -17,
    euler_number: 12,
    diagonal: -36,
    eye: -96,
    closable: 14,
    contact: 16,
    stone_in_atari: 9,
    chain_in_atari: 40,
    chain_of_two_liberties: 9,
};

const PASS: i32 = -210;
const FILLED_EYE: i32 = -24;
const LIFE: i32 = 90;
const SECURED_POINT: i32 = 64;

impl Go {
    pub(crate) fn shape_after(&self, grid: Grid<u64>, mv: GoMove) -> i16 {
        cpu::dispatch(
            #[inline(always)]
            || {
                let mut own = self.history.stones[self.state.turn as usize] as u64;
                let mut enemy = self.history.stones[!self.state.turn as usize] as u64;
                let mut worth = PASS;
                if mv != GoMove::PASS {
                    own |= grid.only(mv.point());
                    let breathing = enemy & grid.beside(grid.all & !own & !enemy);
                    enemy = grid.flood(breathing, enemy);
                    worth = if self.is_own_eye(mv.point()) { FILLED_EYE } else { 0 };
                }
                worth += OWN.worth(grid, own, enemy) + ENEMY.worth(grid, enemy, own);
                (worth + worth_of_life(grid, own, enemy)) as i16
            },
        )
    }
}

#[inline(always)]
fn worth_of_life(grid: Grid<u64>, own: u64, enemy: u64) -> i32 {
    let empty = grid.all & !own & !enemy;
    let side = Side { grid, own, empty, is_to_move: false, has_ko: false, allows_suicide: false };
    let (_, claim) = secured_on_small_board(&side);
    claim.map_or(0, |claim| LIFE + SECURED_POINT * (claim.lead + grid.all.count()) / 2)
}

impl Weights {
    #[inline(always)]
    fn worth(&self, grid: Grid<u64>, stones: u64, other: u64) -> i32 {
        let Grid { all, stride } = grid;
        let empty = all & !stones & !other;
        let corners = !(all << 1 & all >> 1) & !(all << stride & all >> stride);
        let liberties = grid.beside(stones) & empty;
        // Each square of four points, at its upper left one.
        let right = stones >> 1;
        let below = stones >> stride;
        let opposite = below >> 1;
        let links = (stones & right).count() + (stones & below).count();
        let euler_number = stones.count() - links + (stones & right & below & opposite).count();
        let diagonals = stones & opposite & !right & !below | right & below & !stones & !opposite;
        let mut worth = self.stone * stones.count()
            + self.stone_in_corner * (stones & corners).count()
            + self.liberty * liberties.count()
            + self.second_liberty * (grid.beside(liberties) & empty & !liberties).count()
            + self.euler_number * euler_number
            + self.diagonal * diagonals.count()
            + self.eye * (empty & !grid.beside(empty | other)).count()
            + self.closable * crate::miai::closable(grid, stones, empty).count()
            + self.contact * (grid.beside(stones) & other).count();
        for chain in grid.parts(stones) {
            worth += match (grid.beside(chain) & empty).count() {
                0 | 1 => self.chain_in_atari + self.stone_in_atari * chain.count(),
                2 => self.chain_of_two_liberties,
                _ => 0,
            };
        }
        worth
    }
}
