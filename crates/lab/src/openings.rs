use std::collections::HashSet;

use plyward_game::Game;

/// Up to `count` lines of `plies` random moves from `start`, which lead to distinct unfinished
/// positions. There are fewer only if such lines are hard to find.
pub fn random_openings<G: Game>(
    start: &G,
    plies: usize,
    count: usize,
    seed: u64,
) -> Vec<Vec<G::Move>> {
    let (mut random, mut seen) = (fastrand::Rng::with_seed(seed), HashSet::new());
    let attempt = |_| {
        let (mut game, mut line) = (start.clone(), Vec::new());
        for _ in 0..plies {
            let mv = *random.choice(game.moves().iter())?;
            game.make(mv);
            line.push(mv);
        }
        (game.has_moves() && seen.insert(game.identity())).then_some(line)
    };
    (0..count.saturating_mul(20)).filter_map(attempt).take(count).collect()
}
