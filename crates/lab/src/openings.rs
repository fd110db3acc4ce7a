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
    let mut random = fastrand::Rng::with_seed(seed);
    let mut seen = HashSet::new();
    let attempt = |_| {
        let mut game = start.clone();
        let mut line = Vec::new();
        for _ in 0..plies {
            let mv = pick(&mut random, &game.moves())?;
            game.make(mv);
            line.push(mv);
        }
        (game.has_moves() && seen.insert(game.identity())).then_some(line)
    };
    (0..count.saturating_mul(20)).filter_map(attempt).take(count).collect()
}

/// Up to `count` lines of random moves from `start`, each to a distinct position as far from the
/// end of its game as `is_affordable` allows. It is asked about ever earlier positions.
pub fn random_endgames<G: Game>(
    start: &G,
    count: usize,
    seed: u64,
    mut is_affordable: impl FnMut(&G) -> bool,
) -> Vec<Vec<G::Move>> {
    const LONGEST_GAME: usize = 1000;
    let mut random = fastrand::Rng::with_seed(seed);
    let mut seen = HashSet::new();
    let attempt = |_| {
        let mut game = start.clone();
        let mut played = Vec::new();
        let mut found = None;
        while played.len() < LONGEST_GAME
            && let Some(mv) = pick(&mut random, &game.moves())
        {
            played.push((mv, game.make(mv)));
        }
        while let Some((mv, undo)) = played.pop() {
            game.unmake(mv, undo);
            if seen.contains(&game.identity()) || !is_affordable(&game) {
                break;
            }
            found = Some((game.identity(), played.iter().map(|&(mv, _)| mv).collect()));
        }
        found.map(|(identity, line)| {
            seen.insert(identity);
            line
        })
    };
    (0..count.saturating_mul(4)).filter_map(attempt).take(count).collect()
}

/// `Rng::choice` draws a `usize`, which would give a browser other lines from the same seed.
fn pick<M: Copy>(random: &mut fastrand::Rng, moves: &[M]) -> Option<M> {
    (!moves.is_empty()).then(|| moves[random.u64(..moves.len() as u64) as usize])
}
