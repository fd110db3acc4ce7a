//! Histories that are empty, late, of the wrong keys or not unmade.

use plyward_game::check::{Law, assert_two_player};

use crate::assert_caught;
use crate::draughts::{Draughts, Fault};
use crate::rooks::{Rooks, Variant};

#[test]
fn a_faulty_history_of_draws_is_caught() {
    let cases = [
        (Fault::HistoryIsEmpty, "every earlier position that the rules look at"),
        (Fault::HistoryIsLate, "before the move, not after it"),
        (Fault::HistoryHoldsBoards, "not the repetition_key"),
    ];
    for (fault, words) in cases {
        assert_caught(&Draughts::with(fault), Law::HistoryIsDeclared, words);
    }
}

#[test]
fn a_history_that_unmake_leaves_is_caught() {
    let start = Draughts::with(Fault::HistoryIsNotUnmade);
    assert_caught(&start, Law::UnmakeRestores, "does not restore the history");
}

#[test]
fn bans_need_a_history() {
    assert_two_player(&Rooks::<true>::new(Variant::BansRepetition));
    let start = Rooks::<true>::new(Variant::BansSecretly);
    assert_caught(&start, Law::HistoryIsDeclared, "their legal moves; history must give");
    let start = Rooks::<true>::new(Variant::NamesSecretBans);
    assert_caught(&start, Law::HistoryIsDeclared, "for_each_ban names an earlier position");
}
