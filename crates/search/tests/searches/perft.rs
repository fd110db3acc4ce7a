//! Published leaf counts, by every way of counting.

use plyward_chess::Chess;
use plyward_game::{Game, Notation};
use plyward_tictactoe::TicTacToe;
use search::Limits;
use search::perft::{self, Leaves, Perft};
use tt::policy::Builtin;
use tt::{NoCache, Table, Wide};

fn assert_counts<G: Game>(game: &G, counts: &[u64]) {
    let table = Table::<Leaves, _, Wide>::new(4096, Builtin::default()).unwrap();
    for (depth, &expected) in (0..).zip([1].iter().chain(counts)) {
        let mut visited = 0;
        perft::visit_leaves(game, depth, |_| visited += 1);
        let hashed = Perft::new(&table).unwrap().threads(2).count(game, depth).leaves;
        assert_eq!(
            (perft::count(game, depth), visited, hashed),
            (expected, expected, Some(expected))
        );
    }
}

#[test]
fn tic_tac_toe() {
    assert_counts(
        &TicTacToe::default(),
        &[9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872, 0],
    );
}

#[test]
fn chess() {
    assert_counts(&Chess::default(), &[20, 400, 8902, 197_281]);
    let kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
    assert_counts(&Chess::from_fen(kiwipete).unwrap(), &[48, 2039, 97_862]);
}

#[test]
fn a_count_that_may_be_wrong_is_not_given() {
    let dense: Table<Leaves> = Table::new(4096, Builtin::default()).unwrap();
    assert!(Perft::new(&dense).is_err());
    let limited = Perft::new(&NoCache).unwrap().limits(Limits::new().nodes(10));
    assert_eq!(limited.count(&Chess::default(), 5).leaves, None);
}

#[test]
fn connect_four_and_kalah() {
    assert_counts(
        &plyward_connect4::ConnectFour::default(),
        &[7, 49, 343, 2401, 16807, 117_649, 823_536],
    );
    assert_counts(
        &plyward_kalah::Kalah::default(),
        &[6, 35, 185, 942, 4690, 23233, 114_430, 563_055],
    );
}

fn assert_variants_share_a_table<G: Notation>(variants: [&str; 2]) {
    let table = Table::<Leaves, _, Wide>::new(1 << 20, Builtin::default()).unwrap();
    for options in variants {
        let game = G::start(&options.parse().unwrap()).unwrap();
        for depth in 3..7 {
            let hashed = Perft::new(&table).unwrap().count(&game, depth).leaves;
            assert_eq!(hashed, Some(perft::count(&game, depth)), "{options}");
        }
    }
}

#[test]
fn one_table_serves_variants_whose_keys_are_alike() {
    assert_variants_share_a_table::<plyward_cube::Cube>(["metric=half", "metric=quarter"]);
    assert_variants_share_a_table::<plyward_fifteen::Fifteen>(["size=2x3", "size=3x2"]);
    assert_variants_share_a_table::<plyward_fifteen::Fifteen>(["size=2x2", "size=4x1"]);
}

#[test]
fn stopping_other_searches_loses_no_leaf() {
    let count = std::thread::spawn(|| perft::count(&Chess::default(), 5));
    while !count.is_finished() {
        search::Stop::default().raise();
        // Every search in the process hears the alarm, so the other tests need a rest from it.
        std::thread::sleep(std::time::Duration::from_micros(50));
    }
    assert_eq!(count.join().unwrap(), 4_865_609);
}
