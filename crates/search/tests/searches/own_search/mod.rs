//! The program of `docs/own-search.md`, which is written on the public parts of `limits` alone.

/// Stands in for the facade, which depends on this crate.
mod plyward {
    pub use {plyward_game as game, search};
}

include!("program.rs");

const LONG_GAME: Nim = Nim { sticks: 250, mover: Player::First };

#[test]
fn the_guide_shows_this_program() {
    let guide = include_str!("../../../../../docs/own-search.md");
    assert!(guide.contains(include_str!("program.rs")));
}

#[test]
fn the_program_finds_the_winning_move() {
    main();
}

#[test]
fn threads_share_a_node_limit_exactly() {
    for threads in [1, 3] {
        let (_, stats) = flat_monte_carlo(&LONG_GAME, &Limits::new().nodes(12_345), threads);
        assert_eq!(stats.nodes, 12_345);
    }
}

#[test]
fn a_time_limit_and_a_stop_flag_end_every_thread() {
    let time = Duration::from_millis(20);
    let (_, stats) = flat_monte_carlo(&LONG_GAME, &Limits::new().time(time), 3);
    // Left alone, each thread would visit some 37 million nodes.
    assert!(stats.elapsed >= time && stats.nodes < 30_000_000, "{stats:?}");

    let stop = search::Stop::new();
    stop.raise();
    let (best, stats) = flat_monte_carlo(&LONG_GAME, &Limits::new().stop(stop), 3);
    assert!(best.is_some() && stats.nodes == 0);
}

#[test]
fn helpers_run_only_in_a_build_with_threads() {
    let helpers = Mutex::new(Vec::new());
    let help = |number| helpers.lock().unwrap().push(number);
    with_helpers(&Budget::start(&Limits::new()), 3, &help, &mut || {});
    let mut helpers = helpers.into_inner().unwrap();
    helpers.sort_unstable();
    assert_eq!(helpers, if cfg!(feature = "threads") { &[1, 2][..] } else { &[] });
}
