//! How the prover writes its findings in the table, and when it believes them again.

use plyward_game::{Move, Player, Superko, TwoPlayer};
use tt::key_of_bits;

use super::Proof;
use super::attack::Attack;
use super::grounds::{Grounds, Win, superko_of};
use crate::draws::may_hide_clock;
use crate::keys::rules_salt;

/// A position as the table knows it, which may be as a mirror image.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) key: u64,
    /// What turns the position into the stored image.
    symmetry: Option<u8>,
    ply: usize,
    attacker: Player,
    /// What the failure of an attack is stored under.
    question: u16,
}

impl Node {
    #[inline(always)]
    pub(super) fn new<G: TwoPlayer>(game: &G, attack: &Attack, ply: usize) -> Self {
        let orientation = superko_of(game).and_then(|superko| superko.orientation());
        // The least of several keys is not evenly spread.
        let key = orientation.map_or_else(|| game.key(), |(key, _)| key_of_bits(&key));
        // The root keeps an entry for each threshold, so that a later search can skip those done.
        let salt = if ply == 0 { attack.question } else { 0 };
        // A failure proves nothing, so it may serve any history. The history must be as long,
        // though, or failures round a cycle would bear each other out for ever.
        let length = game.history().map_or(ply, <[u64]>::len);
        let kind = attack.question as u16 ^ u16::from(attack.is_selective) << 15;
        Self {
            key: key ^ rules_salt(game) ^ salt,
            symmetry: orientation.map(|(_, symmetry)| symmetry),
            ply,
            attacker: attack.attacker,
            question: kind.wrapping_add(length as u16).max(1),
        }
    }

    /// The stored proof, if it reaches its winner's target and holds under the present history.
    #[inline(always)]
    pub(super) fn win<G: TwoPlayer>(
        &self,
        game: &G,
        entry: &Proof,
        attack: &Attack,
    ) -> Option<Win> {
        let winner = entry.winner?;
        // The stored search never met the hidden clock, but now it may turn any line into a draw.
        let bound = if may_hide_clock(game) { entry.bound.min(0) } else { entry.bound };
        if bound < attack.targets[winner as usize] {
            return None;
        }
        let grounds = entry.grounds.image(game, self.inverse(game));
        let signature = self.signature(game, &grounds, winner)?;
        let has_no_suspects = superko_of(game).is_some() && grounds.bans == 0 && signature == 0;
        (signature == entry.signature || has_no_suspects).then_some(Win { winner, bound, grounds })
    }

    /// The depth to which the attack is known to fail.
    #[inline(always)]
    pub(super) fn failed_depth(&self, entry: &Proof) -> u8 {
        if entry.question == self.question { entry.depths[self.attacker as usize] } else { 0 }
    }

    /// A stored move's code, as it is on this board.
    #[inline(always)]
    pub(super) fn stored_move<G: TwoPlayer>(&self, game: &G, code: u16) -> u16 {
        image_of_code(game, code, self.inverse(game))
    }

    /// Writes a proof into `entry`, over whatever else it says.
    #[inline(always)]
    pub(super) fn record_win<G: TwoPlayer>(
        &self,
        game: &G,
        entry: &mut Proof,
        win: &Win,
        best: Option<G::Move>,
        depth: u8,
    ) {
        let signature = self.signature(game, &win.grounds, win.winner);
        *entry = Proof {
            winner: signature.map(|_| win.winner),
            bound: win.bound,
            best: best.map_or(entry.best, |mv| image_of_code(game, mv.encode(), self.symmetry)),
            grounds: win.grounds.image(game, self.symmetry),
            signature: signature.unwrap_or(0),
            depths: [depth; 2],
            work: entry.work,
            ..Proof::BLANK
        };
    }

    /// Writes the failure of the attack into `entry`, beside any proof that it holds.
    #[inline(always)]
    pub(super) fn record_failure<G: TwoPlayer>(
        &self,
        game: &G,
        entry: &mut Proof,
        defence: Option<G::Move>,
        depth: u8,
    ) {
        if entry.question != self.question {
            entry.question = self.question;
            entry.depths = [0; 2];
        }
        entry.depths[self.attacker as usize] = depth;
        if let Some(mv) = defence {
            entry.defence = image_of_code(game, mv.encode(), self.symmetry);
        }
    }

    #[inline(always)]
    fn inverse<G: TwoPlayer>(&self, game: &G) -> Option<u8> {
        Some(superko_of(game)?.inverse(self.symmetry?))
    }

    /// `None` if the game does not tell its history.
    #[inline(always)]
    fn signature<G: TwoPlayer>(&self, game: &G, grounds: &Grounds, winner: Player) -> Option<u64> {
        match superko_of(game) {
            Some(superko) => Some(grounds.signature(&superko, winner, self.symmetry)),
            None => grounds.footprint.signature(game, self.ply),
        }
    }
}

#[inline(always)]
fn image_of_code<G: TwoPlayer>(game: &G, code: u16, symmetry: Option<u8>) -> u16 {
    let image = || Some(superko_of(game)?.image_of_move(G::Move::decode(code)?, symmetry?));
    image().map_or(code, Move::encode)
}
