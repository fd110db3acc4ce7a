//! Faults in a puzzle's bound, `restore` and claims about its moves.

use plyward_game::check::{Checker, Failure, Law, assert_puzzle};
use plyward_game::{ArrayVec, Game, Hashed, Notation, Puzzle};

#[derive(Clone, Copy, Default, PartialEq)]
enum Variant {
    #[default]
    Sound,
    BoundIsTooHigh,
    RestoreLosesPlace,
    LacksStepBack,
    PrunesRepeatedStep,
    /// No move leads on from above 90, and the bound says so, which is no fault.
    DeadEnd,
    /// The bound says that there is no solution from 7.
    FalseDeadEnd,
    /// The line ends at 80, and places that mirror each other about the goal share an identity.
    Mirrored,
}

/// Steps of one or three, either way, on a line from 0 to 99; the goal is 40.
#[derive(Clone, Default)]
struct Walk<const REVERSIBLE: bool = true> {
    place: u8,
    variant: Variant,
}

const STEPS: [i8; 4] = [1, 3, -3, -1];

impl<const REVERSIBLE: bool> Walk<REVERSIBLE> {
    fn new(variant: Variant) -> Self {
        Self { place: 0, variant }
    }

    fn is_dead_end(&self) -> bool {
        self.variant == Variant::DeadEnd && self.place > 90
    }
}

impl<const REVERSIBLE: bool> Hashed for Walk<REVERSIBLE> {
    fn key(&self) -> u64 {
        self.place.into()
    }
    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl<const REVERSIBLE: bool> Game for Walk<REVERSIBLE> {
    type Move = u8;
    type Moves = ArrayVec<u8, 4>;
    type Undo = ();
    type Identity = u8;

    fn generate(&self, moves: &mut Self::Moves) {
        let steps = if self.variant == Variant::LacksStepBack { 0..3 } else { 0..4 };
        if self.is_dead_end() {
            return;
        }
        let end = if self.variant == Variant::Mirrored { 81 } else { 100 };
        moves.extend(
            steps.filter(|&step| self.place.wrapping_add_signed(STEPS[usize::from(step)]) < end),
        );
    }
    fn make(&mut self, step: u8) {
        self.place = self.place.wrapping_add_signed(STEPS[usize::from(step)]);
    }
    fn unmake(&mut self, step: u8, (): ()) {
        self.make(3 - step);
    }
    fn identity(&self) -> u8 {
        if self.variant == Variant::Mirrored { self.place.min(80 - self.place) } else { self.place }
    }
}

impl<const REVERSIBLE: bool> Puzzle for Walk<REVERSIBLE> {
    const IS_REVERSIBLE: bool = REVERSIBLE;

    fn is_goal(&self) -> bool {
        self.place == 40
    }
    fn restore(&mut self, place: u8) {
        self.place = if self.variant == Variant::RestoreLosesPlace { place % 16 } else { place };
    }
    fn lower_bound(&self) -> u32 {
        if self.is_dead_end() || self.variant == Variant::FalseDeadEnd && self.place == 7 {
            return u32::MAX;
        }
        u32::from(self.place.abs_diff(40))
            / if self.variant == Variant::BoundIsTooHigh { 2 } else { 3 }
    }
    fn generate_after(&self, previous: u8, moves: &mut Self::Moves) {
        self.generate(moves);
        let pruned =
            if self.variant == Variant::PrunesRepeatedStep { previous } else { 3 - previous };
        moves.retain(|&mut step| step != pruned);
    }
}

impl<const REVERSIBLE: bool> Notation for Walk<REVERSIBLE> {
    const NAME: &'static str = "walk";
    fn move_text(&self, step: u8) -> String {
        format!("{:+}", STEPS[usize::from(step)])
    }
}

impl<const REVERSIBLE: bool> std::fmt::Display for Walk<REVERSIBLE> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.place.fmt(out)
    }
}

fn assert_caught(variant: Variant, law: Law, words: &str) {
    let report = Checker::new().puzzle(&<Walk>::new(variant));
    let is_the_fault = |failure: &Failure| {
        failure.law == law && failure.message.contains(words) && failure.moves.len() <= 10
    };
    assert!(report.failures.iter().any(is_the_fault), "{report}");
}

#[test]
fn the_sound_puzzle_passes_and_each_fault_is_caught() {
    assert_puzzle(&<Walk>::new(Variant::Sound));
    assert_caught(Variant::BoundIsTooHigh, Law::HeuristicIsAdmissible, "inadmissible");
    assert_caught(Variant::RestoreLosesPlace, Law::RestoreRoundTrips, "changes the state");
    assert_caught(Variant::LacksStepBack, Law::PuzzleHooksAgree, "takes back");
    assert_caught(Variant::PrunesRepeatedStep, Law::PuzzleHooksAgree, "nothing cheaper");
}

#[test]
fn a_bound_may_rule_out_a_solution_only_where_there_is_none() {
    assert_puzzle(&Walk::<false>::new(Variant::DeadEnd));
    assert_caught(Variant::FalseDeadEnd, Law::HeuristicIsAdmissible, "there is no solution");
}

#[test]
fn a_canonical_form_is_called_one() {
    let report = Checker::new().puzzle(&<Walk>::new(Variant::Mirrored));
    assert_eq!(report.failures.len(), 1, "{report}");
    assert!(report.failures[0].message.contains("canonical form"), "{report}");
}
