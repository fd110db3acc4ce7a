//! Draws by rule: at the root, and where a game says too little about them.

use plyward_game::TwoPlayer;

use crate::limits::Halt;

pub(crate) const UNDECLARED_DRAW: Halt = Halt::Unsuitable(
    "the game draws by repetition or a clock, so it must set HISTORY_DRAWS to be solved",
);

/// A draw that holds in the position to be searched. Deeper down the two kinds are one, since
/// either player can claim there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RootDraw {
    /// The game has ended, whatever moves remain.
    Final,
    /// The mover may take the draw, or play on for more.
    Claimable,
}

impl RootDraw {
    pub(crate) fn of<G: TwoPlayer>(game: &G) -> Option<Self> {
        game.draw(0)?;
        Some(if game.is_over() || !game.has_moves() { Self::Final } else { Self::Claimable })
    }
}

/// Whether the rules look at earlier positions. Asked in a `const` block, it keeps the code for
/// such games from being compiled for any other.
#[inline(always)]
pub(crate) const fn has_history<G: TwoPlayer>() -> bool {
    G::HISTORY_BANS_MOVES || G::HISTORY_DRAWS
}

/// Whether a clock may be running that the game does not show. A result found for the position
/// at another time then proves nothing.
#[inline]
pub(crate) fn may_hide_clock<G: TwoPlayer>(game: &G) -> bool {
    G::HISTORY_DRAWS && game.plies_until_draw().is_none()
}

/// Fails if a move from `game` does not push the game's [`DrawRule`](plyward_game::DrawRule) and
/// pop it again. A proof would otherwise rest on draws that are not there.
pub(crate) fn ensure_draw_rule_is_kept<G: TwoPlayer>(game: &G) -> Result<(), Halt> {
    const MISUSE: Halt = Halt::Unsuitable(
        "make must begin with a push on the game's DrawRule, and unmake must pop it; `check` says more",
    );
    let Some(rule) = game.draw_rule() else { return Ok(()) };
    let mut copy = game.clone();
    for &mv in game.moves().iter() {
        let undo = copy.make(mv);
        let newest = copy.history().and_then(<[u64]>::last);
        let is_pushed = copy.draw_rule() != Some(rule)
            && newest.is_none_or(|&key| key == game.repetition_key());
        copy.unmake(mv, undo);
        if !is_pushed || copy.draw_rule() != Some(rule) {
            return Err(MISUSE);
        }
    }
    Ok(())
}
