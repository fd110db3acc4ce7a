//! Which move is likely to have the smallest proof.

use plyward_game::Game;

use crate::Kalah;
use crate::row::Row;

/// What each feature of a move, and of the position after it, adds to its priority.
struct Weights {
    base: i16,
    /// For each pit nearer the store.
    pit: i16,
    /// For each seed stored, and once if there are several.
    gain: i16,
    capture: i16,
    /// These have a weight for the mover, and one for the other side.
    moves: [i16; 2],
    extra_turns: [i16; 2],
    /// For each seed that the mover could capture next.
    best_capture: i16,
    /// If the mover's pit beside the store is empty.
    empty_last_pit: i16,
}

// The weights were tuned for the fewest nodes in positions that the solver meets. A proof has to
// answer every reply, so leaving few replies counts for much. Extra turns are best taken from the
// store backwards: none then spoils another, and lines transpose more often.
static EXTRA_TURN: Weights = Weights {
    base: -104,
    pit: 155,
    gain: 150,
    capture: -339,
    moves: [79, -89],
    extra_turns: [51, -149],
    best_capture: 43,
    empty_last_pit: 168,
};
static LAST_MOVE: Weights = Weights {
    base: 0,
    pit: 19,
    gain: 306,
    capture: -339,
    moves: [23, -141],
    extra_turns: [68, -75],
    best_capture: 18,
    empty_last_pit: 35,
};

impl Kalah {
    #[inline(always)]
    pub(crate) fn ease_of_proof(&self, pit: u8) -> i16 {
        let mut after = *self;
        after.make(pit);
        let weights = if after.turn == self.turn { &EXTRA_TURN } else { &LAST_MOVE };
        let pits = self.pits_per_side();
        let rows = [after.row(self.turn), after.row(!self.turn)];
        let gain = after.store(self.turn) - self.store(self.turn);

        let mut total = i32::from(weights.base);
        let mut add = |weight: i16, count: u8| total += i32::from(weight) * i32::from(count);
        add(weights.pit, pit);
        add(weights.gain, gain);
        add(weights.capture, u8::from(gain > 1));
        add(weights.empty_last_pit, u8::from(rows[0].seeds_in(pits - 1) == 0));
        add(weights.best_capture, best_capture(rows[0], rows[1], pits));
        for (side, row) in rows.into_iter().enumerate() {
            add(weights.moves[side], row.occupied_pits());
            add(weights.extra_turns[side], row.extra_turns(pits));
        }
        total.clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }
}

/// The most seeds that a sowing of up to one lap would capture.
#[inline(always)]
fn best_capture(ours: &Row, theirs: &Row, pits: usize) -> u8 {
    let lap = 2 * pits + 1;
    let mut best = 0;
    for pit in 0..pits {
        let seeds = usize::from(ours.seeds_in(pit));
        let goes_round = pit + seeds >= lap;
        let last = pit + seeds - lap * usize::from(goes_round);
        let is_empty = (ours.seeds_in(last) == 0) | (seeds == lap);
        let opposite = theirs.seeds_in(pits.wrapping_sub(last + 1));
        let captured = usize::from(opposite) + usize::from(goes_round);
        let captures = (seeds > 0) & (seeds <= lap) & (last < pits) & is_empty & (captured > 0);
        best = best.max((captured + 1) * usize::from(captures));
    }
    best as u8
}
