//! The Othello and Hex examples, which are built on `GridBoard`, against bitboards written by hand.

mod hex;
mod othello;
#[expect(dead_code, reason = "the example's `main` is not called")]
#[path = "../../../crates/plyward/examples/othello.rs"]
mod othello_example;

use std::hint::black_box;

use plyward_game::{Player, Random, TwoPlayer, cpu};

use crate::network::example::Hex;
use crate::race::{Runner, timed};
use othello_example::Othello;

const PLAYOUTS: u32 = 50_000;

pub fn run(runner: &Runner) {
    let peer = "bitboards by hand";
    race(runner, "Othello", peer, 7, &Othello::default(), &othello::Othello::default());
    let peer = "bitboards by hand, for sizes up to 15";
    race(runner, "11x11 Hex", peer, 4, &Hex::default(), &hex::Hex::<hex::Wide>::new(11));
    let peer = "a `u128` by hand, for sizes up to 11";
    race(runner, "11x11 Hex", peer, 4, &Hex::default(), &hex::Hex::<u128>::new(11));
}

fn race(
    runner: &Runner,
    name: &str,
    peer: &str,
    depth: u32,
    ours: &impl TwoPlayer,
    theirs: &impl TwoPlayer,
) {
    runner.race(
        &format!("{name}, perft {depth} of five positions"),
        peer,
        || timed(|| perfts(black_box(ours), depth)),
        || timed(|| perfts(black_box(theirs), depth)),
    );
    runner.race(
        &format!("{name}, {PLAYOUTS} playouts"),
        peer,
        || timed(|| playouts(black_box(ours))),
        || timed(|| playouts(black_box(theirs))),
    );
}

/// The counts after 0, 10, 20, 30 and 40 plies of a random game.
fn perfts(start: &impl TwoPlayer, depth: u32) -> [u64; 5] {
    let mut random = Random::new(1);
    let mut game = start.clone();
    std::array::from_fn(|_| {
        let leaves = search::perft::count(&game, depth);
        for _ in 0..10 {
            game.make(random.choose(&game.moves()).expect("no game ends this soon"));
        }
        leaves
    })
}

/// The plies played, and the sum of the first player's results. Both sides order their moves alike,
/// so they play the same games.
fn playouts(start: &impl TwoPlayer) -> (u64, i64) {
    cpu::dispatch(
        #[inline(always)]
        || {
            let mut random = Random::new(1);
            let mut plies = 0;
            let mut results = 0;
            for _ in 0..PLAYOUTS {
                let mut game = start.clone();
                while let Some(mv) = game.playout_move(&mut random) {
                    game.make_in_playout(mv);
                    plies += 1;
                }
                black_box(game.key());
                let sign = if game.mover() == Player::First { 1 } else { -1 };
                results += sign * i64::from(game.result());
            }
            (plies, results)
        },
    )
}

/// The place of the set bit that has `rank` lower ones.
#[inline(always)]
fn nth_bit(mut bits: u64, rank: usize) -> usize {
    #[cfg(target_arch = "x86_64")]
    if cpu::is_modern() {
        // SAFETY: `is_modern` has found BMI2.
        return unsafe { std::arch::x86_64::_pdep_u64(1 << rank, bits) }.trailing_zeros() as usize;
    }
    for _ in 0..rank {
        bits &= bits - 1;
    }
    bits.trailing_zeros() as usize
}
