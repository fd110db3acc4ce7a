//! The key of a position, and the key of its pits alone.

use plyward_game::{FeatureList, Features, Hashed, Player};
use zobrist::{Counts, KeyFold, Packer, Part, Value, hashed};

use crate::row::Row;
use crate::{Kalah, MAX_PITS};

const HOLES: usize = 2 * MAX_PITS + 2;

/// A position as it is hashed and packed. A move changes so many holes that working the key out
/// when it is asked for is as quick as keeping it, and the solver never asks.
struct Holes {
    /// In sowing order: the first player's pits and store, then the second's.
    holes: Counts<HOLES>,
    turn: Value<Player>,
    pits: Value<u8>,
}
hashed!(Holes { holes, turn, pits });

impl Kalah {
    #[inline(always)]
    fn holes(&self) -> Holes {
        let pits = self.pits_per_side();
        let mut holes = [0; 2 * Row::WIDTH];
        for (player, first) in [0, pits + 1].into_iter().enumerate() {
            holes[first..][..Row::WIDTH].copy_from_slice(&self.rows[player].0);
            holes[first + pits] = self.stores[player];
        }
        let holes = Counts::from(std::array::from_fn(|hole| holes[hole]));
        Holes { holes, turn: Value::new(self.turn), pits: Value::new(self.pits) }
    }

    /// A key of the mover's pits and the other's, whoever the mover is.
    #[inline(always)]
    pub(crate) fn key_of_pits(&self) -> u64 {
        let mut key = u64::from(self.pits).wrapping_mul(0xd134_2543_de82_ef95);
        let rows = [self.turn, !self.turn].map(|player| self.row(player).bits());
        for row in rows {
            key = mix(key ^ row as u64);
            if self.pits > 8 {
                key = mix(key ^ (row >> 64) as u64);
            }
        }
        key
    }
}

/// A bijection in which each bit changes all the others.
#[inline(always)]
fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

impl Hashed for Kalah {
    #[inline]
    fn key(&self) -> u64 {
        self.holes().key()
    }

    fn recomputed_key(&self) -> u64 {
        self.holes().recomputed_key()
    }

    fn base_keys(&self) -> Vec<u64> {
        self.holes().base_keys()
    }

    #[inline(always)]
    fn features(&self) -> Option<&impl Features> {
        Some(self)
    }
}

/// A position can be a field of a larger self-hashing state.
impl Part for Kalah {
    const BITS: usize = Holes::BITS;
    const KEYS: usize = Holes::KEYS;

    #[inline(always)]
    fn fold_key<const FROM_SCRATCH: bool>(&self, fold: &mut KeyFold) {
        self.holes().fold_key::<FROM_SCRATCH>(fold);
    }

    #[inline]
    fn pack_into(&self, packer: &mut Packer<'_>) {
        self.holes().pack_into(packer);
    }

    #[inline(always)]
    fn list_into(&self, list: &mut FeatureList<'_>) {
        self.holes().list_into(list);
    }
}
