//! Fits the evaluation's weights to labelled positions, and prints `src/evaluation/weights.rs`.
//!
//! Each line of standard input is a FEN, a semicolon, and White's advantage in centipawns.
//! `label.py`, beside this file, makes such lines.

use std::error::Error;

use plyward_chess::Chess;
use plyward_chess::tuning::{self, GROUPS, features};
use plyward_game::{Player, Random, TwoPlayer};

/// One more than the evaluation has: the last absorbs the labels' bias towards the mover.
const COUNT: usize = tuning::COUNT + 1;

type Weights = Vec<[f32; 2]>;

struct Sample {
    counts: Vec<(u16, i16)>,
    shares: [f32; 2],
    target: f32,
}

/// The expected result, so that errors in decided positions hardly count.
fn squash(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / 160.0).exp())
}

impl Sample {
    fn parse(line: &str) -> Result<Self, Box<dyn Error>> {
        let (fen, label) = line.split_once(';').ok_or("a line has no label")?;
        let label: f32 = label.trim().parse()?;
        let game = Chess::from_fen(fen)?;
        let (mut counts, shares) = features(&game, label > 0.0);
        counts.push(if game.mover() == Player::First { 1 } else { -1 });
        let counts = (0..)
            .zip(counts)
            .filter(|&(_, count)| count != 0)
            .map(|(feature, count)| (feature, count as i16));
        Ok(Self { counts: counts.collect(), shares, target: squash(label) })
    }

    fn predict(&self, weights: &Weights) -> f32 {
        let term = |&(feature, count): &(u16, i16)| {
            let [early, late] = weights[usize::from(feature)];
            f32::from(count) * (early * self.shares[0] + late * self.shares[1])
        };
        squash(self.counts.iter().map(term).sum())
    }
}

fn error(samples: &[Sample], weights: &Weights) -> f32 {
    let squares = samples.iter().map(|sample| (sample.predict(weights) - sample.target).powi(2));
    (squares.sum::<f32>() / samples.len() as f32).sqrt()
}

/// Adam on small batches, pulled gently towards plain material so that rare features stay sane.
fn fit(samples: &[Sample]) -> Weights {
    const EPOCHS: usize = 30;
    const PULL: f32 = 4e-5;
    const BATCHES: usize = 200;
    let mut start: Weights = vec![[0.0; 2]; COUNT];
    start[..5].copy_from_slice(&[
        [90.0, 110.0],
        [340.0, 330.0],
        [350.0, 350.0],
        [480.0, 570.0],
        [1000.0, 1080.0],
    ]);
    let (mut weights, mut momentum, mut energy) =
        (start.clone(), vec![[0.0f32; 2]; COUNT], vec![[0.0f32; 2]; COUNT]);
    for step in 0..EPOCHS * BATCHES {
        let mut gradient: Weights = vec![[0.0; 2]; COUNT];
        let size = samples.len() / BATCHES;
        for sample in &samples[step % BATCHES * size..][..size] {
            let predicted = sample.predict(&weights);
            let slope = (predicted - sample.target) * predicted * (1.0 - predicted);
            for &(feature, count) in &sample.counts {
                (0..2).for_each(|half| {
                    gradient[usize::from(feature)][half] +=
                        slope * f32::from(count) * sample.shares[half]
                });
            }
        }
        let rate = 1.0 - step as f32 / (EPOCHS * BATCHES) as f32;
        for (feature, half) in (0..COUNT).flat_map(|feature| [(feature, 0), (feature, 1)]) {
            let slope =
                gradient[feature][half] + PULL * (weights[feature][half] - start[feature][half]);
            momentum[feature][half] += 0.1 * (slope - momentum[feature][half]);
            energy[feature][half] += 0.01 * (slope * slope - energy[feature][half]);
            weights[feature][half] -=
                rate * momentum[feature][half] / (energy[feature][half].sqrt() + 1e-9);
        }
    }
    weights
}

fn main() -> Result<(), Box<dyn Error>> {
    let samples: Result<Vec<_>, _> =
        std::io::stdin().lines().map(|line| Sample::parse(&line?)).collect();
    let mut samples = samples?;
    let (count, mut random) = (samples.len(), Random::new(0));
    let (training, held_out) = samples.split_at_mut(count * 19 / 20);
    // Neighbours are from one game, and a batch should span many.
    (1..training.len()).for_each(|last| training.swap(last, random.below(last + 1)));
    let weights = fit(training);
    eprintln!(
        "{} positions; error {:.4}, and {:.4} on those held out",
        count,
        error(training, &weights),
        error(held_out, &weights)
    );
    println!(
        "//! Written by `examples/tune`.\n\n/// The middlegame and endgame weight of each feature.\n#[rustfmt::skip]"
    );
    println!("pub const WEIGHTS: [(i16, i16); super::terms::COUNT] = [");
    let mut texts = weights
        .iter()
        .map(|[early, late]| format!("({}, {}),", early.round() as i16, late.round() as i16));
    for &(name, length) in GROUPS {
        println!("    // {name}");
        Vec::from_iter(texts.by_ref().take(length))
            .chunks(8)
            .for_each(|row| println!("    {}", row.join(" ")));
    }
    println!("];");
    Ok(())
}
