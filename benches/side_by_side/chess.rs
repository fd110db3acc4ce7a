//! Perft against cozy-chess.

use std::hint::black_box;

use cozy_chess::Board;
use plyward_chess::Chess;
use plyward_game::Hashed;
use search::perft;

use crate::race::{Runner, timed};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

pub fn run(runner: &Runner) {
    for (name, fen, depth) in [("the start", START, 6), ("Kiwipete", KIWIPETE, 5)] {
        let ours = Chess::from_fen(fen).expect("a valid FEN");
        let theirs: Board = fen.parse().expect("a valid FEN");
        runner.race(
            &format!("chess perft {depth} from {name}, bulk-counted"),
            "cozy-chess",
            || timed(|| perft::count(&ours, depth)),
            || timed(|| peer_bulk(&theirs, depth)),
        );
        runner.race(
            &format!("chess perft {depth} from {name}, every leaf's keys"),
            "cozy-chess",
            || timed(|| our_leaves(&ours, depth)),
            || timed(|| peer_leaves(&theirs, depth)),
        );
    }
}

fn our_leaves(game: &Chess, depth: u32) -> u64 {
    let mut leaves = 0;
    perft::visit_leaves(game, depth, |leaf| {
        black_box(leaf.key() ^ leaf.pawn_key() ^ leaf.material_key());
        leaves += 1;
    });
    leaves
}

fn peer_bulk(board: &Board, depth: u32) -> u64 {
    let mut leaves = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            leaves += moves.len() as u64;
            false
        });
    } else {
        for_each_child(board, |child| leaves += peer_bulk(child, depth - 1));
    }
    leaves
}

fn peer_leaves(board: &Board, depth: u32) -> u64 {
    let mut leaves = 0;
    if depth == 1 {
        for_each_child(board, |leaf| {
            black_box(leaf.hash());
            leaves += 1;
        });
    } else {
        for_each_child(board, |child| leaves += peer_leaves(child, depth - 1));
    }
    leaves
}

#[inline(always)]
fn for_each_child(board: &Board, mut visit: impl FnMut(&Board)) {
    board.generate_moves(|moves| {
        for mv in moves {
            let mut child = board.clone();
            child.play_unchecked(mv);
            visit(&child);
        }
        false
    });
}
