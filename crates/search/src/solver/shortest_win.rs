//! The distance to a win that is near, which the searches for a proof do not measure.

use plyward_game::{Player, Score, TwoPlayer};

use super::rules::bounds_if_played_on;
use crate::limits::{Budget, Halt, Limits, Meter};
use crate::solution::Solution;

const LONGEST_LINE: u32 = 200;
const MARGINS: Halt =
    Halt::Unsuitable("the game's `score_bounds` do not show that all its wins are worth the same");

/// Finds the soonest end that `winner` can force, by a search of every line to one depth after
/// another. It has no table, so it is for wins that are a few moves away, and needs `limits`.
///
/// It applies where [`score_bounds`](TwoPlayer::score_bounds) keep every value from -1 to 1, since
/// otherwise best play would go for the margin first.
///
/// ```
/// use plyward_game::Player;
/// use search::{Limits, solver::shortest_win};
///
/// let game = plyward_chess::Chess::from_fen("k7/8/2K5/8/8/8/8/7R w - - 0 1")?;
/// assert_eq!(shortest_win(&game, Player::First, &Limits::new().nodes(10_000)).win_in, Some(3));
/// # Ok::<(), plyward_chess::FenError>(())
/// ```
pub fn shortest_win<G: TwoPlayer>(game: &G, winner: Player, limits: &Limits) -> Solution<G::Move> {
    let budget = Budget::start(limits);
    let mut search = Search { game: game.clone(), winner, meter: budget.meter() };
    let value = if game.mover() == winner { 1 } else { -1 };
    let solution = match search.deepen() {
        Ok((plies, best)) => Solution {
            best,
            win_in: Some(value * plies as Score),
            ..Solution::between(value, value)
        },
        Err(halt) => {
            let (lower, upper) = bounds_if_played_on(game);
            Solution { halt: Some(halt), ..Solution::between(lower.min(0), upper.max(0)) }
        }
    };
    drop(search);
    Solution { stats: budget.stats(), ..solution }
}

struct Search<'b, G> {
    game: G,
    winner: Player,
    meter: Meter<'b>,
}

impl<G: TwoPlayer> Search<'_, G> {
    /// The plies to the win, and the move that makes it that soon or that late.
    fn deepen(&mut self) -> Result<(u32, Option<G::Move>), Halt> {
        let is_winner = self.game.mover() == self.winner;
        if self.game.draw(0).is_some() && (!is_winner || self.game.is_over()) {
            return Err(Halt::Unsuitable("the game is drawn"));
        }
        let mut defence = None;
        for plies in 0..=self.meter.budget.depth_limit().unwrap_or(u32::MAX).min(LONGEST_LINE) {
            let (wins, mv) = self.wins_within(plies, 0)?;
            if wins {
                return Ok((plies, mv.or(defence).or(self.game.moves().first().copied())));
            }
            defence = mv;
        }
        Err(Halt::Depth)
    }

    /// Whether the winner wins within `plies`, and the move that settled it for its maker.
    fn wins_within(&mut self, plies: u32, ply: usize) -> Result<(bool, Option<G::Move>), Halt> {
        self.meter.tick()?;
        if ply > 0 && self.game.draw(ply).is_some() {
            return Ok((false, None));
        }
        let (lower, upper) = bounds_if_played_on(&self.game);
        if lower < -1 || upper > 1 {
            return Err(MARGINS);
        }
        let is_winner = self.game.mover() == self.winner;
        if !self.game.has_moves() {
            return Ok((lower == if is_winner { 1 } else { -1 }, None));
        } else if plies == 0 {
            return Ok((false, None));
        }
        for &mv in self.game.moves().iter() {
            let undo = self.game.make(mv);
            let (wins, _) = self.wins_within(plies - 1, ply + 1)?;
            self.game.unmake(mv, undo);
            if wins == is_winner {
                return Ok((wins, Some(mv)));
            }
        }
        Ok((!is_winner, None))
    }
}
