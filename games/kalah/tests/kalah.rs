//! Kalah against sowing one seed at a time, and against the checker.

use plyward_game::check::Checker;
use plyward_game::prelude::*;
use plyward_kalah::Kalah;

/// The mover's pits and store, and then the other's.
fn holes(game: &Kalah, mover: Player) -> Vec<u8> {
    [game.pits(mover), &[game.store(mover)], game.pits(!mover), &[game.store(!mover)]].concat()
}

/// Plays `pit`, and says whether that earns another turn.
fn sow(holes: &mut [u8], pit: usize) -> bool {
    let store = holes.len() / 2 - 1;
    let mut last = pit;
    for _ in 0..std::mem::take(&mut holes[pit]) {
        last = (last + 1) % (holes.len() - 1);
        holes[last] += 1;
    }
    if last < store && holes[last] == 1 && holes[2 * store - last] > 0 {
        holes[store] += std::mem::take(&mut holes[last]);
        holes[store] += std::mem::take(&mut holes[2 * store - last]);
    }
    if holes.chunks(store + 1).any(|side| side[..store].iter().all(|&seeds| seeds == 0)) {
        for side in holes.chunks_mut(store + 1) {
            let seeds = side.iter().sum();
            side.fill(0);
            side[store] = seeds;
        }
    }
    last == store
}

fn start(pits: usize, seeds: usize) -> Kalah {
    Kalah::start(&format!("pits={pits},seeds={seeds}").parse().unwrap()).unwrap()
}

#[test]
fn moves_are_those_of_sowing_seed_by_seed() {
    let mut random = Random::new(1);
    for _ in 0..2000 {
        let pits = 1 + random.below(14);
        let mut game = start(pits, 1 + random.below(127 / pits));
        while let Some(pit) = random.choose(&game.moves()) {
            let mover = game.mover();
            let mut expected = holes(&game, mover);
            let legal = (0..pits as u8).filter(|&pit| expected[usize::from(pit)] > 0);
            assert_eq!(game.moves()[..], Vec::from_iter(legal));
            let keeps_turn = sow(&mut expected, pit.into());
            game.proof_priority(pit);
            game.make(pit);
            assert_eq!((holes(&game, mover), game.mover() == mover), (expected, keeps_turn));
        }
    }
}

#[test]
fn boards_of_every_shape_keep_the_laws() {
    for (pits, seeds) in [(1, 127), (2, 3), (6, 4), (9, 1), (14, 9)] {
        let report = Checker::new().effort(10_000).two_player(&start(pits, seeds));
        assert!(report.is_ok(), "{report}");
    }
}

#[test]
fn a_slice_has_a_rank_for_each_way_to_share_its_seeds() {
    // Twelve seeds in twelve pits are 23 choose 11.
    let game = start(6, 1);
    assert_eq!(game.slice_size(game.slice().unwrap()), 1_352_078);
}

#[test]
fn keys_keep_their_released_values() {
    let mut game = Kalah::default();
    game.play_text("3 1").unwrap();
    assert_eq!(game.key(), 0x254d_0e0f_9ffe_0257);
}
