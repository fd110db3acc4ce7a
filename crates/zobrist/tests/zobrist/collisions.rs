//! The birthday arithmetic against known figures, and the subset search against brute force.

use zobrist::collisions::{Slice, bits_needed, expected_pairs, risk};
use zobrist::{Seed, ZeroSubset};

fn random_keys(variant: u64, count: usize) -> Vec<u64> {
    (0..count).map(|index| Seed::named("test").variant(variant).key(index)).collect()
}

fn sum(keys: &[u64], members: &[usize]) -> u64 {
    members.iter().fold(0, |sum, &member| sum ^ keys[member])
}

#[test]
fn known_figures_hold() {
    let pairs = |bits| expected_pairs(5478.0, bits);
    assert_eq!(
        format!("{:.1} {:.4} {:.1e}", pairs(16), pairs(32), pairs(64)),
        "228.9 0.0035 8.1e-13"
    );
    for (states, bits) in [(1e5, [39, 46]), (1e6, [46, 53]), (1e8, [59, 66]), (1e10, [73, 79])] {
        assert_eq!([0.01, 0.0001].map(|accepted| bits_needed(states, accepted).unwrap()), bits);
    }
    assert_eq!(format!("{:.2}", risk(2f64.powi(32), 64)), "0.39");
    assert_eq!(
        (bits_needed(1.0, 0.01), bits_needed(10.0, 0.0), bits_needed(f64::NAN, 0.5)),
        (Some(0), None, None)
    );
}

#[test]
fn slices_count_the_pairs_that_brute_force_does() {
    let keys = random_keys(0, 2000);
    for slice in Slice::all_of(&keys) {
        let part = |key: u64| (u128::from(key) >> slice.shift) % (1 << slice.bits);
        let pairs = (0..keys.len())
            .map(|at| keys[..at].iter().filter(|&&key| part(key) == part(keys[at])).count());
        assert_eq!(slice.pairs, pairs.sum::<usize>() as u64);
        assert!(!slice.is_suspect());
    }
}

#[test]
fn the_smallest_subset_is_the_one_that_brute_force_finds() {
    for variant in 0..300 {
        let keys =
            Vec::from_iter(random_keys(variant, 10).iter().map(|key| key >> (53 + variant % 5)));
        let members = |mask: u32| Vec::from_iter((0..10).filter(|bit| mask >> bit & 1 != 0));
        let smallest =
            (1..1024).filter(|&mask| sum(&keys, &members(mask)) == 0).map(u32::count_ones).min();
        let found = ZeroSubset::search(&keys).members;
        assert_eq!(
            (sum(&keys, &found), found.len() as u32),
            (0, smallest.unwrap_or(0)),
            "{keys:?}"
        );
    }
}

#[test]
fn a_planted_four_is_found_among_many_keys() {
    let mut keys = random_keys(1, 800);
    let honest = ZeroSubset::search(&keys);
    assert!(honest.members.len() > 8 && sum(&keys, &honest.members) == 0);
    keys[700] = sum(&keys, &[3, 150, 799]);
    assert_eq!(ZeroSubset::search(&keys).members, [3, 150, 700, 799]);
}

#[test]
fn one_unlucky_family_passes_and_a_narrow_slice_does_not() {
    let is_suspect = |keys: &[u64]| Slice::all_of(keys).iter().any(Slice::is_suspect);
    let keys = random_keys(2, 1000);
    let twins = keys[..100].iter().map(|key| key ^ 0x1234_5678 << 32);
    assert!(!is_suspect(&Vec::from_iter(twins.chain(keys.clone()))));
    assert!(is_suspect(&Vec::from_iter(keys.iter().map(|key| key & !0xf000))));
}
