//! Subsets of keys that XOR to zero. Two states that differ by one have the same key.

use alloc::vec;
use alloc::vec::Vec;

use crate::Seed;

/// With more keys than this, the pairs are too many to try.
const MOST_FOR_EXHAUSTIVE_SEARCH: usize = 1 << 15;

/// The smallest subset of some keys that was found to XOR to zero.
///
/// Any 65 keys have one; what matters is that none is small.
///
/// ```
/// let found = zobrist::ZeroSubset::search(&[1, 2, 4, 6]);
/// assert_eq!(found.members, [1, 2, 3]); // 2 ^ 4 ^ 6
/// assert!(found.is_suspect());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ZeroSubset {
    /// The places of its keys, in order. Empty if the keys are independent, so that none exists.
    pub members: Vec<usize>,
    /// Every subset of up to this many keys was tried: 4, or 2 for more than 32,768 keys.
    pub exhausted: usize,
}

impl ZeroSubset {
    /// Tries every small subset, and then looks for larger ones by seeded random elimination.
    pub fn search(keys: &[u64]) -> Self {
        let exhausted = if keys.len() <= MOST_FOR_EXHAUSTIVE_SEARCH { 4 } else { 2 };
        let mut members = one_or_two(keys)
            .or_else(|| (exhausted == 4).then(|| three_or_four(keys))?)
            .unwrap_or_else(|| information_set_decoding(keys));
        members.sort_unstable();
        Self { members, exhausted }
    }

    /// Whether four keys or fewer cancel, so that states a move or two apart could collide.
    pub fn is_suspect(&self) -> bool {
        (1..=4).contains(&self.members.len())
    }
}

fn one_or_two(keys: &[u64]) -> Option<Vec<usize>> {
    let mut sorted = Vec::from_iter(keys.iter().copied().zip(0..));
    sorted.sort_unstable();
    if let Some(&(0, place)) = sorted.first() {
        return Some(vec![place]);
    }
    sorted.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| vec![pair[0].1, pair[1].1])
}

/// Looks for two pairs with one XOR, among distinct keys and a zero, which makes a four a three.
/// A linear map sorts the keys into classes, so only pairs whose classes differ alike can match.
fn three_or_four(keys: &[u64]) -> Option<Vec<usize>> {
    let zero = keys.len();
    let seed = Seed::named("plyward/subsets");
    let class_bits = (keys.len() + 1).ilog2() as usize;
    let mut classes = vec![Vec::new(); 1 << class_bits];
    for (place, key) in keys.iter().copied().chain([0]).enumerate() {
        let parity = |bit: usize| ((key & seed.key(bit)).count_ones() as usize & 1) << bit;
        classes[(0..class_bits).map(parity).sum::<usize>()].push((key, place as u32));
    }
    let mut four = None;
    let mut pairs = Vec::new();
    for difference in 0..classes.len() {
        pairs.clear();
        for class in (0..classes.len()).filter(|&class| class <= class ^ difference) {
            for &(key, place) in &classes[class] {
                let others = classes[class ^ difference]
                    .iter()
                    .filter(|other| difference > 0 || other.1 > place);
                pairs.extend(others.map(|&(other_key, other)| (key ^ other_key, [place, other])));
            }
        }
        pairs.sort_unstable_by_key(|pair| pair.0);
        for both in pairs.windows(2).filter(|both| both[0].0 == both[1].0) {
            let places = both.iter().flat_map(|pair| pair.1).map(|place| place as usize);
            match Vec::from_iter(places.filter(|&place| place != zero)) {
                three if three.len() == 3 => return Some(three),
                members => four = four.or(Some(members)),
            }
        }
    }
    four
}

/// Lee and Brickell's method: write the keys in a random basis drawn from among them, and look
/// for one or two whose sum takes few members of the basis.
fn information_set_decoding(keys: &[u64]) -> Vec<usize> {
    const ROUNDS: u64 = 200;
    const KEYS_PER_ROUND: usize = 1024;
    let mut order = Vec::from_iter(0..keys.len());
    let mut best = Vec::new();
    for round in 0..ROUNDS {
        let seed = Seed::named("plyward/subsets").variant(round);
        let taken = keys.len().min(KEYS_PER_ROUND);
        // A partial Fisher-Yates shuffle draws this round's keys.
        for at in 0..taken {
            let offset = seed.key(at) % (keys.len() - at) as u64;
            order.swap(at, at + offset as usize);
        }
        let (basis, rest) = gaussian_elimination(keys, &order[..taken]);
        for (at, &(sum, place)) in rest.iter().enumerate() {
            let partners =
                rest[..at].iter().map(|&(other_sum, other)| (sum ^ other_sum, Some(other)));
            for (sum, partner) in partners.chain([(sum, None)]) {
                let size = sum.count_ones() as usize + 1 + usize::from(partner.is_some());
                if best.is_empty() || size < best.len() {
                    let used =
                        (0..basis.len()).filter(|bit| sum >> bit & 1 != 0).map(|bit| basis[bit]);
                    best = used.chain([place]).chain(partner).collect();
                }
            }
        }
    }
    best
}

/// The places of a basis, and each other key as a mask over that basis, with its place.
fn gaussian_elimination(keys: &[u64], places: &[usize]) -> (Vec<usize>, Vec<(u64, usize)>) {
    let mut basis = Vec::new();
    let mut rest = Vec::new();
    let mut pivots = [(0u64, 0u64); 64];
    for &place in places {
        let mut remainder = keys[place];
        let mut sum = 0;
        while let Some(&(row @ 1.., mask)) =
            remainder.checked_ilog2().map(|top| &pivots[top as usize])
        {
            remainder ^= row;
            sum ^= mask;
        }
        match remainder.checked_ilog2() {
            Some(top) => {
                pivots[top as usize] = (remainder, sum | 1 << basis.len());
                basis.push(place);
            }
            None => rest.push((sum, place)),
        }
    }
    (basis, rest)
}
