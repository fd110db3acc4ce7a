//! The solver against plain minimax, and the census against published counts.

use plyward_connect4::ConnectFour;
use plyward_game::{Game, Notation, Random, Score, TwoPlayer};
use plyward_kalah::Kalah;
use plyward_tictactoe::TicTacToe;
use quickcheck::{Gen, QuickCheck};
use search::census::Census;
use search::solver::Bounds;
use search::{Halt, Limits, Solver};
use tt::policy::Builtin;
use tt::{Table, Wide};

use crate::common::{minimax, value_of_move};

fn assert_solves<G: TwoPlayer>(game: &G) {
    let expected = minimax(game);
    for (&policy, (bytes, threads)) in
        Builtin::ALL.iter().zip([(64, 1), (1024, 2), (1 << 16, 1)].into_iter().cycle())
    {
        let table = Table::<Bounds, _, Wide>::new(bytes, policy).unwrap();
        let solver = || Solver::new(&table).unwrap().threads(threads);
        assert_eq!(solver().winner_only(true).solve(game).sign(), Some(expected.signum()));
        let solution = solver().solve(game);
        assert_eq!((solution.is_proven(), solution.value()), (true, Some(expected)));
        assert_eq!(
            solution.best.map(|mv| value_of_move(game, mv)),
            game.has_moves().then_some(expected)
        );
    }
}

/// A position `plies` into a random game, which is started again if it cannot go on so long.
fn advanced<G: TwoPlayer>(start: &G, plies: u64, seed: u64) -> G {
    let mut random = Random::new(seed);
    let attempt = |_| {
        let mut game = start.clone();
        for _ in 0..plies {
            let mut moves = game.moves().to_vec();
            moves.retain(|&mv| {
                let mut child = game.clone();
                child.make(mv);
                child.has_moves()
            });
            game.make(random.choose(&moves)?);
        }
        Some(game)
    };
    (0..1000).find_map(attempt).expect("some game goes on that long")
}

#[test]
fn values_and_best_moves_equal_minimax() {
    fn law(seed: u64) {
        let kalah = Kalah::start(&"pits=3,seeds=2".parse().unwrap()).unwrap();
        assert_solves(&advanced(&TicTacToe::default(), seed % 6 + 1, seed));
        assert_solves(&advanced(&kalah, seed % 5 + 2, seed));
        assert_solves(&advanced(&ConnectFour::default(), 30 + seed % 4, seed));
    }
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 4)).quickcheck(law as fn(u64));
    assert_solves(&TicTacToe::parse_position("XXXOO....", &Default::default()).unwrap());
}

/// Whether the value is above `threshold`, by the rules alone.
fn is_above(game: ConnectFour, threshold: Score) -> bool {
    let wins_with = |&column: &u8| {
        let mut child = game;
        child.make(column);
        !is_above(child, -threshold - 1)
    };
    if game.has_moves() { game.moves().iter().any(wins_with) } else { game.result() > threshold }
}

#[test]
fn connect_four_is_never_worth_more_than_follow_up_play_allows() {
    let mut early_losses = 0;
    for seed in 0..20_000 {
        let game = advanced(&ConnectFour::default(), 20 + seed % 16, seed);
        let (lower, upper) = game.score_bounds();
        assert!(lower <= upper, "{game}");
        if lower < upper && upper < 0 {
            assert!(!is_above(game, upper), "{game}");
            early_losses += u32::from(upper < -1);
        }
    }
    assert!(early_losses >= 20, "only {early_losses} positions had a bound below -1");
}

fn assert_threads_agree<G: TwoPlayer>(game: &G, seed: u64) {
    let solve = |game: &G, bytes, threads| {
        let table = Table::<Bounds, _, Wide>::new(bytes, Builtin::default()).unwrap();
        Solver::new(&table).unwrap().threads(threads).solve(game)
    };
    let expected = solve(game, 1 << 20, 1).value().unwrap();
    let shared =
        solve(game, if seed.is_multiple_of(3) { 1 << 14 } else { 1 << 20 }, 2 + seed as usize % 2);
    assert_eq!(shared.value(), Some(expected));
    let mut child = game.clone();
    child.make(shared.best.unwrap());
    let sign = if child.mover() == game.mover() { 1 } else { -1 };
    assert_eq!(solve(&child, 1 << 20, 1).value(), Some(sign * expected));
}

/// These proofs are large enough for threads to defer children and to abandon nodes.
#[test]
fn threads_that_divide_a_proof_find_its_value_and_a_best_move() {
    let kalah = Kalah::start(&"pits=4,seeds=3".parse().unwrap()).unwrap();
    for seed in 0..24 {
        assert_threads_agree(&advanced(&ConnectFour::default(), 12 + seed % 3, seed), seed);
        assert_threads_agree(&advanced(&kalah, seed % 3, seed), seed);
    }
}

#[test]
fn a_stopped_proof_claims_no_value() {
    let table = Table::<Bounds, _, Wide>::new(1 << 16, Builtin::default()).unwrap();
    for limits in [Limits::new().nodes(1000), Limits::new().depth(5)] {
        let solution = Solver::new(&table).unwrap().limits(limits).solve(&ConnectFour::default());
        assert!(!solution.is_proven() && solution.lower <= 1 && 1 <= solution.upper);
    }
}

#[test]
fn states_by_distance_match_the_published_counts() {
    assert_eq!(
        Census::new().count(&TicTacToe::default()).layers,
        [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]
    );
    let layers = [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184_275, 558_186];
    assert_eq!(
        Census::new().limits(Limits::new().depth(9)).count(&ConnectFour::default()).layers,
        layers
    );

    let cramped = Census::new().memory(1 << 20).count(&ConnectFour::default());
    assert_eq!((cramped.halt, &cramped.layers[..]), (Some(Halt::Memory), &layers[..7]));
}
