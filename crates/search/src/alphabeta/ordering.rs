//! What the search learns about quiet moves: killers by ply, and history by move, alone and as
//! the sequel to each of the last two (continuation history).

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use plyward_game::{Move, Player};

use super::worker::MAX_PLY;

const HISTORY_LIMIT: i32 = 8192;
const KILLER_MERIT: [i32; 2] = [3 * HISTORY_LIMIT + 2, 3 * HISTORY_LIMIT + 1];
const HISTORY_SLOTS: usize = 1 << 18;

/// Pairs of moves are too many to list, so all records share one hashed array. A thread may
/// overwrite another's update, which loses one bonus.
pub(super) type MoveHistory = [AtomicI16; HISTORY_SLOTS];

pub(super) struct Ordering<'s, M> {
    killers: [[Option<M>; 2]; MAX_PLY + 1],
    /// The code of the move made at each ply, after two that stand for the moves before the root.
    line: [u16; MAX_PLY + 3],
    history: &'s MoveHistory,
}

/// Where a node's three records of a move start; the move's code is added.
#[derive(Clone, Copy)]
pub(super) struct Context([usize; 3]);

impl<'s, M: Move> Ordering<'s, M> {
    pub(super) fn new(history: &'s MoveHistory) -> Self {
        Self { killers: [[None; 2]; MAX_PLY + 1], line: [u16::MAX; MAX_PLY + 3], history }
    }

    /// Notes the move being made at `ply`; `None` is a null move.
    #[inline(always)]
    pub(super) fn follow(&mut self, ply: usize, mv: Option<M>) {
        self.line[ply + 2] = mv.map_or(u16::MAX, M::encode);
    }

    #[inline(always)]
    pub(super) fn context(&self, player: Player, ply: usize) -> Context {
        let after = |back: usize| {
            let code =
                u32::from(self.line[ply + 2 - back]) << 3 | (2 * back as u32) | player as u32;
            (code.wrapping_mul(0x9e37_79b1) >> 14) as usize
        };
        Context([(player as usize) << 16, after(1), after(2)])
    }

    /// How well the move has done, from -3 to 3 in units of `1 / HISTORY_LIMIT`.
    #[inline(always)]
    pub(super) fn history(&self, context: Context, mv: M) -> i32 {
        let record = |start: usize| {
            i32::from(
                self.history[(start + usize::from(mv.encode())) % HISTORY_SLOTS].load(Relaxed),
            )
        };
        record(context.0[0]) + record(context.0[1]) + record(context.0[2])
    }

    /// Higher is better; less than 2^15 either way.
    #[inline(always)]
    pub(super) fn merit(&self, context: Context, ply: usize, mv: M) -> i32 {
        match self.killers[ply] {
            [first, _] if first == Some(mv) => KILLER_MERIT[0],
            [_, second] if second == Some(mv) => KILLER_MERIT[1],
            _ => self.history(context, mv),
        }
    }

    /// Learns that the quiet move `best` caused a cutoff after `failed` had not.
    #[inline]
    pub(super) fn reward(&mut self, player: Player, ply: usize, depth: i32, best: M, failed: &[M]) {
        let killers = &mut self.killers[ply];
        if killers[0] != Some(best) {
            *killers = [Some(best), killers[0]];
        }
        let context = self.context(player, ply);
        let bonus = (120 * depth - 60).min(1200);
        self.apply_bonus(context, best, bonus);
        for &mv in failed {
            self.apply_bonus(context, mv, -bonus);
        }
    }

    /// The pull back towards 0 ("gravity") keeps values within the limit and lets old results fade.
    #[inline(always)]
    fn apply_bonus(&mut self, context: Context, mv: M, bonus: i32) {
        for &start in &context.0 {
            let record = &self.history[(start + usize::from(mv.encode())) % HISTORY_SLOTS];
            let value = i32::from(record.load(Relaxed));
            record.store((value + bonus - value * bonus.abs() / HISTORY_LIMIT) as i16, Relaxed);
        }
    }
}
