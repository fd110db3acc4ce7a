//! The newer x86-64 instructions, chosen at run time so that one build suits every machine.

/// Whether the processor has POPCNT, LZCNT, BMI1, BMI2 and AVX2, as x86-64 ones have since about
/// 2013. Setting the environment variable `PLYWARD_PORTABLE` makes the answer no.
#[inline]
pub fn is_modern() -> bool {
    #[cfg(target_arch = "x86_64")]
    {
        static IS_MODERN: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
            std::env::var_os("PLYWARD_PORTABLE").is_none()
                && is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("avx2")
        });
        *IS_MODERN
    }
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Whether the processor [is modern](is_modern) and its PDEP takes a few cycles. AMD's took hundreds
/// until Zen 3, which is also the first of theirs to have VPCLMULQDQ.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn has_quick_pdep() -> bool {
    static IS_QUICK: std::sync::LazyLock<bool> =
        std::sync::LazyLock::new(|| is_modern() && is_x86_feature_detected!("vpclmulqdq"));
    *IS_QUICK
}

/// Calls `body` out of line, with the newer instructions if the processor [has them](is_modern).
///
/// A small hook gets those instructions by being inlined into the searches. A large one is quicker
/// to build if it is compiled once, and wrapping it in this call keeps it as fast. Only code that
/// is inlined into `body` gains, so mark the closure and what it calls `#[inline(always)]`.
///
/// ```
/// fn pieces(boards: &[u64]) -> u32 {
///     plyward_game::cpu::dispatch(
///         #[inline(always)]
///         || boards.iter().map(|board| board.count_ones()).sum(),
///     )
/// }
/// assert_eq!(pieces(&[0b1011, 0b100]), 4);
/// ```
#[inline(always)]
pub fn dispatch<R>(body: impl FnOnce() -> R) -> R {
    #[cfg(all(target_arch = "x86_64", not(target_feature = "avx2"), not(debug_assertions)))]
    if is_modern() {
        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
        #[inline(never)]
        fn modern<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `is_modern` has found every one of these features.
        return unsafe { modern(body) };
    }
    #[inline(never)]
    fn portable<R>(body: impl FnOnce() -> R) -> R {
        body()
    }
    portable(body)
}
