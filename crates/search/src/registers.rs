//! Keeps a small position in registers.
//!
//! The compiler must suppose that a position in memory changes at every write near it. On a local
//! copy it can see what one move's hooks share with the next one's, and works that out only once.

/// Whether a value is a few words, with nothing on the heap.
const fn is_small<G>() -> bool {
    size_of::<G>() <= 32 && !std::mem::needs_drop::<G>()
}

/// Calls `body` on `game`, or on a copy if that is quicker. `body` must leave it as it was.
#[inline(always)]
pub(crate) fn on_local<G: Clone, R>(game: &mut G, body: impl FnOnce(&mut G) -> R) -> R {
    let mut copy;
    body(if const { is_small::<G>() } {
        copy = game.clone();
        &mut copy
    } else {
        game
    })
}

/// Calls `body`, which is out of line, without forcing a small `game` into memory.
#[inline(always)]
pub(crate) fn out_of_line<G: Clone, R>(game: &G, body: impl FnOnce(&G) -> R) -> R {
    if const { is_small::<G>() } { body(&game.clone()) } else { body(game) }
}
