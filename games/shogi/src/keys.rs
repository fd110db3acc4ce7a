//! The key tables.

use plyward_game::Player;
use zobrist::{Below, Key, keys};

use crate::piece::Role;
use crate::square::Square;

keys!(static PLACEMENTS: ((Player, Role), Square) = "plyward/shogi/placement");
keys!(static HANDS: ((Player, Below<7>), Below<18>) = "plyward/shogi/hand");
keys!(static WHITE_TO_MOVE: () = "plyward/shogi/turn");
keys!(static ATTACKERS: Player = "plyward/shogi/attacker");

/// Every key that a position's key may include, in a mating problem or else in a game.
pub(crate) fn all(is_tsume: bool) -> Vec<u64> {
    let attackers = if is_tsume { ATTACKERS.as_slice() } else { &[] };
    [PLACEMENTS.as_slice(), HANDS.as_slice(), WHITE_TO_MOVE.as_slice(), attackers].concat()
}

#[inline(always)]
pub(crate) fn placement(owner: Player, role: Role, square: Square) -> Key {
    PLACEMENTS.get(((owner, role), square))
}

/// What takes a hand from a count of `others` to one more, or back. Each count has a key of its
/// own, since one key for each piece would cancel in pairs.
#[inline(always)]
pub(crate) fn in_hand(owner: Player, role: Role, others: u8) -> Key {
    HANDS.get(((owner, Below::new(role as usize)), Below::new(others.into())))
}

/// By owner, role and count: the keys of that many pieces in hand, combined.
static WHOLE_HANDS: [[[u64; 19]; 7]; 2] = {
    let mut table = [[[0; 19]; 7]; 2];
    let mut entry = 0;
    while entry < 2 * 7 * 18 {
        let counts = &mut table[entry / (7 * 18)][entry / 18 % 7];
        counts[entry % 18 + 1] = counts[entry % 18] ^ HANDS.as_slice()[entry];
        entry += 1;
    }
    table
};

/// What all of a hand adds to the key.
#[inline(always)]
pub(crate) fn whole_hand(owner: Player, hand: &[u8; 7]) -> Key {
    let mut bits = 0;
    for (keys, &count) in WHOLE_HANDS[owner as usize].iter().zip(hand) {
        bits ^= keys[usize::from(count)];
    }
    Key::from_bits(bits)
}

/// Marks a mating problem, in which the same diagram has other moves.
pub(crate) fn attacker(player: Player) -> Key {
    ATTACKERS.get(player)
}

#[inline(always)]
pub(crate) fn turn() -> Key {
    WHITE_TO_MOVE.get(())
}
