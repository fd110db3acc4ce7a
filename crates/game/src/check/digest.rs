//! Boils values down to 64 bits, so that many can be remembered and compared.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};

/// A map that hashes with a [`Digester`].
pub(super) type Map<K, V> = HashMap<K, V, BuildHasherDefault<Digester>>;

/// A set that hashes with a [`Digester`].
pub(super) type Set<T> = HashSet<T, BuildHasherDefault<Digester>>;

/// The standard hasher would take most of the time of a check that runs in an unoptimised test.
#[derive(Default)]
pub(super) struct Digester(u64);

impl Hasher for Digester {
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            self.write_u64(u64::from_le_bytes(word));
        }
        self.write_u64(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = mix(self.0 ^ word);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// One step of SplitMix64, which gives no two words the same result.
#[inline]
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

pub(super) fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<Digester>::new().hash_one(value)
}

/// A digest of a game's identity. Its seed keeps it from cancelling a key that equals the identity
/// when the two are hashed together.
pub(super) fn digest_of_identity(identity: impl Hash) -> u64 {
    let mut digester = Digester(0x243f_6a88_85a3_08d3);
    identity.hash(&mut digester);
    digester.finish()
}

/// A digest that ignores the order of `items`.
pub(super) fn digest_of_set(items: impl Iterator<Item = u64>) -> u64 {
    items.map(mix).fold(0, u64::wrapping_add)
}
