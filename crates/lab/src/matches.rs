//! Games between two contestants, refereed by the game's own rules.

use plyward_game::{GameSummary, Player, Termination, TwoPlayer};

/// A game so far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played<G: TwoPlayer> {
    /// Where it started.
    pub start: G,
    /// The moves since, the opening's included.
    pub moves: Vec<G::Move>,
    /// Where they lead.
    pub position: G,
}

/// What a contestant does on its turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Reply<M> {
    /// It moves.
    Move(M),
    /// It gives up.
    Resign,
    /// It has died, hung or made no sense, for this reason, and loses this game only.
    Forfeit(String),
    /// Like a forfeit, where the kind of fault is known.
    Fault(Termination, String),
}

/// One side of a match.
pub trait Contestant<G: TwoPlayer> {
    /// Forgets the last game. `seed` is for whatever is random in the next one.
    fn new_game(&mut self, seed: u64);

    /// Answers the game so far, which only grows until the next [`new_game`](Self::new_game).
    fn reply(&mut self, game: &Played<G>) -> Reply<G::Move>;
}

impl<G: TwoPlayer> Played<G> {
    /// A game that opens with the legal moves `opening`.
    pub fn new(start: G, opening: &[G::Move]) -> Self {
        let mut position = start.clone();
        opening.iter().for_each(|&mv| drop(position.make(mv)));
        Self { start, moves: opening.to_vec(), position }
    }

    /// Plays on to the end, with the first player's contestant first. Draws that can be claimed
    /// are claimed, and a game that reaches `most_plies` is drawn. The names are left empty.
    pub fn finish(
        &mut self,
        contestants: [&mut dyn Contestant<G>; 2],
        most_plies: usize,
    ) -> GameSummary {
        loop {
            let mover = self.position.mover();
            if let Some(summary) = self.ending(most_plies) {
                return summary;
            }
            let (termination, fault) = match contestants[mover as usize].reply(self) {
                Reply::Move(mv) if self.position.moves().contains(&mv) => {
                    self.position.make(mv);
                    self.moves.push(mv);
                    continue;
                }
                Reply::Resign => {
                    return summary(Some(!mover), Termination::Normal, "resignation".into());
                }
                Reply::Move(mv) => {
                    (Termination::RulesInfraction, format!("the illegal move {mv:?}"))
                }
                Reply::Forfeit(reason) => (Termination::Abandoned, reason),
                Reply::Fault(termination, reason) => (termination, reason),
            };
            let mut summary = summary(Some(!mover), termination, format!("forfeit: {fault}"));
            summary.is_forfeit = true;
            return summary;
        }
    }

    fn ending(&self, most_plies: usize) -> Option<GameSummary> {
        let (game, mover) = (&self.position, self.position.mover());
        if let Some(draw) = game.draw(0) {
            return Some(summary(None, Termination::Normal, format!("draw by rule ({draw:?})")));
        } else if !game.has_moves() {
            let winner =
                (game.result() != 0).then(|| if game.result() > 0 { mover } else { !mover });
            return Some(summary(winner, Termination::Normal, "played to the end".into()));
        }
        (self.moves.len() >= most_plies).then(|| {
            summary(None, Termination::Adjudication, format!("stopped after {most_plies} plies"))
        })
    }
}

fn summary(winner: Option<Player>, termination: Termination, ending: String) -> GameSummary {
    let mut summary = GameSummary::default();
    summary.winner = winner;
    summary.termination = termination;
    summary.ending = ending;
    summary
}
