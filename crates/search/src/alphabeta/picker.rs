//! Hands out a node's moves best first, generating each stage only when it is reached.

use std::cmp::Reverse;

use plyward_game::TwoPlayer;

use super::worker::Worker;

/// A move waiting on the worker's stack, which all plies share so that no node allocates.
#[derive(Clone, Copy)]
pub(super) struct ScoredMove<M> {
    mv: M,
    merit: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Stored,
    Start,
    Noisy,
    Quiet,
    /// The rest are in order.
    Sorted,
}

/// Puts losing exchanges below every quiet move.
const LOSING: i32 = i32::MIN;

/// Picking the best each time is quickest for a few moves, but takes quadratic time over the thousands
/// of a wide game. So where more than this are left after the first, they are sorted once.
const MOST_UNSORTED: usize = 128;

pub(super) struct Picker<M> {
    stage: Stage,
    stored: Option<M>,
    /// The moves still to hand out lie on the stack from `next` to `end`.
    next: usize,
    end: usize,
    /// Whether to go on past the noisy moves that do not lose.
    pub(super) wants_all: bool,
}

impl<M: plyward_game::Move> Picker<M> {
    /// `stored` must be legal.
    #[inline(always)]
    pub(super) fn new(stored: Option<M>, base: usize, wants_all: bool) -> Self {
        Self { stage: Stage::Stored, stored, next: base, end: base, wants_all }
    }

    /// Where a child's moves may start.
    #[inline(always)]
    pub(super) fn end(&self) -> usize {
        self.end
    }

    #[inline(always)]
    pub(super) fn next<G: TwoPlayer<Move = M>, T, E>(
        &mut self,
        worker: &mut Worker<G, T, E>,
        ply: usize,
    ) -> Option<M> {
        if self.stage == Stage::Stored {
            self.stage = Stage::Start;
            if self.stored.is_some() {
                return self.stored;
            }
        }
        if self.stage == Stage::Start {
            self.stage = Stage::Noisy;
            let mut moves = G::Moves::default();
            worker.game.generate_noisy(&mut moves);
            self.push_all(&mut worker.move_stack, &moves, |mv| worker.game.priority(mv).into());
        }
        if self.stage == Stage::Noisy {
            while let Some(best) = self.select_best(&mut worker.move_stack)
                && best.merit != LOSING
            {
                if !worker.settings.exchanges || worker.game.exchange_gains(best.mv, 0) {
                    self.next += 1;
                    return Some(best.mv);
                }
                best.merit = LOSING;
            }
            if !self.wants_all {
                return None;
            }
            self.stage = Stage::Quiet;
            let game = &worker.game;
            let mut moves = G::Moves::default();
            game.generate_quiet(&mut moves);
            let context = worker.ordering.context(game.mover(), ply);
            self.push_all(&mut worker.move_stack, &moves, |mv| {
                (i32::from(game.priority(mv)) << 16)
                    .saturating_add(worker.ordering.merit(context, ply, mv))
            });
        } else if const { M::IS_WIDE }
            && self.stage == Stage::Quiet
            && self.end - self.next > MOST_UNSORTED
        {
            self.stage = Stage::Sorted;
            worker.move_stack[self.next..self.end].sort_unstable_by_key(|it| Reverse(it.merit));
        }
        if !self.wants_all {
            return None;
        }
        if const { M::IS_WIDE } && self.stage == Stage::Sorted {
            let best = worker.move_stack[self.next..self.end].first()?.mv;
            self.next += 1;
            return Some(best);
        }
        let best = self.select_best(&mut worker.move_stack)?.mv;
        self.next += 1;
        Some(best)
    }

    #[inline(always)]
    fn push_all(&mut self, stack: &mut Vec<ScoredMove<M>>, moves: &[M], merit: impl Fn(M) -> i32) {
        stack.truncate(self.end);
        stack.reserve(moves.len());
        for &mv in moves {
            if Some(mv) != self.stored {
                stack.push(ScoredMove { mv, merit: merit(mv) });
            }
        }
        self.end = stack.len();
    }

    /// Brings the best remaining move to the front.
    #[inline(always)]
    fn select_best<'w>(&self, stack: &'w mut [ScoredMove<M>]) -> Option<&'w mut ScoredMove<M>> {
        let rest = &mut stack[self.next..self.end];
        let mut best = (rest.first()?.merit, 0);
        for (at, other) in (1..).zip(&rest[1..]) {
            best = std::hint::select_unpredictable(other.merit > best.0, (other.merit, at), best);
        }
        rest.swap(0, best.1);
        Some(&mut rest[0])
    }
}
