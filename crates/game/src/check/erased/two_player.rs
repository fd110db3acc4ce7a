//! [`TwoPlayer`] as a trait object.

use super::game::{Adapter, DynGame};
use super::moves::{DynMove, DynMoves};
use crate::{
    Draw, DrawRule, Hands, Notation, Placement, Player, Points, Random, Score, Superko, TwoPlayer,
};

/// A position of any two-player game. A method without a comment calls the game's method of the
/// same name.
pub(crate) trait DynTwoPlayer: DynGame {
    /// A copy, with nothing to unmake.
    fn boxed_clone(&self) -> Box<dyn DynTwoPlayer>;

    fn mover(&self) -> Player;
    fn result(&self) -> Score;
    fn evaluate(&self) -> Score;
    fn score_bounds(&self) -> (Score, Score);
    fn symmetric_key(&self) -> u64;
    fn banked(&self) -> Option<(Score, u64)>;

    /// These call the game's [`Index`](crate::Index), and give `None`, 0 or `false` if it has none.
    fn slice(&self) -> Option<u64>;
    fn slice_size(&self, slice: u64) -> u64;
    fn rank(&self) -> u64;
    fn unrank(&mut self, slice: u64, rank: u64) -> bool;
    fn has_unmoves(&self) -> bool;
    /// Calls `visit` with the mover, the slice and the rank of each that has an index.
    fn for_each_predecessor(&self, visit: &mut dyn FnMut(Player, u64, u64));

    fn draw_rule(&self) -> Option<&DrawRule>;
    fn draw(&self, plies_searched: usize) -> Option<Draw>;
    fn plies_until_draw(&self) -> Option<u32>;
    fn repetition_key(&self) -> u64;
    fn repetition_result(&self) -> Option<Score>;
    fn hands(&self) -> Option<Hands>;
    fn for_each_ban(&self, visit: &mut dyn FnMut(u64));

    /// Under [`Superko`], the earlier placements and then the present one.
    fn placements(&self) -> Option<Vec<Placement>>;
    fn guarantee(&self, player: Player) -> Option<Score>;
    /// The key, each player's stones under the symmetry, and those under its inverse in turn.
    fn orientation(&self) -> Option<(u64, [Points; 2], [Points; 2])>;

    fn is_noisy(&self, mv: &DynMove) -> bool;
    fn generate_noisy(&self) -> DynMoves;
    fn generate_quiet(&self) -> DynMoves;
    fn generate_promising(&self) -> DynMoves;

    /// Tries a null move, and says whether there is now one to unmake.
    fn make_null(&mut self) -> bool;
    fn unmake_null(&mut self);

    fn prior(&self, mv: &DynMove) -> f32;
    fn playout_move(&self, random: &mut Random) -> Option<DynMove>;
    fn make_in_playout(&mut self, mv: &DynMove);
}

impl<G: TwoPlayer + Notation> DynTwoPlayer for Adapter<G> {
    fn boxed_clone(&self) -> Box<dyn DynTwoPlayer> {
        Self::boxed(&self.game)
    }

    fn mover(&self) -> Player {
        self.game.mover()
    }

    fn result(&self) -> Score {
        self.game.result()
    }

    fn evaluate(&self) -> Score {
        self.game.evaluate()
    }

    fn score_bounds(&self) -> (Score, Score) {
        self.game.score_bounds()
    }

    fn symmetric_key(&self) -> u64 {
        self.game.symmetric_key()
    }

    fn banked(&self) -> Option<(Score, u64)> {
        self.game.banked()
    }

    fn slice(&self) -> Option<u64> {
        G::INDEX?.slice(&self.game)
    }

    fn slice_size(&self, slice: u64) -> u64 {
        let Some(index) = G::INDEX else { return 0 };
        index.slice_size(&self.game, slice)
    }

    fn rank(&self) -> u64 {
        let Some(index) = G::INDEX else { return 0 };
        index.rank(&self.game)
    }

    fn unrank(&mut self, slice: u64, rank: u64) -> bool {
        let Some(index) = G::INDEX else { return false };
        index.unrank(self.game_mut(), slice, rank)
    }

    fn has_unmoves(&self) -> bool {
        let Some(index) = G::INDEX else { return false };
        index.has_unmoves()
    }

    fn for_each_predecessor(&self, visit: &mut dyn FnMut(Player, u64, u64)) {
        let Some(index) = G::INDEX else { return };
        index.for_each_predecessor(&self.game, |before| {
            if let Some(slice) = index.slice(before) {
                visit(before.mover(), slice, index.rank(before));
            }
        });
    }

    fn draw_rule(&self) -> Option<&DrawRule> {
        self.game.draw_rule()
    }

    fn draw(&self, plies_searched: usize) -> Option<Draw> {
        self.game.draw(plies_searched)
    }

    fn plies_until_draw(&self) -> Option<u32> {
        self.game.plies_until_draw()
    }

    fn repetition_key(&self) -> u64 {
        self.game.repetition_key()
    }

    fn repetition_result(&self) -> Option<Score> {
        self.game.repetition_result()
    }

    fn hands(&self) -> Option<Hands> {
        self.game.hands()
    }

    fn for_each_ban(&self, visit: &mut dyn FnMut(u64)) {
        self.game.for_each_ban(visit);
    }

    fn placements(&self) -> Option<Vec<Placement>> {
        let superko = self.game.superko()?;
        Some([superko.earlier(), &[superko.placement()]].concat())
    }

    fn guarantee(&self, player: Player) -> Option<Score> {
        Some(self.game.superko()?.guarantee(player)?.0)
    }

    fn orientation(&self) -> Option<(u64, [Points; 2], [Points; 2])> {
        let superko = self.game.superko()?;
        let (key, symmetry) = superko.orientation()?;
        let image = [Player::First, Player::Second]
            .map(|player| superko.image(superko.placement().stones(player), symmetry));
        Some((key, image, image.map(|stones| superko.image(stones, superko.inverse(symmetry)))))
    }

    fn is_noisy(&self, mv: &DynMove) -> bool {
        self.game.is_noisy(mv.downcast())
    }

    fn generate_noisy(&self) -> DynMoves {
        let mut moves = G::Moves::default();
        self.game.generate_noisy(&mut moves);
        DynMoves::new(&moves)
    }

    fn generate_quiet(&self) -> DynMoves {
        let mut moves = G::Moves::default();
        self.game.generate_quiet(&mut moves);
        DynMoves::new(&moves)
    }

    fn generate_promising(&self) -> DynMoves {
        let mut moves = G::Moves::default();
        self.game.generate_promising(&mut moves);
        DynMoves::new(&moves)
    }

    fn make_null(&mut self) -> bool {
        let Some(undo) = self.game_mut().make_null() else { return false };
        self.undos.push(undo);
        true
    }

    fn unmake_null(&mut self) {
        let undo = self.pop_undo();
        self.game_mut().unmake_null(undo);
    }

    fn prior(&self, mv: &DynMove) -> f32 {
        self.game.prior(mv.downcast())
    }

    fn playout_move(&self, random: &mut Random) -> Option<DynMove> {
        Some(DynMove::new(self.game.playout_move(random)?))
    }

    fn make_in_playout(&mut self, mv: &DynMove) {
        self.game_mut().make_in_playout(mv.downcast());
    }
}
