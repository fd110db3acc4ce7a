//! The move that an edge stands for.
//!
//! An edge holds its move's code. Moves that have no code all hold [`NO_CODE`], and are told apart
//! by the order in which they are generated.

use plyward_game::{Game, Move};

use super::graph::{Edge, Node};

const NO_CODE: u16 = u16::MAX;

/// The move of the edge at `place` in the node of `game`. History may have made it illegal.
#[inline(always)]
pub(super) fn move_of<G: Game>(game: &G, node: Node, place: usize, edge: Edge) -> Option<G::Move> {
    match edge.code() {
        NO_CODE => move_without_code(game, node, place),
        code => G::Move::decode(code),
    }
}

#[cold]
fn move_without_code<G: Game>(game: &G, node: Node, place: usize) -> Option<G::Move> {
    let earlier = node.edges().take(place).filter(|edge| edge.code() == NO_CODE).count();
    game.moves().iter().copied().filter(|mv| mv.encode() == NO_CODE).nth(earlier)
}

/// The edges of the node of `game` whose moves are legal, with those moves.
pub(super) fn legal_edges<'g, G: Game>(game: &G, node: Node<'g>) -> Vec<(G::Move, Edge<'g>)> {
    let mut moves = game.moves().to_vec();
    moves.sort_by_key(|mv| mv.encode());
    let (coded, uncoded) = moves.split_at(moves.partition_point(|mv| mv.encode() != NO_CODE));
    let mut uncoded = uncoded.iter();
    let with_move = |edge: Edge<'g>| {
        let mv = match edge.code() {
            NO_CODE => uncoded.next()?,
            code => &coded[coded.binary_search_by_key(&code, |mv| mv.encode()).ok()?],
        };
        Some((*mv, edge))
    };
    node.edges().filter_map(with_move).collect()
}
