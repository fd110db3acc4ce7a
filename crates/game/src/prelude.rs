//! What the rules of a game need, for one `use`.

pub use zobrist::{
    Below, Board, CellSet, Counts, Feature, FeatureList, Features, Flag, GridBoard, Hashed,
    KeyHistory, Part, Value, hashed,
};

pub use crate::{
    Actor, ArrayVec, Draw, DrawRule, Fact, Game, GameSummary, Index, Indexed, MAX_SCORE, Margins,
    Move, NPlayer, Notation, Options, Patterns, Player, Preparation, Puzzle, Random, Records,
    Score, Scoring, SmallVec, TextError, TwoPlayer, Unmoves, draw_rule, grid, move_hint,
};
