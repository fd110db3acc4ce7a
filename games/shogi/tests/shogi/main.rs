//! Shogi against published counts, known positions and its own laws.

mod known_positions;
mod random_play;
mod repetition;
mod text;
mod tsume;

use plyward_game::{Game, Notation, Options};
use plyward_shogi::Shogi;

const START: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
const MIDDLEGAME: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";
const MOST_MOVES: &str = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1";

fn position(text: &str) -> Shogi {
    Shogi::parse_position(text, &Options::default()).expect(text)
}

/// The legal moves that start with `prefix`, sorted.
fn moves_from(game: &Shogi, prefix: &str) -> Vec<String> {
    let mut texts = Vec::from_iter(game.moves().iter().map(|mv| mv.to_string()));
    texts.retain(|text| text.starts_with(prefix));
    texts.sort();
    texts
}
