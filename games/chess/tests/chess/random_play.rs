//! Laws that hold throughout random games, with cozy-chess as the oracle.

use plyward_chess::{Chess, ChessMove};
use plyward_game::{Game, Hashed, Move, Notation, Random, TwoPlayer, cpu};
use quickcheck::{Gen, QuickCheck};

const STARTS: [&str; 7] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w HAha - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w HAha - 0 1",
    "4k3/p1p1p1p1/8/1P1P1P1P/1p1p1p1p/8/P1P1P1P1/4K3 w - - 0 1",
    "rk4r1/pp5p/8/8/8/8/P6P/1RK2R2 w FBga - 0 1",
    "1r3kr1/8/8/8/8/8/8/R5KR w HAgb - 0 1",
];

/// Holds `law` to every position of random games.
fn check(games: u64, law: fn(u8, Vec<u8>)) {
    QuickCheck::new().rng(Gen::from_size_and_seed(80, 7)).tests(games).quickcheck(law);
}

fn walk(start: u8, choices: Vec<u8>, mut visit: impl FnMut(&mut Chess)) {
    let start = STARTS[usize::from(start) % STARTS.len()];
    let mut game = Chess::from_fen960(start).unwrap();
    for choice in choices {
        visit(&mut game);
        let moves = game.moves();
        if !moves.is_empty() {
            game.make(moves[usize::from(choice) % moves.len()]);
        }
    }
}

fn sorted(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut texts = Vec::from_iter(texts);
    texts.sort();
    texts
}

fn keys(game: &Chess) -> [u64; 3] {
    [game.key(), game.pawn_key(), game.material_key()]
}

#[test]
fn moves_agree_with_cozy_chess() {
    check(400, |start, choices| {
        let mut oracle = cozy_chess::Board::from_fen(STARTS[usize::from(start) % 7], true).unwrap();
        let mut game = Chess::from_fen960(STARTS[usize::from(start) % 7]).unwrap();
        for choice in choices {
            let mut expected = Vec::new();
            oracle.generate_moves(|moves| {
                expected.extend(moves);
                false
            });
            let ours = sorted(game.moves().iter().map(|&mv| game.uci(mv)));
            assert_eq!(ours, sorted(expected.iter().map(|mv| mv.to_string())), "{}", game.fen());
            let Some(&mv) = expected.get(usize::from(choice) % expected.len().max(1)) else {
                return;
            };
            oracle.play(mv);
            game.play_text(&mv.to_string()).unwrap();
        }
    });
}

#[test]
fn incremental_keys_equal_recomputed_ones_after_every_make_and_unmake() {
    check(60, |start, choices| {
        walk(start, choices, |game| {
            let before = (keys(game), game.fen());
            for mv in game.moves() {
                let undo = game.make(mv);
                assert_eq!(keys(game), keys(&Chess::from_fen960(&game.fen()).unwrap()));
                game.unmake(mv, undo);
                assert_eq!((keys(game), game.fen()), before);
            }
            if let Some(undo) = game.make_null() {
                assert_eq!(game.key(), game.recomputed_key());
                game.unmake_null(undo);
            }
            assert_eq!((game.key(), game.fen()), (game.recomputed_key(), before.1));
        });
    });
}

#[test]
fn of_all_encodings_exactly_the_generated_moves_are_accepted() {
    check(60, |start, choices| {
        walk(start, choices, |game| {
            let accepted = (0..=u16::MAX)
                .filter(|&code| ChessMove::decode(code).is_some_and(|mv| game.is_legal(mv)));
            let mut generated = Vec::from_iter(game.moves().iter().map(|mv| mv.encode()));
            generated.sort();
            assert_eq!(Vec::from_iter(accepted), generated, "{}", game.fen());
        });
    });
}

fn assert_replies_are_counted(game: &mut Chess) {
    let moves = game.moves();
    let mut generated = 0;
    for &mv in &moves {
        let undo = game.make(mv);
        generated += game.moves().len() as u64;
        game.unmake(mv, undo);
    }
    assert_eq!(game.count_replies(&moves), cpu::is_modern().then_some(generated), "{}", game.fen());
}

#[test]
fn replies_counted_in_vectors_are_those_generated() {
    check(400, |start, choices| walk(start, choices, assert_replies_are_counted));
}

/// Pieces strewn at random, with each king between two rooks that may castle. Such positions have
/// far more pins, checks, promotions and odd castlings than games do. Not all are playable.
fn strewn_position(random: &mut Random) -> Option<Chess> {
    let mut ranks = [['1'; 8]; 8];
    for _ in 0..random.below(24) {
        let rank = random.below(8);
        let letters: &[u8] = if matches!(rank, 0 | 7) { b"NBRQnbrq" } else { b"PPPNBRQpppnbrq" };
        ranks[rank][random.below(8)] = random.choose(letters)?.into();
    }
    let mut rights = String::new();
    for (rank, king, rook, first_file) in [(7, 'K', 'R', b'A'), (0, 'k', 'r', b'a')] {
        let king_file = 1 + random.below(6);
        ranks[rank][king_file] = king;
        for file in [random.below(king_file), 7 - random.below(7 - king_file)] {
            ranks[rank][file] = rook;
            rights.push((first_file + file as u8).into());
        }
    }
    let board = ranks.map(String::from_iter).join("/");
    Chess::from_fen960(&format!("{board} {} {rights} -", random.choose(&['w', 'b'])?)).ok()
}

#[test]
fn replies_are_counted_in_positions_that_no_game_reaches() {
    let mut random = Random::new(1);
    let positions = std::iter::repeat_with(|| strewn_position(&mut random)).flatten();
    for mut game in positions.take(10_000) {
        assert_replies_are_counted(&mut game);
    }
}

#[test]
fn both_notations_round_trip() {
    check(40, |start, choices| {
        walk(start, choices, |game| {
            for mv in game.moves() {
                assert_eq!(
                    (game.parse_move(&game.san(mv)), game.parse_move(&game.uci(mv))),
                    (Ok(mv), Ok(mv))
                );
            }
        });
    });
}
