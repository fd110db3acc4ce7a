//! The rules.

use plyward_game::cpu::dispatch;
use plyward_game::{ArrayVec, Game, Hashed, Preparation, Puzzle, TextError};

use super::cubies::{Cubies, TABLES, Tables};
use super::heuristic::Heuristic;
use super::turn::FaceTurn;

/// A 3x3x3 cube, coloured so that its centres are always at home. Its bound is the small pattern
/// database until [`prepare`](Puzzle::prepare) chooses another.
///
/// ```
/// use plyward_game::{Notation, Puzzle};
///
/// let mut cube = plyward_cube::RubiksCube::default();
/// cube.play_text("M")?; // R L', with the whole cube turned
/// assert_eq!(cube.lower_bound(), 2);
/// # Ok::<(), plyward_game::TextError>(())
/// ```
#[derive(Clone, Copy)]
pub struct RubiksCube {
    pub(super) cubies: Cubies,
    pub(super) is_quarter_metric: bool,
    tables: &'static Tables,
    /// None is chosen at first, so that a search without a bound builds nothing.
    heuristic: Option<&'static Heuristic>,
}

impl RubiksCube {
    pub(super) fn solved(is_quarter_metric: bool) -> Self {
        Self { cubies: Cubies::SOLVED, is_quarter_metric, tables: &TABLES, heuristic: None }
    }

    #[inline(always)]
    fn heuristic(&self) -> &'static Heuristic {
        self.heuristic.unwrap_or_else(|| Heuristic::small(self.is_quarter_metric))
    }

    /// A solution in quarter turns is odd exactly if the corners' permutation is.
    #[inline(always)]
    fn rounded_up(&self, bound: u32) -> u32 {
        let is_short = self.is_quarter_metric && (bound % 2 == 1) != self.cubies.is_odd();
        bound.saturating_add(is_short.into())
    }
}

impl Hashed for RubiksCube {
    #[inline(always)]
    fn key(&self) -> u64 {
        let packed = self.identity();
        let seed = const { zobrist::Seed::named("cube") };
        seed.variant((packed >> 64) as u64).variant(packed as u64).key(0)
    }

    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl Game for RubiksCube {
    type Move = FaceTurn;
    type Moves = ArrayVec<FaceTurn, { FaceTurn::COUNT }>;
    type Undo = Cubies;
    type Identity = u128;

    #[inline]
    fn generate(&self, moves: &mut Self::Moves) {
        moves.extend(FaceTurn::of_metric(self.is_quarter_metric));
    }

    #[inline(always)]
    fn make(&mut self, turn: FaceTurn) -> Cubies {
        let before = self.cubies;
        self.tables.turn(&mut self.cubies, turn);
        before
    }

    #[inline(always)]
    fn unmake(&mut self, _turn: FaceTurn, before: Cubies) {
        self.cubies = before;
    }

    #[inline(always)]
    fn identity(&self) -> u128 {
        self.cubies.packed()
    }

    #[inline]
    fn rules_key(&self) -> u64 {
        self.is_quarter_metric.into()
    }
}

impl Puzzle for RubiksCube {
    const IS_REVERSIBLE: bool = true;
    const HEURISTICS: &'static [&'static str] = &["small", "pdb"];

    #[inline(always)]
    fn is_goal(&self) -> bool {
        self.cubies == Cubies::SOLVED
    }

    #[inline(always)]
    fn restore(&mut self, identity: u128) {
        self.cubies = Cubies::unpacked(identity);
    }

    fn lower_bound(&self) -> u32 {
        let heuristic = self.heuristic();
        dispatch(
            #[inline(always)]
            || self.rounded_up(heuristic.bound(&self.cubies)),
        )
    }

    #[inline]
    fn images(&self, state: u128, mut visit: impl FnMut(u128)) {
        let cube = Cubies::unpacked(state);
        for symmetry in &self.tables.symmetries[1..] {
            visit(symmetry.image(&cube).packed());
        }
    }

    #[inline]
    fn generate_after(&self, previous: FaceTurn, moves: &mut Self::Moves) {
        moves.extend(FaceTurn::of_metric(self.is_quarter_metric).filter(|&turn| {
            turn.face() != previous.face() || self.is_quarter_metric && turn == previous
        }));
    }

    fn cut_off(&self, budget: u32, moves: &mut Self::Moves) -> u32 {
        /// No cube needs more turns than this, in either metric.
        const MOST_TURNS: u32 = 26;
        if budget > MOST_TURNS {
            return u32::MAX;
        }
        let before = moves.len();
        let heuristic = self.heuristic();
        dispatch(
            #[inline(always)]
            || heuristic.cut_off(&self.cubies, budget, moves),
        );
        if moves.len() < before { self.rounded_up(budget.saturating_add(1)) } else { u32::MAX }
    }

    fn goal(&self) -> Option<u128> {
        Some(Cubies::SOLVED.packed())
    }

    #[inline(always)]
    fn successors(&mut self, from: u128, mut visit: impl FnMut(u128)) {
        let cube = Cubies::unpacked(from);
        let after = self.tables.successors(&cube);
        for turn in FaceTurn::of_metric(self.is_quarter_metric) {
            visit(after(turn));
        }
    }

    fn prepare(
        &mut self,
        heuristic: Option<&str>,
        report: &mut dyn FnMut(Preparation),
    ) -> Result<(), TextError> {
        let small = || Heuristic::small(self.is_quarter_metric);
        let mut large = || Heuristic::large(self.is_quarter_metric, report);
        self.heuristic = Some(match heuristic {
            // A default must work, even where there is too little memory for what is in the cache.
            None if Heuristic::is_large_cached(self.is_quarter_metric) => {
                large().unwrap_or_else(|_| small())
            }
            None | Some("small") => small(),
            Some("pdb") => large()?,
            Some(other) => return Err(TextError::new(format!("unknown heuristic `{other}`"))),
        });
        Ok(())
    }

    fn stronger_heuristic(&self) -> Option<&'static str> {
        (!self.heuristic.is_some_and(Heuristic::is_large)).then_some("pdb")
    }
}
