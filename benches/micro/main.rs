//! Criterion timings of the operations that searches repeat.

mod containers;

use std::hint::black_box;

use criterion::Criterion;
use plyward_chess::Chess;
use plyward_game::{Game, Notation};
use search::alphabeta::Entry;
use tt::policy::Builtin;
use tt::{ByteSize, Cache, Payload, Table};
use zobrist::Seed;

fn make_and_unmake<G: Game + Notation>(criterion: &mut Criterion) {
    let mut game = G::default();
    let moves = game.moves().to_vec();
    let mut cycle = moves.iter().copied().cycle();
    criterion.bench_function(&format!("make, key and unmake/{}", G::NAME), |bencher| {
        bencher.iter(|| {
            let mv = cycle.next().expect("the start has moves");
            let undo = game.make(mv);
            black_box(black_box(&game).key());
            game.unmake(mv, undo);
        });
    });
    criterion.bench_function(&format!("full rehash/{}", G::NAME), |bencher| {
        bencher.iter(|| black_box(&game).recomputed_key());
    });
}

fn probe_and_store(criterion: &mut Criterion, policy: Builtin, bytes: usize) {
    let table: Table<Entry> = Table::new(bytes, policy).expect("memory for the table");
    let mut keys = (0..).map(|index| Seed::named("micro").key(index));
    let mut store = || keys.next().map(|key| table.store(key, Entry::unpack(key)));
    (0..2 * table.capacity()).for_each(|_| _ = store());
    let case = format!("{policy}/{}", ByteSize(bytes));
    criterion.bench_function(&format!("store/{case}"), |bencher| bencher.iter(&mut store));
    criterion.bench_function(&format!("probe/{case}"), |bencher| {
        bencher.iter(|| keys.next().and_then(|key| table.probe(key)));
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    make_and_unmake::<Chess>(&mut criterion);
    make_and_unmake::<plyward_tictactoe::TicTacToe>(&mut criterion);
    make_and_unmake::<plyward_connect4::ConnectFour>(&mut criterion);
    make_and_unmake::<plyward_kalah::Kalah>(&mut criterion);
    make_and_unmake::<plyward_go::Go>(&mut criterion);
    make_and_unmake::<plyward_fifteen::Fifteen>(&mut criterion);
    make_and_unmake::<plyward_cube::Cube>(&mut criterion);
    containers::against_hand_written_keys(&mut criterion);
    for &policy in Builtin::ALL {
        for bytes in [64 << 10, 64 << 20, 640 << 20] {
            probe_and_store(&mut criterion, policy, bytes);
        }
    }
    criterion.final_summary();
}
