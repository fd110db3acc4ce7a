//! Vector instructions, chosen at run time.
//!
//! The loops are plain Rust, compiled once for each set of instructions. They work on integers, or
//! on floats in a fixed order, so every set gives the same results.

/// The bytes of a list of features that are compared at once.
pub(crate) type Chunk = [u8; 64];

/// A set of instructions that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Instructions(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    /// Whatever the build targets, which includes NEON on 64-bit Arm.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Instructions {
    /// Every set that may be used, slowest first.
    pub(crate) fn available() -> Vec<Self> {
        let sets = [
            Some(Set::Portable),
            #[cfg(target_arch = "x86_64")]
            plyward_game::cpu::is_modern().then_some(Set::Avx2),
            #[cfg(target_arch = "x86_64")]
            (plyward_game::cpu::is_modern() && is_x86_feature_detected!("avx512bw"))
                .then_some(Set::Avx512),
        ];
        sets.into_iter().flatten().map(Self).collect()
    }

    pub(crate) fn best() -> Self {
        Self::available().pop().unwrap_or(Self(Set::Portable))
    }

    /// Calls `body`, which should be an `#[inline(always)]` closure, compiled for these
    /// instructions. Its argument is `self`, now as a constant.
    #[inline(always)]
    pub(crate) fn run<R>(self, body: impl FnOnce(Self) -> R) -> R {
        #[inline(never)]
        fn portable<R>(body: impl FnOnce(Instructions) -> R) -> R {
            body(Instructions(Set::Portable))
        }
        match self.0 {
            Set::Portable => portable(body),
            // SAFETY: only `available` makes this value, once it has found the features.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { with_avx2(body) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { with_avx512(body) },
        }
    }

    /// A bit for each byte in which two chunks differ.
    #[inline(always)]
    pub(crate) fn differences(self, one: &Chunk, other: &Chunk) -> u64 {
        match self.0 {
            Set::Portable => differences_by_words(one, other),
            // SAFETY: only `available` makes these values, once it has found AVX2.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 | Set::Avx512 => unsafe { differences_by_vectors(one, other) },
        }
    }
}

#[inline(always)]
fn differences_by_words(one: &Chunk, other: &Chunk) -> u64 {
    const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    /// Moves the top bit of each byte into the highest byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let words = one.as_chunks().0.iter().zip(other.as_chunks().0);
    let mut differences = 0;
    for (place, (&one, &other)) in words.enumerate() {
        let changed = u64::from_le_bytes(one) ^ u64::from_le_bytes(other);
        let tops = (((changed & LOW_SEVEN) + LOW_SEVEN) | changed) & !LOW_SEVEN;
        differences |= tops.wrapping_mul(GATHER) >> 56 << (8 * place);
    }
    differences
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn differences_by_vectors(one: &Chunk, other: &Chunk) -> u64 {
    use std::arch::x86_64::{__m256i, _mm256_cmpeq_epi8, _mm256_movemask_epi8};

    let one: [__m256i; 2] = bytemuck::cast(*one);
    let other: [__m256i; 2] = bytemuck::cast(*other);
    let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(one[0], other[0])) as u32;
    let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(one[1], other[1])) as u32;
    !(u64::from(high) << 32 | u64::from(low))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
#[inline(never)]
fn with_avx2<R>(body: impl FnOnce(Instructions) -> R) -> R {
    body(Instructions(Set::Avx2))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx512bw")]
#[inline(never)]
fn with_avx512<R>(body: impl FnOnce(Instructions) -> R) -> R {
    body(Instructions(Set::Avx512))
}
