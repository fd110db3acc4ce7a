//! The names of the laws.

/// A law that a game can break: a property that the searches rely on.
///
/// ```
/// use plyward_game::check::Law;
///
/// assert_eq!(Law::KeyDoesNotDrift.name(), "key-drift");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Law {
    /// The rules do not panic on legal play.
    NoPanic,
    /// The incremental key equals the recomputed one.
    KeyDoesNotDrift,
    /// Unmake restores everything.
    UnmakeRestores,
    /// States that differ have different keys.
    OneStateAKey,
    /// A state has the same key however it is reached.
    OneKeyAState,
    /// A move that has a code decodes from it.
    EncodingRoundTrips,
    /// Moves and positions are read back from their text.
    NotationRoundTrips,
    /// Every way of asking about moves agrees with the generator.
    LegalityAgrees,
    /// The true value lies within the score bounds, and results within range.
    BoundsHold,
    /// Positions with one symmetric key are the same game, and a puzzle's images play alike.
    SymmetryHolds,
    /// A best move is among the promising ones.
    PromisingMovesSuffice,
    /// A game that draws by history says so, and its history holds the earlier positions.
    HistoryIsDeclared,
    /// A puzzle's state is restored from its identity.
    RestoreRoundTrips,
    /// A puzzle's lower bound is never above the cost of a solution, and no dead state has one.
    HeuristicIsAdmissible,
    /// A puzzle's costs, goals, successors, predecessors, ranks and claims about pairs of moves are
    /// as its moves show.
    PuzzleHooksAgree,
    /// The same moves always give the same position. No other law is judged if this one is broken.
    Deterministic,
    /// A game that draws by a clock counts down to the draw.
    ClockIsDeclared,
    /// Every run of noisy moves ends.
    NoisyMovesEnd,
    /// A legal move's prior is a finite number above zero.
    PriorsArePositive,
    /// There are 1 to 8 players, and whoever acts is one of them or chance.
    SeatsAreValid,
    /// The weight of each outcome of a roll is a finite number above zero.
    WeightsArePositive,
    /// Payoffs and evaluations lie within the range that the game declares.
    PayoffsAreInRange,
    /// No move changes the players, the range of payoffs or what endless play pays.
    TermsAreFixed,
    /// A puzzle's abstract states allow every real move, and for no more than it costs.
    AbstractionHolds,
    /// Pieces in hand, and the key of all else, are as [`Hands`](crate::Hands) promises.
    HandsAgree,
    /// Positions with one banked key are the same game but for their leads.
    BankedScoreHolds,
    /// Positions with one rank are the same game, unranking gives one, and un-moves miss no move.
    IndexHolds,
}

impl Law {
    /// A short name for scripts.
    pub const fn name(self) -> &'static str {
        match self {
            Self::NoPanic => "panic",
            Self::KeyDoesNotDrift => "key-drift",
            Self::UnmakeRestores => "unmake",
            Self::OneStateAKey => "shared-key",
            Self::OneKeyAState => "split-key",
            Self::EncodingRoundTrips => "encoding",
            Self::NotationRoundTrips => "notation",
            Self::LegalityAgrees => "legality",
            Self::BoundsHold => "bounds",
            Self::SymmetryHolds => "symmetry",
            Self::PromisingMovesSuffice => "promising-moves",
            Self::HistoryIsDeclared => "history",
            Self::RestoreRoundTrips => "restore",
            Self::HeuristicIsAdmissible => "heuristic",
            Self::PuzzleHooksAgree => "puzzle-hooks",
            Self::Deterministic => "determinism",
            Self::ClockIsDeclared => "clock",
            Self::NoisyMovesEnd => "noisy-moves",
            Self::PriorsArePositive => "prior",
            Self::SeatsAreValid => "seats",
            Self::WeightsArePositive => "weights",
            Self::PayoffsAreInRange => "payoffs",
            Self::TermsAreFixed => "terms",
            Self::AbstractionHolds => "abstraction",
            Self::HandsAgree => "hands",
            Self::BankedScoreHolds => "banked",
            Self::IndexHolds => "index",
        }
    }
}
