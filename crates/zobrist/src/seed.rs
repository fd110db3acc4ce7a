/// The origin of a set of keys.
///
/// Two tables with one seed hold the same keys, which cancel when both are used in one state.
/// So a seed is made from a name, never from a bare number that is easy to repeat.
///
/// ```
/// use zobrist::Seed;
///
/// let seed = Seed::named("hex/stones");
/// assert_eq!(seed.key(0), Seed::named("hex/stones").key(0));
/// assert_ne!(seed.key(0), seed.variant(1).key(0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(u64);

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// The SplitMix64 output function: a bijection in which every input bit reaches every output bit.
#[inline]
const fn mix64(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Seed {
    /// The seed called `name`.
    pub const fn named(name: &str) -> Self {
        let bytes = name.as_bytes();
        let mut seed = Self(GOLDEN_RATIO);
        let mut at = 0;
        while at < bytes.len() {
            seed = seed.variant(bytes[at] as u64);
            at += 1;
        }
        seed
    }

    /// An unrelated seed for each `number`, to repeat an experiment with other keys.
    pub const fn variant(self, number: u64) -> Self {
        Self(mix64(!self.0 ^ mix64(number)))
    }

    /// Key number `index`. No two indices of one seed share a key.
    #[inline]
    pub const fn key(self, index: usize) -> u64 {
        let step = (index as u64).wrapping_add(1).wrapping_mul(GOLDEN_RATIO);
        mix64(self.0.wrapping_add(step))
    }

    pub(crate) const fn first_keys<const N: usize>(self) -> [u64; N] {
        let mut keys = [0; N];
        let mut index = 0;
        while index < N {
            keys[index] = self.key(index);
            index += 1;
        }
        keys
    }
}
