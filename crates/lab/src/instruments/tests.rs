//! The laboratory's tables, against the real one and against a hash map.

use std::collections::HashMap;

use tt::policy::Builtin;
use tt::{Cache, Payload, Ranked, Table};
use zobrist::Seed;

use super::Model;
use super::unbounded::Unbounded;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Deep(u64);

impl Payload for Deep {
    type Words = u64;

    fn pack(self) -> u64 {
        self.0
    }

    fn unpack(word: u64) -> Self {
        Self(word)
    }
}

impl Ranked for Deep {
    fn depth(&self) -> u32 {
        self.0 as u32 % 16
    }
}

fn traffic() -> impl Iterator<Item = (u64, Deep)> {
    (0..300_000)
        .map(|index| Seed::named("traffic").key(index))
        .map(|bits| (bits % 200_000, Deep(bits >> 20)))
}

#[test]
fn the_model_of_the_dense_layout_does_what_the_table_does() {
    for &policy in Builtin::ALL {
        let table: Table<Deep> = Table::salted(100 * 32, policy, 7).unwrap();
        let model = Model::new(100, 3, 16, policy, 7).unwrap();
        for (key, payload) in traffic() {
            assert_eq!(model.probe(key), table.probe(key));
            assert_eq!(model.store(key, payload), table.store(key, payload));
        }
        assert!(model.probes().false_hits > 0);
    }
}

#[test]
fn the_unbounded_table_forgets_nothing_as_it_grows() {
    let (table, mut map) = (Unbounded::default(), HashMap::new());
    for (key, payload) in traffic() {
        table.store(key, payload);
        assert_eq!(table.probe(key + 1), {
            map.insert(key, payload);
            map.get(&(key + 1)).copied()
        });
    }
    assert_eq!(table.used(), map.len());
}
