//! Positions whose right answers are known.

use plyward_chess::Chess;
use plyward_game::{Draw, Game, Hashed, Notation, TwoPlayer};

fn play(fen: &str, moves: &str) -> Chess {
    let mut game = Chess::parse_position(fen, &Default::default()).unwrap();
    game.play_text(moves).unwrap();
    game
}

#[test]
fn an_illegal_en_passant_capture_does_not_hide_a_repetition() {
    let game = play(
        "6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b - - 0 1",
        "h5 Rh6 Rh7 Re6 Rg7 Rh6 Rh7 Re6 Rg7",
    );
    assert_eq!((game.repetitions(), game.draw(0)), (3, Some(Draw::Repetition)));
    assert!(!game.is_over(), "the draw must be claimed");
}

#[test]
fn repetition_counts_positions_not_moves() {
    assert_eq!(play("startpos", "e4 e5 Be2 Be7 Bf1 Bf8 Bd3 Bd6 Bf1 Bf8").repetitions(), 3);
    let rights_changed = play("startpos", "e4 e5 Nf3 Nf6 Ng1 Ng8 Ke2 Ke7 Ke1 Ke8 Na3 Na6 Nb1 Nb8");
    assert_eq!((rights_changed.repetitions(), rights_changed.draw(0)), (2, None));
}

#[test]
fn a_second_occurrence_draws_only_if_the_first_lay_after_the_root() {
    let game = play("startpos", "Nf3 Nf6 Ng1 Ng8");
    assert_eq!([game.draw(4), game.draw(5)], [None, Some(Draw::Repetition)]);
}

#[test]
fn a_pinned_en_passant_capture_leaves_the_search_key_alone() {
    let one = play("startpos", "Nf3 Nf6 c4 Nc6 Qb3 e5 Qe3 e4 d4");
    let other = play("startpos", "c4 e5 d4 Nc6 Qd3 Nf6 Nf3 e4 Qe3");
    assert_eq!(one.key(), other.key());
}

#[test]
fn a_scan_stops_at_a_null_move() {
    let mut game = Chess::default();
    for text in ["Nf3", "Ng1"] {
        game.play_text(text).unwrap();
        game.make_null().unwrap();
    }
    assert_eq!((game.key(), game.repetitions(), game.draw(9)), (Chess::default().key(), 1, None));
}

#[test]
fn a_rook_taking_a_rook_ends_both_rights() {
    let game = play("rnbqk1nr/ppp1ppb1/6p1/3p4/8/2N5/PPPPPPP1/R1BQKBNR w KQkq - 0 5", "Rxh8");
    assert_eq!(game.fen().split(' ').nth(2), Some("Qq"));
}

#[test]
fn mate_outranks_the_fifty_move_draw() {
    let fen = "8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113";
    let mate = play(fen, "Rh3");
    assert_eq!((mate.draw(1), mate.has_moves(), mate.result()), (None, false, -1));
    assert_eq!(play(fen, "Rg1").draw(0), Some(Draw::Clock));
}

#[test]
fn dead_material() {
    let is_dead = |men: &str| play(&format!("k7/8/8/8/{men}/8/8/K7 w - -"), "").is_over();
    assert!(["8", "1N6", "1b6", "1B1b4"].into_iter().all(is_dead));
    assert!(!["1NN5", "1Bb5", "1Nb5", "1P6", "1R6"].into_iter().any(is_dead));
}

#[test]
fn san_disambiguates_by_file_and_rank_when_it_must() {
    let game = play("8/8/6K1/4k3/4N3/p4r2/N3N3/8 w - - 3 82", "");
    assert_eq!(game.san(game.parse_move("e2c3").unwrap()), "Ne2c3");
    assert!(game.parse_move("Nec3").unwrap_err().to_string().contains("ambiguous"));
}

#[test]
fn moves_are_read_as_people_write_them() {
    let game = play("r3k3/1P6/8/3pP3/8/8/8/R3K2R w KQq d6", "");
    let spellings = [
        ("0-0", "e1g1"),
        ("O-O-O", "e1c1"),
        ("e1h1", "e1g1"),
        ("exd6e.p.", "e5d6"),
        ("e5-e6", "e5e6"),
        ("bxa8=N!?", "b7a8n"),
        ("b8Q+", "b7b8q"),
        ("b7b8r", "b7b8r"),
        ("Ra1xa8+", "a1a8"),
    ];
    for (text, uci) in spellings {
        assert_eq!(game.uci(game.parse_move(text).unwrap()), uci);
    }
    for text in ["b8", "b7b8", "d6", "Kg1", "b8=K", "", "é4", "Z", "e9"] {
        assert!(game.parse_move(text).is_err(), "{text}");
    }
}

#[test]
fn sloppy_fens_are_normalised() {
    let cases = [
        ("4k3/8/8/8/8/8/8/4K2R w KQkq e6", "4k3/8/8/8/8/8/8/4K2R w K - 0 1"),
        ("r3k3/8/8/8/8/8/8/3K3R b KQkq a1 7", "r3k3/8/8/8/8/8/8/3K3R b q - 7 1"),
        (
            "4k3/8/8/8/8/8/8/4K2R w - - bm Rh8+; c0 \"a; hmvc 9\"; hmvc 12; fmvn 40;",
            "4k3/8/8/8/8/8/8/4K2R w - - 12 40",
        ),
        ("B6b/8/8/8/2K5/5k2/8/b6B b - - 0 0 ;D1 6", "B6b/8/8/8/2K5/5k2/8/b6B b - - 0 1"),
    ];
    for (sloppy, clean) in cases {
        let game = Chess::from_fen(sloppy).unwrap();
        assert_eq!(
            (game.fen().as_str(), game.key()),
            (clean, Chess::from_fen(clean).unwrap().key())
        );
    }
}

#[test]
fn more_moves_than_any_game_could_reach_still_fit() {
    // Counted by python-chess.
    assert_eq!(play("QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -", "").moves().len(), 271);
}

#[test]
fn bad_fens_name_their_cause() {
    let cases = [
        ("", "no board"),
        ("4k3/8/8/8/8/8/4K3 w - -", "7 ranks"),
        ("4k4/8/8/8/8/8/8/4K3 w - -", "rank 8 of the FEN has 9 squares"),
        ("4k3/8/8/8/8/8/8/4K2x w - -", "`x`"),
        ("8/8/8/8/8/8/8/4K3 w - -", "Black has no king"),
        ("4k3/8/8/8/8/8/8/K3K3 w - -", "White has 2 kings"),
        ("P3k3/8/8/8/8/8/8/4K3 w - -", "pawn stands on a8"),
        ("R3k3/8/8/8/8/8/8/4K3 w - -", "Black is in check"),
        ("4k3/8/8/8/8/8/8/4K3 x - -", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w Z -", "castling"),
        ("4k3/8/8/8/8/8/8/4K1R1 w G -", "chess960"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "en passant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 x", "move number"),
    ];
    for (fen, cause) in cases {
        let message = Chess::from_fen(fen).unwrap_err().to_string();
        assert!(message.contains(cause), "{fen}: {message}");
    }
}

#[test]
fn exchanges_are_played_out() {
    let cases = [
        ("1k1r4/1pp4p/p7/4p3/8/P5P1/1PP4P/2K1R3 w - -", "Rxe5", 100),
        ("1k1r3q/1ppn3p/p4b2/4p3/8/P2N2P1/1PP1R1BP/2K1Q3 w - -", "Nxe5", -220),
        ("4k3/4r3/8/8/8/8/4R3/3KR3 w - -", "Rxe7+", 500),
        ("4k3/8/2p5/8/8/8/8/3QK3 w - -", "Qd5", -950),
    ];
    for (fen, text, gain) in cases {
        let game = play(fen, "");
        let mv = game.parse_move(text).unwrap();
        assert!(game.exchange_gains(mv, gain) && !game.exchange_gains(mv, gain + 1), "{text}");
    }
}
