//! Saving, loading and resizing, against a hash map of what the table held.

use std::collections::HashMap;

use tt::policy::{Always, Lru};
use tt::{Cache, Dense, Generation, Layout, Payload, Ranked, Table, Wide};

fn filled<L: Layout>(bytes: usize, keys: u64) -> Table<u64, Lru, L> {
    let table = Table::salted(bytes, Lru, 5).unwrap();
    (0..keys).for_each(|key| _ = table.store(key, key * key));
    table
}

fn found(table: &impl Cache<u64>) -> HashMap<u64, u64> {
    (0..2000)
        .filter_map(|key| Some((key, table.probe(key).filter(|&value| value == key * key)?)))
        .collect()
}

fn saved<L: Layout>(table: &Table<u64, Lru, L>) -> Vec<u8> {
    let mut file = Vec::new();
    table.save("nim", &mut file).unwrap();
    file
}

fn comes_back_whole<L: Layout>() {
    let mut table = filled::<L>(8192, 2000);
    table.next_generation();
    let mut other = filled::<L>(1024, 10);
    other.clear();
    other.load("nim", &saved(&table)[..]).unwrap();
    assert_eq!(saved(&other), saved(&table));
    assert_eq!((other.bytes(), other.generation().bits()), (table.bytes(), 1));
    assert_eq!(found(&other), found(&table));
    assert!(found(&other).len() > 250);
}

#[test]
fn a_saved_table_comes_back_whole() {
    comes_back_whole::<Dense>();
    comes_back_whole::<Wide>();
    comes_back_whole::<Wide<8>>();
}

#[test]
fn every_flipped_bit_and_every_cut_is_refused_and_changes_nothing() {
    let file = saved(&filled::<Dense>(128, 9));
    let mut table = filled::<Dense>(1024, 50);
    let before = saved(&table);
    for bit in 0..8 * file.len() {
        let mut damaged = file.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(table.load("nim", &damaged[..]).is_err(), "bit {bit}");
        assert!(table.load("nim", &file[..bit / 8]).is_err());
    }
    assert!(table.load("nim", &[&file[..], &[0]].concat()[..]).is_err());
    assert_eq!(saved(&table), before);
}

#[derive(Clone, Copy)]
struct Stamp(Generation);

impl Payload for Stamp {
    type Words = u64;
    fn pack(self) -> u64 {
        self.0.bits()
    }
    fn unpack(word: u64) -> Self {
        Self(Generation::from_bits(word))
    }
}

impl Ranked for Stamp {
    fn depth(&self) -> u32 {
        0
    }
    fn generation(&self) -> Generation {
        self.0
    }
}

#[test]
fn another_game_payload_layout_or_salt_is_named() {
    let file = saved(&filled::<Dense>(128, 9));
    let errors = [
        filled::<Dense>(128, 0).load("go", &file[..]),
        Table::<Stamp, _>::salted(128, Always, 5).unwrap().load("nim", &file[..]),
        filled::<Wide>(128, 0).load("nim", &file[..]),
        Table::<u64, _>::salted(128, Always, 6).unwrap().load("nim", &file[..]),
    ];
    let causes = ["game: `nim`", "payload: `plain words", "layout: `3x16`", "salt: `5`"];
    for (error, cause) in errors.into_iter().zip(causes) {
        assert!(error.unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_table_of_format_1_opens_whole() {
    let mut table = filled::<Wide>(64, 0);
    table.load("nim", &include_bytes!("format-1.table")[..]).unwrap();
    assert_eq!(found(&table), HashMap::from_iter((0..6).map(|key| (key, key * key))));
}

#[test]
fn the_wide_layout_gives_its_keys_back() {
    let table = filled::<Wide>(8192, 2000);
    assert_eq!(HashMap::from_iter(table.entries_with_keys()), found(&table));
}

/// The share of what could fit that is found after a full table of 8 KiB is resized.
fn share_kept<L: Layout>(bytes: usize) -> f64 {
    let mut table = filled::<L>(8192, 2000);
    table.next_generation();
    let before = found(&table).len();
    assert!(table.resize_keeping(1).is_err() && found(&table).len() == before);
    table.resize_keeping(bytes).unwrap();
    assert_eq!(table.generation().bits(), 1);
    assert!(table.entries().count() <= before, "no entry is copied twice");
    found(&table).len() as f64 / table.capacity().min(before) as f64
}

#[test]
fn a_resize_keeps_what_fits() {
    assert_eq!([2048, 3000, 8192, 32_768].map(share_kept::<Wide>), [1.0; 4]);
    assert_eq!([2048, 8192, 32_768].map(share_kept::<Dense>), [1.0, 1.0, 0.0]);
    assert!(share_kept::<Dense>(3000) > 0.8);
}

#[test]
fn fullness_is_told_by_generation() {
    let mut table: Table<Stamp, _, Wide<8>> = Table::new(160, Lru).unwrap();
    for keys in [0..4, 4..5, 5..7] {
        table.next_generation();
        keys.for_each(|key| _ = table.store(key, Stamp(table.generation())));
    }
    assert_eq!(table.fullness_by_age()[..4], [0.25, 0.125, 0.5, 0.0]);
}
