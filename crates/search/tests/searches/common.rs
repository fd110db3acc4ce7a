//! What several groups of tests need.

use plyward_chess::Chess;
use plyward_game::{Notation, Score, TwoPlayer};

pub fn chess(fen: &str, moves: &str) -> Chess {
    let mut game = Chess::from_fen(fen).unwrap();
    game.play_text(moves).unwrap();
    game
}

/// The value of a game, by looking at every line to its end.
pub fn minimax<G: TwoPlayer>(game: &G) -> Score {
    if game.draw(0).is_some() {
        return 0;
    }
    game.moves().iter().map(|&mv| value_of_move(game, mv)).max().unwrap_or_else(|| game.result())
}

pub fn value_of_move<G: TwoPlayer>(game: &G, mv: G::Move) -> Score {
    let mut child = game.clone();
    child.make(mv);
    minimax(&child) * if child.mover() == game.mover() { 1 } else { -1 }
}
