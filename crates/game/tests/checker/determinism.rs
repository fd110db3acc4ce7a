//! A `make` that depends on more than the position and the move.

use std::sync::atomic::AtomicU64;

use plyward_game::check::{Checker, Law};

use crate::SEEDS;
use crate::rooks::{Rooks, Variant};

#[test]
fn a_global_counter_is_blamed_on_determinism_alone() {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    for period in [2, 3, 7, 100, 5000] {
        for seed in 0..SEEDS {
            let start = <Rooks>::new(Variant::Slips(&CALLS, period));
            let report = Checker::new().seed(seed).two_player(&start);
            let laws = Vec::from_iter(report.failures.iter().map(|failure| failure.law));
            assert_eq!(laws, [Law::Deterministic], "{report}");
            assert!(report.failures[0].message.contains("global counter"), "{report}");
        }
    }
}
