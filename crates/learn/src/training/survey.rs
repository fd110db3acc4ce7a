//! What a few random games tell of how to train a game.

use std::collections::HashSet;

use plyward_game::Random;

use super::any_game::AnyGame;
use crate::Error;
use crate::network::Subject;

const GAMES: usize = 8;
const MOST_PLIES: usize = 200;
/// With no more moves than this on average, looking at the replies too costs less than it teaches.
const NARROW: usize = 7;

#[derive(Clone, Copy)]
pub(super) struct Survey {
    pub(super) has_symmetry: bool,
    pub(super) is_narrow: bool,
}

impl Survey {
    /// It fails for a game that cannot be trained.
    pub(super) fn of(start: &dyn AnyGame, subject: &Subject) -> Result<Self, Error> {
        let name = subject.signature.game();
        let mut random = Random::new(0);
        let mut has_symmetry = false;
        let mut positions = 0;
        let mut moves = 0;
        let mut keys = HashSet::new();
        let mut lists = HashSet::new();
        for _ in 0..GAMES {
            let mut game = start.copy();
            for ply in 1..=MOST_PLIES {
                if game.result().is_some() {
                    break;
                }
                positions += 1;
                moves += game.count_moves();
                game.play(random.below(game.count_moves()));
                let mut list = vec![0; subject.layout.slots()];
                game.write_list(&mut list);
                lists.insert(list);
                keys.insert(game.key());
                has_symmetry |= game.symmetric_key() != game.key();
                if !game.has_layout_of(subject) {
                    return Err(Error::new(format!(
                        "{name} lists its features in another way at ply {ply}; \
                         `list_features` must make the same calls in every position, with slices \
                         of the same lengths"
                    )));
                }
            }
        }
        if positions == 0 {
            return Err(Error::new(format!(
                "{name} is over at its start, so there is nothing to learn"
            )));
        }
        // Two lists are what the turn alone would give.
        if lists.len() <= 2 && keys.len() > 2 * GAMES {
            return Err(Error::new(format!(
                "{name} lists the same features in nearly all positions; `list_features` must list the board"
            )));
        }
        Ok(Self { has_symmetry, is_narrow: moves <= NARROW * positions })
    }
}
