//! No proof depends on an optional hook being there, or on what a kept table holds.

use plyward_game::{Game, Random, Score, TwoPlayer};
use quickcheck::{Gen, QuickCheck};
use search::alphabeta::{Entry, History, Settings};
use search::solver::{Bounds, Proof, Solution};
use search::{AlphaBeta, Limits, Mcts, Prover, Solver};
use tt::policy::Builtin;
use tt::{Table, Wide};

use crate::common::{minimax, value_of_move};
use crate::maze::{Bare, DRAWS, Draws, Hook, Maze, NO_HISTORY, SUPERKO};

/// Positions of one random game, set up or played into, each with its value.
fn positions<const RULE: u8>(draws: Draws, seed: u64) -> Vec<(Bare<RULE>, Score)> {
    let mut random = Random::new(seed);
    let start = Bare::<RULE>::random(draws, &mut random);
    let position = |_| {
        let mut game = start.set_up(&mut random);
        for _ in 0..random.below(4) {
            if let Some(mv) = random.choose(&game.moves()).filter(|_| !game.is_over()) {
                game.make(mv);
            }
        }
        let value = minimax(&game);
        (game, value)
    };
    (0..24).map(position).collect()
}

fn assert_solved<const RULE: u8>(game: &Maze<RULE>, solution: &Solution<u8>, value: Score) {
    assert_eq!(solution.value(), Some(value), "without {:?}: {solution:?}", game.omitted);
    let secured = solution.best.map(|mv| value_of_move(&game.bare, mv));
    assert_eq!(secured, (!game.is_over()).then_some(value), "without {:?}", game.omitted);
}

fn proofs_agree_with_minimax<const RULE: u8>(draws: Draws, seed: u64) {
    let positions = positions::<RULE>(draws, seed);
    for omitted in Hook::ALL.map(Some).into_iter().chain([None]) {
        let bounds = Table::<Bounds, _, Wide>::new(1 << 12, Builtin::default()).unwrap();
        let proofs = Table::<Proof, _, Wide>::new(1 << 14, Builtin::default()).unwrap();
        let entries = Table::<Entry, _, Wide>::new(1 << 14, Builtin::default()).unwrap();
        let mut mcts = Mcts::new(1 << 16).unwrap();
        let mut settings = Settings::default();
        // The default mode reuses scores across repetitions and bans, and says so.
        if RULE == SUPERKO || draws.by_repetition {
            settings.history = History::Sound;
        }
        for (bare, value) in &positions {
            let game = Maze { bare: bare.clone(), omitted };
            assert_solved(&game, &Prover::new(&proofs).unwrap().solve(&game), *value);
            assert_solved(&game, &Solver::new(&bounds).unwrap().solve(&game), *value);
            let alphabeta =
                AlphaBeta::new(&entries).settings(settings).limits(Limits::new().depth(16));
            // That is deep enough to reach the end of every line.
            let score = alphabeta.search(&game).score;
            assert_eq!(score.signum(), value.signum(), "alpha-beta without {omitted:?}");
            if let Some(plies) = mcts.search(&game, &Limits::new().nodes(60)).win_in {
                assert!(
                    plies == 0 || plies.signum() == value.signum(),
                    "Monte-Carlo without {omitted:?}"
                );
            }
        }
    }
}

fn check(law: fn(u64)) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 12)).tests(20).quickcheck(law);
}

#[test]
fn without_history() {
    check(|seed| proofs_agree_with_minimax::<NO_HISTORY>(Draws::default(), seed));
}

#[test]
fn under_a_clock() {
    check(|seed| {
        proofs_agree_with_minimax::<DRAWS>(Draws { by_clock: true, by_repetition: false }, seed)
    });
}

#[test]
fn under_repetition() {
    check(|seed| {
        proofs_agree_with_minimax::<DRAWS>(Draws { by_clock: false, by_repetition: true }, seed)
    });
}

#[test]
fn under_a_clock_and_repetition() {
    check(|seed| {
        proofs_agree_with_minimax::<DRAWS>(Draws { by_clock: true, by_repetition: true }, seed)
    });
}

#[test]
fn under_superko() {
    check(|seed| proofs_agree_with_minimax::<SUPERKO>(Draws::default(), seed));
}
