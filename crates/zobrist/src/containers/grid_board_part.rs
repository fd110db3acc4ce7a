//! A `GridBoard` as a field of `hashed!`, where it must look exactly like a `Board`.

use super::{GridBoard, KeyFold, Packer, Part, bits_for};
use crate::{CellSet, Feature, FeatureList};

impl<P: Feature, const COLUMNS: usize, const ROWS: usize, const WORDS: usize, const KINDS: usize>
    Part for GridBoard<P, CellSet<COLUMNS, ROWS, WORDS>, KINDS>
{
    const BITS: usize = COLUMNS * ROWS * bits_for(Option::<P>::COUNT);
    const KEYS: usize = COLUMNS * ROWS * P::COUNT;

    #[inline(always)]
    fn fold_key<const FROM_SCRATCH: bool>(&self, fold: &mut KeyFold) {
        fold.push(if FROM_SCRATCH { self.key_from_scratch() } else { self.key });
    }

    #[inline]
    fn pack_into(&self, packer: &mut Packer<'_>) {
        let bits = bits_for(Option::<P>::COUNT);
        for kind in 0..P::COUNT {
            for cell in self.sets[kind] {
                packer.write(cell * bits, kind + 1, bits);
            }
        }
        packer.used += Self::BITS;
    }

    #[inline(always)]
    fn list_into(&self, list: &mut FeatureList<'_>) {
        let (words, rest) = list.take(COLUMNS * ROWS, Option::<P>::COUNT).as_chunks_mut::<64>();
        for (word, bytes) in words.iter_mut().enumerate() {
            bytes.copy_from_slice(self.indices(word).as_flattened());
        }
        if !rest.is_empty() {
            let indices = self.indices(COLUMNS * ROWS / 64);
            rest.copy_from_slice(&indices.as_flattened()[..COLUMNS * ROWS % 64]);
        }
    }
}

impl<P: Feature, const COLUMNS: usize, const ROWS: usize, const WORDS: usize, const KINDS: usize>
    GridBoard<P, CellSet<COLUMNS, ROWS, WORDS>, KINDS>
{
    /// The index of the `Option<P>` on each of the 64 cells of one word.
    #[inline(always)]
    fn indices(&self, word: usize) -> [[u8; 8]; 8] {
        let mut indices = [0; 8];
        for kind in 0..P::COUNT {
            let bits = self.sets[kind].words()[word].to_le_bytes();
            for (eight, bits) in indices.iter_mut().zip(bits) {
                *eight += BITS_AS_BYTES[usize::from(bits)] * (kind as u64 + 1);
            }
        }
        indices.map(u64::to_le_bytes)
    }
}

/// Each byte with its bits spread out, one to a byte.
static BITS_AS_BYTES: [u64; 256] = {
    let mut spread = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        spread[byte] = spread[byte / 2] << 8 | (byte % 2) as u64;
        byte += 1;
    }
    spread
};
