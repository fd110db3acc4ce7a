//! Draw clocks that `plies_until_draw` hides or misreports.

use plyward_game::check::{Law, assert_two_player};

use crate::assert_caught;
use crate::draughts::{Draughts, Fault};
use crate::rooks::{Rooks, Variant};

#[test]
fn draughts_passes() {
    assert_two_player(&Draughts::default());
    assert_two_player(&Draughts::default().without_hints());
}

#[test]
fn a_clock_without_its_hook_is_caught() {
    let start = Draughts::with(Fault::ClockIsUntold);
    for start in [start.clone(), start.with_clock(100).without_hints()] {
        assert_caught(&start, Law::ClockIsDeclared, "plies_until_draw gives None");
    }
}

#[test]
fn a_hook_that_lies_is_caught() {
    let cases = [
        (Fault::ClockIsSlow, "but plies_until_draw says"),
        (Fault::ClockIsFast, "says 0, but there is no draw"),
        (Fault::ClockGivesNoWarning, "by the clock, but plies_until_draw says 80"),
    ];
    for (fault, words) in cases {
        assert_caught(&Draughts::with(fault), Law::ClockIsDeclared, words);
    }
}

#[test]
fn a_game_without_a_clock_may_say_so_in_either_way() {
    for plies in [None, Some(u32::MAX)] {
        assert_two_player(&<Rooks>::new(Variant::DrawsRepetition(plies)));
    }
}
