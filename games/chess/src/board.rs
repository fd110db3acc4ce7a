use plyward_game::Player;

use crate::bitboard::first;
use crate::{Piece, Role, Square, attacks};

/// Where the pieces stand, by set and by square.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    by_role: [u64; 6],
    by_owner: [u64; 2],
    /// Meaningful on occupied squares only, which saves a write on every move.
    roles: [Role; 64],
}

impl Board {
    pub(crate) const EMPTY: Self =
        Self { by_role: [0; 6], by_owner: [0; 2], roles: [Role::Pawn; 64] };

    #[inline(always)]
    pub(crate) fn occupied(&self) -> u64 {
        self.by_owner[0] | self.by_owner[1]
    }

    #[inline(always)]
    pub(crate) fn owned(&self, owner: Player) -> u64 {
        self.by_owner[owner as usize]
    }

    #[inline(always)]
    pub(crate) fn all(&self, role: Role) -> u64 {
        self.by_role[role as usize]
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, owner: Player, role: Role) -> u64 {
        self.owned(owner) & self.all(role)
    }

    #[inline(always)]
    pub(crate) fn king(&self, owner: Player) -> Square {
        first(self.pieces(owner, Role::King))
    }

    #[inline(always)]
    pub(crate) fn straight_sliders(&self) -> u64 {
        self.all(Role::Rook) | self.all(Role::Queen)
    }

    #[inline(always)]
    pub(crate) fn diagonal_sliders(&self) -> u64 {
        self.all(Role::Bishop) | self.all(Role::Queen)
    }

    /// The role of the piece on an occupied square.
    #[inline(always)]
    pub(crate) fn role_at(&self, square: Square) -> Role {
        self.roles[square.index()]
    }

    #[inline]
    pub(crate) fn piece_at(&self, square: Square) -> Option<Piece> {
        let owns = |owner: &Player| self.owned(*owner) & square.bit() != 0;
        let owner = [Player::First, Player::Second].into_iter().find(owns)?;
        Some(Piece { owner, role: self.role_at(square) })
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, squares: u64) {
        self.by_role[piece.role as usize] ^= squares;
        self.by_owner[piece.owner as usize] ^= squares;
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square.bit());
        self.roles[square.index()] = piece.role;
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square.bit());
    }

    #[inline(always)]
    pub(crate) fn shift(&mut self, piece: Piece, from: Square, to: Square) {
        self.toggle(piece, from.bit() ^ to.bit());
        self.roles[to.index()] = piece.role;
    }

    /// The pieces of `owner` that would attack `target` if the blockers were `occupied`.
    #[inline(always)]
    pub(crate) fn attackers(&self, owner: Player, target: Square, occupied: u64) -> u64 {
        let attackers = attacks::pawns(!owner, target.bit()) & self.all(Role::Pawn)
            | attacks::knight(target) & self.all(Role::Knight)
            | attacks::king(target) & self.all(Role::King)
            | attacks::bishop(target, occupied) & self.diagonal_sliders()
            | attacks::rook(target, occupied) & self.straight_sliders();
        attackers & self.owned(owner)
    }

    #[inline(always)]
    pub(crate) fn is_in_check(&self, owner: Player) -> bool {
        self.attackers(!owner, self.king(owner), self.occupied()) != 0
    }

    /// Whether `owner`'s king is safe once a piece goes from `from` to `to`, taking whatever
    /// stands on `taken`.
    #[inline(always)]
    pub(crate) fn is_safe_after(
        &self,
        owner: Player,
        from: Square,
        to: Square,
        taken: Square,
    ) -> bool {
        let king = self.king(owner);
        let occupied = self.occupied() & !from.bit() & !taken.bit() | to.bit();
        self.attackers(!owner, if king == from { to } else { king }, occupied) & !taken.bit() == 0
    }

    /// The pawns of `owner` that may legally capture en passant onto `target`.
    #[inline]
    pub(crate) fn en_passant_capturers(&self, owner: Player, target: Square) -> u64 {
        let beside = attacks::pawns(!owner, target.bit()) & self.pieces(owner, Role::Pawn);
        crate::bitboard::Squares(beside)
            .filter(|&from| self.is_safe_after(owner, from, target, target.en_passant_partner()))
            .fold(0, |capturers, from| capturers | from.bit())
    }
}
