//! What the search learns about quiet moves: killers by ply, and history by move.

use plyward_game::{Move, Player};

use super::worker::MAX_PLY;

const HISTORY_LIMIT: i32 = 8192;
const KILLER_BONUS: [i32; 2] = [3 * HISTORY_LIMIT, 2 * HISTORY_LIMIT];

pub(super) struct Ordering<M> {
    killers: [[Option<M>; 2]; MAX_PLY + 1],
    /// By player and move code.
    history: Vec<i16>,
}

impl<M: Move> Ordering<M> {
    pub(super) fn new() -> Self {
        Self { killers: [[None; 2]; MAX_PLY + 1], history: vec![0; 2 << 16] }
    }

    #[inline(always)]
    fn index(player: Player, mv: M) -> usize {
        (player as usize) << 16 | usize::from(mv.encode())
    }

    /// How well the move has done, from -1 to 1 in units of `1 / HISTORY_LIMIT`.
    #[inline(always)]
    pub(super) fn history(&self, player: Player, mv: M) -> i32 {
        self.history[Self::index(player, mv)].into()
    }

    /// Higher is better; less than 2^15 either way.
    #[inline(always)]
    pub(super) fn merit(&self, player: Player, ply: usize, mv: M) -> i32 {
        match self.killers[ply] {
            [first, _] if first == Some(mv) => KILLER_BONUS[0],
            [_, second] if second == Some(mv) => KILLER_BONUS[1],
            _ => self.history(player, mv),
        }
    }

    /// Learns that the quiet move `best` caused a cutoff after `failed` had not.
    #[inline]
    pub(super) fn reward(&mut self, player: Player, ply: usize, depth: i32, best: M, failed: &[M]) {
        let killers = &mut self.killers[ply];
        if killers[0] != Some(best) {
            *killers = [Some(best), killers[0]];
        }
        let bonus = (16 * depth * depth).min(1200);
        self.nudge(player, best, bonus);
        failed.iter().for_each(|&mv| self.nudge(player, mv, -bonus));
    }

    /// The pull back towards 0 keeps values within the limit and lets old lessons fade.
    #[inline(always)]
    fn nudge(&mut self, player: Player, mv: M, bonus: i32) {
        let value = &mut self.history[Self::index(player, mv)];
        *value += (bonus - i32::from(*value) * bonus.abs() / HISTORY_LIMIT) as i16;
    }
}
