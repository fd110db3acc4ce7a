use crate::{Game, Hands, Index, Player, Random};

/// A value for the player to move, in the game's own unit.
pub type Score = i32;

/// The largest result that a game may give, either way. Evaluations beyond it are clamped.
pub const MAX_SCORE: Score = 30_000;

/// What a finished game's [`result`](TwoPlayer::result) means to alpha-beta.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scoring {
    /// Only its sign: any win beats any evaluation, and a sooner win beats a later one.
    WinOrLose,
    /// It is a margin in the evaluation's unit, as in Kalah and Go, and more is better.
    Margin,
}

/// Why a game is drawn although moves remain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draw {
    /// Nobody can win from this position, whatever came before.
    Dead,
    /// The position has occurred before.
    Repetition,
    /// Too many moves have passed without progress.
    Clock,
}

/// The scale on which alpha-beta may gamble that a move does not matter.
///
/// ```
/// use plyward_game::Margins;
///
/// const MARGINS: Margins = Margins::per_ply(30).fading_over(80);
/// assert_eq!(MARGINS.over(3), 90);
/// assert_eq!(MARGINS.fading_plies(), Some(80));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Margins {
    per_ply: Score,
    fading_plies: u32,
}

impl Margins {
    /// For a game whose evaluation seldom gains more than `per_ply` with a quiet move.
    pub const fn per_ply(per_ply: Score) -> Self {
        Self { per_ply, fading_plies: 0 }
    }

    /// For a game that is drawn after `plies` without progress. Over that many
    /// [plies until the draw](TwoPlayer::plies_until_draw) the evaluation fades to about three
    /// fifths, so that the side ahead makes progress in time. Fading is part of correcting the
    /// evaluation, so it needs a [`structure_key`](TwoPlayer::structure_key) and
    /// [corrections](TwoPlayer::WANTS_CORRECTIONS).
    #[must_use]
    pub const fn fading_over(self, plies: u32) -> Self {
        Self { fading_plies: plies, ..self }
    }

    /// The plies given to [`fading_over`](Self::fading_over), if the evaluation fades.
    #[inline]
    pub const fn fading_plies(self) -> Option<u32> {
        if self.fading_plies == 0 { None } else { Some(self.fading_plies) }
    }

    /// What the evaluation may plausibly gain in `plies`.
    #[inline]
    pub const fn over(self, plies: i32) -> Score {
        self.per_ply * plies
    }
}

/// A zero-sum game of two players with nothing hidden and no chance.
///
/// Only [`mover`](Self::mover) and [`result`](Self::result) are required. The other methods are
/// hooks that make searches faster or stronger.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `TwoPlayer` game, which has no chance and exactly two players",
    note = "an `NPlayer` game goes to `run_n_player`, `App::n_player` and the searches of `search::n_player`, and a `Puzzle` to `run_puzzle` and `search::puzzle`"
)]
pub trait TwoPlayer: Game {
    /// What a result means.
    const SCORING: Scoring = Scoring::WinOrLose;

    /// Allows selective search (reductions and futility). With `None`, a search to depth N sees
    /// every line of N plies, null moves aside.
    const MARGINS: Option<Margins> = None;

    /// Whether alpha-beta corrects the evaluation by the [`structure_key`](Self::structure_key)
    /// unless it is told otherwise. It is `false` where matches show no gain from that.
    const WANTS_CORRECTIONS: bool = true;

    /// Whether a move is worth much the same if it is played later, as in Go and Hex.
    /// Monte-Carlo search then uses RAVE.
    const MOVES_COMMUTE: bool = false;

    /// `Some(Index::new())` in a game that is [`Indexed`](crate::Indexed), which makes its endgame
    /// databases compact.
    const INDEX: Option<Index<Self>> = None;

    /// Who moves next. It may be the same player twice running: searches negate a score only
    /// when the mover changes.
    fn mover(&self) -> Player;

    /// The value of a finished game for [`mover`](Self::mover): positive for a win, 0 for a draw,
    /// at most [`MAX_SCORE`] either way. Asked only when there are no moves.
    fn result(&self) -> Score;

    /// A draw by rule, whatever moves remain. The last `plies_searched` moves were made by a
    /// search: a position that recurs strictly within them may count as drawn at once, since
    /// whoever repeated it can do so again. With 0, it is the rule of the real game. Any draw
    /// but a dead position needs [`HISTORY_DRAWS`](Game::HISTORY_DRAWS). By default the game's
    /// [`DrawRule`](crate::DrawRule) answers, if it has one.
    #[inline]
    fn draw(&self, plies_searched: usize) -> Option<Draw> {
        self.draw_rule()?.draw(self.repetition_key(), plies_searched, || self.has_moves())
    }

    /// Whether the game has ended without anyone having to claim a draw. By default every
    /// [`draw`](Self::draw) ends it. Where one does not, a search from that position lets the mover
    /// choose between claiming it and playing on.
    fn is_over(&self) -> bool {
        !self.has_moves() || self.draw(0).is_some()
    }

    /// How many more plies without progress would bring a [`Draw::Clock`], or `Some(u32::MAX)` in
    /// a game that draws by repetition and has no clock. Under
    /// [`HISTORY_DRAWS`](Game::HISTORY_DRAWS), `None` means that the clock is unknown; proofs then
    /// stay sound by reusing no stored win, which is slower.
    #[inline]
    fn plies_until_draw(&self) -> Option<u32> {
        Some(self.draw_rule()?.plies_until_draw())
    }

    /// The least and the most that an unfinished game can be worth with best play. The solver
    /// trusts this, and the tighter it is, the less the solver searches.
    #[inline(always)]
    fn score_bounds(&self) -> (Score, Score) {
        (-MAX_SCORE, MAX_SCORE)
    }

    /// A key that positions share only if they are mirror images, or otherwise the same game but
    /// for the names of the moves. The least of the images' keys will do. The solver trusts this.
    #[inline(always)]
    fn symmetric_key(&self) -> u64 {
        self.key()
    }

    /// For a game in which the past only adds to the score, as Kalah's stores do: the mover's lead
    /// so far, and a key of the position without it. Positions may share that key only if they are
    /// the same game for their movers, with results that differ by the difference of their leads.
    /// The solver and the databases trust this, and store what is still to gain.
    ///
    /// A game answers in every position or in none. If it answers, every line of it must end, and
    /// never by a [`draw`](Self::draw).
    #[inline(always)]
    fn banked(&self) -> Option<(Score, u64)> {
        None
    }

    /// The history as sets of stones, in a game that keeps the promises of
    /// [`Superko`](crate::Superko). It must be given in all positions of a game, or in none.
    #[inline(always)]
    fn superko(&self) -> Option<impl crate::Superko<Self::Move>> {
        None::<crate::superko::NoSuperko>
    }

    /// Appends the legal moves that the solver must try: a best move has to be among them.
    #[inline(always)]
    fn generate_promising(&self, moves: &mut Self::Moves) {
        self.generate(moves);
    }

    /// What a game that ends by repetition is worth to the mover, if that is the same for each
    /// player throughout, as when the attacker of a mating problem loses. History may then do one
    /// thing only: end the game so, once a position's key has occurred often enough. Proof-number
    /// search trusts this, and can then reuse a result by whatever line it comes to it.
    #[inline]
    fn repetition_result(&self) -> Option<Score> {
        None
    }

    /// The pieces in hand, in a game where it never hurts to have one that the other player would
    /// otherwise hold. Either every position of a game has them or none has. Proof-number search
    /// trusts this, and carries a result over to the same board with other [`Hands`].
    #[inline(always)]
    fn hands(&self) -> Option<Hands> {
        None
    }

    /// A guess at how many positions the mover must settle to win an unfinished game, and at how
    /// many the opponent must. Proof-number search starts from these, and goes first where they
    /// are small. Any numbers are sound. By default the opponent has each move to refute.
    #[inline(always)]
    fn proof_numbers(&self) -> (u32, u32) {
        (1, self.count_moves() as u32)
    }

    /// A guess at the value of an unfinished game, which depends on the position alone.
    #[inline]
    fn evaluate(&self) -> Score {
        0
    }

    /// A key for what changes slowly and what the evaluation may misjudge, such as the pawns
    /// in chess. A selective search learns how far off the evaluation is under each.
    #[inline]
    fn structure_key(&self) -> Option<u64> {
        None
    }

    /// Moves of higher priority are tried first. Ties go to what the search has learnt.
    #[inline]
    fn priority(&self, _mv: Self::Move) -> i16 {
        0
    }

    /// The [`priority`](Self::priority) by which the searches for a proof order moves. Any move
    /// that is good enough will do, and the smallest proof often follows one that leaves few replies.
    #[inline(always)]
    fn proof_priority(&self, mv: Self::Move) -> i16 {
        self.priority(mv)
    }

    /// Whether a legal move upsets the evaluation, as a capture does. Noisy moves are tried early
    /// and followed past the horizon, so a run of them must end.
    #[inline]
    fn is_noisy(&self, _mv: Self::Move) -> bool {
        false
    }

    /// Appends the legal moves that are [noisy](Self::is_noisy).
    #[inline]
    fn generate_noisy(&self, moves: &mut Self::Moves) {
        append_where(self, moves, true);
    }

    /// Appends the legal moves that are not [noisy](Self::is_noisy).
    #[inline]
    fn generate_quiet(&self, moves: &mut Self::Moves) {
        append_where(self, moves, false);
    }

    /// Whether a legal move gains at least `gain` once the replies that it invites are played
    /// out, as in a static exchange. Noisy moves that lose are tried last, and not past the
    /// horizon.
    #[inline]
    fn exchange_gains(&self, _mv: Self::Move, _gain: Score) -> bool {
        true
    }

    /// Whether the mover must answer a threat, as in check. The evaluation is then not trusted.
    #[inline]
    fn is_threatened(&self) -> bool {
        false
    }

    /// Whether having to move may well be a disadvantage here, as in a pawn ending. Such a
    /// position is searched in full: no null move, reductions or futility.
    #[inline]
    fn risks_zugzwang(&self) -> bool {
        false
    }

    /// Hands the turn over without moving, for null-move pruning, or else returns `None` and
    /// changes nothing.
    #[inline]
    fn make_null(&mut self) -> Option<Self::Undo> {
        None
    }

    /// Takes back a [`make_null`](Self::make_null) that returned `undo`.
    #[inline]
    fn unmake_null(&mut self, _undo: Self::Undo) {}

    /// How likely a legal move is to be good, as a positive weight, for Monte-Carlo search.
    #[inline]
    fn prior(&self, _mv: Self::Move) -> f32 {
        1.0
    }

    /// The next move of a playout, or `None` if the game is over. It may ignore bans by history.
    #[inline(always)]
    fn playout_move(&self, random: &mut Random) -> Option<Self::Move> {
        random.choose(&self.moves())
    }

    /// Plays a [playout move](Self::playout_move). Neither it nor any earlier move will be
    /// unmade, so the game may stop keeping its history.
    #[inline(always)]
    fn make_in_playout(&mut self, mv: Self::Move) {
        self.make(mv);
    }
}

#[inline(always)]
fn append_where<G: TwoPlayer>(game: &G, moves: &mut G::Moves, noisy: bool) {
    for &mv in game.moves().iter().filter(|&&mv| game.is_noisy(mv) == noisy) {
        crate::MoveList::push(moves, mv);
    }
}
