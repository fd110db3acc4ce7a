//! The symmetries of the board, and the pairs of kings that are distinct under them.

use crate::Square;

/// A view of the board is a set of these three steps, which are taken in this order.
const FLIP_FILES: u8 = 0b000_111;
pub(super) const FLIP_RANKS: u8 = 0b111_000;
pub(super) const TRANSPOSE: u8 = 1 << 6;

/// Where a square lies in a view.
#[inline(always)]
pub(super) const fn view(steps: u8, square: Square) -> Square {
    let flipped = (square.index() as u32 ^ steps as u32) & 63;
    // Transposing turns the six bits by three. A shift spares a branch that is hard to predict.
    Square::at((flipped << 6 | flipped) >> (steps / TRANSPOSE * 3))
}

/// A pair of kings, as the standard view shows it.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub(super) number: u16,
    /// The steps that lead to that view.
    pub(super) view: u8,
    /// Whether transposing leaves both kings in place, so that two views are standard.
    pub(super) is_on_diagonal: bool,
}

/// In the standard view White's king is on the queen's side. With no pawns, it is also in the
/// triangle a1-d1-d4, and if it is on the diagonal then Black's king is not above that.
pub(super) struct KingPairs {
    pairs: [[Pair; 64]; 64],
    squares: [[Square; 2]; 1806],
    count: u16,
}

static KING_PAIRS: [KingPairs; 2] = [KingPairs::new(false), KingPairs::new(true)];

impl KingPairs {
    #[inline(always)]
    pub(super) fn of(has_pawns: bool) -> &'static Self {
        &KING_PAIRS[usize::from(has_pawns)]
    }

    pub(super) fn count(&self) -> u64 {
        self.count.into()
    }

    /// Kings that touch get a number beyond all others.
    #[inline(always)]
    pub(super) fn number(&self, [white, black]: [Square; 2]) -> Pair {
        self.pairs[white.index()][black.index()]
    }

    #[inline(always)]
    pub(super) fn squares(&self, number: usize) -> Option<[Square; 2]> {
        self.squares[..self.count.into()].get(number).copied()
    }

    const fn new(has_pawns: bool) -> Self {
        let unnumbered = Pair { number: u16::MAX, view: 0, is_on_diagonal: false };
        let squares = [[Square::at(0); 2]; 1806];
        let mut all = Self { pairs: [[unnumbered; 64]; 64], squares, count: 0 };
        // A standard pair has lower squares than its images, so it is numbered before them.
        let mut both = 0;
        while both < 64 * 64 {
            all.add(Square::at(both / 64), Square::at(both), has_pawns);
            both += 1;
        }
        all
    }

    const fn add(&mut self, white: Square, black: Square, has_pawns: bool) {
        if white.file().abs_diff(black.file()) < 2 && white.rank().abs_diff(black.rank()) < 2 {
            return;
        }
        let mut steps = if white.file() > 3 { FLIP_FILES } else { 0 };
        let mut is_on_diagonal = false;
        if !has_pawns {
            steps |= if white.rank() > 3 { FLIP_RANKS } else { 0 };
            let (white, black) = (view(steps, white), view(steps, black));
            let decider = if white.rank() == white.file() { black } else { white };
            steps |= if decider.rank() > decider.file() { TRANSPOSE } else { 0 };
            is_on_diagonal = decider.rank() == decider.file();
        }
        let mut number = self.pairs[view(steps, white).index()][view(steps, black).index()].number;
        if steps == 0 {
            number = self.count;
            self.squares[number as usize] = [white, black];
            self.count += 1;
        }
        self.pairs[white.index()][black.index()] = Pair { number, view: steps, is_on_diagonal };
    }
}
