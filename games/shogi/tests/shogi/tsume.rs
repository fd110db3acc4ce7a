//! Mating problems: their rules, their text and their answers.

use plyward_game::check::Checker;
use plyward_game::{Game, Hashed, Notation, Options, Player, Random, TextError, TwoPlayer};
use plyward_shogi::Shogi;
use search::solver::ProofNumbers;
use search::{Dfpn, Halt, Limits};
use tt::policy::Builtin;
use tt::{Table, Wide};

use crate::{MIDDLEGAME, MOST_MOVES, START, position};

const MATE_IN_THREE: &str = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";
const ENDLESS_CHECKS: &str = "7k1/9/9/9/9/9/9/9/K7R b - 1";

fn parse(text: &str) -> Result<Shogi, TextError> {
    Shogi::parse_position(text, &Options::default().with("tsume", "yes"))
}

fn problem(text: &str) -> Shogi {
    parse(text).expect(text)
}

type Numbers = Table<ProofNumbers, Builtin, Wide>;

fn table(bytes: usize) -> Numbers {
    Table::new(bytes, Builtin::Work).unwrap()
}

/// The problems of `verdicts.txt`, and the value of each.
fn verdicts() -> impl Iterator<Item = (Shogi, i32)> {
    include_str!("verdicts.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let (sfen, plies) = line.split_once('|').unwrap();
        (problem(sfen), if plies == "0" { -1 } else { 1 })
    })
}

#[test]
fn the_attacker_has_just_the_moves_that_give_check() {
    let random = &mut Random::new(1);
    for start in [START, MIDDLEGAME, MOST_MOVES, MATE_IN_THREE].repeat(10) {
        let mut game = position(start);
        for _ in 0..250 {
            if let Ok(problem) = game.tsume(game.mover()) {
                let mut expected = game.moves();
                expected.retain(|&mut mv| {
                    let undo = game.make(mv);
                    let is_check = game.is_check();
                    game.unmake(mv, undo);
                    is_check
                });
                let checks = problem.moves();
                assert!(expected.iter().all(|mv| checks.contains(mv)), "{}", game.sfen());
                assert_eq!([checks.len(), problem.count_moves()], [expected.len(); 2]);
                assert_eq!(problem.has_moves(), !expected.is_empty());
            }
            let Some(mv) = random.choose(&game.moves()) else { break };
            game.make(mv);
        }
    }
}

#[test]
fn the_checker_finds_no_fault() {
    let repeating = format!("{ENDLESS_CHECKS} moves {}", "1i2i 2a1a 2i1i 1a2a ".repeat(2));
    for text in [MIDDLEGAME, MATE_IN_THREE, &repeating] {
        let report = Checker::new().effort(20_000).two_player(&problem(text));
        assert!(report.is_ok(), "{text}: {report}");
    }
}

#[test]
fn the_attacker_is_remembered_through_moves_and_text() {
    let game = problem(&format!("{MATE_IN_THREE} moves 1f5b+"));
    let text = game.position_text().unwrap();
    assert_eq!(text, "3sks3/4+B4/4S4/9/9/9/9/9/9 w S2rb4g4n4l18p 2 defending");
    assert_eq!(
        (problem(&text).attacker(), problem(&text).key()),
        (Some(Player::First), game.key())
    );

    let plain = position("4k4/9/9/9/4R4/9/9/9/4K4 w - 1");
    let games = [plain.tsume(Player::First).unwrap(), plain.tsume(Player::Second).unwrap(), plain];
    for (one, other) in [(0, 1), (0, 2), (1, 2)] {
        assert_ne!(games[one].key(), games[other].key());
        assert_ne!(games[one].identity(), games[other].identity());
    }
}

#[test]
fn what_is_no_mating_problem_is_refused_with_its_cause() {
    for (text, cause) in [
        ("9/9/9/9/9/9/9/9/4K4 b G", "White has no king to be mated"),
        ("4k4/9/9/9/9/9/9/9/9 w G 1 defending", "White is defending, but is not in check"),
        ("4k4/9/9/9/9/9/9/9/9 b G moves G*5e", "Black must give check"),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let error = Shogi::parse_position("startpos defending", &Options::default()).unwrap_err();
    assert_eq!(error.to_string(), "`defending` needs tsume=yes");
}

#[test]
fn the_attacker_loses_by_repetition() {
    let game = problem(&format!("{ENDLESS_CHECKS} moves {}", "1i2i 2a1a 2i1i 1a2a ".repeat(3)));
    assert_eq!((game.has_moves(), game.draw(0), game.result()), (false, None, -1));
}

#[test]
fn composed_problems_have_their_answers() {
    let table = table(1 << 20);
    for (text, value, best) in [
        (MATE_IN_THREE, 1, Some("1f5b+")),
        (&format!("{MATE_IN_THREE} moves 1f5b+"), -1, None),
        (&format!("{MATE_IN_THREE} moves 1f5b+ 4a5b"), 1, Some("S*4b")),
        (ENDLESS_CHECKS, -1, None),
        // A dropped pawn may not mate, though a lance on the same square does.
        ("7nk/9/7G1/9/9/9/9/9/9 b L", 1, None),
        ("7lk/7p1/7G1/9/9/9/9/9/9 b P", -1, None),
    ] {
        let solution = Dfpn::new(&table).unwrap().solve(&problem(text));
        assert_eq!(solution.value(), Some(value), "{text}");
        assert!(best.is_none_or(|best| solution.best.unwrap().to_string() == best), "{text}");
    }
}

#[test]
fn verdicts_are_cshogis_with_a_large_table_or_a_small_one_and_on_two_threads() {
    for (bytes, threads) in [(1 << 22, 1), (1 << 14, 1), (1 << 22, 2)] {
        let table = table(bytes);
        for (game, value) in verdicts() {
            let solution = Dfpn::new(&table).unwrap().threads(threads).solve(&game);
            assert_eq!(solution.value(), Some(value), "{}", game.sfen());
        }
    }
}

#[test]
fn the_best_move_keeps_the_mate() {
    let table = table(1 << 22);
    let search = Dfpn::new(&table).unwrap();
    for (mut game, _) in verdicts().filter(|&(_, value)| value > 0) {
        game.make(search.solve(&game).best.unwrap());
        assert_eq!(search.solve(&game).value(), Some(-1), "{}", game.sfen());
    }
}

#[test]
fn searches_in_short_turns_add_up_to_a_proof() {
    let mut nodes_in_one_go = 0;
    let mut nodes_in_turns = 0;
    for (game, value) in verdicts() {
        let whole = Dfpn::new(&table(1 << 21)).unwrap().solve(&game).stats.nodes;
        nodes_in_one_go += whole;
        let table = table(1 << 21);
        let turn = Dfpn::new(&table).unwrap().limits(Limits::new().nodes(1000 + whole / 5));
        let last = (0..50).map(|_| turn.solve(&game)).find(|solution| {
            nodes_in_turns += solution.stats.nodes;
            solution.halt != Some(Halt::Limit)
        });
        assert_eq!(last.unwrap().value(), Some(value), "{}", game.sfen());
    }
    assert!(nodes_in_turns < 2 * nodes_in_one_go, "{nodes_in_turns}, {nodes_in_one_go}");
}
