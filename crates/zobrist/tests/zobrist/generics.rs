//! `hashed!` on generic structs, which must hash exactly as their concrete equivalents do.

use zobrist::{Below, Board, Counts, Feature, Flag, Hashed, Part, Value, hashed};

const CELLS: [Option<bool>; 3] = [Some(true), None, Some(false)];

struct Concrete {
    board: Board<bool, 3>,
    mover: Flag,
}
hashed!(Concrete { board, mover });

/// Holds a state with [`CELLS`] and a raised flag to the [`Concrete`] one.
#[track_caller]
fn assert_hashes_as_concrete(state: impl Hashed + Part) {
    let concrete = Concrete { board: CELLS.into(), mover: Flag::new(true) };
    assert_eq!(state.key(), concrete.key());
    assert_eq!(state.recomputed_key(), concrete.key());
    assert_eq!(state.base_keys(), concrete.base_keys());
    assert_eq!(state.packed::<1>(), concrete.packed());
}

#[test]
fn a_const_parameter() {
    struct Position<const N: usize> {
        board: Board<bool, N>,
        mover: Flag,
    }
    hashed!(impl<const N: usize> Position<N> { board, mover });

    assert_hashes_as_concrete(Position { board: CELLS.into(), mover: Flag::new(true) });
    assert_eq!(Position::<100>::BITS, 201);
}

#[test]
fn lifetimes_bounds_and_unhashed_fields_together() {
    struct State<'a, 'b, T, const N: usize, Note: ?Sized> {
        board: Board<T, N>,
        mover: Value<T>,
        _note: &'a &'b Note,
    }
    hashed!(impl<'a, 'b: 'a, T: Feature + 'static, const N: usize, Note: ?Sized,>
        State<'a, 'b, T, N, Note> { board, mover; _note });

    let note = String::from("borrowed");
    let note = note.as_str();
    assert_hashes_as_concrete(State { board: CELLS.into(), mover: Flag::new(true), _note: &note });
}

#[test]
fn a_where_clause() {
    struct State<B, T> {
        board: B,
        mover: Value<T>,
    }
    hashed!(impl<B, T> State<B, T> where B: Part, T: Feature + Into<Option<T>>, { board, mover });

    assert_hashes_as_concrete(State { board: Board::from(CELLS), mover: Flag::new(true) });
}

#[test]
fn bounds_with_angle_brackets_and_arrows() {
    struct State<I: Iterator, F, T> {
        board: Board<T, 3>,
        mover: Flag,
        _rest: (I, F),
    }
    hashed!(impl<
        I: Iterator<Item = Option<bool>>,
        F: Fn(u8) -> Vec<u8>,
        T: Feature + Into<<I as Iterator>::Item> + Into<Option<bool>>>
        State<I, F, T> { board, mover; _rest });

    let rest = (CELLS.into_iter(), |byte: u8| vec![byte]);
    assert_hashes_as_concrete(State { board: CELLS.into(), mover: Flag::new(true), _rest: rest });
}

#[test]
fn single_instances_of_a_generic_struct() {
    struct State<T> {
        board: Board<T, 3>,
        mover: Flag,
    }
    hashed!(State<bool> { board, mover });
    hashed!(impl State<u8> { board, mover });

    assert_hashes_as_concrete(State { board: CELLS.into(), mover: Flag::new(true) });
    assert_eq!(State::<u8>::BITS, 3 * 9 + 1);
}

#[test]
fn a_generic_struct_is_a_part_of_another() {
    struct Hand<const N: usize> {
        key: Counts<N>,
    }
    hashed!(impl<const N: usize> Hand<N> { key });

    struct Table<const N: usize> {
        hands: [Hand<N>; 2],
        packed: Value<Below<N>>,
    }
    hashed!(impl<const N: usize> Table<N> { hands, packed });

    // The fields are named after trait methods, which must not confuse the macro.
    let table = |hands: [[u8; 2]; 2]| Table {
        hands: hands.map(|counts| Hand { key: counts.into() }),
        packed: Value::new(Below::new(1)),
    };
    assert_eq!(table([[1, 2], [3, 4]]).packed(), [0x01_04_03_02_01]);
    assert_ne!(table([[1, 2], [3, 4]]).key(), table([[3, 4], [1, 2]]).key());
}
