use plyward_game::TwoPlayer;

/// What to do about scores that depend on the path, through superko or repetition: the problem
/// of graph history interaction. It makes no difference to a game without such rules.
///
/// ```
/// use search::alphabeta::{History, Settings};
///
/// let mut settings = Settings::default();
/// settings.history = History::Sound;
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum History {
    /// Reuses every score, as most playing programs do. Fastest, and sometimes wrong.
    #[default]
    Ignore,
    /// Stores no score whose search met a ban or a draw by history. It is wrong more rarely: a
    /// stored score may still be reused on a path that would have met one.
    Withhold,
    /// Reuses a score only under the same history, and a move under any.
    Sound,
}

/// The refinements of alpha-beta. Each needs the game's hooks for it. By default all are on but
/// [`extensions`](Self::extensions), which gain nothing in matches of the bundled games.
///
/// ```
/// use search::{AlphaBeta, alphabeta::Settings};
///
/// let mut settings = Settings::default();
/// settings.null_move = false;
/// let search = AlphaBeta::new(&tt::NoCache).settings(settings);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Starts each iteration with a narrow window around the last score.
    pub aspiration: bool,
    /// Follows noisy moves past the horizon.
    pub quiescence: bool,
    /// Scores draws by repetition and by the clock, which depend on the path.
    pub history_draws: bool,
    /// Lets an entry from a deeper search settle a node, not only one of equal depth.
    pub deeper_cutoffs: bool,
    /// Prunes where even handing over the turn is good enough.
    pub null_move: bool,
    /// Searches late quiet moves less deeply at first. Needs the game's margins.
    pub reductions: bool,
    /// Prunes near the horizon where the evaluation is far from the window. Needs margins.
    pub futility: bool,
    /// Searches a ply deeper when the mover is threatened.
    pub extensions: bool,
    /// Puts off or prunes moves that lose an exchange.
    pub exchanges: bool,
    /// Spends a small share of a selective search on a full-width search for wins within six plies.
    pub sweeps: bool,
    /// Learns the evaluation's bias in each structure. Needs margins and a structure key.
    pub corrections: bool,
    /// Lets the table decide depths: a node with no stored move is reduced, and a stored move that
    /// is the only good one is extended. Needs margins. A table that forgets then saves nodes by
    /// seeing less, so comparisons leave this off.
    pub table_guidance: bool,
    /// Which stored scores to trust where the path matters.
    pub history: History,
}

impl Settings {
    /// What a search of `G` has unless it is given others: the default, with corrections only
    /// where the game [wants them](TwoPlayer::WANTS_CORRECTIONS).
    pub fn for_game<G: TwoPlayer>() -> Self {
        Self { corrections: G::WANTS_CORRECTIONS, ..Self::default() }
    }

    /// Every refinement, in any game. Comparisons start from this, so that their saved results
    /// stay valid when a default changes.
    pub const fn full() -> Self {
        Self::all(true)
    }

    /// Only what cannot change the value: on a wide table, the score equals plain minimax's at
    /// the same depth, with draws that depend on the path ignored.
    pub const fn minimax() -> Self {
        Self { aspiration: true, ..Self::all(false) }
    }

    const fn all(on: bool) -> Self {
        Self {
            aspiration: on,
            quiescence: on,
            history_draws: on,
            deeper_cutoffs: on,
            null_move: on,
            reductions: on,
            futility: on,
            extensions: on,
            exchanges: on,
            sweeps: on,
            table_guidance: on,
            corrections: on,
            history: History::Ignore,
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        let mut settings = Self::full();
        settings.extensions = false;
        settings
    }
}
