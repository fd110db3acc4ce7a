//! The table against a hash map, and its sizes, salts and threads.

use std::collections::HashMap;

use quickcheck::{Gen, QuickCheck};
use tt::policy::Always;
use tt::{ByteSize, Cache, Dense, Layout, SizeError, Stored, Table, Wide};

#[test]
fn a_wide_table_returns_the_last_store_or_nothing() {
    fn law(buckets: u8, operations: Vec<(u8, u64)>) -> bool {
        let bytes =
            (usize::from(buckets) % 9 + 1) * Table::<[u64; 3], Always, Wide>::bucket_bytes();
        let mut table = Table::<[u64; 3], Always, Wide>::new(bytes, Always).unwrap();
        let mut model = HashMap::new();
        operations.into_iter().all(|(key, value)| {
            if value % 23 == 0 {
                table.clear();
                model.clear();
            }
            let key = u64::from(key % 32);
            let consistent = table.probe(key).is_none_or(|found| model.get(&key) == Some(&found));
            let payload = [value, !value, key];
            table.store(key, payload);
            model.insert(key, payload);
            consistent && table.probe(key) == Some(payload)
        })
    }
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(200, 1));
    check.quickcheck(law as fn(u8, Vec<(u8, u64)>) -> bool);
}

fn zero_is_ordinary<L: Layout>() {
    let mut table = Table::<u64, Always, L>::new(1024, Always).unwrap();
    assert_eq!((table.probe(0), table.fullness()), (None, 0.0));
    assert_eq!(table.store(0, 0), Stored::Inserted);
    assert_eq!(table.probe(0), Some(0));
    assert_eq!(table.store(0, 5), Stored::Updated);
    assert_eq!(Vec::from_iter(table.entries()), [5]);
    table.clear();
    assert_eq!((table.probe(0), table.fullness()), (None, 0.0));
}

#[test]
fn key_zero_and_payload_zero_are_ordinary() {
    zero_is_ordinary::<Dense>();
    zero_is_ordinary::<Wide>();
}

#[test]
fn any_size_works_and_never_takes_more_than_asked() {
    for bytes in [32, 33, 95, 1000, 12_345] {
        let table = Table::<u64, Always>::new(bytes, Always).unwrap();
        assert!(table.bytes() <= bytes && table.bytes() + 32 > bytes);
        (0..50_000).for_each(|key| _ = table.store(key, key));
        assert_eq!((table.fullness(), table.entries().count()), (1.0, table.capacity()));
    }
}

#[test]
fn impossible_sizes_are_errors_that_lose_nothing() {
    let mut table = Table::<u64, Always>::new(64, Always).unwrap();
    table.store(1, 2);
    assert!(matches!(table.resize(0), Err(SizeError::TooSmall { .. })));
    assert!(table.resize(usize::MAX).unwrap_err().to_string().contains("memory"));
    assert_eq!(table.probe(1), Some(2));
    table.resize(4096).unwrap();
    assert_eq!((table.bytes(), table.probe(1)), (4096, None));
}

#[test]
fn structured_keys_pass_a_dense_check_no_more_than_random_ones() {
    for shift in [0, 7, 20, 32, 42] {
        let table = Table::<u64, Always>::new(1 << 15, Always).unwrap();
        (0..1 << 16).for_each(|key| _ = table.store(key << shift, key));
        let absent = (1u64 << 16..).take(1 << 21);
        let false_hits = absent.filter(|key| table.probe(key << shift).is_some()).count();
        // 3 in 65,536 of 2^21 is 96.
        assert!((55..140).contains(&false_hits), "{false_hits} at shift {shift}");
    }
}

#[test]
fn salts_change_which_keys_survive() {
    let survivors = |salt| {
        let table = Table::<u64, Always, Wide>::salted(1024, Always, salt).unwrap();
        (0..100).for_each(|key| _ = table.store(key, key));
        Vec::from_iter((0..100).filter_map(|key| table.probe(key)))
    };
    assert_eq!(survivors(1), survivors(1));
    assert_ne!(survivors(1), survivors(2));
}

#[test]
fn racing_threads_never_read_a_wrong_payload() {
    let table = Table::<[u64; 2], Always, Wide>::new(256, Always).unwrap();
    std::thread::scope(|scope| {
        for thread in 0..3u64 {
            let table = &table;
            scope.spawn(move || {
                for step in 0..500_000u64 {
                    let key = (step * 7 + thread) % 19;
                    table.store(key, [key + step, step]);
                    let key = step % 19;
                    assert!(table.probe(key).is_none_or(|[sum, step]| sum - step == key));
                }
            });
        }
    });
}

#[test]
fn sizes_read_and_print() {
    let sizes = [("64KiB", 65_536), ("1.5 gib", 3 << 29), ("2M", 2 << 20), ("1kB", 1000), ("7", 7)];
    let odd = [(".5k", 512), ("1.7K", 1740), ("4096.0", 4096), (" 2 B", 2), ("1E", 1 << 60)];
    for (text, bytes) in sizes.into_iter().chain(odd) {
        assert_eq!(text.parse::<ByteSize>().unwrap(), ByteSize(bytes));
    }
    for text in ["", "KiB", "-1", "1e3", "1.5", "3 parsecs", "nan", "1é"] {
        assert!(text.parse::<ByteSize>().is_err(), "{text}");
    }
    assert_eq!(ByteSize(1 << 20).to_string(), "1MiB");
}
