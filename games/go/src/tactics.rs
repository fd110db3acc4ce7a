//! Quick local judgements about a move by the player to move.

use plyward_game::ArrayVec;

use crate::Go;
use crate::point::{Colour, Point};

impl Go {
    /// Whether an empty point is ringed by the mover's stones and cannot be made false.
    #[inline(always)]
    pub(crate) fn is_own_eye(&self, point: Point) -> bool {
        (self.board.empty_neighbours(point) == 0) & self.board.encloses_eye(point, self.state.turn)
    }

    /// The stones of `colour` beside an empty point that have no other liberty. A chain counts
    /// once for each side that it touches.
    #[inline(always)]
    pub(crate) fn stones_in_atari_at(&self, point: Point, colour: Colour) -> usize {
        let board = &self.board;
        let size = |at: Point| {
            board.chain_size(at)
                * usize::from((board.colour(at) == colour) & board.liberties(at).is_atari())
        };
        let [north, east, south, west] = board.neighbours(point);
        size(north) + size(east) + size(south) + size(west)
    }

    /// Adds the liberties of the chain at `stone`, other than `except`, until there is no room.
    #[inline(always)]
    pub(crate) fn gather_liberties<const N: usize>(
        &self,
        stone: Point,
        except: Point,
        found: &mut ArrayVec<Point, N>,
    ) {
        for member in self.board.chain(stone) {
            for neighbour in self.board.neighbours(member) {
                if self.board.colour(neighbour) == Colour::Empty
                    && neighbour != except
                    && !found.contains(&neighbour)
                {
                    let _ = found.try_push(neighbour);
                }
            }
            if found.is_full() {
                return;
            }
        }
    }

    /// How many stones a move would leave in atari, if it captures nothing; otherwise 0.
    #[inline(always)]
    pub(crate) fn self_atari_size(&self, point: Point) -> usize {
        if self.board.empty_neighbours(point) >= 2 {
            0
        } else {
            self.self_atari_size_when_cramped(point)
        }
    }

    fn self_atari_size_when_cramped(&self, point: Point) -> usize {
        let board = &self.board;
        if self.stones_in_atari_at(point, (!self.state.turn).into()) > 0 {
            return 0;
        }
        let mut liberties = ArrayVec::<Point, 2>::new();
        let mut heads = ArrayVec::<Point, 4>::new();
        self.gather_liberties(point, point, &mut liberties);
        for neighbour in board.neighbours(point) {
            if board.colour(neighbour) == self.state.turn.into()
                && !heads.contains(&board.head(neighbour))
            {
                heads.push(board.head(neighbour));
                // One point can be counted four times, so more than eight means three points.
                if board.liberties(neighbour).count() > 8 {
                    return 0;
                }
                self.gather_liberties(neighbour, point, &mut liberties);
                if liberties.is_full() {
                    return 0;
                }
            }
        }
        1 + heads.iter().map(|&head| board.chain_size(head)).sum::<usize>()
    }
}
