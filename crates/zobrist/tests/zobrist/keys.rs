//! Key tables, features and history.

use std::collections::HashSet;

use quickcheck::{Gen, QuickCheck};
use zobrist::{Below, Feature, Key, KeyHistory, Seed, SizedKeyTable, keys};

type Stone = (Below<9>, bool);
keys!(static STONES: Stone = "stones");

#[test]
fn key_values_are_pinned() {
    assert_eq!(STONES.as_slice()[..2], [0xe9ef_49a3_88e9_2e14, 0x4f5a_972b_fdac_d121]);
}

#[test]
fn tuples_and_options_number_their_values_without_gaps() {
    let mut indices = Vec::new();
    for option in [None, Some(false), Some(true)] {
        for number in 0..5 {
            indices
                .extend([false, true].map(|flag| (option, Below::<5>::new(number), flag).index()));
        }
    }
    assert_eq!(indices, Vec::from_iter(0..<(Option<bool>, Below<5>, bool)>::COUNT));
}

#[test]
fn run_time_tables_equal_compile_time_ones() {
    assert_eq!(SizedKeyTable::<bool>::new(Seed::named("stones"), 9).as_slice(), STONES.as_slice());
}

#[test]
fn tables_declared_alike_share_no_key() {
    keys!(static FIRST: u8);
    keys!(static SECOND: u8);
    assert_eq!(
        HashSet::<&u64>::from_iter(FIRST.as_slice().iter().chain(SECOND.as_slice())).len(),
        512
    );
}

#[test]
fn toggling_equals_recomputing() {
    fn law(toggles: Vec<(u8, bool)>) -> bool {
        let mut key = Key::EMPTY;
        let mut present = HashSet::new();
        for (square, colour) in toggles {
            let stone = (Below::new(usize::from(square) % 9), colour);
            key.toggle(&STONES, stone);
            if !present.insert(stone) {
                present.remove(&stone);
            }
        }
        key == STONES.key_of(present)
    }
    QuickCheck::new().rng(Gen::from_size_and_seed(60, 1)).quickcheck(law as fn(_) -> bool);
}

#[test]
fn history_scans_only_where_it_is_told() {
    let mut history = KeyHistory::new();
    [5, 5, 5, 0, 5, 5, 5, 5].into_iter().for_each(|key| history.push(key));
    assert_eq!(Vec::from_iter(history.distances(5, 4, 2, 99)), [4, 6, 8]);
    assert_eq!(Vec::from_iter(history.distances(5, 4, 2, 7)), [4, 6]);
    assert_eq!(Vec::from_iter(history.distances(0, 0, 1, 99)), [5]);
}
