//! The positions of a comparison: each given one, followed by those that its game goes on to.

use plyward_game::{Game, Random};
use search::Stop;
use zobrist::Seed;

use crate::workload::Answer;

/// Plays on from `start` to at most `plies` positions. Where `search` names no move, a random one
/// is played.
pub(crate) fn play_on<G: Game>(
    start: &G,
    plies: usize,
    random: &mut Random,
    stop: &Stop,
    search: &mut dyn FnMut(&G) -> Answer,
) -> Vec<G> {
    let mut positions = vec![start.clone()];
    let mut position = start.clone();
    while positions.len() < plies && !stop.is_raised() {
        let best = search(&position).best().filter(|&mv| position.is_legal(mv));
        let Some(mv) = best.or_else(|| random.choose(&position.moves())) else { break };
        position.make(mv);
        if !position.has_moves() {
            break;
        }
        positions.push(position.clone());
    }
    positions
}

/// A digest of every position's key and history.
pub(crate) fn digest<G: Game>(games: &[Vec<G>]) -> Seed {
    let mut digest = Seed::named("plyward/sweep");
    for position in games.iter().flatten() {
        digest = digest.variant(position.key());
        for &earlier in position.history().unwrap_or_default() {
            digest = digest.variant(earlier);
        }
    }
    digest
}
