use crate::Player;

/// The pieces that the players hold off the board, for [`hands`](crate::TwoPlayer::hands).
///
/// Two positions with the same [`key`](Self::key) differ only in who holds those pieces. The game
/// promises that:
///
/// - a player's moves depend only on the board and on which kinds that player holds, and holding
///   another kind takes no move away;
/// - a move changes the board and the hands in the same way, whatever else is held;
/// - a player with no move has lost, and no result is worse;
/// - a position may occur twice without ending the game.
///
/// ```
/// use plyward_game::{Hands, Player};
///
/// let hands = Hands::new(0x5eed, [[2, 0, 0, 0, 0, 0, 0, 0], [0, 1, 0, 0, 0, 0, 0, 0]]);
/// assert_eq!(hands.held(Player::Second)[1], 1);
/// assert!(hands.allows_drops() && !hands.without_drops().allows_drops());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Hands {
    key: u64,
    held: [[u8; 8]; 2],
    allows_drops: bool,
}

impl Hands {
    /// `held` counts each player's pieces of up to eight kinds, with fewer than 128 of a kind in
    /// all. `key` stands for the rest: the board, the turn, and each kind's total over both hands.
    #[inline(always)]
    pub const fn new(key: u64, held: [[u8; 8]; 2]) -> Self {
        Self { key, held, allows_drops: true }
    }

    /// Says that no piece in hand could give the mover a move here, as when a check cannot be
    /// blocked. A result then carries over to more positions.
    #[inline(always)]
    pub const fn without_drops(self) -> Self {
        Self { allows_drops: false, ..self }
    }

    /// The key of everything but who holds the pieces.
    #[inline(always)]
    pub const fn key(&self) -> u64 {
        self.key
    }

    /// How many of each kind `player` holds.
    #[inline(always)]
    pub const fn held(&self, player: Player) -> [u8; 8] {
        self.held[player as usize]
    }

    /// Whether a piece in hand might give the mover a move.
    #[inline(always)]
    pub const fn allows_drops(&self) -> bool {
        self.allows_drops
    }
}
