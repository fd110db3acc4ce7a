//! Model checks of the table under every interleaving and memory ordering. Run them with
//! `RUSTFLAGS="--cfg loom" cargo test -p plyward-tt --features loom --test loom`.
#![cfg(loom)]

use loom::sync::Arc;
use tt::policy::Always;
use tt::{Bucket, Cache, Dense, Layout, Payload, Policy, Stored, Table, Wide};

/// Makes every key fight over one slot.
struct FirstSlot;

impl<P> Policy<P> for FirstSlot {
    fn choose_slot(&self, _: &P, _: &impl Bucket<P>) -> Option<usize> {
        Some(0)
    }
}

fn a_reader_never_sees_another_keys_payload<P, L>(payload: fn(u64) -> P)
where
    P: Payload + PartialEq + std::fmt::Debug + 'static,
    L: Layout + 'static,
{
    // Three threads have too many interleavings to try without a bound.
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(3);
    model.check(move || {
        let bytes = Table::<P, FirstSlot, L>::bucket_bytes();
        let table = Arc::new(Table::<P, FirstSlot, L>::new(bytes, FirstSlot).unwrap());
        table.store(1, payload(1));
        let writers = [2, 3].map(|key| {
            let table = table.clone();
            loom::thread::spawn(move || table.store(key, payload(key)))
        });
        let found = table.probe(1);
        assert!(found.is_none() || found == Some(payload(1)), "{found:?}");
        let outcomes = writers.map(|writer| writer.join().unwrap());
        assert!(outcomes.contains(&Stored::Evicted));
        let survivors = Vec::from_iter((1..=3).filter_map(|key| Some((key, table.probe(key)?))));
        assert_eq!(survivors.len(), 1);
        assert_eq!(survivors[0].1, payload(survivors[0].0));
    });
}

#[test]
fn dense_evictions_are_never_torn() {
    a_reader_never_sees_another_keys_payload::<u64, Dense>(|key| key * 100);
}

#[test]
fn wide_evictions_are_never_torn() {
    a_reader_never_sees_another_keys_payload::<[u64; 2], Wide<1>>(|key| [key * 100, key * 200]);
}

#[test]
fn updates_of_one_key_are_never_torn() {
    loom::model(|| {
        let table = Arc::new(Table::<[u64; 2], Always, Wide<1>>::new(32, Always).unwrap());
        table.store(7, [1, 1]);
        let shared = table.clone();
        let writer = loom::thread::spawn(move || {
            shared.store(7, [2, 2]);
            shared.store(7, [3, 3]);
        });
        assert!(table.probe(7).is_none_or(|[first, second]| first == second));
        writer.join().unwrap();
        assert_eq!(table.probe(7), Some([3, 3]));
    });
}
