//! Mirror images, and the hooks that rest on sets of stones.

use std::collections::HashSet;

use plyward_game::check::assert_two_player;
use plyward_game::{Game, Notation, Player, Superko, TwoPlayer};
use plyward_go::Go;

fn start(options: &str) -> Go {
    Go::start(&options.parse().unwrap()).unwrap()
}

#[test]
fn first_moves_are_counted_once_for_each_orbit() {
    // An eighth of a square or a quarter of a rectangle, with the axes, and the pass.
    for (size, orbits) in [("3", 3), ("4", 3), ("4x3", 4), ("5x1", 3), ("9", 15), ("19", 55)] {
        let game = start(&format!("size={size}"));
        let key_after = |&mv| {
            let mut child = game.clone();
            child.make(mv);
            child.symmetric_key()
        };
        let keys: HashSet<u64> = game.moves().iter().map(key_after).collect();
        assert_eq!(keys.len(), orbits + 1, "{size}");
    }
}

#[test]
fn a_square_board_keeps_the_laws_of_superko() {
    assert_two_player(&start("size=3,ko=situational,suicide=yes"));
}

#[test]
fn a_capture_that_superko_bans_is_not_counted_on() {
    let secured_after = |moves| {
        let mut game = start("size=3x2,komi=0");
        game.play_text(moves).unwrap();
        game.superko().unwrap().guarantee(Player::First).unwrap().0
    };
    let whole_board = 6 * Go::SCORES_PER_POINT;
    assert_eq!(secured_after("B1 A1 B2"), whole_board);
    // The stones are the same, but Black has already had the positions that clearing leads to.
    assert!(secured_after("B2 C1 A2 C2 B1 C1 C2 pass C1 A1 B1 pass B2") < whole_board);
}
