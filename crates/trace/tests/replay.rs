//! The bound against brute force, and replays against the real table.

use std::collections::HashMap;

use plyward_trace::{Event, Recording, Size, Trace};
use quickcheck::{Gen, QuickCheck};
use search::alphabeta::Entry;
use tt::policy::Builtin;
use tt::{Cache, Table, Wide, key_of_bits};

fn trace_of(events: &[Event], salt: u64) -> Trace {
    let mut recording = Recording::new(salt);
    events.iter().for_each(|&event| recording.push(event).unwrap());
    recording.finish().unwrap()
}

fn event_of(bits: u64, keys: u64) -> Event {
    let (key, depth) = (bits % keys, (bits >> 32) as u32 % 6);
    match (bits >> 40) % 200 {
        0 => Event::Clear,
        1..4 => Event::Search,
        4..80 => Event::Store { key, depth, nodes: 1 << (bits >> 60) },
        _ => Event::Probe { key, depth },
    }
}

/// Tries every choice at every store: for each set of keys that could be held, the most hits so far.
fn brute_force(events: &[Event], ways: u32, keys: u32) -> u64 {
    let mut best = HashMap::from([(0u32, 0)]);
    for &event in events {
        let mut next = HashMap::new();
        for (held, hits) in best {
            let choices = match event {
                Event::Probe { key, .. } => vec![(held, hits + u64::from(held >> key & 1))],
                Event::Store { key, .. } if keys >> key & 1 != 0 => {
                    let with_new = (0..9).map(|victim| (held & !(1 << victim) | 1 << key, hits));
                    with_new.chain([(held, hits)]).collect()
                }
                Event::Clear => vec![(0, hits)],
                _ => vec![(held, hits)],
            };
            for (held, hits) in choices.into_iter().filter(|(held, _)| held.count_ones() <= ways) {
                let most = next.entry(held).or_insert(0);
                *most = hits.max(*most);
            }
        }
        best = next;
    }
    best.into_values().max().unwrap()
}

#[test]
fn the_optimum_equals_brute_force_and_no_policy_passes_it() {
    fn holds(steps: Vec<u64>, shape: u8) -> bool {
        let events = (0u64..).zip(steps).map(|(at, bits)| event_of(key_of_bits(&[at, bits]), 8));
        let events = Vec::from_iter(events);
        let (ways, buckets) = (1 + usize::from(shape % 4), 1 + usize::from(shape / 4 % 2));
        let in_bucket = |bucket| {
            let keys = (0..8u64).filter(|key| buckets == 1 || key_of_bits(key) >> 63 == bucket);
            brute_force(&events, ways as u32, keys.map(|key| 1 << key).sum())
        };
        let size = Size::new(ways * buckets, ways).unwrap();
        let mut trace = trace_of(&events, 0);
        let optimum = trace.optimal(size).unwrap().hits;
        optimum == (0..buckets as u64).map(in_bucket).sum()
            && Builtin::ALL
                .iter()
                .all(|&policy| trace.replay(policy, size).unwrap().hits <= optimum)
    }
    let seeded = Gen::from_size_and_seed(120, 1);
    QuickCheck::new().rng(seeded).tests(600).quickcheck(holds as fn(Vec<u64>, u8) -> bool);
}

/// It is long enough to go through the temporary file.
#[test]
fn a_replay_has_the_hits_of_the_real_table() {
    let events = (0..600_000u64).map(|step| event_of(key_of_bits(&step), 300 + step / 100));
    let events = Vec::from_iter(events.filter(|&event| event != Event::Clear));
    let mut trace = trace_of(&events, 7);
    let hits_on = |mut table: Table<Entry, Builtin, Wide>| {
        let mut hits = 0;
        for &event in &events {
            match event {
                Event::Probe { key, .. } => hits += u64::from(table.probe(key).is_some()),
                Event::Store { key, depth, nodes } => {
                    table.store(key, Entry::of_subtree(depth, nodes, table.generation()));
                }
                _ => table.next_generation(),
            }
        }
        hits
    };
    for &policy in Builtin::ALL {
        let replayed = trace.replay(policy, Size::new(300, 3).unwrap()).unwrap().hits;
        assert_eq!(replayed, hits_on(Table::salted(6400, policy, 7).unwrap()), "{policy}");
    }
    let with_room = hits_on(Table::new(64 << 20, Builtin::Lru).unwrap());
    assert_eq!(trace.optimal(Size::new(3 << 20, 3).unwrap()).unwrap().hits, with_room);
}

fn read(text: &str) -> Result<(u64, u64), String> {
    let mut recording = Recording::new(0);
    let mut trace = recording
        .read(text)
        .and_then(|()| recording.finish())
        .map_err(|error| error.to_string())?;
    Ok((trace.probes(), trace.optimal(Size::new(8, 8).unwrap()).unwrap().hits))
}

#[test]
fn a_trace_reads_as_people_write_it() {
    for text in [
        "# plyward trace, version 1\nsearch\nstore,ff,1,2\nprobe,ff,1",
        "event,key,depth,nodes\r\nsearch,,,\r\n\r\nSTORE, 0xFF, 1, 2\r\nProbe,00ff,-3,\r\n",
        "\"store\";\"ff\";1;2\nprobe\tff\t1  # again\n",
        "sep=;\nstore;ff;1.0;2E+03\nprobe;ff;1.0;\n",
        "store,-0x1,1,2\nprobe,ffffffffffffffff,1\n",
        "store,10000000000000000000ff,1,2\nprobe,010000000000000000000ff,1\n",
    ] {
        assert_eq!(read(text), Ok((1, 1)), "{text}");
    }
    assert_eq!(read("store,10000000000000000000ff,1,2\nprobe,ff,1\n"), Ok((1, 0)));
    for (line, hits) in [("#clear", 0), ("# clear,,", 0), ("clear", 0), ("#clear it later", 1)] {
        assert_eq!(read(&format!("store,ff,1,2\n{line}\nprobe,ff,1\n")), Ok((1, hits)));
    }
}

#[test]
fn a_bad_line_is_named() {
    for (text, cause) in [
        ("search\nprobe,ff", "line 2: the depth is missing"),
        ("store,ff,1", "line 1: the count of nodes is missing"),
        ("probe,ff,1,9", "line 1: `9` is one field too many"),
        ("\n\nprobe,1.2E+15,1", "line 3: `1.2E+15` is no key"),
        ("store,ff,1.5,2", "`1.5` is no depth"),
        ("store,ff,1,-2", "`-2` is no count"),
        ("lookup,ff,1", "`lookup` is no event"),
        ("# plyward trace, version 2\n", "version 2"),
        (&"a".repeat(5000), "line 1: it is over 4096 bytes"),
    ] {
        assert!(read(text).unwrap_err().contains(cause), "{cause}");
    }
}
