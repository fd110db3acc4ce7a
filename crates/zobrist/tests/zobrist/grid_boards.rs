//! A `GridBoard` against a `Board` that is given the same pieces one by one.

use quickcheck::{Gen, QuickCheck};
use zobrist::{
    Below, Board, CellSet, FeatureList, Flag, GridBoard, Hashed, Part, Symmetry, hashed,
};

/// The flags put the board's packed form out of step with the words.
struct State<B> {
    before: Flag,
    board: B,
    after: Flag,
}
hashed!(impl<B: Part> State<B> { before, board, after });

/// Everything that `hashed!` makes of a board.
fn summary(board: impl Part) -> ([u64; 3], [u64; 20], Vec<u16>, Vec<u8>) {
    let state = State { before: Flag::new(true), board, after: Flag::new(true) };
    let meanings = FeatureList::meanings(&state);
    let mut features = vec![u8::MAX; meanings.len()];
    FeatureList::write(&state, &mut features);
    let keys = [state.key(), state.recomputed_key(), state.base_keys().len() as u64];
    (keys, state.packed::<20>(), meanings, features)
}

type Change = (u8, u16, u16, u8);

fn follows_a_board<
    const SIDE: usize,
    const CELLS: usize,
    const WORDS: usize,
    const KINDS: usize,
>(
    changes: Vec<Change>,
) -> bool {
    let mut sets = GridBoard::<Below<KINDS>, CellSet<SIDE, SIDE, WORDS>, KINDS>::default();
    let mut cells = Board::<Below<KINDS>, CELLS>::default();
    for (change, one, other, piece) in changes {
        let [one, other] = [one, other].map(|cell| usize::from(cell) % CELLS);
        let piece = (usize::from(piece) % (KINDS + 1)).checked_sub(1).map(Below::new);
        match change % 4 {
            0 => assert_eq!(sets.set(one, piece), cells.set(one, piece)),
            1 => assert_eq!(sets.shift(one, other), cells.shift(one, other)),
            2 => {
                let some = (one..CELLS).step_by(1 + other % 5);
                sets.set_all(some.clone().collect(), piece);
                some.for_each(|cell| _ = cells.set(cell, piece));
            }
            _ => {
                let least = sets.least_image(Symmetry::SQUARE);
                assert!(Symmetry::SQUARE.iter().any(|&symmetry| sets.image(symmetry) == least));
                sets = sets.image(Symmetry::CLOCKWISE);
                let source = |cell: usize| (SIDE - 1 - cell % SIDE) * SIDE + cell / SIDE;
                cells = std::array::from_fn(|cell| cells[source(cell)]).into();
                assert_eq!(summary(sets.least_image(Symmetry::SQUARE)), summary(least));
            }
        }
        let holding = |piece| (0..CELLS).filter(move |&cell| cells[cell] == piece);
        assert!(piece.map_or(sets.vacant(), |piece| sets.cells(piece)).iter().eq(holding(piece)));
        assert!((0..CELLS).all(|cell| sets[cell] == cells[cell]));
        assert_eq!(sets, (0..CELLS).filter_map(|cell| Some((cell, cells[cell]?))).collect());
        assert_eq!(summary(sets), summary(cells));
    }
    true
}

#[test]
fn it_has_the_pieces_keys_packed_form_and_features_of_a_board() {
    let laws: [fn(Vec<Change>) -> bool; 3] = [
        follows_a_board::<3, 9, 1, 1>,
        follows_a_board::<8, 64, 1, 2>,
        follows_a_board::<19, 361, 6, 5>,
    ];
    for law in laws {
        QuickCheck::new().rng(Gen::from_size_and_seed(40, 20)).quickcheck(law);
    }
}

#[test]
fn it_prints_nothing_of_pieces_that_have_gone() {
    let mut board = GridBoard::<bool, CellSet<3, 3>>::from_iter([(0, true), (4, false), (8, true)]);
    assert_eq!(format!("{board:?}"), "{false: {4}, true: {0, 8}}");
    board.set(4, None);
    assert_eq!(format!("{board:?}"), "{true: {0, 8}}");
}

#[test]
fn the_least_image_is_the_same_after_any_combination_of_the_symmetries() {
    // No symmetry leaves these cells as they are, so there is an image for each combination.
    let board = GridBoard::<bool, CellSet<5, 5>>::from_iter([(1, true), (2, false)]);
    for (first, second) in (0..64).map(|pair| (pair / 8, pair % 8)) {
        let symmetries = [first, second].map(|number| Symmetry::SQUARE[number]);
        let mut reached = vec![board];
        for _ in 0..4 {
            let images = reached.iter().flat_map(|board| symmetries.map(|one| board.image(one)));
            reached.extend(Vec::from_iter(images));
        }
        for image in Symmetry::SQUARE.map(|symmetry| board.image(symmetry)) {
            let is_alike = image.least_image(symmetries) == board.least_image(symmetries);
            assert_eq!(is_alike, reached.contains(&image), "{symmetries:?}");
        }
    }
}

#[test]
#[should_panic(expected = "cell 42 is off the grid of 7 columns and 6 rows")]
fn a_cell_off_the_grid_is_refused() {
    GridBoard::<bool, CellSet<7, 6>>::default().set(42, None);
}
