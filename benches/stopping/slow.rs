//! A game or a puzzle in which judging a position takes a millisecond, as it may with a network.

use std::fmt;
use std::time::{Duration, Instant};

use plyward_game::{
    Game, Hashed, Notation, Options, Player, Puzzle, Random, Score, Scoring, TextError, TwoPlayer,
};

/// Whichever hook a search judges a position by is slow: the evaluation, the bounds, the result of
/// a playout, perft's count of moves and the identity that a count keeps.
#[derive(Clone, Default)]
pub struct Slow<G>(G);

fn slowly<T>(answer: T) -> T {
    let started = Instant::now();
    while started.elapsed() < Duration::from_millis(1) {
        std::hint::spin_loop();
    }
    answer
}

impl<G: Game> Hashed for Slow<G> {
    fn key(&self) -> u64 {
        self.0.key()
    }
    fn recomputed_key(&self) -> u64 {
        self.0.recomputed_key()
    }
}

impl<G: Game> Game for Slow<G> {
    type Move = G::Move;
    type Moves = G::Moves;
    type Undo = G::Undo;
    type Identity = G::Identity;

    const HISTORY_BANS_MOVES: bool = G::HISTORY_BANS_MOVES;

    fn generate(&self, moves: &mut G::Moves) {
        self.0.generate(moves);
    }
    fn make(&mut self, mv: G::Move) -> G::Undo {
        self.0.make(mv)
    }
    fn unmake(&mut self, mv: G::Move, undo: G::Undo) {
        self.0.unmake(mv, undo);
    }
    fn identity(&self) -> G::Identity {
        slowly(self.0.identity())
    }
    fn is_legal(&self, mv: G::Move) -> bool {
        self.0.is_legal(mv)
    }
    fn count_moves(&self) -> usize {
        slowly(self.0.count_moves())
    }
    fn has_moves(&self) -> bool {
        self.0.has_moves()
    }
}

impl<G: TwoPlayer> TwoPlayer for Slow<G> {
    const SCORING: Scoring = G::SCORING;

    fn mover(&self) -> Player {
        self.0.mover()
    }
    fn result(&self) -> Score {
        slowly(self.0.result())
    }
    fn evaluate(&self) -> Score {
        slowly(self.0.evaluate())
    }
    fn score_bounds(&self) -> (Score, Score) {
        slowly(self.0.score_bounds())
    }
    fn playout_move(&self, random: &mut Random) -> Option<G::Move> {
        self.0.playout_move(random)
    }
    fn make_in_playout(&mut self, mv: G::Move) {
        self.0.make_in_playout(mv);
    }
}

impl<P: Puzzle> Puzzle for Slow<P> {
    const IS_REVERSIBLE: bool = P::IS_REVERSIBLE;

    fn is_goal(&self) -> bool {
        self.0.is_goal()
    }
    fn restore(&mut self, identity: P::Identity) {
        self.0.restore(identity);
    }
    fn lower_bound(&self) -> u32 {
        slowly(self.0.lower_bound())
    }
    fn goal(&self) -> Option<P::Identity> {
        self.0.goal()
    }
    fn successors(&mut self, from: P::Identity, visit: impl FnMut(P::Identity)) {
        self.0.successors(slowly(from), visit);
    }
}

impl<G: Notation> Notation for Slow<G> {
    const NAME: &'static str = if G::HISTORY_BANS_MOVES { "slow-go" } else { "slow-fifteen" };
    const OPTIONS: &'static [&'static str] = G::OPTIONS;

    fn move_text(&self, mv: G::Move) -> String {
        self.0.move_text(mv)
    }
    fn start(options: &Options) -> Result<Self, TextError> {
        G::start(options).map(Self)
    }
    fn parse_position(text: &str, options: &Options) -> Result<Self, TextError> {
        G::parse_position(text, options).map(Self)
    }
    fn position_in_line(line: &str) -> &str {
        line
    }
}

impl<G: fmt::Display> fmt::Display for Slow<G> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
