//! The solver's algorithm written out for Connect Four alone: no traits, atomics, limits or
//! counters. It visits the same nodes, so any gap in time is the price of being generic.

use tt::prefetch;

const BOTTOM: u64 = 0x0001_0101_0101_0101;
const CELLS: u64 = BOTTOM * 0b11_1111;
const ODD_ROWS: u64 = BOTTOM * 0b01_0101;
const EVEN_ROWS: u64 = BOTTOM * 0b10_1010;

#[inline(always)]
fn column(index: u32) -> u64 {
    0b11_1111 << (8 * index)
}

#[inline(always)]
fn has_four(stones: u64) -> bool {
    let run = |step: u32| stones & stones >> step & (stones & stones >> step) >> (2 * step);
    run(1) | run(7) | run(8) | run(9) != 0
}

#[inline(always)]
fn threats(stones: u64) -> u64 {
    let line = |step: u32| {
        let (left, right) = (stones << step, stones >> step);
        left & stones << (2 * step) & (stones << (3 * step) | right)
            | right & stones >> (2 * step) & (stones >> (3 * step) | left)
    };
    line(1) | line(7) | line(8) | line(9)
}

#[inline(always)]
fn count(set: u64) -> i32 {
    set.count_ones() as i32
}

#[inline(always)]
fn upwards(cells: u64) -> u64 {
    (cells | !((cells | BOTTOM << 6) - BOTTOM)) & CELLS
}

/// The level and slanting lines that hold any of `stones`, just one, and just two.
#[inline(always)]
const fn lines_by_stones(stones: u64) -> [u64; 3] {
    const fn at(stones: u64, place: u32) -> u64 {
        let slanting = stones >> (9 * place) & 0x0707_0707 | stones >> (7 * place) & 0x3838_3838;
        stones >> (8 * place) & 0x3f3f_3f3f | slanting << 32
    }
    let [a, b, c, d] = [at(stones, 0), at(stones, 1), at(stones, 2), at(stones, 3)];
    let odd = a ^ b ^ c ^ d;
    let several = a & b | c & d | (a | b) & (c | d);
    [odd | several, odd & !several, several & !odd]
}

static LINES_THROUGH: [u64; 64] = {
    let (mut lines, mut bit) = ([0; 64], 0);
    while bit < 64 {
        lines[bit] = lines_by_stones(1 << bit & CELLS)[0];
        bit += 1;
    }
    lines
};

#[derive(Clone, Copy, Default)]
struct Board {
    mine: u64,
    all: u64,
}

impl Board {
    #[inline(always)]
    fn open(self) -> u64 {
        (self.all + BOTTOM) & CELLS
    }

    #[inline(always)]
    fn after(self, cell: u64) -> Self {
        Self { mine: self.mine ^ self.all, all: self.all | cell }
    }

    /// The cells that do not lose at once, and the opponent's threats.
    #[inline(always)]
    fn safe(self) -> (u64, u64) {
        let danger = threats(self.mine ^ self.all) & (CELLS ^ self.all);
        let forced = self.open() & danger;
        let cells = if forced == 0 { self.open() } else { forced };
        (if forced & forced.wrapping_sub(1) == 0 { cells & !(danger >> 1) } else { 0 }, danger)
    }

    /// For a board on which nobody has won, and the mover cannot at once.
    #[inline(always)]
    fn range(self) -> (i32, i32) {
        let (stones, (safe, danger)) = (self.all.count_ones() as i32, self.safe());
        let win = |later: i32| ((44 - stones - later) >> 1).max(0);
        if safe == 0 {
            return (-win(2), -win(2));
        }
        let (empty, open, is_second) = (CELLS ^ self.all, self.open(), stones % 2 == 1);
        let (mut gets, mut denied) = (empty & ODD_ROWS | open, empty & EVEN_ROWS & !open);
        if is_second {
            let odd = danger & ODD_ROWS & !open;
            if odd == 0 {
                return (-win(4), win(3));
            }
            let aside = column(odd.trailing_zeros() / 8);
            gets = gets & !aside | aside & (empty & EVEN_ROWS | open);
            denied = denied & !aside | aside & odd;
        }
        let stops = upwards(denied & danger);
        if has_four(self.mine | gets & !stops) {
            (-win(4), win(3))
        } else if stops == 0 {
            (-win(4), -i32::from(has_four(self.mine ^ self.all | denied)))
        } else {
            (-win(4), -(count(stops | stops >> 1) / 2))
        }
    }

    /// The worth of playing `cell` in column `index`, where the opponent threatens `danger`.
    #[inline(always)]
    fn priority(self, cell: u64, index: u8, danger: u64) -> i32 {
        let next = self.after(cell);
        let made = threats(self.mine | cell) & (CELLS ^ next.all);
        let free = made & !(upwards(danger) << 1);
        let [my_any, my_one, _] = lines_by_stones(self.mine);
        let [their_any, _, their_two] = lines_by_stones(next.mine);
        let lines = LINES_THROUGH[cell.trailing_zeros() as usize % 64];
        let own_rows = if self.all.count_ones().is_multiple_of(2) { ODD_ROWS } else { EVEN_ROWS };
        40 * (count(made) + count(made & next.open() << 1))
            + 14 * (count(made & column(index.into())) + count(free))
            + 14 * count(free & next.open() << 2)
            + 6 * count(lines & my_one & !their_any)
            + 5 * count(lines & their_two & !my_any)
            + 12 * count(cell & BOTTOM << 5)
            + 6 * (count(cell & EVEN_ROWS) + count(cell & own_rows))
            - 5 * count(cell & next.mine << 1)
            - 10 * i32::from(index.abs_diff(3))
    }
}

#[derive(Clone, Copy)]
struct Entry {
    lower: i8,
    upper: i8,
    best: u8,
    depth: u8,
    work: u32,
}

const UNKNOWN: Entry = Entry { lower: i8::MIN, upper: i8::MAX, best: u8::MAX, depth: 0, work: 0 };

impl Entry {
    #[inline(always)]
    fn of(word: u64) -> Self {
        let [lower, upper, best, depth, ..] = word.to_le_bytes();
        Self { lower: lower as i8, upper: upper as i8, best, depth, work: (word >> 32) as u32 }
    }

    #[inline(always)]
    fn word(self) -> u64 {
        u64::from(u32::from_le_bytes([self.lower as u8, self.upper as u8, self.best, self.depth]))
            | u64::from(self.work) << 32
    }
}

#[derive(Clone, Copy, Default)]
struct Child {
    board: Board,
    hash: u64,
    merit: i32,
    index: u8,
}

/// A bound, the column that achieves it, and whether that was the only move.
type Expanded = (i32, u8, bool);

pub struct Solver {
    /// A bucket is eight words: the position number and count in use, three hashes, three entries.
    memory: memmap2::MmapMut,
    /// A bit for each hash of a stored key, to spare most probes their wait for memory.
    filter: Box<[u64; 1 << 16]>,
    position: u64,
    nodes: u64,
    reach: u32,
}

impl Solver {
    pub fn new(bytes: usize) -> Self {
        let memory = memmap2::MmapMut::map_anon(bytes).expect("memory");
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Self { memory, filter: Box::new([0; 1 << 16]), position: 0, nodes: 0, reach: 0 }
    }

    /// The value and the nodes, from an empty table, of a position with no win in one.
    pub fn solve(&mut self, columns: &str) -> (i32, u64) {
        let play =
            |board: Board, digit: u8| board.after(board.open() & column((digit - b'1').into()));
        let board = columns.bytes().fold(Board::default(), play);
        (self.position, self.nodes) = (self.position + 1, 0);
        self.filter.fill(0);
        let ((mut lower, mut upper), mut has_move) = (board.range(), false);
        while lower < upper || !has_move {
            let threshold = if lower < upper { 0.clamp(lower, upper - 1) } else { lower - 1 };
            self.nodes += 1;
            match self.expand(board, threshold, UNKNOWN, 0) {
                (bound, ..) if bound > threshold => (lower, has_move) = (bound, true),
                (bound, ..) => upper = bound,
            }
        }
        (lower, self.nodes)
    }

    #[inline(always)]
    fn bucket(&mut self, hash: u64) -> (&mut [u64; 8], u64) {
        let buckets: &mut [[u64; 8]] = bytemuck::cast_slice_mut(&mut self.memory);
        let place = u128::from(hash) * buckets.len() as u128;
        (&mut buckets[(place >> 64) as usize], place as u64)
    }

    #[inline(always)]
    fn probe(&mut self, hash: u64) -> Option<Entry> {
        if self.filter[usize::from(hash as u16)] >> (hash >> 16 & 63) & 1 == 0 {
            return None;
        }
        let (position, (bucket, _)) = (self.position, self.bucket(hash));
        let used = if bucket[0] >> 2 == position { bucket[0] as usize & 3 } else { 0 };
        (0..used).find(|&way| bucket[1 + way] == hash).map(|way| Entry::of(bucket[4 + way]))
    }

    #[inline(always)]
    fn store(&mut self, hash: u64, entry: Entry) {
        self.filter[usize::from(hash as u16)] |= 1 << (hash >> 16 & 63);
        let (position, (bucket, rest)) = (self.position, self.bucket(hash));
        let used = if bucket[0] >> 2 == position { bucket[0] as usize & 3 } else { 0 };
        let lot = ((u128::from(rest) * 384) >> 64) as usize;
        let way = match (0..used).find(|&way| bucket[1 + way] == hash) {
            Some(way) => way,
            None if used < 3 => used,
            None if lot < 3 => lot,
            None => (0..3).min_by_key(|&way| Entry::of(bucket[4 + way]).work).unwrap_or(0),
        };
        bucket[0] = position << 2 | used.max(way + 1) as u64;
        (bucket[1 + way], bucket[4 + way]) = (hash, entry.word());
    }

    #[inline(always)]
    fn test(&mut self, child: &Child, threshold: i32, ply: u32) -> i32 {
        self.nodes += 1;
        let mut known = self.probe(child.hash).unwrap_or(UNKNOWN);
        if i32::from(known.lower) > threshold {
            return known.lower.into();
        } else if i32::from(known.upper) <= threshold {
            return known.upper.into();
        }
        let (nodes, reach) = (self.nodes, std::mem::replace(&mut self.reach, ply));
        let (bound, best, is_forced) = self.expand(child.board, threshold, known, ply);
        if bound > threshold {
            (known.lower, known.best) = (bound as i8, best);
        } else {
            known.upper = bound as i8;
        }
        if self.nodes - nodes >= if is_forced { 8 } else { 1 } {
            known.depth = known.depth.max((self.reach - ply) as u8);
            known.work = known.work.max(((self.nodes - nodes) | 1).ilog2());
            self.store(child.hash, known);
        }
        self.reach = self.reach.max(reach);
        bound
    }

    /// The generic solver picks these instructions at run time, so the copy has them too.
    #[inline(always)]
    fn expand(&mut self, board: Board, threshold: i32, known: Entry, ply: u32) -> Expanded {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
            fn modern(
                solver: &mut Solver,
                board: Board,
                threshold: i32,
                known: Entry,
                ply: u32,
            ) -> Expanded {
                solver.children(board, threshold, known, ply)
            }
            if is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("avx2") {
                // SAFETY: a processor with BMI2 and AVX2 has the other three.
                return unsafe { modern(self, board, threshold, known, ply) };
            }
        }
        self.portable(board, threshold, known, ply)
    }

    #[inline(never)]
    fn portable(&mut self, board: Board, threshold: i32, known: Entry, ply: u32) -> Expanded {
        self.children(board, threshold, known, ply)
    }

    #[inline(always)]
    fn children(&mut self, board: Board, threshold: i32, known: Entry, ply: u32) -> Expanded {
        let (mut children, mut count, mut ceiling) = ([Child::default(); 7], 0, i32::MIN);
        let (safe, danger) = board.safe();
        let is_forced = safe.is_power_of_two();
        if safe == 0 {
            return (board.range().0, 0, false);
        }
        for (place, index) in (0..).zip([3u8, 2, 4, 1, 5, 0, 6]) {
            let cell = safe & column(index.into());
            if cell == 0 {
                continue;
            }
            let next = board.after(cell);
            let (lower, upper) = next.range();
            if -upper > threshold {
                return (-upper, index, is_forced);
            } else if -lower <= threshold {
                ceiling = ceiling.max(-lower);
                continue;
            }
            let key = next.mine + next.all;
            let hash = tt::key_of_bits(&key.min(key.swap_bytes() >> 8));
            prefetch(&self.filter[usize::from(hash as u16)]);
            prefetch(&self.bucket(hash).0[0]);
            children[count] = Child { board: next, hash, merit: -place, index };
            count += 1;
        }
        let choices = if count > 1 { count } else { 0 };
        for Child { merit, index, .. } in &mut children[..choices] {
            let cell = safe & column((*index).into());
            *merit +=
                8 * if known.best == *index { 9999 } else { board.priority(cell, *index, danger) };
        }
        for at in (0..choices).rev() {
            let Some(entry) = self.probe(children[at].hash) else { continue };
            if -i32::from(entry.upper) > threshold {
                return (-i32::from(entry.upper), children[at].index, is_forced);
            } else if -i32::from(entry.lower) <= threshold {
                ceiling = ceiling.max(-i32::from(entry.lower));
                count -= 1;
                children[at] = children[count];
            }
        }
        while let Some(at) = (0..count).max_by_key(|&at| children[at].merit) {
            let bound = -self.test(&children[at], -threshold - 1, ply + 1);
            if bound > threshold {
                return (bound, children[at].index, is_forced);
            }
            (ceiling, count) = (ceiling.max(bound), count - 1);
            children[at] = children[count];
        }
        (ceiling, 0, is_forced)
    }
}
