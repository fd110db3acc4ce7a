//! Training, by self-play or on scored positions. Start at [`Trainer`].

mod adam;
mod any_game;
mod course;
mod crew;
mod duel;
mod generation;
mod learner;
mod model;
mod samples;
mod scored;
mod self_play;
mod survey;
#[cfg(test)]
mod tests;

use std::marker::PhantomData;
use std::sync::Arc;

use any_game::Ongoing;
use course::Course;
pub use generation::Generation;
use plyward_game::{Notation, Options, TwoPlayer};
use search::Limits;

use crate::network::{Subject, write_list};
use crate::scale::logistic;
use crate::{Error, Network};

/// Trains a [`Network`], one generation at a time.
///
/// The generations depend on the seed and the number of threads, and never on the clock, which only
/// decides how many there are. Each takes about an eighth of the time of all before it.
///
/// ```
/// use plyward_kalah::Kalah;
/// use plyward_learn::Trainer;
///
/// let mut trainer = Trainer::<Kalah>::new(&"pits=4".parse()?)?.seed(7).threads(2);
/// for _ in 0..5 {
///     trainer.train(&search::Limits::new());
/// }
/// let file = trainer.best().to_bytes();
/// assert!(file.starts_with(b"plyward network"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Trainer<G> {
    course: Course,
    game: PhantomData<fn(&G)>,
}

impl<G: TwoPlayer + Notation> Trainer<G> {
    /// A trainer on one thread for the game under `options`. It fails for a game that lists no
    /// [`Features`](plyward_game::Features).
    pub fn new(options: &Options) -> Result<Self, Error> {
        let subject = Subject::of::<G>(options)?;
        let start = Ongoing::boxed(G::start(options).map_err(Error::new)?);
        Ok(Self { course: Course::new(subject, start)?, game: PhantomData })
    }

    /// Varies the first weights and the games.
    pub fn seed(mut self, seed: u64) -> Self {
        self.course.seed = seed;
        self.course.restart();
        self
    }

    /// Plays and learns on `threads` threads, whose networks are averaged several times a second.
    pub fn threads(mut self, threads: usize) -> Self {
        self.course.threads = threads.clamp(1, 1024);
        self.course.restart();
        self
    }

    /// Goes on from `network`, which stays the best until a generation does as well. It fails if that
    /// is for other options.
    pub fn continuing(mut self, network: &Network<G>) -> Result<Self, Error> {
        let signature = &network.subject.signature;
        signature.ensure_same(&self.course.subject.signature, G::OPTIONS).map_err(Error::new)?;
        self.course.best = network.trained.clone();
        self.course.restart();
        Ok(self)
    }

    /// Adds a position whose value is known. A trainer that has any fits them, and does not play.
    ///
    /// `logit` is the logarithm of the odds that the mover wins, where a draw is half a win. It may
    /// be infinite. The error is for NaN, or a position that the network would not
    /// [suit](Network::suits).
    ///
    /// ```
    /// use plyward_game::{Game, TwoPlayer};
    /// use plyward_kalah::Kalah;
    ///
    /// let mut trainer = plyward_learn::Trainer::<Kalah>::new(&Default::default())?;
    /// let mut game = Kalah::default();
    /// while let Some(&mv) = game.moves().first() {
    ///     trainer.add_scored(&game, game.evaluate() as f32 / 4.0)?;
    ///     game.make(mv);
    /// }
    /// assert_eq!(trainer.train(&search::Limits::new()).unwrap().games, 0);
    /// # Ok::<(), plyward_learn::Error>(())
    /// ```
    pub fn add_scored(&mut self, game: &G, logit: f32) -> Result<(), Error> {
        let subject = &self.course.subject;
        if logit.is_nan() {
            return Err(Error::new("the score is not a number"));
        } else if !subject.suits(game) {
            let name = subject.signature.game();
            return Err(Error::new(format!("the position has other options than `{name}`")));
        }
        let mut list = vec![0; subject.layout.slots()];
        write_list(game, &mut list);
        let scored = self.course.scored.get_or_insert_default();
        scored.push(&subject.layout, &list, game.mover(), logistic(logit));
        self.course.restart();
        Ok(())
    }

    /// Trains one more generation, and plays it against earlier ones. It gives `None` if the time
    /// limit or the stop flag comes first; a limit on depth or nodes does not apply.
    pub fn train(&mut self, limits: &Limits) -> Option<Generation> {
        self.course.train(limits)
    }

    /// Whether a fit to scored positions has stopped improving. Self-play never says so.
    pub fn has_converged(&self) -> bool {
        self.course.has_converged()
    }

    /// The best generation so far. Before the first, it scores every position 0.
    pub fn best(&self) -> Network<G> {
        let subject = Arc::clone(&self.course.subject);
        Network { subject, trained: self.course.best.clone(), game: PhantomData }
    }
}

impl<G> std::fmt::Debug for Trainer<G> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Trainer").field(&self.course.subject.signature.game()).finish()
    }
}
