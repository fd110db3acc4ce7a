//! A puzzle's lies are caught.

use plyward_game::check::{Checker, Law};
use plyward_game::{ArrayVec, Game, Hashed, Notation, Puzzle};

/// Steps of one or three, either way, on a line from 0 to 99; the goal is 40. `LIE` picks a fault.
#[derive(Clone, Default)]
struct Walk<const LIE: u8>(u8);

const STEPS: [i8; 4] = [1, 3, -3, -1];

/// No move leads on from above 90, and the bound says so, which is no lie.
const DEAD_END: u8 = 5;
/// The bound says that there is no solution from 7.
const FALSE_DEAD_END: u8 = 6;
/// The line ends at 80, and places that mirror each other about the goal share an identity.
const MIRRORED: u8 = 7;

impl<const LIE: u8> Hashed for Walk<LIE> {
    fn key(&self) -> u64 {
        self.0.into()
    }
    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl<const LIE: u8> Game for Walk<LIE> {
    type Move = u8;
    type Moves = ArrayVec<u8, 4>;
    type Undo = ();
    type Identity = u8;

    fn generate(&self, moves: &mut Self::Moves) {
        let steps = if LIE == 3 { 0..3 } else { 0..4 };
        if LIE == DEAD_END && self.0 > 90 {
            return;
        }
        let end = if LIE == MIRRORED { 81 } else { 100 };
        moves.extend(
            steps.filter(|&step| self.0.wrapping_add_signed(STEPS[usize::from(step)]) < end),
        );
    }
    fn make(&mut self, step: u8) {
        self.0 = self.0.wrapping_add_signed(STEPS[usize::from(step)]);
    }
    fn unmake(&mut self, step: u8, (): ()) {
        self.make(3 - step);
    }
    fn identity(&self) -> u8 {
        if LIE == MIRRORED { self.0.min(80 - self.0) } else { self.0 }
    }
}

impl<const LIE: u8> Puzzle for Walk<LIE> {
    const IS_REVERSIBLE: bool = LIE != DEAD_END;

    fn is_goal(&self) -> bool {
        self.0 == 40
    }
    fn restore(&mut self, place: u8) {
        self.0 = if LIE == 2 { place % 16 } else { place };
    }
    fn lower_bound(&self) -> u32 {
        if LIE == DEAD_END && self.0 > 90 || LIE == FALSE_DEAD_END && self.0 == 7 {
            return u32::MAX;
        }
        u32::from(self.0.abs_diff(40)) / if LIE == 1 { 2 } else { 3 }
    }
    fn generate_after(&self, previous: u8, moves: &mut Self::Moves) {
        self.generate(moves);
        moves.retain(|&mut step| step != if LIE == 4 { previous } else { 3 - previous });
    }
}

impl<const LIE: u8> Notation for Walk<LIE> {
    const NAME: &'static str = "walk";
    fn move_text(&self, step: u8) -> String {
        format!("{:+}", STEPS[usize::from(step)])
    }
}

impl<const LIE: u8> std::fmt::Display for Walk<LIE> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(out)
    }
}

fn assert_caught<const LIE: u8>(law: Law, words: &str) {
    let report = Checker::new().puzzle(&Walk::<LIE>(0));
    let is_the_fault = |failure: &plyward_game::check::Failure| {
        failure.law == law && failure.message.contains(words) && failure.moves.len() <= 10
    };
    assert!(report.failures.iter().any(is_the_fault), "{report}");
}

#[test]
fn the_sound_puzzle_passes_and_each_lie_is_caught() {
    plyward_game::check::assert_puzzle(&Walk::<0>(0));
    assert_caught::<1>(Law::HeuristicIsAdmissible, "inadmissible");
    assert_caught::<2>(Law::RestoreRoundTrips, "changes the state");
    assert_caught::<3>(Law::PuzzleHooksAgree, "takes back");
    assert_caught::<4>(Law::PuzzleHooksAgree, "nothing cheaper");
}

#[test]
fn a_bound_may_rule_out_a_solution_only_where_there_is_none() {
    plyward_game::check::assert_puzzle(&Walk::<DEAD_END>(0));
    assert_caught::<FALSE_DEAD_END>(Law::HeuristicIsAdmissible, "there is no solution");
}

#[test]
fn a_canonical_form_is_called_one() {
    let report = Checker::new().puzzle(&Walk::<MIRRORED>(0));
    assert_eq!(report.failures.len(), 1, "{report}");
    assert!(report.failures[0].message.contains("canonical form"), "{report}");
}
