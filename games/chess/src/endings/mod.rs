//! The index of the endings with up to four men, and their un-moves.
//!
//! A slice is a material, with White as the stronger side. A rank is whose turn it is, the pair of
//! kings once the board is turned to a standard view, and the squares of the other men. A pawn that
//! may be taken en passant is numbered as if it stood on the last rank.

mod kings;
mod material;
mod unmoves;

use plyward_game::Indexed;

use self::kings::{KingPairs, TRANSPOSE, view};
use self::material::Material;
use crate::bitboard::END_RANKS;
use crate::board::Board;
use crate::piece::{BLACK, WHITE};
use crate::{Chess, Piece, Role, Square, Undo};

impl Chess {
    /// The men besides the kings, as a set.
    #[inline(always)]
    fn men(&self) -> u64 {
        self.board.occupied() ^ self.board.all(Role::King)
    }

    /// The material, if there are up to four men, and the squares of the last and the first man.
    #[inline(always)]
    fn material(&self) -> (&'static Material, [Square; 2]) {
        let men = self.men();
        let low = Square::at(men.trailing_zeros());
        let high = Square::at((men | 1).ilog2());
        let kind = |square: Square| {
            let is_black = self.board.owned(BLACK) & square.bit() != 0;
            material::kind(self.board.role_at(square), is_black)
        };
        let high_kind = if men != 0 { kind(high) } else { 0 };
        let low_kind = if men & men.wrapping_sub(1) != 0 { kind(low) } else { 0 };
        (Material::of(high_kind, low_kind), [high, low])
    }

    /// The part of the rank that says where the men stand, once the board is turned by `turning`.
    #[inline(always)]
    fn placement(&self, material: &Material, men: [Square; 2], turning: u8) -> u64 {
        let [mut first, mut second] = men.map(|square| view(turning, square).index() as u64);
        if material.has_twins {
            (first, second) = (first.max(second), first.min(second));
        }
        if self.state.en_passant != 0 {
            second = second % 8 + 56;
        }
        material.join([first, second])
    }

    /// Puts a man on a square, and says whether that was free.
    #[inline(always)]
    fn try_put(&mut self, piece: Piece, square: Square) -> bool {
        let is_free = self.board.occupied() & square.bit() == 0;
        self.state.keys.toggle_piece(piece, square, self.board.pieces(piece.owner, piece.role));
        self.board.put(piece, square);
        is_free
    }

    /// Makes it as if the black pawn on `pawn` had just stepped twice, if White can then take it.
    #[cold]
    fn try_en_passant(&mut self, pawn: Square) -> bool {
        let target = pawn.en_passant_partner();
        if self.board.occupied() & target.bit() == 0 {
            self.set_en_passant(target);
        }
        self.state.en_passant != 0
    }
}

impl Indexed for Chess {
    #[inline(always)]
    fn slice(&self) -> Option<u64> {
        let but_one = self.men() & self.men().wrapping_sub(1);
        let but_two = but_one & but_one.wrapping_sub(1);
        if but_two | self.state.castling | self.board.all(Role::Pawn) & END_RANKS != 0 {
            return None;
        }
        Some(self.material().0.name.into())
    }

    fn slice_size(&self, slice: u64) -> u64 {
        Material::named(slice).map_or(0, Material::size)
    }

    #[inline(always)]
    fn rank(&self) -> u64 {
        let (material, [high, low]) = self.material();
        let exchanges_colours =
            if material.is_even { self.turn == BLACK } else { material.is_black_stronger };
        let white = if exchanges_colours { BLACK } else { WHITE };
        let is_reversed = material.is_reversed != (material.is_even & exchanges_colours);
        let men = std::hint::select_unpredictable(is_reversed, [low, high], [high, low]);
        let flip = if exchanges_colours { kings::FLIP_RANKS } else { 0 };
        let kings = [white, !white].map(|owner| view(flip, self.board.king(owner)));
        let pair = KingPairs::of(material.has_pawns).number(kings);
        let men = men.map(|square| view(flip, square));
        let mut placement = self.placement(material, men, pair.view);
        if pair.is_on_diagonal {
            placement = placement.min(self.placement(material, men, pair.view ^ TRANSPOSE));
        }
        let rest = u64::from(pair.number) * material.turns() + u64::from(self.turn != white);
        rest * material.placements() + placement
    }

    #[inline]
    fn unrank(&mut self, slice: u64, rank: u64) -> bool {
        let Some(material) = Material::named(slice) else { return false };
        let (rest, squares) = material.split(rank);
        let pair = (rest / material.turns()) as usize;
        let Some(kings) = KingPairs::of(material.has_pawns).squares(pair) else { return false };
        self.board = Board::EMPTY;
        self.state = Undo::default();
        self.first_ply = 0;
        while self.history.pop().is_some() {}
        self.turn = if rest % material.turns() == 0 { WHITE } else { BLACK };
        if self.turn == BLACK {
            self.state.keys.toggle_turn();
        }
        for (owner, square) in [WHITE, BLACK].into_iter().zip(kings) {
            self.try_put(Piece { owner, role: Role::King }, square);
        }
        let mut double_step = None;
        for (piece, mut square) in material.men.into_iter().zip(squares) {
            let Some(piece) = piece else { break };
            if piece.role == Role::Pawn && square.rank() == 7 {
                square = square.offset(-24);
                double_step = Some(square);
            }
            if !self.try_put(piece, square) {
                return false;
            }
        }
        !self.board.is_in_check(!self.turn)
            && double_step.is_none_or(|pawn| self.try_en_passant(pawn))
    }
}
