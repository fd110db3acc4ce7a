//! Retrograde analysis on real games and on awkward graphs, and its files.

use plyward_chess::Chess;
use plyward_game::{Game, Notation, Options, Random, TwoPlayer};
use plyward_kalah::Kalah;
use plyward_tictactoe::TicTacToe;
use search::alphabeta::Entry;
use search::{AlphaBeta, Database, Halt, Limits, Mcts, Retrograde};
use tt::Table;
use tt::policy::Builtin;

use crate::arena::{Arena, Hooks, Rules, Spot};
use crate::common::{chess, minimax};

const KING_AND_ROOK: &str = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1";

fn solved<G: TwoPlayer>(game: &G) -> Database {
    let mut database = Database::new();
    assert!(Retrograde::new().solve(game, &mut database).is_proven());
    database
}

fn file_of<G: TwoPlayer + Notation>(database: &Database, options: &str) -> Vec<u8> {
    let mut file = Vec::new();
    database.write::<G>(&options.parse().unwrap(), &mut file).unwrap();
    file
}

#[test]
fn the_rules_alone_and_the_index_give_king_and_rook_the_same_distances() {
    let start = chess(KING_AND_ROOK, "");
    let mut listed = Database::new();
    let solution = Retrograde::new().index(false).threads(2).solve(&start, &mut listed);
    assert_eq!(solution.win_in, Some(27));
    let indexed = solved(&start);
    assert!(20 * indexed.bytes() < listed.bytes());

    let mut random = Random::new(1);
    let mut game = start.clone();
    for _ in 0..2000 {
        assert_eq!(listed.probe(&game), indexed.probe(&game), "{}", game.fen());
        game.make(random.choose(&game.moves()).unwrap());
        if game.is_over() {
            game = start.clone();
        }
    }
}

#[test]
fn a_clock_or_a_repetition_spoils_a_mate_only_when_it_must() {
    let mut database = solved(&chess(KING_AND_ROOK, ""));
    let mut solve = |fen: &str, moves| {
        let solution = Retrograde::new().solve(&chess(fen, moves), &mut database);
        (solution.value(), solution.win_in)
    };
    // Mate on the hundredth ply outranks the draw.
    assert_eq!(solve("8/8/8/4k3/8/8/8/R3K3 w - - 73 90", ""), (Some(1), Some(27)));
    assert_eq!(solve("8/8/8/4k3/8/8/8/R3K3 w - - 74 90", ""), (Some(0), None));
    assert_eq!(solve("7k/8/5K2/8/8/8/8/6R1 b - - 100 120", ""), (Some(0), None));
    let shuffle = "Rb2 Kh1 Ra2 Kg1 Rb2 Kh1 Ra2";
    assert_eq!(solve("8/8/8/8/8/5k2/r7/6K1 b - - 0 1", "Rb2 Kh1 Ra2").0, Some(-1));
    assert_eq!(solve("8/8/8/8/8/5k2/r7/6K1 b - - 0 1", shuffle), (Some(0), None));
}

#[test]
fn margins_and_extra_turns_agree_with_minimax() {
    let mut game = Kalah::start(&"pits=3,seeds=2".parse().unwrap()).unwrap();
    let database = solved(&game);
    let mut random = Random::new(2);
    while let Some(mv) = random.choose(&game.moves()) {
        let outcome = database.probe(&game).unwrap();
        assert_eq!(outcome.value(), minimax(&game));
        assert_eq!(outcome.win_in().is_some(), outcome.value() != 0);
        game.make(mv);
    }
}

/// Each move takes one to three sticks from a heap, and whoever takes the last one wins.
fn heap(sticks: usize) -> Arena<false> {
    let spot = |at: usize| {
        let taken = at / 2;
        let to = |take: usize| (2 * (taken + take) + 1 - at % 2, false);
        let moves = (1..=3.min(sticks - taken)).map(to).collect();
        Spot { mover: at % 2, moves, result: -1, is_dead: false, stage: 0 }
    };
    let spots = (0..2 * sticks + 2).map(spot).collect();
    Arena::of(Rules {
        spots,
        occurrences: None,
        clock: None,
        hooks: Hooks::All,
        shows_symmetry: false,
    })
}

#[test]
fn a_deep_and_narrow_game_has_its_distance_beyond_sixteen_bits() {
    let solution = Retrograde::new().solve(&heap(200_001), &mut Database::new());
    assert_eq!((solution.win_in, solution.best), (Some(100_001), Some(0)));
}

#[test]
fn limits_and_the_memory_cap_leave_the_database_as_it_was() {
    let game = Kalah::default();
    let mut database = Database::new();
    let halted = Retrograde::new().limits(Limits::new().nodes(5000)).solve(&game, &mut database);
    assert_eq!((halted.halt, halted.stats.nodes), (Some(Halt::Limit), 5000));
    let halted = Retrograde::new().memory(1 << 20).threads(2).solve(&game, &mut database);
    assert_eq!((halted.halt, database.states()), (Some(Halt::Memory), 0));
    assert!(halted.lower <= 8 && 8 <= halted.upper);
}

#[test]
fn threads_make_the_same_file() {
    let options = "pits=4,seeds=2";
    let game = Kalah::start(&options.parse().unwrap()).unwrap();
    let [one, three] = [1, 3].map(|threads| {
        let mut database = Database::new();
        Retrograde::new().threads(threads).solve(&game, &mut database);
        file_of::<Kalah>(&database, options)
    });
    assert!(one.len() > 1 << 20 && one == three);
}

#[test]
fn superko_and_another_games_database_are_refused() {
    let go = plyward_go::Go::start(&"size=2x2".parse().unwrap()).unwrap();
    let mut database = Database::new();
    assert!(matches!(Retrograde::new().solve(&go, &mut database).halt, Some(Halt::Unsuitable(_))));
    let mut database = solved(&TicTacToe::default());
    assert_eq!(database.probe(&heap(3)), None);
    let halt = Retrograde::new().solve(&heap(3), &mut database).halt;
    assert!(matches!(halt, Some(Halt::Unsuitable(_))));
}

#[test]
fn the_searches_play_a_mate_out_in_its_distance() {
    let start = chess(KING_AND_ROOK, "");
    let database = solved(&start);
    let table: Table<Entry> = Table::new(1 << 16, Builtin::default()).unwrap();
    let limits = Limits::new().depth(1);
    let alphabeta = AlphaBeta::new(&table).database(&database).limits(limits);
    let mut mcts = Mcts::<Chess>::new(1 << 20).unwrap().database(&database);
    assert_eq!(alphabeta.search(&start).pv.len(), 27);
    let mut game = start;
    for plies in (1..=27).rev() {
        let expected = Some(if plies % 2 == 1 { plies } else { -plies });
        let (first, second) =
            (alphabeta.search(&game), mcts.search(&game, &Limits::new().nodes(100_000)));
        assert_eq!((first.win_in(), second.win_in), (expected, expected));
        game.make(if plies % 4 < 2 { first.pv[0] } else { second.pv[0] });
    }
    assert!(!game.has_moves() && game.is_check());

    // A capture away from the database, they see the mate behind it.
    let game = chess("8/8/8/4k3/8/8/n7/R3K3 w - - 0 1", "");
    let report = alphabeta.search(&game);
    assert!(report.win_in() > Some(20) && game.move_text(report.pv[0]) == "a1a2");
    assert_eq!(mcts.search(&game, &Limits::new().nodes(1000)).win_in, report.win_in());
}

#[test]
fn a_file_that_is_changed_anywhere_or_cut_short_is_refused() {
    let options = "pits=2,seeds=1";
    let parsed: Options = options.parse().unwrap();
    let game = Kalah::start(&parsed).unwrap();
    let mut database = solved(&game);
    Retrograde::new().add_endgames(&game, 50, &mut database);
    let file = file_of::<Kalah>(&database, options);
    let read = |bytes: &[u8]| Database::read::<Kalah>(&parsed, &mut &bytes[..]);
    assert_eq!(read(&file).unwrap().states(), database.states());
    for at in 0..file.len() {
        assert!(read(&file[..at]).is_err(), "cut at {at}");
        let mut changed = file.clone();
        changed[at] ^= 1 << (at % 8);
        assert!(read(&changed).is_err(), "changed at {at}");
    }
    assert!(read(&[&file[..], b"\n"].concat()).is_err());
}

#[test]
fn a_foreign_file_is_refused_by_name() {
    let options = "pits=2,seeds=4";
    let file =
        file_of::<Kalah>(&solved(&Kalah::start(&options.parse().unwrap()).unwrap()), options);
    let read = |options: &str| Database::read::<Kalah>(&options.parse().unwrap(), &mut &file[..]);
    assert!(read("seeds=4, pits=2").is_ok() && read("pits=2").is_ok());
    let refusal = read("pits=2,seeds=3").unwrap_err().to_string();
    assert_eq!(refusal, "it was made for `kalah:pits=2,seeds=4`, not `kalah:pits=2,seeds=3`");
    let refusal = Database::read::<TicTacToe>(&Options::default(), &mut &file[..]).unwrap_err();
    assert!(refusal.to_string().ends_with("not `tictactoe`"));
}

#[test]
fn a_database_of_edited_rules_proves_nothing() {
    let game = heap(9);
    let mut database = solved(&game);
    let mut rules = Rules::clone(&game.rules);
    rules.spots[0].moves.remove(0);
    let solution = Retrograde::new().solve(&Arena::<false>::of(rules), &mut database);
    assert!(matches!(solution.halt, Some(Halt::Unsuitable(_))) && solution.value().is_none());
}
