//! Run-time choice of instruction set.
//!
//! A hot function wraps its body in [`Cpu::run`] and is compiled once for each [`Cpu`]. Whatever
//! is inlined into that body, a game's rules included, may then use POPCNT, BMI2 and AVX2. A debug
//! build has the portable copy only, and compiles sooner for it; this crate's own tests have both.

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
#[cfg(all(target_arch = "x86_64", not(target_feature = "avx2"), any(test, not(debug_assertions))))]
#[derive(Clone, Copy)]
pub(crate) struct Modern(());

#[cfg(all(target_arch = "x86_64", not(target_feature = "avx2"), any(test, not(debug_assertions))))]
impl Modern {
    pub(crate) fn detect() -> Option<Self> {
        #[cfg(test)]
        if tests::FORCES_PORTABLE.get() {
            return None;
        }
        plyward_game::cpu::is_modern().then_some(Self(()))
    }
}

#[cfg(all(target_arch = "x86_64", not(target_feature = "avx2"), any(test, not(debug_assertions))))]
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
                any(test, not(debug_assertions))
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

#[cfg(all(test, target_arch = "x86_64", not(target_feature = "avx2")))]
mod tests {
    use std::cell::Cell;

    use plyward_chess::Chess;
    use plyward_connect4::ConnectFour;
    use plyward_cube::Cube;
    use plyward_game::Notation;
    use tt::policy::Builtin;
    use tt::{Table, Wide};

    use crate::puzzle::{Bfs, IdaStar};
    use crate::{AlphaBeta, Limits, Mcts, Solver};

    thread_local!(pub(super) static FORCES_PORTABLE: Cell<bool> = const { Cell::new(false) });

    fn results_of_each_search() -> String {
        let entries: Table<_> = Table::new(1 << 20, Builtin::default()).unwrap();
        let chess =
            AlphaBeta::new(&entries).limits(Limits::new().depth(6)).search(&Chess::default());
        let ending =
            ConnectFour::parse_position("2252576253462244111563", &Default::default()).unwrap();
        let bounds: Table<_, _, Wide> = Table::new(1 << 20, Builtin::default()).unwrap();
        let solved = Solver::new(&bounds).unwrap().solve(&ending);
        let mut mcts = Mcts::new(1 << 20).unwrap();
        let visits = mcts.search(&ConnectFour::default(), &Limits::new().nodes(5000)).moves;
        let cube = Cube::parse_position("R U F2 R' U2 F", &Default::default()).unwrap();
        let turns = IdaStar::new().solve(&cube, |_| {});
        let layers = Bfs::new().limits(Limits::new().depth(5)).count(&cube, |_| {}).layers;
        assert_eq!(crate::perft::count(&Chess::default(), 4), 197_281);
        assert_eq!(layers, [1, 9, 54, 321, 1847, 9992]);
        let nodes = [chess.stats.nodes, solved.stats.nodes, turns.stats.nodes];
        format!("{:?}", (chess.pv, solved.value(), visits, turns.outcome, nodes))
    }

    #[test]
    fn both_instruction_sets_give_the_same_results() {
        let name = || with_best_cpu!(|cpu| std::any::type_name_of_val(&cpu));
        let has_avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2");
        let is_allowed = std::env::var_os("PLYWARD_PORTABLE").is_none();
        assert_eq!(name().ends_with("Modern"), has_avx2 && is_allowed);
        let best = results_of_each_search();
        FORCES_PORTABLE.set(true);
        assert!(name().ends_with("Portable"));
        assert_eq!(best, results_of_each_search());
    }
}
