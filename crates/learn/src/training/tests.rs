use std::collections::HashSet;
use std::sync::Arc;

use plyward_connect4::ConnectFour;
use plyward_game::prelude::*;
use plyward_kalah::Kalah;
use plyward_tictactoe::TicTacToe;
use quickcheck::{Gen, QuickCheck};
use search::alphabeta::Evaluator;
use search::limits::Budget;
use search::{AlphaBeta, Limits, Stop};

use super::any_game::Ongoing;
use super::model::Model;
use super::samples::{Sample, Samples};
use super::self_play::SelfPlay;
use super::survey::Survey;
use crate::network::{Subject, write_list};
use crate::scale::expected_points;
use crate::sums::Sums;
use crate::tests::trained;
use crate::weights::WIDTH;
use crate::{Generation, Trainer};

fn trainer<G: TwoPlayer + Notation>() -> Trainer<G> {
    Trainer::new(&Options::default()).unwrap()
}

fn generations<G: TwoPlayer + Notation>(trainer: &mut Trainer<G>, count: usize) -> Vec<Generation> {
    (0..count).map(|_| trainer.train(&Limits::new()).unwrap()).collect()
}

/// Plain minimax.
fn value<G: TwoPlayer>(game: &G) -> Score {
    game.moves()
        .iter()
        .map(|&mv| value_after(game, mv))
        .max()
        .unwrap_or_else(|| game.result().signum())
}

fn value_after<G: TwoPlayer>(game: &G, mv: G::Move) -> Score {
    let mut next = game.clone();
    next.make(mv);
    value(&next) * if next.mover() == game.mover() { 1 } else { -1 }
}

/// The unfinished positions of random games, from their `first_ply`.
fn positions<G: TwoPlayer>(start: &G, games: u64, first_ply: usize) -> Vec<G> {
    let mut positions = Vec::new();
    for seed in 0..games {
        let mut random = Random::new(seed);
        let mut game = start.clone();
        for ply in 0.. {
            let Some(mv) = random.choose(&game.moves()) else { break };
            positions.extend((ply >= first_ply).then(|| game.clone()));
            game.make(mv);
        }
    }
    positions
}

/// The loss as the docs define it, in double precision, with `nudge` added to one parameter.
fn cross_entropy(model: &Model, sample: Sample, nudge: (usize, usize, f64)) -> f64 {
    let parameter = |row: usize, place: usize| {
        f64::from(model.rows[row][place])
            + if (row, place) == (nudge.0, nudge.1) { nudge.2 } else { 0.0 }
    };
    let mover = sample.mover as usize;
    let mut logit = parameter(3, mover);
    for unit in 0..WIDTH {
        let inputs = sample.features.iter().map(|&feature| parameter(4 + feature as usize, unit));
        let sum = parameter(0, unit) + inputs.sum::<f64>();
        logit += sum.clamp(0.0, 1.0).powi(2) * parameter(1 + mover, unit);
    }
    let share = 1.0 / (1.0 + (-logit).exp());
    let target = f64::from(sample.target);
    -target * share.ln() - (1.0 - target) * (1.0 - share).ln()
}

#[test]
fn the_gradient_agrees_with_finite_differences() {
    fn law(seed: u64, features: HashSet<u8>, is_first: bool, target: u8) -> bool {
        const STEP: f64 = 1e-7;
        let layout = Subject::of::<Kalah>(&Options::default()).unwrap().layout;
        let mut features = Vec::from_iter(features.into_iter().map(u32::from));
        features.sort_unstable();
        let mut model = Model::random(&layout, seed);
        model.meet(&features, seed);
        let mover = if is_first { Player::First } else { Player::Second };
        let sample = Sample { features: &features, mover, target: f32::from(target) / 255.0 };
        let mut gradient = Model::zeros(&layout);
        model.add_gradient(sample, &mut gradient.rows);
        model.live.iter().take(6).all(|&row| {
            (0..2).chain((2..WIDTH).step_by(9)).all(|place| {
                let loss = |step| cross_entropy(&model, sample, (row, place, step));
                let slope = (loss(STEP) - loss(-STEP)) / (2.0 * STEP);
                (f64::from(gradient.rows[row][place]) - slope).abs() < 1e-5 + 1e-3 * slope.abs()
            })
        })
    }
    QuickCheck::new()
        .tests(20)
        .rng(Gen::from_size_and_seed(100, 1))
        .quickcheck(law as fn(_, _, _, _) -> bool);
}

#[test]
fn the_integers_predict_what_the_floats_do() {
    let layout = &Subject::of::<ConnectFour>(&Options::default()).unwrap().layout;
    let mut model = Model::random(layout, 1);
    model.meet(&Vec::from_iter(0..layout.features() as u32), 1);
    let weights = model.quantised(layout);
    assert_eq!(Model::of_quantised(&weights, layout).quantised(layout), weights);
    let mut sums = Sums::new(Arc::new(weights));
    let mut samples = Samples::default();
    let mut list = vec![0; layout.slots()];
    for game in positions(&ConnectFour::default(), 10, 0) {
        write_list(&game, &mut list);
        let number = samples.push(layout, &list, game.mover());
        let error = expected_points(sums.evaluate(&game)) - model.predict(samples.get(number));
        assert!(error.abs() < 0.02, "{error}");
    }
}

#[test]
fn self_play_learns_the_moves_that_minimax_finds() {
    let all = positions(&TicTacToe::default(), 100, 2);
    let mistakes = |generations| {
        let network = trained::<TicTacToe>("", generations);
        let search = AlphaBeta::new(&tt::NoCache).evaluator(network.accumulator());
        let search = search.limits(Limits::new().depth(1));
        let is_mistake = |game: &&TicTacToe| {
            value_after(*game, search.search(*game).best().unwrap()) < value(*game)
        };
        all.iter().filter(is_mistake).count()
    };
    let [untrained, trained] = [0, 28].map(mistakes);
    assert!(
        untrained > all.len() / 5 && trained <= all.len() / 100,
        "{untrained}, {trained} of {}",
        all.len()
    );
}

#[test]
fn a_win_that_a_search_with_a_network_claims_is_real_in_a_game_of_margins() {
    let options = "pits=3,seeds=2";
    let network = trained::<Kalah>(options, 2);
    let mut claims = 0;
    for game in positions(&Kalah::start(&options.parse().unwrap()).unwrap(), 40, 1) {
        let table: tt::Table<_> = tt::Table::new(1 << 14, Default::default()).unwrap();
        let search = AlphaBeta::new(&table).evaluator(network.accumulator());
        if let Some(plies) = search.limits(Limits::new().depth(8)).search(&game).win_in() {
            assert_eq!(plies.signum(), value(&game), "{game}");
            claims += 1;
        }
    }
    assert!(claims > 100, "{claims}");
}

#[test]
fn a_seed_gives_the_same_training_on_any_one_number_of_threads() {
    let run = |seed, threads| {
        let mut trainer = trainer::<ConnectFour>().seed(seed).threads(threads);
        (generations(&mut trainer, 3), trainer.best().to_bytes())
    };
    assert!(run(1, 1) == run(1, 1) && run(1, 3) == run(1, 3));
    assert!(run(1, 1).1 != run(2, 1).1);
}

#[test]
fn a_stopped_training_keeps_its_best_and_a_continued_one_counts_on() {
    let mut first = trainer::<Kalah>();
    let best = *generations(&mut first, 4).iter().rfind(|it| it.is_best).unwrap();
    let file = first.best().to_bytes();
    let stop = Stop::new();
    stop.raise();
    assert!(first.train(&Limits::new().stop(stop)).is_none() && first.best().to_bytes() == file);

    let mut second = trainer::<Kalah>().continuing(&first.best()).unwrap();
    assert!(second.best().to_bytes() == file);
    let next = generations(&mut second, 1)[0];
    assert!(next.number == best.number + 1 && next.positions > best.positions);
}

#[test]
fn a_mirror_image_is_learned_beside_each_position_with_its_value() {
    let network = trained::<ConnectFour>("", 1);
    let start = Ongoing::boxed(ConnectFour::default());
    let mut play = SelfPlay {
        start: &*start,
        survey: Survey::of(&*start, &network.subject).unwrap(),
        layout: &network.subject.layout,
        sums: Sums::new(Arc::clone(&network.trained.weights)),
        random: &mut Random::new(1),
        samples: Samples::default(),
        nodes: 0,
    };
    for _ in 0..20 {
        play.play(&mut Budget::start(&Limits::new()).meter()).unwrap();
    }
    // A feature is a bit of one of two bitboards, in which a column is a byte; the last is the turn.
    let mirrored =
        |&bit: &u32| if bit < 128 { bit / 64 * 64 + (6 - bit / 8 % 8) * 8 + bit % 8 } else { bit };
    let mut pairs = 0;
    for number in 1..play.samples.len() {
        let [one, other] = [number - 1, number].map(|number| play.samples.get(number));
        if one.features.len() == other.features.len() && one.mover == other.mover {
            let image: HashSet<u32> = one.features.iter().map(mirrored).collect();
            assert!(
                other.features.iter().all(|bit| image.contains(bit)) && one.target == other.target
            );
            pairs += 1;
        }
    }
    assert!(3 * pairs > play.samples.len(), "{pairs} of {}", play.samples.len());
}

#[test]
fn a_fit_learns_the_scores_of_positions_that_it_has_not_seen() {
    let all = positions(&Kalah::default(), 500, 0);
    let (fitted, unseen) = all.split_at(all.len() - 500);
    let logit = |game: &Kalah| game.evaluate() as f32 / 10.0;
    let mut trainer = trainer::<Kalah>();
    for game in fitted {
        trainer.add_scored(game, logit(game)).unwrap();
    }
    assert!(trainer.add_scored(&all[0], f32::NAN).is_err());
    assert!(generations(&mut trainer, 10).iter().all(|generation| generation.games == 0));
    let mut accumulator = trainer.best().accumulator();
    let errors = unseen.iter().map(|game| accumulator.evaluate(game) as f32 / 200.0 - logit(game));
    let mean_error = errors.map(f32::abs).sum::<f32>() / 500.0;
    let mean_size = unseen.iter().map(|game| logit(game).abs()).sum::<f32>() / 500.0;
    assert!(mean_error < mean_size / 4.0, "{mean_error} of {mean_size}");
}
