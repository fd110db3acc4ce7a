//! The visited set against the standard library's.

use std::collections::HashSet;

use quickcheck::{Gen, QuickCheck};
use tt::VisitedSet;

#[test]
fn agrees_with_a_hash_set_even_when_every_key_collides() {
    fn law(batches: Vec<Vec<(u8, bool)>>) -> bool {
        let mut plain = VisitedSet::<[u8; 3]>::new(1 << 16);
        let mut colliding = VisitedSet::with_key(1 << 16, |_: &[u8; 3]| 7);
        let mut model = HashSet::new();
        batches.iter().all(|batch| {
            let states = Vec::from_iter(batch.iter().map(|&(low, high)| [low, 0, high as u8]));
            let mut new = Vec::new();
            plain.insert_all(&states, |at| new.push(at)).unwrap();
            states.iter().enumerate().all(|(at, &state)| {
                let is_new = model.insert(state);
                is_new == new.contains(&at) && colliding.insert(state) == Ok(is_new)
            })
        }) && HashSet::from_iter(plain.iter()) == model
            && plain.len() == model.len()
            && (0..=255).all(|low| plain.contains(&[low, 0, 0]) == model.contains(&[low, 0, 0]))
    }
    QuickCheck::new().rng(Gen::from_size_and_seed(50, 2)).quickcheck(law as fn(_) -> bool);
}

#[test]
fn a_full_set_says_so_and_loses_nothing() {
    for cap in [0, 17, 1000, 1 << 20] {
        let mut set = VisitedSet::<u128>::new(cap);
        let held = (1..).take_while(|&state| set.insert(state << 70).is_ok()).count();
        assert!(set.bytes() <= cap && set.len() == held);
        assert!((1..=held as u128).all(|state| set.insert(state << 70) == Ok(false)));
        assert!(cap < 1 << 20 || held * 16 > cap * 3 / 4, "{held} states");
    }
}
