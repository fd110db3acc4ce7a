use plyward_game::Score;

/// What a position is worth with best play, and how long that play lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The value for the mover.
    pub value: Score,
    /// The distance to the end: 0 for a draw, and `u32::MAX` if it is not known.
    pub plies: u32,
}
