//! Values that depend on history, against Go positions that were solved without any table.

use plyward_chess::Chess;
use plyward_game::{Notation, Score};
use plyward_go::Go;
use search::alphabeta::{Entry, History, Settings};
use search::solver::{Bounds, Proof};
use search::{AlphaBeta, Limits, Prover, Solver};
use tt::policy::Builtin;
use tt::{NoCache, Table, Wide};

fn go(size: &str, moves: &str) -> Go {
    let mut game = Go::start(&format!("size={size},komi=0").parse().unwrap()).unwrap();
    game.play_text(moves).unwrap();
    game
}

fn solved() -> impl Iterator<Item = (&'static str, Go, Score)> {
    include_str!("go-solved.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let [size, moves, value] = Vec::from_iter(line.split('|').map(str::trim))[..] else {
            panic!("{line}")
        };
        (line, go(size, moves), value.parse::<Score>().unwrap() * Go::SCORES_PER_POINT)
    })
}

fn proofs(bytes: usize) -> Table<Proof, Builtin, Wide> {
    Table::new(bytes, Builtin::default()).unwrap()
}

#[test]
fn every_line_is_proven_with_a_fresh_table_a_kept_one_and_a_tiny_one() {
    let (mut fresh, kept, tiny) = (proofs(1 << 22), proofs(1 << 22), proofs(1 << 12));
    for (line, game, value) in solved() {
        fresh.clear();
        for (table, threads) in [(&fresh, 1), (&kept, 1), (&kept, 2), (&tiny, 1)] {
            assert_eq!(
                Prover::new(table).unwrap().threads(threads).solve(&game).value(),
                Some(value),
                "{line}"
            );
        }
    }
}

#[test]
fn empty_boards_are_proven_and_cutoffs_save_half_the_nodes() {
    let prove = |size, points: Score, takes_cutoffs| {
        let solution = Prover::new(&proofs(1 << 24))
            .unwrap()
            .table_cutoffs(takes_cutoffs)
            .solve(&go(size, ""));
        assert_eq!(solution.value(), Some(points * Go::SCORES_PER_POINT), "{size}");
        solution.stats.nodes
    };
    for (size, points) in [("3x1", 3), ("4x1", 4), ("5x1", 0), ("7x1", 2), ("2x2", 1)] {
        prove(size, points, true);
    }
    let nodes = |cutoffs| {
        [("6x1", 1), ("3x2", 0), ("4x2", 8), ("3x3", 9)]
            .map(|(size, points)| prove(size, points, cutoffs))
    };
    assert!(2 * nodes(true).iter().sum::<u64>() <= nodes(false).iter().sum());
}

#[test]
fn the_plain_solver_stays_sound_on_a_game_with_history() {
    let table = Table::<Bounds, _, Wide>::new(1 << 16, Builtin::default()).unwrap();
    assert_eq!(
        Solver::new(&table).unwrap().solve(&go("2x2", "")).value(),
        Some(Go::SCORES_PER_POINT)
    );
}

fn alphabeta(game: &Go, history: History, depth: u32) -> Score {
    let (table, mut settings) =
        (Table::<Entry, _, Wide>::new(1 << 22, Builtin::default()).unwrap(), Settings::minimax());
    settings.history = history;
    AlphaBeta::new(&table).settings(settings).limits(Limits::new().depth(depth)).search(game).score
}

#[test]
fn ignoring_history_gets_values_wrong_and_the_sound_mode_does_not() {
    let wrong_lines = |history| {
        let (table, mut settings) = (
            Table::<Entry, _, Wide>::new(1 << 24, Builtin::default()).unwrap(),
            Settings::minimax(),
        );
        (settings.history, settings.deeper_cutoffs) = (history, true);
        // That settles every line, and each two plies more would triple the sound mode's nodes.
        let search = AlphaBeta::new(&table).settings(settings).limits(Limits::new().depth(18));
        solved().filter(|(_, game, value)| search.search(game).score != *value).count()
    };
    let [ignoring, withholding, sound] =
        [History::Ignore, History::Withhold, History::Sound].map(wrong_lines);
    assert!(sound == 0 && withholding < ignoring, "{ignoring}, {withholding}, {sound}");
}

#[test]
fn the_sound_mode_equals_a_search_without_a_table() {
    for (line, game, _) in solved() {
        let plain =
            AlphaBeta::new(&NoCache).settings(Settings::minimax()).limits(Limits::new().depth(11));
        assert_eq!(alphabeta(&game, History::Sound, 11), plain.search(&game).score, "{line}");
    }
}

#[test]
fn chess_proofs_respect_repetition_and_the_clock_across_a_kept_table() {
    let table = proofs(1 << 22);
    let value = |fen: &str, moves: &str| {
        let mut game = Chess::from_fen(fen).unwrap();
        game.play_text(moves).unwrap();
        Prover::new(&table).unwrap().limits(Limits::new().nodes(3_000_000)).solve(&game).value()
    };
    assert_eq!(value("k7/8/2K5/8/8/8/8/7R w - - 97 1", ""), Some(1));
    assert_eq!(value("k7/8/2K5/8/8/8/8/7R w - - 98 1", ""), Some(0));
    // White is lost, unless the king's step is the third occurrence.
    assert_eq!(value("8/8/8/8/8/5k2/r7/7K w - - 0 1", "Kg1 Rb2 Kh1 Ra2"), Some(-1));
    assert_eq!(value("8/8/8/8/8/5k2/r7/6K1 b - - 0 1", "Rb2 Kh1 Ra2 Kg1 Rb2 Kh1 Ra2"), Some(0));
}
