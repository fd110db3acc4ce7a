use serde::Serialize;

/// One generation of a [`Training`](crate::Training), which has an example.
/// [`plyward_learn::Generation`] tells more of each figure.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Generation {
    /// Its number, from 1.
    pub generation: u64,
    /// Its games of self-play.
    pub games: u64,
    /// The positions that all generations have learned from.
    pub positions: u64,
    /// The mean squared error of the expected share of the points.
    pub loss: f64,
    /// The games of its match against the best generation before it.
    pub match_games: u64,
    /// Its share of the points in that match.
    pub score: f64,
    /// Its strength above an untrained network's, when both look ahead as self-play does.
    pub elo: f64,
    /// Whether it is now the best.
    pub best: bool,
    /// The time since this training began.
    pub seconds: f64,
}

impl Generation {
    pub(crate) fn new(found: plyward_learn::Generation, seconds: f64) -> Self {
        Self {
            generation: found.number,
            games: found.games,
            positions: found.positions,
            loss: found.loss,
            match_games: found.match_games,
            score: found.score,
            elo: found.elo,
            best: found.is_best,
            seconds,
        }
    }
}
