use plyward_game::{Move, Player, Random, TwoPlayer};

/// Judges the leaves of a Monte-Carlo search. Implement it to attach a neural network.
///
/// Values run from -1 to 1, for the player to move.
///
/// ```
/// use plyward_game::TwoPlayer;
/// use plyward_kalah::Kalah;
/// use search::mcts::{Evaluator, Trial};
/// use search::{Limits, Mcts};
///
/// struct Lead;
///
/// impl Evaluator<Kalah> for Lead {
///     fn evaluate(&self, game: &mut Kalah, _: &mut Trial) -> f32 {
///         (game.evaluate() as f32 / 10.0).tanh()
///     }
/// }
///
/// let mut search = Mcts::with_evaluator(1 << 20, Lead)?;
/// assert!(search.search(&Kalah::default(), &Limits::new().nodes(100)).best().is_some());
/// # Ok::<(), tt::SizeError>(())
/// ```
pub trait Evaluator<G: TwoPlayer>: Sync {
    /// The value of an unfinished game. `game` is a scratch copy, which may be left in any state.
    fn evaluate(&self, game: &mut G, trial: &mut Trial) -> f32;

    /// Sets a weight for each of `moves`; the search scales them to sum to 1. It is called just
    /// before [`evaluate`](Self::evaluate) on the same position and thread, so a network can
    /// answer both from one pass.
    #[inline]
    fn priors(&self, game: &G, moves: &[G::Move], weights: &mut [f32]) {
        for (weight, &mv) in weights.iter_mut().zip(moves) {
            *weight = game.prior(mv);
        }
    }

    /// The value of a finished game. Only -1 and 1 count as certain losses and wins.
    #[inline]
    fn finished(&self, game: &G) -> f32 {
        game.result().signum() as f32
    }
}

/// What an [`Evaluator`] is lent for one evaluation: random numbers, and a record of its moves.
///
/// ```
/// use plyward_game::TwoPlayer;
/// use search::mcts::Trial;
///
/// fn play_at_random(game: &mut impl TwoPlayer, trial: &mut Trial) {
///     if let Some(mv) = trial.random().choose(&game.moves()) {
///         trial.record(game.mover(), mv);
///         game.make(mv);
///     }
/// }
/// ```
#[derive(Debug)]
pub struct Trial {
    random: Random,
    /// Only RAVE needs the moves.
    records_moves: bool,
    pub(super) moves: Vec<(u16, Player)>,
}

impl Trial {
    pub(super) fn new(seed: u64, records_moves: bool) -> Self {
        Self {
            random: Random::new(seed),
            records_moves,
            moves: Vec::with_capacity(if records_moves { LONGEST_PLAYOUT } else { 0 }),
        }
    }

    /// Random numbers that follow the search's seed.
    #[inline(always)]
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// Tells RAVE of a move made during the evaluation.
    #[inline(always)]
    pub fn record(&mut self, player: Player, mv: impl Move) {
        if self.records_moves {
            self.moves.push((mv.encode(), player));
        }
    }
}

/// A playout this long counts as a draw.
const LONGEST_PLAYOUT: usize = 2000;

/// Plays the game out with its [playout moves](TwoPlayer::playout_move). It is the default.
///
/// ```
/// use plyward_tictactoe::TicTacToe;
/// use search::{Mcts, mcts::Playouts};
///
/// let search: Mcts<TicTacToe, Playouts> = Mcts::new(1 << 20)?;
/// # Ok::<(), tt::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Playouts;

impl<G: TwoPlayer> Evaluator<G> for Playouts {
    #[inline(always)]
    fn evaluate(&self, game: &mut G, trial: &mut Trial) -> f32 {
        let mover = game.mover();
        for _ in 0..LONGEST_PLAYOUT {
            let Some(mv) = game.playout_move(&mut trial.random) else {
                return self.finished(game) * if game.mover() == mover { 1.0 } else { -1.0 };
            };
            trial.record(game.mover(), mv);
            game.make_in_playout(mv);
            if game.draw(0).is_some() {
                break;
            }
        }
        0.0
    }
}
