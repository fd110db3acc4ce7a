//! What can be told of a position without searching it.

use plyward_game::Score;

use crate::ConnectFour;
use crate::bitboard::{EVEN_ROWS, ODD_ROWS, at_or_above, column, has_four, winning_cells};

/// The worth of a win by the `number`th stone on the board; 0 once the board is full.
#[inline(always)]
pub(crate) fn win_with_stone(number: Score) -> Score {
    ((44 - number) >> 1).max(0)
}

impl ConnectFour {
    /// The moves after which the opponent cannot win at once, given the cells where they would.
    #[inline(always)]
    fn non_losing_cells(&self, their_threats: u64) -> u64 {
        let forced = self.playable() & their_threats;
        let candidates = if forced == 0 { self.playable() } else { forced };
        let can_block_all = forced & forced.wrapping_sub(1) == 0;
        if can_block_all { candidates & !(their_threats >> 1) } else { 0 }
    }

    /// A win, or else the moves that do not lose at once, or else any.
    #[inline(always)]
    pub(crate) fn promising_cells(&self) -> u64 {
        let wins = winning_cells(self.mine) & self.playable();
        let safe = self.non_losing_cells(winning_cells(self.theirs()) & self.empty());
        match (wins, safe) {
            (0, 0) => self.playable(),
            (0, _) => safe,
            _ => wins,
        }
    }

    #[inline(always)]
    pub(crate) fn bounds_without_search(&self) -> (Score, Score) {
        let stones = self.stones();
        if winning_cells(self.mine) & self.playable() != 0 {
            return (win_with_stone(stones + 1), win_with_stone(stones + 1));
        }
        let their_threats = winning_cells(self.theirs()) & self.empty();
        if self.non_losing_cells(their_threats) == 0 {
            return (-win_with_stone(stones + 2), -win_with_stone(stones + 2));
        }
        let lower = -win_with_stone(stones + 4);
        (lower, win_with_stone(stones + 3).min(self.claimeven_bound(their_threats)))
    }

    /// The most that the mover can get if the opponent just answers every move. This is known as
    /// follow-up play, and its rule for a single column as claimeven.
    ///
    /// In a column with an even number of empty cells, the opponent plays on top, and so gets its
    /// even rows. The other columns are paired: a move in one is answered in another, so the
    /// mover may get any of their next cells, after which they are even too. That needs an even
    /// number of them, which there is when the first player moves. When the second player moves,
    /// the opponent instead sets aside a column where they threaten on an odd row, and gets that.
    #[inline(always)]
    fn claimeven_bound(&self, their_threats: u64) -> Score {
        let empty = self.empty();
        let playable = self.playable();
        let mut reachable = empty & ODD_ROWS | playable;
        let mut denied = empty & EVEN_ROWS & !playable;
        let is_second = self.stones() % 2 == 1;
        if is_second {
            let odd_threats = their_threats & ODD_ROWS & !playable;
            if odd_threats == 0 {
                return Score::MAX;
            }
            let aside = column((odd_threats.trailing_zeros() / 8) as u8);
            reachable = reachable & !aside | aside & (empty & EVEN_ROWS | playable);
            denied = denied & !aside | aside & odd_threats;
        }
        let out_of_reach = at_or_above(denied & their_threats);
        if has_four(self.mine | reachable & !out_of_reach) {
            Score::MAX
        } else if out_of_reach == 0 {
            -Score::from(has_four(self.theirs() | denied))
        } else {
            // The mover can fill every other cell, and must then play below a threat.
            let left_empty = (out_of_reach | out_of_reach >> 1).count_ones() as Score;
            -win_with_stone(42 - left_empty + 2)
        }
    }
}
