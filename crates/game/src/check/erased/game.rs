//! [`Game`](crate::Game) and [`Notation`] as a trait object.

use std::any::Any;
use std::cell::OnceCell;
use std::fmt;

use super::moves::{DynMove, DynMoves};
use crate::check::digest::digest_of_identity;
use crate::{Move, Notation, TextError};

/// A position of any game. A method without a comment calls the game's method of the same name,
/// or reads its constant.
pub(crate) trait DynGame: Any + fmt::Display {
    fn history_bans_moves(&self) -> bool;
    fn history_draws(&self) -> bool;

    fn key(&self) -> u64;
    fn recomputed_key(&self) -> u64;
    fn history(&self) -> Option<&[u64]>;

    /// A digest that stands for the identity in sets and maps.
    fn identity_digest(&self) -> u64;
    /// Compares the two identities with their own `==`.
    fn has_identity_of(&self, other: &dyn DynGame) -> bool;
    /// Lends the identity's bytes to `visit`.
    fn visit_identity(&self, visit: &mut dyn FnMut(&[u8]));

    /// The legal moves, which are generated once and kept until the position changes.
    fn moves(&self) -> DynMoves;
    /// The legal moves, generated anew. Passing a `spare` list saves an allocation.
    fn generate(&self, spare: Option<DynMoves>) -> DynMoves;
    fn count_moves(&self) -> usize;
    fn count_replies(&self) -> Option<u64>;
    fn has_moves(&self) -> bool;
    fn is_legal(&self, mv: &DynMove) -> bool;
    /// The moves that `codes` decode as, leaving out the codes that stand for none.
    fn decode(&self, codes: &[u16]) -> DynMoves;

    /// Makes a move and drops its undo.
    fn play(&mut self, mv: &DynMove);
    /// Makes a move and keeps its undo for [`unmake`](Self::unmake).
    fn make(&mut self, mv: &DynMove);
    /// Takes back the last [`make`](Self::make) on this copy of the position.
    fn unmake(&mut self, mv: &DynMove);

    fn move_text(&self, mv: &DynMove) -> String;
    fn line_text(&self, line: &[DynMove]) -> Vec<String>;
    fn parse_move(&self, text: &str) -> Result<DynMove, TextError>;
    fn position_text(&self) -> Option<String>;
    /// Whether `text`, read under this position's options, has this position's identity.
    fn is_parsed_from(&self, text: &str) -> Result<bool, TextError>;
}

/// A game's own position, with the undos of the moves that are still to be unmade.
pub(super) struct Adapter<G: Notation> {
    /// It is changed only through [`game_mut`](Self::game_mut).
    pub(super) game: G,
    pub(super) undos: Vec<G::Undo>,
    moves: OnceCell<DynMoves>,
}

impl<G: Notation> Adapter<G> {
    /// A copy of `game`, with nothing to unmake.
    pub(super) fn new(game: &G) -> Self {
        Self { game: game.clone(), undos: Vec::new(), moves: OnceCell::new() }
    }

    pub(super) fn boxed(game: &G) -> Box<Self> {
        Box::new(Self::new(game))
    }

    /// Lends the game for a change, and forgets the moves that it had.
    pub(super) fn game_mut(&mut self) -> &mut G {
        self.moves.take();
        &mut self.game
    }

    pub(super) fn downcast(position: &dyn DynGame) -> &G {
        let position: &dyn Any = position;
        &position.downcast_ref::<Self>().expect("a check plays only one game").game
    }

    pub(super) fn pop_undo(&mut self) -> G::Undo {
        self.undos.pop().expect("a move is made before it is unmade")
    }

    // A game's `make` is often large and always inlined, so its two callers share this copy.
    #[inline(never)]
    fn make_move(&mut self, mv: &DynMove) -> G::Undo {
        self.game_mut().make(mv.downcast())
    }
}

// This is not a method of the adapter, so that it is compiled once.
fn cached_moves(cache: &OnceCell<DynMoves>, game: &dyn DynGame) -> DynMoves {
    cache.get_or_init(|| game.generate(None)).clone()
}

impl<G: Notation> fmt::Display for Adapter<G> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.game.fmt(out)
    }
}

impl<G: Notation> DynGame for Adapter<G> {
    fn history_bans_moves(&self) -> bool {
        G::HISTORY_BANS_MOVES
    }

    fn history_draws(&self) -> bool {
        G::HISTORY_DRAWS
    }

    fn key(&self) -> u64 {
        self.game.key()
    }

    fn recomputed_key(&self) -> u64 {
        self.game.recomputed_key()
    }

    fn history(&self) -> Option<&[u64]> {
        self.game.history()
    }

    fn identity_digest(&self) -> u64 {
        digest_of_identity(self.game.identity())
    }

    fn has_identity_of(&self, other: &dyn DynGame) -> bool {
        self.game.identity() == Self::downcast(other).identity()
    }

    fn visit_identity(&self, visit: &mut dyn FnMut(&[u8])) {
        visit(bytemuck::bytes_of(&self.game.identity()));
    }

    fn moves(&self) -> DynMoves {
        cached_moves(&self.moves, self)
    }

    fn generate(&self, spare: Option<DynMoves>) -> DynMoves {
        DynMoves::reusing(spare, &self.game.moves())
    }

    fn count_moves(&self) -> usize {
        self.game.count_moves()
    }

    fn count_replies(&self) -> Option<u64> {
        self.game.count_replies(&self.game.moves())
    }

    fn has_moves(&self) -> bool {
        self.game.has_moves()
    }

    fn is_legal(&self, mv: &DynMove) -> bool {
        self.game.is_legal(mv.downcast())
    }

    fn decode(&self, codes: &[u16]) -> DynMoves {
        let mut moves = Vec::with_capacity(codes.len().min(64));
        for &code in codes {
            if let Some(mv) = G::Move::decode(code) {
                moves.push(mv);
            }
        }
        DynMoves::new(&moves)
    }

    fn play(&mut self, mv: &DynMove) {
        self.make_move(mv);
    }

    fn make(&mut self, mv: &DynMove) {
        let undo = self.make_move(mv);
        self.undos.push(undo);
    }

    fn unmake(&mut self, mv: &DynMove) {
        let undo = self.pop_undo();
        self.game_mut().unmake(mv.downcast(), undo);
    }

    fn move_text(&self, mv: &DynMove) -> String {
        self.game.move_text(mv.downcast())
    }

    fn line_text(&self, line: &[DynMove]) -> Vec<String> {
        let mut moves = Vec::new();
        for mv in line {
            moves.push(mv.downcast());
        }
        self.game.line_text(&moves)
    }

    fn parse_move(&self, text: &str) -> Result<DynMove, TextError> {
        Ok(DynMove::new(self.game.parse_move(text)?))
    }

    fn position_text(&self) -> Option<String> {
        self.game.position_text()
    }

    fn is_parsed_from(&self, text: &str) -> Result<bool, TextError> {
        let parsed = G::parse_position(text, &self.game.options())?;
        Ok(parsed.identity() == self.game.identity())
    }
}
