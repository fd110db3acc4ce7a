//! Games of a network against itself, and their values by temporal differences: TD(λ).

use plyward_game::{Player, Random};
use search::limits::{Interrupted, Meter};

use super::any_game::{AnyGame, Sight};
use super::samples::Samples;
use super::survey::Survey;
use crate::layout::Layout;
use crate::scale::expected_points;
use crate::sums::Sums;

/// A game that lasts this long is given up.
pub(super) const MOST_PLIES: usize = 1000;
/// A game opens with up to this many random moves.
const MOST_OPENING_PLIES: usize = 8;
/// After that, one move in so many is random.
const EXPLORATION: usize = 16;
/// How much of a position's target comes from the next one's, and not from its own lookahead.
const LAMBDA: f32 = 0.8;
/// Each ply brings a value this much nearer to a draw's. Endless play is then worth a draw, and a win
/// is worth more as it comes nearer. Scoring repetitions as draws instead would teach the network that
/// every ending is drawn which it is not yet able to win.
const DISCOUNT: f32 = 0.998;

pub(super) struct SelfPlay<'p> {
    pub(super) start: &'p dyn AnyGame,
    pub(super) survey: Survey,
    pub(super) layout: &'p Layout,
    pub(super) sums: Sums,
    pub(super) random: &'p mut Random,
    pub(super) samples: Samples,
    pub(super) nodes: u64,
}

struct Ply {
    mover: Player,
    /// The first player's share of the points, by the lookahead.
    value: f32,
    /// Whether the move played was a random one, so that the rest of the game says nothing of this.
    explores: bool,
    /// The samples of the position and of its mirror image.
    samples: [Option<usize>; 2],
}

impl SelfPlay<'_> {
    /// Plays a game, and adds its calm positions to the samples.
    pub(super) fn play(&mut self, meter: &mut Meter) -> Result<(), Interrupted> {
        let opening_plies = self.random.below(MOST_OPENING_PLIES + 1);
        let sight = Sight { replies: self.survey.is_narrow, draws: false };
        let mut game = self.start.copy();
        let mut image = self.survey.has_symmetry.then(|| self.start.copy());
        let mut list = vec![0; self.layout.slots()];
        let mut plies = Vec::new();
        while plies.len() < MOST_PLIES && game.result().is_none() {
            let choice = game.choose(&mut self.sums, sight, meter)?;
            self.nodes += choice.nodes;
            let mut place = choice.place;
            if plies.len() < opening_plies || self.random.below(EXPLORATION) == 0 {
                place = self.random.below(game.count_moves());
            }
            let distinct_image = image.as_deref().filter(|image| image.key() != game.key());
            let samples = [Some(&*game), distinct_image].map(|position| {
                let position = position.filter(|_| choice.is_calm)?;
                position.write_list(&mut list);
                Some(self.samples.push(self.layout, &list, position.mover()))
            });
            let mover = game.mover();
            let value = for_player(expected_points(choice.score), mover);
            plies.push(Ply { mover, value, explores: place != choice.place, samples });
            game.play(place);
            image = image.and_then(|image| follow(image, &*game, self.random));
        }
        self.set_targets(&plies);
        Ok(())
    }

    /// The last ply needs nothing after it, since its lookahead has seen any result.
    fn set_targets(&mut self, plies: &[Ply]) {
        let mut later: Option<f32> = None;
        for ply in plies.iter().rev() {
            let target = match later {
                Some(later) if !ply.explores => ply.value + LAMBDA * (later - ply.value),
                _ => ply.value,
            };
            let target = 0.5 + DISCOUNT * (target - 0.5);
            later = Some(target);
            for &number in ply.samples.iter().flatten() {
                self.samples.set_target(number, for_player(target, ply.mover));
            }
        }
    }
}

/// Turns the first player's share into `player`'s, or the reverse.
fn for_player(share: f32, player: Player) -> f32 {
    if player == Player::First { share } else { 1.0 - share }
}

/// Plays a move that gives `image` the symmetric key of `game`, and if it can, another key. A game that
/// does so at every ply mirrors the other, although nothing here knows what the symmetries are.
fn follow(
    mut image: Box<dyn AnyGame>,
    game: &dyn AnyGame,
    random: &mut Random,
) -> Option<Box<dyn AnyGame>> {
    if image.result().is_some() {
        return None;
    }
    let wanted = game.symmetric_key();
    let moves = image.count_moves();
    let first = random.below(moves);
    let mut found = None;
    for place in (first..moves).chain(0..first) {
        let (key, symmetric_key) = image.keys_after(place);
        if symmetric_key == wanted {
            found = Some(place);
            if key != game.key() {
                break;
            }
        }
    }
    image.play(found?);
    Some(image)
}
