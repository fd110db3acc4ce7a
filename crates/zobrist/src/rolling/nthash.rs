use super::{RollingError, nonempty, slide};

// The keys that Mohamadi, Chu, Vandervalk and Birol published with ntHash in 2016.
const A: u64 = 0x3c8b_fbb3_95c6_0474;
const C: u64 = 0x3193_c185_62a0_2b4c;
const G: u64 = 0x2032_3ed0_8257_2324;
const T: u64 = 0x2955_49f5_4be2_4456;

// Both tables are indexed by `code`. N has no key.
const KEYS: [u64; 8] = [A, C, T, G, 0, 0, 0, 0];
const COMPLEMENTS: [u64; 8] = [T, G, A, C, 0, 0, 0, 0];

/// Three bits of its ASCII code tell a base, in either case.
#[inline(always)]
fn code(base: u8) -> usize {
    usize::from(base >> 1 & 7)
}

/// ntHash, the cyclic hash of DNA k-mers, in its first published form.
///
/// A sequence is of `A`, `C`, `G`, `T` and `N`, in either case. As with any
/// [cyclic hash](super::Cyclic), equal bases 64 places apart cancel.
///
/// ```
/// let hasher = zobrist::rolling::NtHash::new(5)?;
/// assert!(hasher.canonical(b"TGCAG")?.eq(hasher.canonical(b"CTGCA")?));
/// assert_eq!(hasher.forward(b"GATTACA")?.len(), 3);
/// # Ok::<(), zobrist::rolling::RollingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct NtHash {
    k: usize,
    /// The two tables, rotated for the far end of a k-mer.
    far_keys: [u64; 8],
    far_complements: [u64; 8],
}

impl NtHash {
    /// A hasher of `k` bases at a time.
    pub fn new(k: usize) -> Result<Self, RollingError> {
        let rotation = ((nonempty(k)? - 1) % 64) as u32;
        let far = |keys: [u64; 8]| keys.map(|key| key.rotate_left(rotation));
        Ok(Self { k, far_keys: far(KEYS), far_complements: far(COMPLEMENTS) })
    }

    /// The hash of each k-mer as it reads.
    #[inline]
    pub fn forward(&self, dna: &[u8]) -> Result<impl ExactSizeIterator<Item = u64>, RollingError> {
        Ok(self.strands(dna)?.map(|(forward, _)| forward))
    }

    /// For each k-mer, the lesser of its hash and its reverse complement's, so that both strands
    /// agree.
    #[inline]
    pub fn canonical(
        &self,
        dna: &[u8],
    ) -> Result<impl ExactSizeIterator<Item = u64>, RollingError> {
        Ok(self.strands(dna)?.map(|(forward, reverse)| forward.min(reverse)))
    }

    #[inline(always)]
    fn strands(
        &self,
        dna: &[u8],
    ) -> Result<impl ExactSizeIterator<Item = (u64, u64)>, RollingError> {
        require_bases(dna)?;
        let enter = |(forward, reverse): (u64, u64), base: u8| {
            (
                forward.rotate_left(1) ^ KEYS[code(base)],
                reverse.rotate_right(1) ^ self.far_complements[code(base)],
            )
        };
        let leave = |(forward, reverse): (u64, u64), base: u8| {
            (forward ^ self.far_keys[code(base)], reverse ^ COMPLEMENTS[code(base)])
        };
        Ok(slide(dna, self.k, enter, leave))
    }
}

fn require_bases(dna: &[u8]) -> Result<(), RollingError> {
    // Differences and a minimum, with no early exit, let the compiler check many bytes at once.
    let miss =
        |byte: u8| b"acgtn".iter().fold(u8::MAX, |least, base| least.min((byte | 0x20) ^ base));
    if dna.iter().fold(0, |misses, &byte| misses | miss(byte)) == 0 {
        return Ok(());
    }
    let place = dna.iter().position(|&byte| miss(byte) != 0).unwrap_or(0);
    Err(RollingError::NotABase { byte: dna[place], place })
}
