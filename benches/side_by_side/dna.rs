//! ntHash against the nthash crate.

use plyward_game::Random;
use zobrist::rolling::NtHash;

use crate::race::{Runner, timed};

pub fn run(runner: &Runner) {
    let (mut random, k) = (Random::new(1), std::hint::black_box(31));
    let dna = Vec::from_iter((0..100_000_000).map(|_| b"ACGT"[random.below(4)]));
    let hasher = NtHash::new(k).expect("k is positive");
    runner.race(
        "canonical ntHash of 100 million 31-mers",
        "nthash",
        || timed(|| hasher.canonical(&dna).expect("only bases").fold(0, u64::wrapping_add)),
        || {
            timed(|| {
                nthash::NtHashIterator::new(&dna, k)
                    .expect("long enough")
                    .fold(0, u64::wrapping_add)
            })
        },
    );
}
