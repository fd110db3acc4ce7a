//! Each built-in policy's rule, in a table of one bucket.

use tt::policy::Builtin;
use tt::{Bound, Cache, Generation, Payload, Ranked, Stored, Table, Wide};

#[derive(Clone, Copy, Default)]
struct Probe {
    depth: u8,
    work: u8,
    generation: u8,
    exact: bool,
    pv: bool,
}

impl Payload for Probe {
    type Words = u64;
    fn pack(self) -> u64 {
        let Self { depth, work, generation, exact, pv } = self;
        u64::from_le_bytes([depth, work, generation, exact as u8, pv as u8, 0, 0, 0])
    }
    fn unpack(word: u64) -> Self {
        let [depth, work, generation, exact, pv, ..] = word.to_le_bytes();
        Self { depth, work, generation, exact: exact != 0, pv: pv != 0 }
    }
}

impl Ranked for Probe {
    fn depth(&self) -> u32 {
        self.depth.into()
    }
    fn bound(&self) -> Bound {
        if self.exact { Bound::Exact } else { Bound::Lower }
    }
    fn generation(&self) -> Generation {
        Generation::from_bits(self.generation.into())
    }
    fn work(&self) -> u32 {
        self.work.into()
    }
    fn is_pv(&self) -> bool {
        self.pv
    }
}

fn deep(depth: u8) -> Probe {
    Probe { depth, ..Probe::default() }
}

fn bucket<const WAYS: usize>(name: &str) -> Table<Probe, Builtin, Wide<WAYS>> {
    Table::new(Table::<Probe, Builtin, Wide<WAYS>>::bucket_bytes(), name.parse().unwrap()).unwrap()
}

fn evicted(table: Table<Probe, Builtin, Wide>, entries: [Probe; 3]) -> Option<u64> {
    for (key, entry) in (0..).zip(entries) {
        assert_eq!(table.store(key, entry), Stored::Inserted);
    }
    assert_eq!(table.store(9, deep(0)), Stored::Evicted);
    (0..3).find(|&key| table.probe(key).is_none())
}

#[test]
fn always_takes_the_slot_and_depth_defends_it() {
    let table = bucket::<1>("always");
    table.store(1, deep(9));
    assert_eq!(table.store(2, deep(0)), Stored::Evicted);

    let table = bucket::<1>("depth");
    table.store(1, deep(5));
    assert_eq!(table.store(2, deep(4)), Stored::Refused);
    assert_eq!(table.store(2, deep(5)), Stored::Evicted);
    assert_eq!(table.store(2, deep(0)), Stored::Updated);
}

#[test]
fn two_tier_keeps_the_deepest_and_the_newest() {
    let table = bucket::<2>("two-tier");
    for (key, depth) in [(1, 9), (2, 3), (3, 1)] {
        table.store(key, deep(depth));
    }
    assert_eq!([1, 2, 3].map(|key| table.probe(key).is_some()), [true, false, true]);
}

#[test]
fn bucket_and_work_evict_the_least() {
    let entries = [(5, 9), (2, 8), (7, 1)].map(|(depth, work)| Probe { work, ..deep(depth) });
    assert_eq!(evicted(bucket("bucket"), entries), Some(1));
    assert_eq!(evicted(bucket("work"), entries), Some(2));
}

#[test]
fn aging_evicts_the_least_depth_less_eight_ages_across_the_wrap() {
    for (old_depth, victim) in [(20, 1), (22, 0)] {
        let mut table = bucket("aging");
        (0..33).for_each(|_| table.next_generation());
        let entries = [(5, 1), (old_depth, 31), (14, 0)];
        let entries = entries.map(|(depth, generation)| Probe { generation, ..deep(depth) });
        assert_eq!(evicted(table, entries), Some(victim));
    }
}

#[test]
fn aging_overwrites_the_same_key_by_its_three_rules() {
    let outcome = |new, searches| {
        let mut table = bucket::<3>("aging");
        table.store(1, deep(10));
        (0..searches).for_each(|_| table.next_generation());
        table.store(1, new)
    };
    assert_eq!(outcome(deep(6), 0), Stored::Kept);
    assert_eq!(outcome(deep(7), 0), Stored::Updated);
    assert_eq!(outcome(Probe { pv: true, ..deep(4) }, 0), Stored::Kept);
    assert_eq!(outcome(Probe { pv: true, ..deep(5) }, 0), Stored::Updated);
    assert_eq!(outcome(Probe { exact: true, ..deep(0) }, 0), Stored::Updated);
    assert_eq!(outcome(deep(0), 1), Stored::Updated);
}

#[test]
fn every_policy_uses_every_slot() {
    for policy in Builtin::ALL {
        let table = bucket::<3>(policy.name());
        (0..200).for_each(|key| _ = table.store(key, deep(key as u8 % 7)));
        assert_eq!(table.fullness(), 1.0, "{policy}");
    }
    assert!("mru".parse::<Builtin>().unwrap_err().to_string().contains("two-tier"));
}

#[test]
fn old_keeps_the_first_and_big1_the_biggest() {
    let big = |work| Probe { work, ..deep(9 - work) };
    for (name, kept) in [("old", 1), ("big1", 2), ("bigall", 2), ("deep", 3), ("new", 4)] {
        let table = bucket::<1>(name);
        (1..).zip([5, 8, 1, 3]).for_each(|(key, work)| _ = table.store(key, big(work)));
        assert!(table.probe(kept).is_some(), "{name}");
    }
}

/// The two-level schemes as their paper words them, on a pair of levels.
#[test]
fn two_levels_push_the_first_down_or_take_the_second() {
    for name in ["twodeep", "twobig1"] {
        let table = bucket::<2>(name);
        let mut levels: [Option<(u64, u8)>; 2] = [None; 2];
        for key in 0..500 {
            let worth = (key / 50 + tt::key_of_bits(&key) % 4) as u8;
            let entry =
                if name == "twodeep" { deep(worth) } else { Probe { work: worth, ..deep(0) } };
            table.store(key, entry);
            levels = match levels[0] {
                Some((_, first)) if worth < first => [levels[0], Some((key, worth))],
                first => [Some((key, worth)), first],
            };
            let held = Vec::from_iter(table.entries_with_keys().map(|(key, _)| key));
            assert_eq!(held, Vec::from_iter(levels.iter().flatten().map(|level| level.0)));
        }
    }
}

fn agrees_with_a_list_by_recency(table: impl Cache<[u64; 1]>) {
    let mut newest_first: Vec<u64> = Vec::new();
    for bits in (0..2000u64).map(|step| tt::key_of_bits(&step)) {
        let key = bits % 7;
        let is_held = newest_first.contains(&key);
        if bits >> 63 == 0 {
            assert_eq!(table.probe(key), is_held.then_some([key + 100]));
        } else {
            table.store(key, [key + 100]);
        }
        if is_held || bits >> 63 == 1 {
            newest_first.retain(|&other| other != key);
            newest_first.insert(0, key);
            newest_first.truncate(table.capacity());
        }
    }
}

#[test]
fn lru_evicts_what_was_used_longest_ago() {
    agrees_with_a_list_by_recency(Table::<_, _>::new(32, tt::policy::Lru).unwrap());
    agrees_with_a_list_by_recency(Table::<_, _, Wide<5>>::new(96, tt::policy::Lru).unwrap());
}

#[test]
fn thrift_guards_deeper_entries_only_where_it_knows_no_more_than_depth() {
    let outcome = |work_beyond_depth: u8, searches| {
        let entry = |depth| Probe { work: depth + work_beyond_depth, ..deep(depth) };
        let mut table = bucket::<3>("thrift");
        (0..).zip([5, 3, 4]).for_each(|(key, depth)| _ = table.store(key, entry(depth)));
        (0..searches).for_each(|_| table.next_generation());
        (table.store(8, entry(2)), table.store(9, entry(3)), table.probe(1).is_some())
    };
    assert_eq!(outcome(0, 0), (Stored::Refused, Stored::Evicted, false));
    assert_eq!(outcome(1, 0), (Stored::Evicted, Stored::Evicted, false));
    assert_eq!(outcome(0, 1), (Stored::Evicted, Stored::Evicted, false));
}
