//! The positions of a comparison, behind `dyn`. Each given one starts a *game*: it and the
//! positions that are played on from it.

use std::any::Any;
use std::sync::OnceLock;

use plyward_game::{Game, Player, Random, TwoPlayer};
use zobrist::Seed;

use crate::LabError;
use crate::matches::{Contestant, Played, Reply};
use crate::workload::Answer;

/// A match game that goes on this long is drawn.
const MOST_PLIES: usize = 400;

pub(crate) type Searcher<'s> = dyn FnMut(&dyn Any) -> Result<Answer, LabError> + 's;

pub(crate) trait Games: Sync {
    /// Plays on from the start of `game` to at most `plies` positions, unless that has been done.
    fn play_on(&self, game: usize, plies: usize, search: &mut Searcher) -> Result<(), LabError>;

    /// The positions of a game that has been played on.
    fn positions(&self, game: usize) -> Vec<&dyn Any>;

    /// Adds the key and the history of each of those to `digest`.
    fn digest(&self, game: usize, digest: Seed) -> Seed;
}

pub(crate) struct GamesOf<G> {
    starts: Vec<G>,
    lines: Vec<OnceLock<Vec<G>>>,
}

impl<G: Game> GamesOf<G> {
    pub(crate) fn new(starts: &[G]) -> Self {
        Self { starts: starts.to_vec(), lines: vec![OnceLock::new(); starts.len()] }
    }

    fn line(&self, game: usize) -> &[G] {
        self.lines[game].get().expect("a game is played on before it is searched")
    }
}

impl<G: Game> Games for GamesOf<G> {
    /// Where `search` names no move, a random one is played.
    fn play_on(&self, game: usize, plies: usize, search: &mut Searcher) -> Result<(), LabError> {
        if self.lines[game].get().is_some() {
            return Ok(());
        }
        let mut random = Random::new(game as u64);
        let mut position = self.starts[game].clone();
        let mut line = vec![position.clone()];
        while line.len() < plies {
            let best = search(&position)?.best().filter(|&mv| position.is_legal(mv));
            let Some(mv) = best.or_else(|| random.choose(&position.moves())) else { break };
            position.make(mv);
            if !position.has_moves() {
                break;
            }
            line.push(position.clone());
        }
        self.lines[game].get_or_init(|| line);
        Ok(())
    }

    fn positions(&self, game: usize) -> Vec<&dyn Any> {
        self.line(game).iter().map(|position| position as &dyn Any).collect()
    }

    fn digest(&self, game: usize, mut digest: Seed) -> Seed {
        for position in self.line(game) {
            digest = digest.variant(position.key());
            for &earlier in position.history().unwrap_or_default() {
                digest = digest.variant(earlier);
            }
        }
        digest
    }
}

/// The positions of an engine whose rules the laboratory does not know, each as its number.
pub(crate) struct Numbered(pub(crate) Vec<usize>);

impl Games for Numbered {
    fn play_on(&self, _game: usize, _plies: usize, _search: &mut Searcher) -> Result<(), LabError> {
        Ok(())
    }

    fn positions(&self, game: usize) -> Vec<&dyn Any> {
        vec![&self.0[game]]
    }

    fn digest(&self, game: usize, digest: Seed) -> Seed {
        digest.variant(game as u64)
    }
}

/// Plays a position out between two searchers, of which the first has the move. It gives the
/// first one's half points.
pub(crate) type Referee = fn(&dyn Any, [&mut Searcher; 2]) -> Result<u8, LabError>;

/// The [`Referee`] for positions of `G`.
pub(crate) fn play_out<G: TwoPlayer>(
    start: &dyn Any,
    [mover, other]: [&mut Searcher; 2],
) -> Result<u8, LabError> {
    let start: &G = start.downcast_ref().expect("the referee is of the comparison's game");
    let mut mover = Seat { search: mover, failure: None };
    let mut other = Seat { search: other, failure: None };
    let mut seats: [&mut dyn Contestant<G>; 2] = [&mut mover, &mut other];
    if start.mover() == Player::Second {
        seats.reverse();
    }
    let winner = Played::new(start.clone(), &[]).finish(seats, MOST_PLIES).winner;
    match mover.failure.or(other.failure) {
        Some(failure) => Err(failure),
        None => Ok(winner.map_or(1, |winner| 2 * u8::from(winner == start.mover()))),
    }
}

struct Seat<'a, 's> {
    search: &'a mut Searcher<'s>,
    failure: Option<LabError>,
}

impl<G: TwoPlayer> Contestant<G> for Seat<'_, '_> {
    fn new_game(&mut self, _seed: u64) {}

    fn reply(&mut self, game: &Played<G>) -> Reply<G::Move> {
        match (self.search)(&game.position) {
            Ok(answer) => answer.best().map_or(Reply::Resign, Reply::Move),
            Err(failure) => {
                self.failure = Some(failure);
                Reply::Resign
            }
        }
    }
}
