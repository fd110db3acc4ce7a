//! Uniformly random playouts that fill no eye, against the board-game crate.

use board_game::board::Board;
use board_game::games::go::{Direction, GoBoard, Komi, Move, Rules, Tile};
use plyward_game::{Notation, Options, Random, TwoPlayer};
use plyward_go::Go;
use rand::{Rng, SeedableRng};

use crate::race::{Runner, timed};

/// The two sides play different random games, so they agree if the games' mean lengths do.
#[derive(Debug)]
struct Moves(u64);

impl PartialEq for Moves {
    fn eq(&self, other: &Self) -> bool {
        self.0.abs_diff(other.0) < self.0 / 10
    }
}

pub fn run(runner: &Runner) {
    for (size, playouts) in [(9, 30_000), (19, 6000)] {
        let work = format!("{playouts} Go playouts, {size}x{size}");
        for (peer, guesses) in [("board-game", 0), ("board-game, guessing points", 8)] {
            runner.race(
                &work,
                peer,
                || timed(|| ours(size, playouts)),
                || timed(|| theirs(size, playouts, guesses)),
            );
        }
    }
}

fn ours(size: u8, playouts: u32) -> Moves {
    let start = Go::start(&Options::default().with("size", size)).expect("a valid size");
    let (mut game, mut random, mut moves) = (start.clone(), Random::new(1), 0);
    for _ in 0..playouts {
        game.clone_from(&start);
        while let Some(mv) = game.uniform_move(&mut random) {
            game.make_in_playout(mv);
            moves += 1;
        }
        std::hint::black_box(game.result());
    }
    Moves(moves)
}

/// The same policy as ours: the first acceptable point from a random place among the empty ones.
/// Trying a few `guesses` first is a trick that the crate does not offer, and makes it faster.
fn theirs(size: u8, playouts: u32, guesses: u32) -> Moves {
    let start = GoBoard::new(size, Komi::new(15), Rules::cgos());
    let (mut random, mut moves, mut empty) =
        (rand::rngs::SmallRng::seed_from_u64(1), 0, Vec::new());
    for _ in 0..playouts {
        let mut board = start.clone();
        while !board.is_done() {
            let is_acceptable = |tile: &Tile| {
                !is_own_eye(&board, *tile)
                    && board.is_available_move(Move::Place(*tile)) == Ok(true)
            };
            // Guessing spares the peer a walk along its linked list of empty points.
            let mut guesses = (0..guesses)
                .map(|_| Tile::new(random.gen_range(0..size), random.gen_range(0..size)));
            let tile = guesses
                .find(|tile| board.stone_at(*tile).is_none() && is_acceptable(tile))
                .or_else(|| {
                    empty.clear();
                    empty.extend(board.empty_tiles());
                    let (before, after) = empty.split_at(random.gen_range(0..=empty.len()));
                    after.iter().chain(before).copied().find(is_acceptable)
                });
            board.play(tile.map_or(Move::Pass, Move::Place)).expect("a legal move");
            moves += 1;
        }
        std::hint::black_box(board.outcome());
    }
    Moves(moves)
}

fn is_own_eye(board: &GoBoard, tile: Tile) -> bool {
    use Direction::{Down, Left, Right, Up};
    let (own, size) = (board.next_player(), board.size());
    tile.all_adjacent(size).all(|beside| board.stone_at(beside) == Some(own)) && {
        let diagonals = [(Up, Left), (Up, Right), (Down, Left), (Down, Right)];
        let diagonals =
            diagonals.map(|(one, other)| tile.adjacent_in(one, size)?.adjacent_in(other, size));
        let enemies = diagonals
            .iter()
            .flatten()
            .filter(|&&corner| board.stone_at(corner) == Some(own.other()))
            .count();
        enemies + usize::from(diagonals.contains(&None)) < 2
    }
}
