//! The index of the endings with up to four men.

use plyward_chess::Chess;
use plyward_game::check::Checker;
use plyward_game::prelude::*;

fn position(fen: &str) -> Chess {
    Chess::parse_position(fen, &Options::default()).unwrap()
}

fn place(fen: &str) -> Option<(u64, u64)> {
    let game = position(fen);
    Some((game.slice()?, game.rank()))
}

#[test]
fn endings_keep_the_laws_of_an_index() {
    for fen in [
        "7k/3p4/8/4P3/8/8/8/K7 b - -",
        "8/8/8/8/3pP3/8/8/K6k b - e3",
        "7k/8/8/8/8/8/1PP5/K7 w - -",
        "1r5k/P7/8/8/8/8/8/K7 w - -",
        "7k/8/8/8/3r4/2R5/8/K7 b - -",
        "7k/8/8/8/3n4/4n3/8/K7 b - -",
    ] {
        let report = Checker::new().effort(4000).two_player(&position(fen));
        assert!(report.is_ok(), "{fen}: {report}");
    }
}

#[test]
fn images_share_a_rank_but_a_right_to_capture_en_passant_does_not() {
    let rook = place("8/8/8/4k3/8/8/8/R3K3 w - -");
    assert_eq!(rook, place("7r/8/8/8/3K3k/8/8/8 b - -"));
    assert_ne!(rook, place("8/8/8/4k3/8/8/8/R3K3 b - -"));

    let en_passant = place("8/8/8/8/3pP3/8/8/K6k b - e3");
    assert_eq!(en_passant, place("K6k/8/8/3pP3/8/8/8/8 w - d6"));
    assert_ne!(en_passant, place("8/8/8/8/3pP3/8/8/K6k b - -"));
}

#[test]
fn a_fifth_man_or_a_right_to_castle_leaves_no_index() {
    assert_eq!(place("8/8/8/4k3/8/8/8/R3K3 w Q -"), None);
    assert_eq!(place("8/8/8/4k3/8/8/PP6/R3K3 w - -"), None);
}
