//! Othello on two `u64`s, with parallel-prefix move generation and flips from a table of rays.

use plyward_game::{ArrayVec, Game, Hashed, Player, Random, Score, Scoring, TwoPlayer};
use zobrist::Seed;

use super::nth_bit;

const PASS: u8 = 64;
const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;
const SEED: Seed = Seed::named("benches/othello");
const TURN_KEY: u64 = SEED.key(128);

/// For each cell, the key of either player's disc, and that of turning it over.
static KEYS: [[u64; 3]; 64] = {
    let mut keys = [[0; 3]; 64];
    let mut cell = 0;
    while cell < 64 {
        let (first, second) = (SEED.key(cell), SEED.key(64 + cell));
        keys[cell] = [first, second, first ^ second];
        cell += 1;
    }
    keys
};

/// For each cell, the four rays towards higher cells and the four towards lower ones.
static RAYS: [[[u64; 4]; 2]; 64] = {
    let mut rays = [[[0; 4]; 2]; 64];
    let mut pair = 0usize;
    while pair < 64 * 64 {
        let (low, high) = (pair / 64, pair % 64);
        let (down, right) =
            ((high / 8) as i8 - (low / 8) as i8, (high % 8) as i8 - (low % 8) as i8);
        let is_on = [down == 0, right == 0, right == down, right == -down];
        let mut line = 0;
        while line < 4 {
            if low < high && is_on[line] {
                rays[low][0][line] |= 1 << high;
                rays[high][1][line] |= 1 << low;
            }
            line += 1;
        }
        pair += 1;
    }
    rays
};

#[inline(always)]
fn placements(ours: u64, theirs: u64) -> u64 {
    let inner = theirs & INNER_COLUMNS;
    let mut ends = 0;
    for (step, over) in [(1, inner), (8, theirs), (7, inner), (9, inner)] {
        let mut up = over & ours << step;
        let mut down = over & ours >> step;
        up |= over & up << step;
        down |= over & down >> step;
        let pairs = over & over << step;
        for _ in 0..2 {
            up |= pairs & up << (2 * step);
            down |= pairs >> step & down >> (2 * step);
        }
        ends |= up << step | down >> step;
    }
    ends & !(ours | theirs)
}

#[inline(always)]
fn flips(cell: usize, ours: u64, theirs: u64) -> u64 {
    let [higher, lower] = &RAYS[cell];
    let mut flips = 0;
    for ray in higher {
        let stops = ray & !theirs;
        flips |= ray & (stops & stops.wrapping_neg() & ours).saturating_sub(1);
    }
    for ray in lower {
        let stop = (1u64 << 63).wrapping_shr((ray & !theirs).leading_zeros());
        flips |= ray & ((stop & ours) << 1).wrapping_neg();
    }
    flips
}

#[inline(always)]
fn key_of_all(mut cells: u64, kind: usize) -> u64 {
    let mut key = 0;
    while cells != 0 {
        key ^= KEYS[cells.trailing_zeros() as usize][kind];
        cells &= cells - 1;
    }
    key
}

#[derive(Clone, Copy)]
pub struct Othello {
    ours: u64,
    theirs: u64,
    key: u64,
    turn: Player,
}

impl Default for Othello {
    fn default() -> Self {
        let (ours, theirs) = (1 << 28 | 1 << 35, 1 << 27 | 1 << 36);
        let start = Self { ours, theirs, key: 0, turn: Player::First };
        Self { key: start.recomputed_key(), ..start }
    }
}

impl Othello {
    fn may_pass(&self) -> bool {
        placements(self.theirs, self.ours) != 0
    }
}

impl Hashed for Othello {
    #[inline(always)]
    fn key(&self) -> u64 {
        self.key
    }

    fn recomputed_key(&self) -> u64 {
        let turn = self.turn as usize;
        key_of_all(self.ours, turn) ^ key_of_all(self.theirs, 1 - turn) ^ [0, TURN_KEY][turn]
    }
}

impl Game for Othello {
    type Move = u8;
    type Moves = ArrayVec<u8, 64>;
    type Undo = Self;
    type Identity = [u64; 3];

    #[inline(always)]
    fn generate(&self, moves: &mut Self::Moves) {
        let mut cells = placements(self.ours, self.theirs);
        if cells == 0 && self.may_pass() {
            moves.push(PASS);
        }
        while cells != 0 {
            moves.push(cells.trailing_zeros() as u8);
            cells &= cells - 1;
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        match placements(self.ours, self.theirs) {
            0 => self.may_pass().into(),
            cells => cells.count_ones() as usize,
        }
    }

    #[inline(always)]
    fn make(&mut self, mv: u8) -> Self {
        let before = *self;
        let Self { mut ours, mut theirs, mut key, turn } = before;
        if mv < PASS {
            let flips = flips(mv.into(), ours, theirs);
            ours ^= flips | 1 << mv;
            theirs ^= flips;
            key ^= KEYS[usize::from(mv)][turn as usize] ^ key_of_all(flips, 2);
        }
        *self = Self { ours: theirs, theirs: ours, key: key ^ TURN_KEY, turn: !turn };
        before
    }

    #[inline(always)]
    fn unmake(&mut self, _: u8, before: Self) {
        *self = before;
    }

    fn identity(&self) -> [u64; 3] {
        [self.ours, self.theirs, self.turn as u64]
    }
}

impl TwoPlayer for Othello {
    const SCORING: Scoring = Scoring::Margin;

    #[inline(always)]
    fn mover(&self) -> Player {
        self.turn
    }

    #[inline(always)]
    fn result(&self) -> Score {
        self.ours.count_ones() as Score - self.theirs.count_ones() as Score
    }

    #[inline(always)]
    fn playout_move(&self, random: &mut Random) -> Option<u8> {
        let cells = placements(self.ours, self.theirs);
        let rank = random.below(cells.count_ones() as usize);
        if cells == 0 { self.may_pass().then_some(PASS) } else { Some(nth_bit(cells, rank) as u8) }
    }
}
