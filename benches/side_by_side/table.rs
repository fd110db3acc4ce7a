//! Prefetched probes against the least that the memory allows.

use std::hint::black_box;

use tt::policy::Always;
use tt::{Cache, Table};
use zobrist::Seed;

use crate::race::{Runner, timed};

const BYTES: usize = 1 << 30;
const READS: usize = 30_000_000;
/// How many reads ahead each side prefetches.
const LEAD: usize = 32;
const KEYS: Seed = Seed::named("probes");

pub fn run(runner: &Runner) {
    let table: Table<u64, Always> = Table::new(BYTES, Always).expect("1 GiB of memory");
    // A random half of the keys is stored, so that hits and misses cannot be predicted.
    for index in (0..2 * READS).filter(|&index| KEYS.key(index) & 1 == 0) {
        table.store(KEYS.key(index), index as u64);
    }
    let mut mapping = memmap2::MmapMut::map_anon(BYTES).expect("1 GiB of memory");
    #[cfg(target_os = "linux")]
    let _ = mapping.advise(memmap2::Advice::HugePage);
    mapping.fill(1);
    let words: &[u64] = bytemuck::cast_slice(&mapping);
    let place = |key: u64| &words[((u128::from(key) * words.len() as u128) >> 64) as usize];
    runner.race(
        "prefetched probes of a 1 GiB table",
        "a bare prefetched read",
        || timed(|| pipeline(|key| table.prefetch(key), |key| table.probe(key).unwrap_or(0))),
        || timed(|| pipeline(|key| tt::prefetch(place(key)), |key| *place(key))),
    );
}

#[inline(always)]
fn pipeline(prefetch: impl Fn(u64), read: impl Fn(u64) -> u64) {
    let mut pending: [u64; LEAD] = std::array::from_fn(|index| KEYS.key(index));
    let mut sum: u64 = 0;
    for index in LEAD..READS + LEAD {
        let upcoming = KEYS.key(index);
        prefetch(upcoming);
        sum = sum.wrapping_add(read(std::mem::replace(&mut pending[index % LEAD], upcoming)));
    }
    black_box(sum);
}
