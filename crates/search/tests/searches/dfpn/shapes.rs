//! Large games whose values are known from their shapes.

use plyward_game::{Player, Score};

use super::graph::{Graph, PLAIN};

const PLAYERS: [Player; 2] = [Player::First, Player::Second];

/// Rungs of `width` spots, each of which leads to all of the next rung's. Whoever is to move on the
/// last rung has lost.
pub fn ladder(width: usize, plies: usize) -> Graph<PLAIN> {
    Graph::of((0..width * (plies + 1)).map(|at| {
        let rung = at / width;
        let next = (width * (rung + 1)..width * (rung + 2)).filter(|_| rung < plies);
        (PLAYERS[rung % 2], next.collect(), -1)
    }))
}

/// The first player chases the second from the far corner of a square grid. Each may step or stay,
/// so the second can dodge for ever.
pub fn pursuit(side: usize) -> Graph<PLAIN> {
    let cells = side * side;
    let number =
        |[chaser, runner]: [usize; 2], turn| (chaser * cells + cells - 1 - runner) * 2 + turn;
    let distance = |one: usize, other: usize| {
        (one / side).abs_diff(other / side) + (one % side).abs_diff(other % side)
    };
    Graph::of((0..2 * cells * cells).map(|at| {
        let turn = at % 2;
        let places = [at / 2 / cells, cells - 1 - at / 2 % cells];
        let steps =
            (0..cells).filter(|&to| places[0] != places[1] && distance(places[turn], to) <= 1);
        let next = steps.map(|to| {
            let mut places = places;
            places[turn] = to;
            number(places, 1 - turn)
        });
        (PLAYERS[turn], next.collect(), 1 - 2 * turn as Score)
    }))
}
