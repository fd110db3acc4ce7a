//! Self-hashing containers against recomputed keys and plain equality.

use std::collections::HashSet;

use quickcheck::{Gen, QuickCheck};
use zobrist::{Below, Board, Counts, Flag, Hashed, Part, Value, hashed};

#[derive(Clone, Default, PartialEq)]
struct State {
    board: Board<Below<5>, 25>,
    hands: [Counts<3>; 2],
    wide: Value<u16>,
    turn: Flag,
    scratch: u32,
}
hashed!(State { board, hands, wide, turn; scratch });

#[test]
fn key_values_and_packed_forms_are_pinned() {
    let mut state = State::default();
    state.board.set(7, Some(Below::new(3)));
    state.hands[1].set(2, 9);
    state.wide.set(1000);
    state.turn.toggle();
    assert_eq!(state.key(), 0xa4fa_ed40_c760_ebd3);
    assert_eq!(state.packed(), [0x80_0000, 0x4048_0000_0000_0000, 0x81f]);
}

#[test]
fn keys_and_packed_forms_follow_every_change() {
    fn law(changes: Vec<(u8, u8, u8)>) -> bool {
        let mut state = State::default();
        changes.into_iter().all(|(kind, place, value)| {
            let before = state.clone();
            let place = usize::from(place);
            match kind % 5 {
                0 => {
                    _ = state.board.set(
                        place % 25,
                        (value % 6 < 5).then(|| Below::new(usize::from(value % 6))),
                    )
                }
                1 => _ = state.board.shift(place % 25, usize::from(value) % 25),
                2 => _ = state.hands[place % 2].set(place % 3, value),
                3 => _ = state.wide.set(u16::from(value) * 257),
                _ => state.turn.toggle(),
            }
            let is_same = state == before;
            state.key() == state.recomputed_key()
                && is_same == (state.key() == before.key())
                && is_same == (state.packed::<3>() == before.packed::<3>())
        })
    }
    QuickCheck::new().rng(Gen::from_size_and_seed(200, 5)).quickcheck(law as fn(_) -> bool);
    assert_eq!(State::BITS, 75 + 48 + 16 + 1);
}

#[test]
fn equal_parts_do_not_cancel() {
    struct Flags {
        flags: [[Flag; 4]; 4],
    }
    hashed!(Flags { flags });
    let key = |bits: u32| {
        let row = |row: usize| {
            std::array::from_fn(|column| Flag::new(bits >> (4 * row + column) & 1 == 1))
        };
        Flags { flags: std::array::from_fn(row) }.key()
    };
    assert_eq!(HashSet::<u64>::from_iter((0..1 << 16).map(key)).len(), 1 << 16);
}
