use plyward_game::{Move, Player, Random, TwoPlayer};

/// Judges the leaves of a Monte-Carlo search. Implement it to attach a neural network.
///
/// Values run from -1 to 1, for the player to move.
pub trait Evaluator<G: TwoPlayer>: Sync {
    /// The value of an unfinished game. `game` is a scratch copy, which may be left in any state.
    fn evaluate(&self, game: &mut G, trial: &mut Trial) -> f32;

    /// Sets a weight for each of `moves`; the search scales them to sum to 1. It is called just
    /// before [`evaluate`](Self::evaluate) on the same position and thread, so a network can
    /// answer both from one pass.
    #[inline]
    fn priors(&self, game: &G, moves: &[G::Move], weights: &mut [f32]) {
        weights.iter_mut().zip(moves).for_each(|(weight, &mv)| *weight = game.prior(mv));
    }

    /// The value of a finished game. Only -1 and 1 count as certain losses and wins.
    #[inline]
    fn finished(&self, game: &G) -> f32 {
        game.result().signum() as f32
    }
}

/// One thread's means for one evaluation.
#[derive(Debug)]
pub struct Trial {
    random: Random,
    /// `None` without RAVE.
    pub(super) moves: Option<Vec<(u16, Player)>>,
}

impl Trial {
    pub(super) fn new(seed: u64, records_moves: bool) -> Self {
        Self {
            random: Random::new(seed),
            moves: records_moves.then(|| Vec::with_capacity(LONGEST_PLAYOUT)),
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
        if let Some(moves) = &mut self.moves {
            moves.push((mv.encode(), player));
        }
    }
}

/// A playout this long counts as a draw.
const LONGEST_PLAYOUT: usize = 2000;

/// Plays the game out with its [playout moves](TwoPlayer::playout_move).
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
