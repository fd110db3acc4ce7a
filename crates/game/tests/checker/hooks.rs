//! Noisy moves that never run out, and priors that are not positive.

use plyward_game::check::{Checker, Law, assert_two_player};

use crate::assert_caught;
use crate::draughts::{Draughts, Fault};
use crate::rooks::{Rooks, Variant};

#[test]
fn a_cycle_of_noisy_moves_is_caught() {
    let words = "can be repeated for ever";
    assert_caught(&Draughts::with(Fault::KingsAreNoisy), Law::NoisyMovesEnd, words);
    assert_caught(&<Rooks>::new(Variant::Plain).all_noisy(), Law::NoisyMovesEnd, words);
}

#[test]
fn an_endless_run_without_a_cycle_is_caught() {
    let start = <Rooks>::new(Variant::Lasts(u32::MAX)).all_noisy();
    assert_caught(&start, Law::NoisyMovesEnd, "goes on for 10000 plies");
}

#[test]
fn a_long_run_that_ends_is_lawful() {
    assert_two_player(&Rooks::<true>::new(Variant::BansRepetition).all_noisy());
    let start = <Rooks>::new(Variant::Lasts(2000)).all_noisy();
    let report = Checker::new().effort(10_000).two_player(&start);
    assert!(report.is_ok(), "{report}");
}

#[test]
fn a_prior_must_be_positive_and_finite() {
    assert_two_player(&<Rooks>::new(Variant::Plain).with_prior(1e-6));
    for prior in [f32::NAN, f32::INFINITY, -0.5, 0.0] {
        let start = <Rooks>::new(Variant::Plain).with_prior(prior);
        assert_caught(&start, Law::PriorsArePositive, &format!("is {prior};"));
    }
}
