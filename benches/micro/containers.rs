//! The same move on self-hashing containers and with the XORs written out.

use std::hint::black_box;

use criterion::Criterion;
use zobrist::{Below, Board, Flag, Hashed, Key, hashed, keys};

#[derive(Default)]
struct Contained {
    board: Board<bool, 64>,
    turn: Flag,
}
hashed!(Contained { board, turn });

keys!(static STONES: (Below<64>, bool));
keys!(static TURN: ());

struct ByHand {
    board: [Option<bool>; 64],
    turn: bool,
    key: Key,
}

pub fn against_hand_written_keys(criterion: &mut Criterion) {
    let mut cells = (0..63).cycle();
    let mut state = Contained::default();
    criterion.bench_function("key update/containers", |bencher| {
        bencher.iter(|| {
            let (state, cell) = (black_box(&mut state), cells.next().unwrap_or(0));
            state.board.set(cell, Some(state.turn.get()));
            state.turn.toggle();
            state.key()
        });
    });
    let mut state = ByHand { board: [None; 64], turn: false, key: Key::EMPTY };
    criterion.bench_function("key update/by hand", |bencher| {
        bencher.iter(|| {
            let (state, cell) = (black_box(&mut state), cells.next().unwrap_or(0));
            if let Some(old) = state.board[cell].replace(state.turn) {
                state.key.toggle(&STONES, (Below::new(cell), old));
            }
            state.key.toggle(&STONES, (Below::new(cell), state.turn));
            state.key.toggle(&TURN, ());
            state.turn = !state.turn;
            state.key
        });
    });
}
