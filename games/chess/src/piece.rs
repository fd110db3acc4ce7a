use plyward_game::Player;

pub(crate) const WHITE: Player = Player::First;
pub(crate) const BLACK: Player = Player::Second;

pub(crate) fn colour_name(player: Player) -> &'static str {
    ["White", "Black"][player as usize]
}

/// A kind of piece.
///
/// ```
/// assert_eq!(plyward_chess::Role::Knight.letter(), 'N');
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    pub(crate) const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// The capital letter that FEN and SAN use.
    pub const fn letter(self) -> char {
        b"PNBRQK"[self as usize] as char
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }
}

/// A piece of one player's.
///
/// ```
/// use plyward_chess::{Piece, Role};
/// use plyward_game::Player;
///
/// let black_queen = Piece { owner: Player::Second, role: Role::Queen };
/// assert_eq!(black_queen.letter(), 'q');
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose it is; White is [`Player::First`].
    pub owner: Player,
    /// What it is.
    pub role: Role,
}

impl Piece {
    /// The letter that FEN uses: a capital for White.
    pub const fn letter(self) -> char {
        match self.owner {
            WHITE => self.role.letter(),
            BLACK => self.role.letter().to_ascii_lowercase(),
        }
    }
}

impl zobrist::Feature for Piece {
    const COUNT: usize = 12;

    #[inline(always)]
    fn index(self) -> usize {
        self.role as usize * 2 + self.owner as usize
    }
}
