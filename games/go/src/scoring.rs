use plyward_game::{Player, Score, SmallVec};

use crate::Go;
use crate::point::{Colour, Point};
use crate::rules::QUARTERS;

impl Go {
    /// Black's area less White's and the komi, with every stone counted as alive.
    pub fn black_lead(&self) -> f64 {
        f64::from(self.lead_of(Player::First)) / f64::from(QUARTERS)
    }

    /// In quarter points.
    #[inline]
    pub(crate) fn lead_of(&self, player: Player) -> Score {
        let black_lead = QUARTERS * (self.board.balance() + self.territory()) - self.rules.komi;
        if player == Player::First { black_lead } else { -black_lead }
    }

    /// Empty points that reach only Black's stones, less those that reach only White's.
    #[inline]
    fn territory(&self) -> Score {
        let mut seen = [0u64; 64];
        let mut balance = 0;
        let mut is_new = |point: Point| {
            let was_seen = seen[point / 64 % 64] >> (point % 64) & 1;
            seen[point / 64 % 64] |= 1 << (point % 64);
            was_seen == 0
        };
        // A region's neighbours are gathered as a bit for each colour. The low two, for Black and
        // White, index `[0, 1, -1, 0]`: a region counts only if it touches exactly one of them.
        let mut pending: SmallVec<[u16; 384]> = SmallVec::new();
        for &start in self.board.empty_points() {
            // At the end of a playout nearly every region is a single point.
            if self.board.empty_neighbours(start.into()) == 0 {
                let [north, east, south, west] = self
                    .board
                    .neighbours(start.into())
                    .map(|at| 1 << self.board.colour(at) as usize);
                balance += [0, 1, -1, 0][(north | east | south | west) & 3];
                continue;
            }
            let mut size = 0;
            let mut reached = 0;
            let mut next = Some(start).filter(|&start| is_new(start.into()));
            while let Some(point) = next {
                size += 1;
                for neighbour in self.board.neighbours(point.into()) {
                    let colour = self.board.colour(neighbour);
                    reached |= 1 << colour as usize;
                    if colour == Colour::Empty && is_new(neighbour) {
                        pending.push(neighbour as u16);
                    }
                }
                next = pending.pop();
            }
            balance += size * [0, 1, -1, 0][reached & 3];
        }
        balance
    }
}
