use std::fmt;

use plyward_game::Move;

use crate::{Role, Square};

/// A move. Castling is stored as the king taking its own rook, which also suits Chess960.
///
/// ```
/// use plyward_chess::{Chess, Square};
/// use plyward_game::Notation;
///
/// let mv = Chess::default().parse_move("Nf3").unwrap();
/// assert_eq!(Some(mv.from()), Square::named("g1"));
/// assert_eq!(Some(mv.to()), Square::named("f3"));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ChessMove(u16);

// Bits 0 to 5 are the origin, 6 to 11 the target, and the rest one of these.
pub(crate) const PLAIN: u16 = 0;
pub(crate) const CASTLING: u16 = 1;
pub(crate) const EN_PASSANT: u16 = 2;
pub(crate) const PROMOTION: u16 = 4;
pub(crate) const PROMOTIONS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

impl ChessMove {
    #[inline(always)]
    pub(crate) const fn new(from: Square, to: Square, kind: u16) -> Self {
        Self(from.index() as u16 | (to.index() as u16) << 6 | kind << 12)
    }

    #[inline(always)]
    pub(crate) const fn promoting(from: Square, to: Square, role: Role) -> Self {
        Self::new(from, to, PROMOTION + role as u16 - Role::Knight as u16)
    }

    /// Where the piece starts.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::at(self.0 as u32)
    }

    /// Where it goes; for castling, the rook's square.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::at(self.0 as u32 >> 6)
    }

    /// What a pawn becomes.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        if self.kind() >= PROMOTION { Some(PROMOTIONS[self.kind() as usize & 3]) } else { None }
    }

    /// Whether the move castles.
    #[inline(always)]
    pub const fn is_castling(self) -> bool {
        self.kind() == CASTLING
    }

    #[inline(always)]
    pub(crate) const fn kind(self) -> u16 {
        self.0 >> 12
    }

    /// The UCI text, with `to` as the target.
    pub(crate) fn coordinates(self, to: Square) -> String {
        let mut text = format!("{}{to}", self.from());
        if let Some(role) = self.promotion() {
            text.push(role.letter().to_ascii_lowercase());
        }
        text
    }
}

impl Move for ChessMove {
    #[inline(always)]
    fn encode(self) -> u16 {
        self.0
    }

    #[inline(always)]
    fn decode(code: u16) -> Option<Self> {
        matches!(code >> 12, PLAIN..=EN_PASSANT | PROMOTION..8).then_some(Self(code))
    }
}

impl fmt::Debug for ChessMove {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.coordinates(self.to()))
    }
}
