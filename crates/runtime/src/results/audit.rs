use plyward_lab::audit::Audit;
use serde::Serialize;
use zobrist::collisions::bits_needed;

use crate::settings::AuditSettings;

/// What an [audit](crate::LoadedGame::audit) found of a set of keys.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audited {
    /// Whether the keys pass.
    pub ok: bool,
    /// What is wrong, in words.
    pub failures: Vec<String>,
    /// How many distinct states were examined.
    pub states: usize,
    /// Whether the key is the packed state, and so was examined as a table mixes it.
    pub exact: bool,
    /// The collisions in each part of the key.
    pub slices: Vec<KeySlice>,
    /// How many base keys the game names.
    pub base_keys: usize,
    /// The places of the fewest base keys that were found to XOR to zero.
    pub zero_subset: Vec<usize>,
    /// Every subset of up to this many base keys was tried.
    pub exhausted: usize,
    /// For each number of positions in turn, one entry for each risk.
    pub bits_needed: Vec<BitsNeeded>,
}

/// The collisions in some adjacent bits of the keys.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct KeySlice {
    /// How many bits.
    pub bits: u32,
    /// The lowest of them.
    pub shift: u32,
    /// How many pairs of states share them.
    pub pairs: u64,
    /// How many would under random keys.
    pub expected: f64,
}

/// How long a key must be.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct BitsNeeded {
    /// Among this many positions.
    pub positions: f64,
    /// For at most this chance of any collision.
    pub risk: f64,
    /// The bits needed, where the question makes sense.
    pub bits: Option<u32>,
}

impl Audited {
    /// Audits bare base keys, on states of one feature or two.
    ///
    /// ```
    /// use plyward_runtime::{AuditSettings, results::Audited};
    ///
    /// assert!(!Audited::of_keys(&[1, 2, 3], &AuditSettings::default()).ok);
    /// ```
    pub fn of_keys(base_keys: &[u64], settings: &AuditSettings) -> Self {
        Self::new(Audit::of_keys(base_keys, settings.states), false, settings)
    }

    pub(crate) fn new(audit: Audit, exact: bool, settings: &AuditSettings) -> Self {
        let failures = audit.failures();
        let slices = audit.slices.iter().map(|slice| KeySlice {
            bits: slice.bits,
            shift: slice.shift,
            pairs: slice.pairs,
            expected: slice.expected,
        });
        let mut needs = Vec::new();
        for &positions in &settings.among {
            for &risk in &settings.risk {
                needs.push(BitsNeeded { positions, risk, bits: bits_needed(positions, risk) });
            }
        }
        Self {
            ok: failures.is_empty(),
            failures,
            states: audit.states,
            exact,
            slices: slices.collect(),
            base_keys: audit.base_keys,
            exhausted: audit.subset.exhausted,
            zero_subset: audit.subset.members,
            bits_needed: needs,
        }
    }
}
