//! Run-time choice of instruction set.
//!
//! A hot function wraps its body in [`Cpu::run`] and is compiled once for each [`Cpu`]. Whatever
//! is inlined into that body, a game's rules included, may then use POPCNT, BMI2 and AVX2. A debug
//! build has the portable copy only, and compiles sooner for it.

/// Proof that a set of instructions is available.
pub(crate) trait Cpu: Copy + Send + Sync {
    /// Calls `body`, which should be an `#[inline(always)]` closure, compiled for this processor.
    fn run<R>(self, body: impl FnOnce() -> R) -> R;
}

/// Whatever the build targets.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        // The call keeps recursive callers, which are `inline(always)`, finite.
        #[inline(never)]
        fn call<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        call(body)
    }
}

/// An x86-64 processor from about 2013 on.
#[cfg(all(target_arch = "x86_64", not(target_feature = "avx2"), not(debug_assertions)))]
#[derive(Clone, Copy)]
pub(crate) struct Modern(());

#[cfg(all(target_arch = "x86_64", not(target_feature = "avx2"), not(debug_assertions)))]
impl Modern {
    pub(crate) fn detect() -> Option<Self> {
        static PRESENT: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
            std::env::var_os("PLYWARD_PORTABLE").is_none()
                && is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("avx2")
        });
        PRESENT.then_some(Self(()))
    }
}

#[cfg(all(target_arch = "x86_64", not(target_feature = "avx2"), not(debug_assertions)))]
impl Cpu for Modern {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
        #[inline(never)]
        fn call<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: a `Modern` exists only once `detect` has found every one of these features.
        unsafe { call(body) }
    }
}

/// Evaluates an expression with `$cpu` bound to the best [`Cpu`] that this machine has.
macro_rules! with_best_cpu {
    (|$cpu:ident| $body:expr) => {
        'chosen: {
            #[cfg(all(
                target_arch = "x86_64",
                not(target_feature = "avx2"),
                not(debug_assertions)
            ))]
            if let Some($cpu) = $crate::cpu::Modern::detect() {
                break 'chosen $body;
            }
            let $cpu = $crate::cpu::Portable;
            break 'chosen $body;
        }
    };
}
pub(crate) use with_best_cpu;
