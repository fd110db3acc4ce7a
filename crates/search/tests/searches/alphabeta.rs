//! Alpha-beta against plain minimax and known answers.

use std::time::Duration;

use plyward_chess::Chess;
use plyward_game::{Draw, Score, Scoring, TwoPlayer};
use plyward_tictactoe::TicTacToe;
use quickcheck::{Gen, QuickCheck};
use search::alphabeta::{Entry, Report, Settings};
use search::{AlphaBeta, Limits, Stop};
use tt::policy::Builtin;
use tt::{Table, Wide};

use crate::common::chess;

fn minimax<G: TwoPlayer>(game: &mut G, depth: u32, ply: Score) -> Score {
    let moves = game.moves();
    if ply > 0 && game.draw(0) == Some(Draw::Dead) {
        return 0;
    } else if moves.is_empty() {
        return if G::SCORING == Scoring::Margin {
            game.result()
        } else {
            game.result().signum() * (32_000 - ply)
        };
    } else if depth == 0 {
        return game.evaluate();
    }
    let mover = game.mover();
    let values = moves.iter().map(|&mv| {
        let undo = game.make(mv);
        let value = minimax(game, depth - 1, ply + 1) * if game.mover() == mover { 1 } else { -1 };
        game.unmake(mv, undo);
        value
    });
    values.max().unwrap()
}

fn assert_legal<G: TwoPlayer>(game: &G, report: &Report<G::Move>) {
    let mut game = game.clone();
    assert_eq!(report.pv.is_empty(), !game.has_moves());
    for &mv in &report.pv {
        assert!(game.moves().contains(&mv));
        game.make(mv);
    }
}

fn equals_minimax<G: TwoPlayer>(mut game: G, choices: Vec<u8>, depth: u32) {
    for choice in choices {
        let moves = game.moves();
        if !moves.is_empty() {
            game.make(moves[usize::from(choice) % moves.len()]);
        }
    }
    let expected = minimax(&mut game, depth, 0);
    for &policy in Builtin::ALL {
        for bytes in [64, 200, 4096, 1 << 18] {
            let table = Table::<Entry, _, Wide>::new(bytes, policy).unwrap();
            let search = AlphaBeta::new(&table).settings(Settings::minimax());
            let report = search.limits(Limits::new().depth(depth)).search(&game);
            assert_eq!(report.score, expected, "{policy} in {bytes} bytes");
            assert_legal(&game, &report);
        }
    }
}

fn check(tests: u64, longest: usize, law: fn(Vec<u8>)) {
    QuickCheck::new().rng(Gen::from_size_and_seed(longest, 3)).tests(tests).quickcheck(law);
}

#[test]
fn equals_minimax_under_every_policy_and_size() {
    check(40, 8, |choices| equals_minimax(TicTacToe::default(), choices, 9));
    check(20, 30, |choices| equals_minimax(plyward_kalah::Kalah::default(), choices, 6));
    check(20, 25, |choices| equals_minimax(plyward_connect4::ConnectFour::default(), choices, 5));
    check(12, 60, |choices| equals_minimax(Chess::default(), choices, 3));
    check(12, 30, |choices| equals_minimax(chess("8/8/8/3k4/8/8/2P5/R3K3 w Q -", ""), choices, 5));
    check(12, 5, |choices| equals_minimax(chess("k7/8/2K5/8/8/8/8/7R w - -", ""), choices, 5));
}

fn search(game: &Chess, limits: Limits) -> (String, Report<plyward_chess::ChessMove>) {
    let table: Table<Entry> = Table::new(4 << 20, Builtin::default()).unwrap();
    let report = AlphaBeta::new(&table).limits(limits).search(game);
    assert_legal(game, &report);
    (report.best().map_or(String::new(), |mv| game.san(mv)), report)
}

const FINE_70: &str = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1";

#[test]
fn solves_fines_seventieth_position() {
    let (best, report) = search(&chess(FINE_70, ""), Limits::new().nodes(1_000_000));
    assert_eq!(best, "Kb1");
    assert!(report.score > 200, "{}", report.score);
}

#[test]
fn one_occurrence_before_the_root_is_no_draw() {
    let (best, _) = search(&chess(FINE_70, "a1a2 a7a8 a2a1"), Limits::new().nodes(1_000_000));
    assert_ne!(best, "Ka7");
}

#[test]
fn mates_on_the_hundredth_ply_and_not_after_it() {
    let (best, report) =
        search(&chess("8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113", ""), Limits::new().depth(6));
    assert_eq!((best.as_str(), report.win_in()), ("Rh3#", Some(1)));

    let table: Table<Entry> = Table::new(1 << 20, Builtin::default()).unwrap();
    let search = AlphaBeta::new(&table).limits(Limits::new().depth(9));
    let win_in =
        |clock| search.search(&chess(&format!("k7/8/2K5/8/8/8/8/7R w - - {clock} 1"), "")).win_in();
    assert_eq!([0, 97, 98].map(win_in), [Some(3), Some(3), None]);
}

#[test]
fn a_lost_side_takes_a_perpetual_check() {
    let (_, report) = search(&chess("6k1/6p1/8/7Q/8/8/qr6/6K1 w - -", ""), Limits::new().depth(10));
    assert_eq!(report.score, 0);
}

#[test]
fn a_finished_game_has_no_move() {
    let (best, report) = search(&chess("R5k1/5ppp/8/8/8/8/8/4K3 b - -", ""), Limits::new());
    assert_eq!((best.as_str(), report.win_in()), ("", Some(0)));
}

#[test]
fn every_limit_ends_the_search_with_a_legal_move() {
    let game = Chess::default();
    for nodes in [100, 5000] {
        assert_eq!(search(&game, Limits::new().nodes(nodes)).1.stats.nodes, nodes);
    }
    assert_eq!(search(&game, Limits::new().nodes(1)).1.depth, 1);
    assert_eq!(search(&game, Limits::new().time(Duration::ZERO)).1.depth, 1);

    let (stop, mut depths) = (Stop::new(), Vec::new());
    let table: Table<Entry> = Table::new(1 << 16, Builtin::default()).unwrap();
    let search = AlphaBeta::new(&table).limits(Limits::new().stop(stop.clone())).threads(2);
    let report = search.search_with_progress(&game, |report| {
        depths.push(report.depth);
        if report.depth >= 6 {
            stop.raise();
        }
    });
    assert_legal(&game, &report);
    // A helper may finish an iteration first, so depths can be skipped.
    assert!(depths.is_sorted_by(|one, next| one < next) && depths.last() == Some(&report.depth));
}

#[test]
fn short_mates_that_rest_on_zugzwang_are_found() {
    let (best, report) =
        search(&chess("kbK5/pp6/1P6/8/8/8/8/R7 w - -", ""), Limits::new().nodes(10_000));
    assert_eq!((best.as_str(), report.win_in()), ("Ra6", Some(3)));
}
