//! The textbook experiment, on `zobrist` and `tt` alone: solve tic-tac-toe without a table, then
//! with 1,024 one-entry slots under always-replace and under a policy of our own.

use tt::policy::Always;
use tt::{Bound, Bucket, Cache, Generation, NoCache, Payload, Policy, Ranked, Table, Wide};
use zobrist::{Below, Key, KeyTable, Seed};

/// Only a strictly deeper entry may overwrite, even under the same key.
#[derive(Clone, Copy)]
struct StrictlyDeeper;

impl<P: Ranked> Policy<P> for StrictlyDeeper {
    fn choose_slot(&self, new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
        let slot = bucket.home();
        bucket.get(slot).is_none_or(|old| new.depth() > old.depth()).then_some(slot)
    }

    fn should_update(&self, old: &P, new: &P, _now: Generation) -> bool {
        new.depth() > old.depth()
    }
}

#[derive(Clone, Copy)]
struct Entry {
    value: i8,
    depth: u8,
    square: u8,
    bound: Bound,
}

impl Payload for Entry {
    type Words = u64;

    fn pack(self) -> u64 {
        u32::from_le_bytes([self.value as u8, self.depth, self.square, self.bound as u8]).into()
    }

    fn unpack(word: u64) -> Self {
        let [value, depth, square, bound, ..] = word.to_le_bytes();
        let bound = [Bound::Upper, Bound::Lower, Bound::Exact][usize::from(bound) % 3];
        Self { value: value as i8, depth, square, bound }
    }
}

impl Ranked for Entry {
    fn depth(&self) -> u32 {
        self.depth.into()
    }
}

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

struct Search<C> {
    keys: KeyTable<(bool, Below<9>), 18>,
    table: C,
    nodes: u64,
}

impl<C: Cache<Entry>> Search<C> {
    // The sides are one argument, because Rust 1.95 can miscompile a recursion that swaps two.
    fn negamax(&mut self, sides: [u16; 2], key: Key, mut alpha: i8, mut beta: i8) -> i8 {
        let [mine, theirs] = sides;
        self.nodes += 1;
        let stones = (mine | theirs).count_ones() as u8;
        if LINES.iter().any(|line| line & !theirs == 0) {
            return -(10 - stones as i8);
        } else if stones == 9 {
            return 0;
        }
        let first_alpha = alpha;
        let stored = self.table.probe(key.bits());
        if let Some(entry) = stored {
            match entry.bound {
                Bound::Exact => return entry.value,
                Bound::Lower => alpha = alpha.max(entry.value),
                Bound::Upper => beta = beta.min(entry.value),
            }
            if alpha >= beta {
                return entry.value;
            }
        }
        let first = stored.map(|entry| entry.square);
        let squares = first.into_iter().chain((0..9).filter(|&square| Some(square) != first));
        let (mut value, mut best) = (i8::MIN, 0);
        for square in squares.filter(|square| (mine | theirs) >> square & 1 == 0) {
            let child = key ^ self.keys.get((stones % 2 == 1, Below::new(square.into())));
            let score = -self.negamax([theirs, mine | 1 << square], child, -beta, -alpha);
            if score > value {
                (value, best) = (score, square);
            }
            alpha = alpha.max(score);
            if alpha >= beta {
                break;
            }
        }
        let bound = match value {
            _ if value <= first_alpha => Bound::Upper,
            _ if value >= beta => Bound::Lower,
            _ => Bound::Exact,
        };
        self.table.store(key.bits(), Entry { value, depth: 9 - stones, square: best, bound });
        value
    }
}

fn nodes_to_solve(table: impl Cache<Entry>, key_set: u64) -> u64 {
    let keys = KeyTable::new(Seed::named("textbook").variant(key_set));
    let mut search = Search { keys, table, nodes: 0 };
    assert_eq!(search.negamax([0, 0], Key::EMPTY, -100, 100), 0, "tic-tac-toe is a draw");
    search.nodes
}

/// The median over 25 sets of keys.
fn median_nodes<R: Policy<Entry> + Copy>(policy: R) -> u64 {
    let bytes = 1024 * Table::<Entry, R, Wide<1>>::bucket_bytes();
    let table = || Table::<Entry, R, Wide<1>>::new(bytes, policy).expect("32 KiB can be had");
    let mut nodes: Vec<u64> = (0..25).map(|key_set| nodes_to_solve(table(), key_set)).collect();
    nodes.sort_unstable();
    nodes[nodes.len() / 2]
}

fn main() {
    println!("no table         {:>6} nodes", nodes_to_solve(NoCache, 0));
    println!("always-replace   {:>6} nodes (median)", median_nodes(Always));
    println!("strictly deeper  {:>6} nodes (median)", median_nodes(StrictlyDeeper));
}

#[test]
fn reproduces_the_known_counts() {
    assert_eq!(nodes_to_solve(NoCache, 0), 20_866);
    assert!((median_nodes(Always) as f64 / 7324.0 - 1.0).abs() < 0.06);
    assert!((median_nodes(StrictlyDeeper) as f64 / 9384.0 - 1.0).abs() < 0.06);
}
