//! Every operation on sets of cells, against a model that looks at one cell at a time.

use quickcheck::{Arbitrary, Gen};
use zobrist::{CellSet, Direction, Symmetry};

type Step = (isize, isize);

/// The operands of every operation, on a grid of one size.
#[derive(Debug)]
struct Case {
    columns: usize,
    rows: usize,
    ours: Vec<usize>,
    theirs: Vec<usize>,
    cell: usize,
    steps: [Step; 2],
    length: usize,
    /// The columns and rows of a rectangle in the corner.
    corner: (usize, usize),
}

/// The name of each operation, and the numbers that it gave.
type Answers = Vec<(&'static str, Vec<usize>)>;

fn below(random: &mut Gen, count: usize) -> usize {
    let numbers = Vec::from_iter(0..count);
    *random.choose(&numbers).unwrap()
}

impl Case {
    fn random(random: &mut Gen, columns: usize, rows: usize) -> Self {
        let [ours, theirs] = [(); 2].map(|()| {
            // Long runs, which cross words and reach edges, need nearly full sets.
            let percent = *random.choose(&[0, 3, 20, 50, 80, 97, 100]).unwrap();
            Vec::from_iter((0..columns * rows).filter(|_| below(random, 100) < percent))
        });
        let steps = [(); 2].map(|()| {
            let mut up_to = |most: usize| below(random, 2 * most + 1) as isize - most as isize;
            match up_to(4) {
                0 => (up_to(columns), up_to(rows)),
                1 => (up_to(2), up_to(2)),
                2 => (isize::arbitrary(random), isize::arbitrary(random)),
                _ => (up_to(1), up_to(1)),
            }
        });
        let lengths = [below(random, 7), below(random, columns.max(rows) + 2), usize::MAX];
        let length = *random.choose(&lengths).unwrap();
        let corner = (below(random, columns + 1), below(random, rows + 1));
        let cell = below(random, columns * rows);
        Self { columns, rows, ours, theirs, cell, steps, length, corner }
    }

    fn place(&self, cell: usize) -> (usize, usize) {
        (cell % self.columns, cell / self.columns)
    }

    fn cells(&self, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        Vec::from_iter((0..self.columns * self.rows).filter(|&cell| wanted(cell)))
    }

    fn step(&self, cell: usize, (right, down): Step) -> Option<usize> {
        let (column, row) = self.place(cell);
        let column = column.checked_add_signed(right).filter(|&column| column < self.columns)?;
        let row = row.checked_add_signed(down).filter(|&row| row < self.rows)?;
        Some(row * self.columns + column)
    }

    /// The cells of `through` that follow `cell` without a break, and the cell after them.
    fn run(&self, cell: usize, step: Step, through: &[usize]) -> (Vec<usize>, Option<usize>) {
        let mut run = Vec::new();
        let mut next = self.step(cell, step);
        while let Some(cell) = next.filter(|cell| has(through, *cell) && run.last() != Some(cell)) {
            run.push(cell);
            next = self.step(cell, step);
        }
        (run, next)
    }

    fn line_starts(&self, step: Step) -> Vec<usize> {
        self.cells(|cell| {
            let line = std::iter::successors(Some(cell), |&cell| self.step(cell, step));
            let length = self.length.min(self.columns * self.rows + 1);
            line.take(length).filter(|&cell| has(&self.ours, cell)).count() == length
        })
    }

    fn neighbours(&self, cells: &[usize]) -> Vec<usize> {
        sorted(
            cells.iter().flat_map(|&cell| self.steps.map(|step| self.step(cell, step))).flatten(),
        )
    }

    fn flood(&self) -> Vec<usize> {
        let mut reached = self.ours.clone();
        let mut newest = reached.clone();
        while !newest.is_empty() {
            newest = self.neighbours(&newest);
            newest.retain(|&cell| has(&self.theirs, cell) && !reached.contains(&cell));
            reached.extend(&newest);
        }
        sorted(reached)
    }

    /// The images of our cells within a rectangle, in the order of `Symmetry::SQUARE`.
    fn images(&self, (columns, rows): (usize, usize)) -> impl Iterator<Item = Vec<usize>> {
        (0..if columns == rows { 8 } else { 4 }).map(move |symmetry| {
            let places = self.ours.iter().map(|&cell| self.place(cell));
            sorted(places.filter(|&(x, y)| x < columns && y < rows).map(|(x, y)| {
                let (far_x, far_y) = (columns - 1 - x, rows - 1 - y);
                let flips = [(x, y), (far_x, y), (x, far_y), (far_x, far_y)];
                let turns = [(y, x), (far_y, x), (y, far_x), (far_y, far_x)];
                let (x, y) = [flips, turns].as_flattened()[symmetry];
                y * self.columns + x
            }))
        })
    }

    fn boards(&self) -> [(usize, usize); 2] {
        let side = self.corner.0.min(self.corner.1);
        [self.corner, (side, side)]
    }

    fn expected(&self) -> Answers {
        let Self { ours, theirs, cell, steps, corner, .. } = self;
        let both =
            |join: fn(bool, bool) -> bool| self.cells(|at| join(has(ours, at), has(theirs, at)));
        let starts = ours.iter().flat_map(|&cell| steps.map(|step| (cell, step)));
        let runs = Vec::from_iter(starts.map(|(cell, step)| self.run(cell, step, theirs)));
        let slides = sorted(runs.iter().flat_map(|run| run.0.clone()));
        let leaps = runs.iter().filter(|run| !run.0.is_empty()).filter_map(|run| run.1);
        let flanks = steps.map(|step| self.run(*cell, step, &both(|ours, theirs| ours && !theirs)));
        let closed = flanks.into_iter().filter(|run| run.1.is_some_and(|end| has(theirs, end)));
        let has_line = steps.iter().any(|&step| !self.line_starts(step).is_empty());
        let mut answers = vec![
            ("union", both(|ours, theirs| ours || theirs)),
            ("intersection", both(|ours, theirs| ours && theirs)),
            ("difference", both(|ours, theirs| ours && !theirs)),
            ("symmetric difference", both(|ours, theirs| ours != theirs)),
            ("complement", both(|ours, _| !ours)),
            ("insert", self.cells(|at| has(ours, at) || at == *cell)),
            ("remove", self.cells(|at| has(ours, at) && at != *cell)),
            ("row", self.cells(|at| self.place(at).1 == self.place(*cell).1)),
            ("column", self.cells(|at| self.place(at).0 == self.place(*cell).0)),
            (
                "rectangle",
                self.cells(|at| self.place(at).0 < corner.0 && self.place(at).1 < corner.1),
            ),
            ("words", ours.clone()),
            ("contains", ours.clone()),
            ("nth", ours.clone()),
            (
                "first and last",
                Vec::from_iter(ours.first().into_iter().chain(ours.last()).copied()),
            ),
            ("len", vec![ours.len(), ours.len().saturating_sub(*cell + 1)]),
            ("is_empty", vec![ours.is_empty().into()]),
            ("intersects", vec![ours.iter().any(|&at| has(theirs, at)).into()]),
            ("step", Vec::from_iter(self.step(*cell, steps[0]))),
            ("shift", sorted(ours.iter().filter_map(|&at| self.step(at, steps[0])))),
            ("neighbours", self.neighbours(ours)),
            ("flood", self.flood()),
            ("line_starts", self.line_starts(steps[0])),
            ("has_line", vec![has_line.into()]),
            ("slides", slides.clone()),
            ("rays", sorted(runs.iter().filter_map(|run| run.1).chain(slides))),
            ("leaps", sorted(leaps.filter(|&at| !has(theirs, at)))),
            ("flanked", sorted(closed.flat_map(|run| run.0))),
        ];
        for board in [(self.columns, self.rows)].into_iter().chain(self.boards()) {
            answers.extend(self.images(board).map(|image| ("image", image)));
        }
        answers
    }

    fn found<const COLUMNS: usize, const ROWS: usize, const WORDS: usize>(&self) -> Answers {
        #[inline(never)]
        fn list<const WORDS: usize>(members: zobrist::Members<WORDS>) -> Vec<usize> {
            members.collect()
        }
        let list = |set: CellSet<COLUMNS, ROWS, WORDS>| list(set.iter());
        let Self { cell, length, corner, .. } = *self;
        let ours = CellSet::of(&self.ours);
        let theirs = CellSet::from_iter(self.theirs.iter().copied());
        let ways = self.steps.map(|(right, down)| Direction::new(right, down));
        let (mut more, mut fewer, mut rest) = (ours, ours, ours.iter());
        more.insert(cell);
        fewer.remove(cell);
        rest.nth(cell);
        let words = CellSet::<COLUMNS, ROWS, WORDS>::from_words(ours.words()).words();
        let mut answers = vec![
            ("union", list(ours | theirs)),
            ("intersection", list(ours & theirs)),
            ("difference", list(ours - theirs)),
            ("symmetric difference", list(ours ^ theirs)),
            ("complement", list(!ours)),
            ("insert", list(more)),
            ("remove", list(fewer)),
            ("row", list(CellSet::row(cell / COLUMNS))),
            ("column", list(CellSet::column(cell % COLUMNS))),
            ("rectangle", list(CellSet::rectangle(corner.0, corner.1))),
            ("words", self.cells(|at| words[at / 64] >> (at % 64) & 1 == 1)),
            ("contains", self.cells(|at| ours.contains(at))),
            ("nth", Vec::from_iter((0..COLUMNS * ROWS + 2).filter_map(|rank| ours.nth(rank)))),
            ("first and last", Vec::from_iter(ours.first().into_iter().chain(ours.last()))),
            ("len", vec![ours.len(), rest.len()]),
            ("is_empty", vec![ours.is_empty().into()]),
            ("intersects", vec![ours.intersects(theirs).into()]),
            ("step", Vec::from_iter(CellSet::<COLUMNS, ROWS, WORDS>::step(cell, ways[0]))),
            ("shift", list(ours.shift(ways[0]))),
            ("neighbours", list(ours.neighbours(ways))),
            ("flood", list(ours.flood(ways, theirs))),
            ("line_starts", list(ours.line_starts(ways[0], length))),
            ("has_line", vec![ours.has_line(ways, length).into()]),
            ("slides", list(ours.slides(ways, theirs))),
            ("rays", list(ours.rays(ways, theirs))),
            ("leaps", list(ours.leaps(ways, theirs))),
            ("flanked", list(ours.flanked(cell, ways, theirs))),
        ];
        for board in [None].into_iter().chain(self.boards().map(Some)) {
            let (columns, rows) = board.unwrap_or((COLUMNS, ROWS));
            let inside = ours & CellSet::rectangle(columns, rows);
            for &whole in if columns == rows { &Symmetry::SQUARE[..] } else { &Symmetry::RECTANGLE }
            {
                let symmetry = board.map_or(whole, |_| whole.within(columns, rows));
                answers.push(("image", list(inside.image(symmetry))));
            }
        }
        answers
    }
}

fn has(cells: &[usize], cell: usize) -> bool {
    cells.binary_search(&cell).is_ok()
}

fn sorted(cells: impl IntoIterator<Item = usize>) -> Vec<usize> {
    Vec::from_iter(std::collections::BTreeSet::from_iter(cells))
}

fn compare(columns: usize, rows: usize, found: fn(&Case) -> Answers) {
    let mut random = Gen::from_size_and_seed(100, 20);
    for _ in 0..400 {
        let case = Case::random(&mut random, columns, rows);
        let (found, expected) = (found(&case), case.expected());
        assert_eq!(found.len(), expected.len());
        for (found, expected) in found.iter().zip(&expected) {
            assert_eq!(found, expected, "{case:?}");
        }
    }
}

#[test]
fn grids_of_one_word_agree_with_the_model() {
    compare(1, 1, Case::found::<1, 1, 1>);
    compare(1, 64, Case::found::<1, 64, 1>);
    compare(7, 6, Case::found::<7, 6, 1>);
    compare(8, 8, Case::found::<8, 8, 1>);
}

#[test]
fn grids_of_several_words_agree_with_the_model() {
    compare(8, 5, Case::found::<8, 5, 2>); // a word to spare
    compare(16, 8, Case::found::<16, 8, 2>);
    compare(67, 2, Case::found::<67, 2, 3>); // rows longer than a word
    compare(19, 19, Case::found::<19, 19, 6>);
}

#[test]
fn the_named_directions_lead_where_they_say() {
    type Cells = CellSet<3, 3>;
    let centre = Cells::cell(4);
    let above = [Direction::UP_LEFT, Direction::UP, Direction::UP_RIGHT];
    let below = [Direction::DOWN_LEFT, Direction::DOWN, Direction::DOWN_RIGHT];
    let ways = [above, [Direction::LEFT, Direction::new(0, 0), Direction::RIGHT], below];
    assert!(ways.as_flattened().iter().filter_map(|&way| Cells::step(4, way)).eq(0..9));
    assert_eq!(centre.neighbours(Direction::ALL), !centre);
    assert_eq!(centre.neighbours(Direction::ORTHOGONAL), Cells::of(&[1, 3, 5, 7]));
    assert_eq!(centre.neighbours(Direction::DIAGONAL), Cells::of(&[0, 2, 6, 8]));
    assert_eq!(centre.neighbours(Direction::AXES), Cells::of(&[5, 6, 7, 8]));
    // More than eight directions are not all unrolled.
    let nine: [Direction; 9] = ways.as_flattened().try_into().unwrap();
    assert_eq!(centre.neighbours(nine), Cells::FULL);
    assert_eq!(size_of::<CellSet<8, 8>>(), size_of::<u64>());
}

#[test]
fn what_is_off_the_grid_is_refused() {
    type Cells = CellSet<7, 6>;
    let refusals: [(fn(), &str); 11] = [
        (|| _ = Cells::cell(42), "cell 42 is off"),
        (|| _ = Cells::of(&[0, 42]), "cell 42 is off"),
        (|| _ = Cells::FULL.contains(42), "cell 42 is off"),
        (|| _ = Cells::step(42, Direction::UP), "cell 42 is off"),
        (|| _ = Cells::FULL.flanked(42, [Direction::UP], Cells::EMPTY), "cell 42 is off"),
        (|| _ = Cells::row(6), "row 6 is off"),
        (|| _ = Cells::column(7), "column 7 is off"),
        (|| _ = Cells::rectangle(7, 7), "larger than the grid"),
        (|| _ = Cells::from_words([1 << 42]), "bit is off"),
        (|| _ = Cells::EMPTY.image(Symmetry::CLOCKWISE), "needs a square"),
        (|| _ = Cells::cell(5).image(Symmetry::LEFT_RIGHT.within(5, 5)), "outside"),
    ];
    for (attempt, reason) in refusals {
        let panic = std::panic::catch_unwind(attempt).expect_err(reason);
        let text = panic.downcast_ref::<String>().map(String::as_str);
        assert!(text.or(panic.downcast_ref().copied()).unwrap().contains(reason), "{reason}");
    }
}
