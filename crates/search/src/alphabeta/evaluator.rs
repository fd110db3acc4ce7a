use plyward_game::{Margins, Score, Scoring, TwoPlayer};

/// Judges the positions at alpha-beta's horizon, in the place of the game's own
/// [`evaluate`](TwoPlayer::evaluate). Each thread of a search has a clone of its own.
///
/// ```
/// use plyward_game::{Player, Score, TwoPlayer};
/// use plyward_kalah::Kalah;
/// use search::{AlphaBeta, Limits, alphabeta::Evaluator};
///
/// /// The lead, and a little for the seeds on the mover's side.
/// #[derive(Clone)]
/// struct Hoard;
///
/// impl Evaluator<Kalah> for Hoard {
///     fn evaluate(&mut self, game: &Kalah) -> Score {
///         let seeds = |player: Player| Score::from(game.pits(player).iter().sum::<u8>());
///         game.evaluate() + (seeds(game.mover()) - seeds(!game.mover())) / 4
///     }
/// }
///
/// let search = AlphaBeta::new(&tt::NoCache).evaluator(Hoard).limits(Limits::new().depth(4));
/// assert!(search.search(&Kalah::default()).best().is_some());
/// ```
pub trait Evaluator<G: TwoPlayer>: Clone + Sync {
    /// What a finished game is worth beside an evaluation. One that is not in the unit of the
    /// game's results needs [`Scoring::WinOrLose`].
    const SCORING: Scoring = G::SCORING;

    /// Allows selective search, as [the game's](TwoPlayer::MARGINS) do, on this evaluator's scale.
    const MARGINS: Option<Margins> = None;

    /// A guess at the value of an unfinished game for its mover. It must depend on the position
    /// alone, whatever the evaluator remembers of earlier ones.
    fn evaluate(&mut self, game: &G) -> Score;
}

/// The game's own [`evaluate`](TwoPlayer::evaluate), with its margins. It is the default.
///
/// ```
/// use search::{AlphaBeta, alphabeta::GameEvaluation};
///
/// let search: AlphaBeta<_, GameEvaluation> = AlphaBeta::new(&tt::NoCache);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct GameEvaluation;

impl<G: TwoPlayer> Evaluator<G> for GameEvaluation {
    const MARGINS: Option<Margins> = G::MARGINS;

    #[inline(always)]
    fn evaluate(&mut self, game: &G) -> Score {
        game.evaluate()
    }
}
