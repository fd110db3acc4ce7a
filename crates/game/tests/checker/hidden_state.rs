//! Keys that leave out pieces in hand, a counter or a right.

use plyward_game::check::{Law, assert_two_player};

use crate::assert_caught;
use crate::morris::{Hands, Morris};
use crate::rooks::{Rooks, Variant};

#[test]
fn morris_passes() {
    for removal_is_a_move in [false, true] {
        assert_two_player(&Morris::new(Hands::Covered, removal_is_a_move));
    }
}

#[test]
fn hands_left_out_of_the_key_are_caught() {
    for removal_is_a_move in [false, true] {
        let start = Morris::new(Hands::NotInKey, removal_is_a_move);
        assert_caught(&start, Law::OneStateAKey, "their identity; the key leaves out");
    }
}

#[test]
fn hands_left_out_of_the_identity_too_are_caught() {
    for removal_is_a_move in [false, true] {
        let start = Morris::new(Hands::NotInKeyOrIdentity, removal_is_a_move);
        assert_caught(&start, Law::OneStateAKey, "pieces in hand");
    }
}

#[test]
fn a_hidden_counter_or_right_is_caught() {
    for variant in [Variant::HidesHits, Variant::HidesRight] {
        assert_caught(&<Rooks>::new(variant), Law::OneStateAKey, "counters and rights");
    }
}
