/// What a generation of training has done.
///
/// ```
/// let mut trainer = plyward_learn::Trainer::<plyward_kalah::Kalah>::new(&Default::default())?;
/// let generation = trainer.train(&search::Limits::new()).expect("nothing stops it");
/// assert_eq!(generation.number, 1);
/// println!("{} Elo after {} positions", generation.elo, generation.positions);
/// # Ok::<(), plyward_learn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generation {
    /// Its number from 1, counting those behind a network that was continued.
    pub number: u64,
    /// The games of self-play in this generation.
    pub games: u64,
    /// The positions that have been learned from, in all generations.
    pub positions: u64,
    /// The mean squared error of the expected share of the points. In a fit to scored positions it is
    /// that of the ones that are held out.
    pub loss: f64,
    /// The games of its match against the best generation before it.
    pub match_games: u64,
    /// Its share of the points in that match.
    pub score: f64,
    /// Its strength above an untrained network's, when both look ahead as self-play does. It is summed over a
    /// chain of matches, so it shows a trend, and is no exact figure.
    pub elo: f64,
    /// Whether it is now the best.
    pub is_best: bool,
}
