//! Every engine against plain minimax on random games, with tiny tables and with databases.

use plyward_game::{Game, Options, TwoPlayer};
use search::alphabeta::{Entry, History, Settings};
use search::solver::{Bounds, Proof, ProofNumbers, Solution};
use search::{AlphaBeta, Database, Dfpn, Limits, Mcts, Prover, Retrograde, Solver};
use tt::policy::Builtin;
use tt::{Payload, Ranked, Table, Wide};

use crate::arena::{Arena, Hooks, Truth};
use crate::tokens::for_seeds;

/// The least table that there is, which has one bucket, or else one that holds everything.
fn table<P: Payload + Ranked>(seed: u64) -> Table<P, Builtin, Wide> {
    let policy = Builtin::ALL[seed as usize % Builtin::ALL.len()];
    let least = if seed.is_multiple_of(3) { 1 << 14 } else { 8 };
    (least..).step_by(8).find_map(|bytes| Table::new(bytes, policy).ok()).unwrap()
}

/// None, one that holds the end of the game, and one that holds all of it and has been a file.
fn databases<const DRAWS: bool>(game: &Arena<DRAWS>, seed: u64) -> [Database; 3] {
    let spots = game.rules.spots.len();
    let mut late = Database::new();
    Retrograde::new().solve(&game.starting_at(spots / 2 + seed as usize % (spots / 2)), &mut late);
    let mut whole = late.clone();
    for at in [game.at, 0] {
        Retrograde::new().solve(&game.starting_at(at), &mut whole);
    }
    let options = Options::default().with("seed", seed);
    let mut file = Vec::new();
    whole.write::<Arena<DRAWS>>(&options, &mut file).unwrap();
    [Database::new(), late, Database::read::<Arena<DRAWS>>(&options, &mut &file[..]).unwrap()]
}

fn win_in((value, plies): Truth) -> Option<i32> {
    (value != 0).then_some(value.signum() * plies as i32)
}

/// A solution may be left open only where `may_be_open`, and must never be wrong.
fn assert_right<const DRAWS: bool>(
    engine: &str,
    solution: &Solution<u8>,
    game: &Arena<DRAWS>,
    truth: Truth,
    may_be_open: bool,
) {
    let context = || format!("{engine} gives {solution:?} for {truth:?} in {game:?}");
    assert!((solution.lower..=solution.upper).contains(&truth.0), "{}", context());
    assert!(may_be_open || solution.is_proven(), "{}", context());
    assert!(solution.win_in.is_none() || solution.win_in == win_in(truth), "{}", context());
    if solution.is_proven() {
        assert_eq!(solution.value(), Some(truth.0), "{}", context());
        assert!(solution.best.is_some() || game.is_over(), "{}", context());
    }
    if let Some(secured) = solution.best.and_then(|best| game.truth_of_move(best)) {
        assert!(secured.0 >= solution.lower, "{}", context());
        assert!(solution.win_in.is_none() || secured == truth, "{}", context());
    }
}

fn solvers_agree<const DRAWS: bool>(seed: u64) {
    let game = Arena::<DRAWS>::random(seed);
    let Some(truth) = game.truth() else { return };
    let threads = 1 + usize::from(seed.is_multiple_of(7));
    // A search follows lines, so it cannot prove that one never ends.
    let limits = if DRAWS { Limits::new() } else { Limits::new().nodes(3000) };
    for database in databases(&game, seed) {
        let solution = Retrograde::new().threads(threads).solve(&game, &mut database.clone());
        assert_right("retrograde", &solution, &game, truth, game.rules.hooks != Hooks::All);
        assert!(!solution.is_proven() || solution.win_in == win_in(truth), "{game:?}");

        let may_be_open = !DRAWS && database.probe(&game).is_none();
        let bounds = table::<Bounds>(seed);
        let solver = Solver::new(&bounds).unwrap().database(&database).threads(threads);
        let solution = solver.limits(limits.clone()).solve(&game);
        assert_right("the solver", &solution, &game, truth, may_be_open);

        let proofs = table::<Proof>(seed);
        let prover = Prover::new(&proofs).unwrap().database(&database).threads(threads);
        let solution = prover.limits(limits.clone()).solve(&game);
        assert_right("the prover", &solution, &game, truth, may_be_open);

        let numbers = table::<ProofNumbers>(seed);
        let dfpn = Dfpn::new(&numbers).unwrap().database(&database).threads(threads);
        assert_right("df-pn", &dfpn.limits(limits.clone()).solve(&game), &game, truth, may_be_open);
    }
}

#[test]
fn every_solver_agrees_with_minimax_under_repetition_and_clocks() {
    for_seeds(1500, solvers_agree::<true>);
}

#[test]
fn every_solver_agrees_with_minimax_where_play_can_be_endless() {
    for_seeds(500, solvers_agree::<false>);
}

#[test]
fn a_table_that_is_kept_with_a_database_stays_right_from_move_to_move() {
    for_seeds(300, |seed| {
        let mut game = Arena::<true>::random(seed);
        let [_, late, _] = databases(&game, seed);
        let proofs = table::<Proof>(0);
        let numbers = table::<ProofNumbers>(0);
        let mut random = plyward_game::Random::new(seed);
        while let Some(truth) = game.truth()
            && !game.is_over()
        {
            let solution = Prover::new(&proofs).unwrap().database(&late).solve(&game);
            assert_right("the prover", &solution, &game, truth, false);
            let solution = Dfpn::new(&numbers).unwrap().database(&late).solve(&game);
            assert_right("df-pn", &solution, &game, truth, false);
            game.make(random.choose(&game.moves()).unwrap());
        }
    });
}

#[test]
fn the_searches_for_a_move_agree_with_minimax_given_a_database() {
    for_seeds(600, |seed| {
        let game = Arena::<true>::random(seed);
        let Some(truth) = game.truth().filter(|_| !game.is_over()) else { return };
        let secures = |best: u8| game.truth_of_move(best).unwrap().0.signum() == truth.0.signum();
        for database in databases(&game, seed) {
            let mut settings = Settings::minimax();
            settings.history = History::Sound;
            settings.history_draws = true;
            let entries = table::<Entry>(seed);
            let search = AlphaBeta::new(&entries).database(&database).settings(settings);
            let report = search.limits(Limits::new().depth(40)).search(&game);
            assert_eq!(report.score.signum(), truth.0.signum(), "{report:?} in {game:?}");
            assert!(secures(report.best().unwrap()), "{report:?} in {game:?}");
            if game.rules.spots.iter().all(|spot| spot.result.abs() <= 1) {
                assert_eq!(report.win_in(), win_in(truth), "{report:?} in {game:?}");
            }

            let mut search = Mcts::new(1 << 16).unwrap().database(&database);
            let report = search.search(&game, &Limits::new().nodes(300));
            if let Some(plies) = report.win_in {
                assert_eq!(plies.signum(), truth.0.signum(), "{report:?} in {game:?}");
            }
            if game.rules.hooks == Hooks::All && database.probe(&game).is_some() {
                assert_eq!(report.win_in, win_in(truth), "{report:?} in {game:?}");
                assert!(secures(report.best().unwrap()), "{report:?} in {game:?}");
            }
        }
    });
}
