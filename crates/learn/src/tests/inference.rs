use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use plyward_connect4::ConnectFour;
use plyward_draughts::Draughts;
use plyward_game::prelude::*;
use plyward_kalah::Kalah;
use quickcheck::{Gen, QuickCheck};

use super::{Heaps, trained};
use crate::instructions::Instructions;
use crate::network::write_list;
use crate::scale::logistic;
use crate::sums::Sums;
use crate::weights::{Row, Weights};
use crate::{Network, SCORES_PER_LOGIT};

fn list_of<G: TwoPlayer>(network: &Network<G>, game: &G) -> Vec<u8> {
    let mut list = vec![0; network.subject.layout.slots()];
    write_list(game, &mut list);
    list
}

/// The hidden layer from nothing, one feature at a time.
fn recomputed(weights: &Weights, list: &[u8]) -> Row {
    let mut sums = weights.biases;
    for (&slot, &byte) in weights.slots.iter().zip(list) {
        for (number, row) in (0..).zip(weights.rows_of(slot)) {
            let is_active = if slot.holds_flags {
                byte >> number & 1 == 1
            } else {
                byte.min(slot.rows) == number + 1
            };
            if is_active {
                sums.0.iter_mut().zip(row.0).for_each(|(sum, weight)| *sum += weight);
            }
        }
    }
    sums
}

fn score_in_floats(weights: &Weights, sums: &Row, mover: Player) -> f64 {
    let units = sums.0.map(|sum| (f64::from(sum) / 255.0).clamp(0.0, 1.0).powi(2));
    let outputs = weights.outputs[mover as usize].0.map(|weight| f64::from(weight) / 64.0);
    let logit: f64 = units.iter().zip(outputs).map(|(unit, weight)| unit * weight).sum();
    logit * f64::from(SCORES_PER_LOGIT) + f64::from(weights.output_biases[mover as usize])
}

/// A step that is a multiple of 4 takes a move back, and any other makes one.
fn follows_every_step<G: TwoPlayer + Default>(network: &Network<G>, steps: &[u8]) -> bool {
    let weights = &network.trained.weights;
    let on = |instructions| {
        let mut sums = Sums::new(Arc::clone(weights));
        sums.instructions = instructions;
        sums
    };
    let mut accumulators = Vec::from_iter(Instructions::available().into_iter().map(on));
    let mut game = G::default();
    let mut made = Vec::new();
    steps.iter().all(|&step| {
        let moves = game.moves();
        if step % 4 != 0 && !moves.is_empty() {
            let mv = moves[usize::from(step / 4) % moves.len()];
            made.push((mv, game.make(mv)));
        } else if let Some((mv, undo)) = made.pop() {
            game.unmake(mv, undo);
        }
        let expected = recomputed(weights, &list_of(network, &game));
        let exact = score_in_floats(weights, &expected, game.mover());
        let scores = Vec::from_iter(accumulators.iter_mut().map(|sums| sums.evaluate(&game)));
        accumulators.iter().all(|it| it.sums == expected)
            && scores
                .iter()
                .all(|&score| score == scores[0] && (f64::from(score) - exact).abs() <= 1.0)
    })
}

#[test]
fn the_accumulator_equals_a_recomputed_one_after_every_make_and_unmake() {
    static DRAUGHTS: LazyLock<Network<Draughts>> = LazyLock::new(|| trained("", 1));
    static KALAH: LazyLock<Network<Kalah>> = LazyLock::new(|| trained("", 1));
    static FOUR: LazyLock<Network<ConnectFour>> = LazyLock::new(|| trained("", 1));
    static HEAPS: LazyLock<Network<Heaps<3>>> = LazyLock::new(|| trained("", 1));
    fn law(steps: Vec<u8>) -> bool {
        follows_every_step(&DRAUGHTS, &steps)
            && follows_every_step(&KALAH, &steps)
            && follows_every_step(&FOUR, &steps)
            && follows_every_step(&HEAPS, &steps)
    }
    QuickCheck::new().rng(Gen::from_size_and_seed(200, 1)).quickcheck(law as fn(_) -> bool);
}

#[test]
fn a_value_beyond_those_of_training_counts_as_the_highest_of_them() {
    let network = trained::<Kalah>("", 1);
    let mut sums = Sums::new(Arc::clone(&network.trained.weights));
    let mut game = Kalah::start(&"seeds=20".parse().unwrap()).unwrap();
    for _ in 0..12 {
        game.make(game.moves()[0]);
    }
    let list = list_of(&network, &game);
    assert!(list.iter().zip(&sums.weights.slots).any(|(&count, slot)| count > slot.rows));
    sums.evaluate(&game);
    assert_eq!(sums.sums, recomputed(&sums.weights, &list));
}

#[test]
fn states_of_containers_have_the_same_features_exactly_when_they_are_the_same() {
    let network = trained::<Heaps<3>>("", 0);
    let mut by_features = HashMap::new();
    let mut by_identity = HashMap::new();
    let mut random = Random::new(1);
    for _ in 0..500 {
        let mut game = Heaps::<3>::default();
        while let Some(mv) = random.choose(&game.moves()) {
            game.make(mv);
            let mut features = Vec::new();
            network.subject.layout.append_active(&list_of(&network, &game), &mut features);
            assert_eq!(
                *by_features.entry(features.clone()).or_insert(game.identity()),
                game.identity()
            );
            assert_eq!(*by_identity.entry(game.identity()).or_insert(features.clone()), features);
        }
    }
    assert!(by_features.len() > 5000);
}

#[test]
fn every_set_of_instructions_finds_each_byte_that_differs() {
    fn law(changes: Vec<(u8, u8)>) -> bool {
        let one = std::array::from_fn(|place| (place * 37) as u8);
        let mut other = one;
        changes.iter().for_each(|&(place, bits)| other[usize::from(place % 64)] ^= bits);
        let expected = (0..64).map(|place| u64::from(one[place] != other[place]) << place).sum();
        Instructions::available().iter().all(|set| set.differences(&one, &other) == expected)
    }
    QuickCheck::new().rng(Gen::from_size_and_seed(40, 1)).quickcheck(law as fn(_) -> bool);
}

#[test]
fn the_logistic_function_is_close_to_the_true_one() {
    for tenths in -300..=300 {
        let logit = tenths as f32 / 10.0;
        assert!((logistic(logit) - 1.0 / (1.0 + (-logit).exp())).abs() < 2e-5, "{logit}");
    }
    assert_eq!(logistic(f32::INFINITY), 1.0);
}
