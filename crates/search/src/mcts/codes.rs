//! The move that an edge stands for.
//!
//! An edge holds its move's code. Moves that have no code all hold [`NO_CODE`], and are told apart
//! by the order in which they are generated.

use plyward_game::{Game, Move};

use super::graph::{Edge, Node};

const NO_CODE: u16 = u16::MAX;

/// The move of an edge of the node of `game`. History may have made it illegal. `earlier` counts
/// the edges without a code that come before it.
#[inline(always)]
pub(super) fn move_of<G: Game>(
    game: &G,
    edge: Edge,
    earlier: impl FnOnce() -> usize,
) -> Option<G::Move> {
    match edge.code() {
        NO_CODE => move_without_code(game, earlier()),
        code => G::Move::decode(code),
    }
}

#[cold]
fn move_without_code<G: Game>(game: &G, mut earlier: usize) -> Option<G::Move> {
    for &mv in game.moves().iter() {
        if mv.encode() == NO_CODE {
            if earlier == 0 {
                return Some(mv);
            }
            earlier -= 1;
        }
    }
    None
}

pub(super) fn uncoded_edges_before(node: Node, place: usize) -> usize {
    node.edges().take(place).filter(|edge| edge.code() == NO_CODE).count()
}

pub(super) fn codes_of(moves: &[impl Move]) -> Vec<u16> {
    let mut codes = Vec::with_capacity(moves.len());
    for mv in moves {
        codes.push(mv.encode());
    }
    codes
}

/// An edge, and the place of its move among the legal ones.
#[derive(Clone, Copy)]
pub(super) struct LegalEdge<'g> {
    pub(super) place: usize,
    pub(super) edge: Edge<'g>,
}

/// The edges of `node` whose moves are among the legal ones, which have `codes`.
pub(super) fn legal_edges<'g>(node: Node<'g>, codes: &[u16]) -> Vec<LegalEdge<'g>> {
    let mut places = Vec::from_iter(0..codes.len());
    places.sort_by_key(|&place| codes[place]);
    let (coded, uncoded) = places.split_at(places.partition_point(|&at| codes[at] != NO_CODE));
    let mut uncoded = uncoded.iter();
    let with_place = |edge: Edge<'g>| {
        let place = match edge.code() {
            NO_CODE => *uncoded.next()?,
            code => coded[coded.binary_search_by_key(&code, |&at| codes[at]).ok()?],
        };
        Some(LegalEdge { place, edge })
    };
    node.edges().filter_map(with_place).collect()
}
