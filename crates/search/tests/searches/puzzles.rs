//! The puzzle solvers against published counts and against each other.

use plyward_cube::Cube;
use plyward_fifteen::{Fifteen, TwentyFour};
use plyward_game::{ArrayVec, Game, Hashed, Notation, Puzzle, Random};
use quickcheck::{Gen, QuickCheck};
use search::puzzle::{AStar, Bfs, IdaStar, Outcome, Report, Visit};
use search::{Halt, Limits, Stop};
use tt::policy::Builtin;
use tt::{Table, VisitedSet, Wide};

const EIGHT: [u64; 32] = [
    1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878,
    16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
];

fn start<P: Notation>(options: &str) -> P {
    P::start(&options.parse().unwrap()).unwrap()
}

#[test]
fn layers_match_the_published_counts() {
    assert_eq!(Bfs::new().count(&start::<Fifteen>("size=3"), |_| {}).layers, EIGHT);
    assert_eq!(
        Bfs::new().count(&start::<TwentyFour>("size=3,goal=blank-first"), |_| {}).layers,
        EIGHT
    );
    let half = [1, 9, 54, 321, 1847, 9992, 50136, 227_536, 870_072, 1_887_748, 623_800, 2644];
    assert_eq!(Bfs::new().threads(2).count(&Cube::default(), |_| {}).layers, half);
    assert_eq!(Bfs::new().count(&Cube::default(), |_| {}).layers, half);
    let quarter = [
        1, 6, 27, 120, 534, 2256, 8969, 33058, 114_149, 360_508, 930_588, 1_350_852, 782_536,
        90280, 276,
    ];
    assert_eq!(
        Bfs::new().threads(2).count(&start::<Cube>("metric=quarter"), |_| {}).layers,
        quarter
    );
}

#[test]
fn layers_that_outgrow_the_cap_spill_and_stay_exact() {
    let counted = Bfs::new().memory(256 << 10).count(&start::<Fifteen>("size=3"), |_| {});
    if cfg!(feature = "system") {
        assert_eq!((counted.halt, &counted.layers[..]), (None, &EIGHT[..]));
    } else {
        assert!(counted.halt == Some(Halt::Memory) && EIGHT.starts_with(&counted.layers));
    }
    let cramped = Bfs::new().memory(16 << 10).count(&start::<Fifteen>("size=3"), |_| {});
    assert!(cramped.halt == Some(Halt::Memory) && EIGHT.starts_with(&cramped.layers));
}

#[test]
fn keys_cut_to_eight_bits_lose_no_state() {
    zobrist::keys!(static TILES: (zobrist::Below<9>, zobrist::Below<16>));
    let tile = |state: u64, cell: usize| {
        (zobrist::Below::new(cell), zobrist::Below::new(state as usize >> (4 * cell) & 15))
    };
    let mut seen = VisitedSet::with_key(16 << 20, |&state: &u64| {
        TILES.key_of((0..9).map(|cell| tile(state, cell))).bits() & 0xff
    });
    let mut puzzle = start::<Fifteen>("size=3");
    let (mut candidates, mut layers) = (vec![puzzle.identity()], Vec::new());
    while !candidates.is_empty() {
        let (mut next, before) = (Vec::new(), seen.len());
        seen.insert_all(&candidates, |new| {
            puzzle.successors(candidates[new], |state| next.push(state))
        })
        .unwrap();
        layers.extend((seen.len() > before).then(|| (seen.len() - before) as u64));
        candidates = next;
    }
    assert_eq!(layers, EIGHT);
}

/// The cost of the solution, having replayed it.
fn cost<P: Puzzle>(puzzle: &P, report: Report<P::Move>) -> Option<u64> {
    let Outcome::Solved(moves) = report.outcome else {
        assert_eq!(report.outcome, Outcome::Unsolvable);
        return None;
    };
    let (mut puzzle, mut cost) = (puzzle.clone(), 0);
    for mv in moves {
        assert!(puzzle.moves().contains(&mv));
        cost += u64::from(puzzle.cost(mv));
        puzzle.make(mv);
    }
    assert!(puzzle.is_goal() && cost == report.lower_bound);
    Some(cost)
}

fn assert_informed_solvers_find<P: Puzzle>(puzzle: &P, expected: Option<u64>) {
    assert_eq!(cost(puzzle, AStar::new().solve(puzzle, |_| {})), expected);
    if expected.is_none() {
        return;
    }
    assert_eq!(cost(puzzle, IdaStar::new().threads(2).solve(puzzle, |_| {})), expected);
    for (&policy, bytes) in Builtin::ALL.iter().zip([64, 1024, 1 << 16].into_iter().cycle()) {
        let table = Table::<Visit, _, Wide>::new(bytes, policy).unwrap();
        // The second search meets the first one's entries.
        for threads in [1, 2] {
            assert_eq!(
                cost(
                    puzzle,
                    IdaStar::with_table(&table).unwrap().threads(threads).solve(puzzle, |_| {})
                ),
                expected
            );
        }
    }
}

fn assert_all_agree<P: Puzzle>(mut puzzle: P, steps: usize, seed: u64) {
    let mut random = Random::new(seed);
    for _ in 0..steps {
        puzzle.make(random.choose(&puzzle.moves()).unwrap());
    }
    let expected = cost(&puzzle, Bfs::new().memory(1 << 20).solve(&puzzle, |_| {}));
    assert_eq!(
        cost(&puzzle, Bfs::new().threads(2).solve_from_both_ends(&puzzle, |_| {})),
        expected
    );
    assert_eq!(Bfs::new().distance(&puzzle, |_| {}).1.map(|moves| moves as u64), expected);
    assert_informed_solvers_find(&puzzle, expected);
}

fn check(tests: u64, law: fn(u64)) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 8)).tests(tests).quickcheck(law);
}

#[test]
fn every_solver_finds_the_same_length() {
    check(15, |seed| assert_all_agree(start::<Fifteen>("size=3"), seed as usize % 200, seed));
    check(10, |seed| {
        assert_all_agree(start::<Fifteen>("size=2x4,goal=blank-first"), seed as usize % 300, seed)
    });
    check(10, |seed| assert_all_agree(start::<TwentyFour>("size=5"), seed as usize % 13, seed));
    check(10, |seed| assert_all_agree(Cube::default(), seed as usize % 7, seed));
    check(10, |seed| assert_all_agree(start::<Cube>("metric=quarter"), seed as usize % 9, seed));
}

const PLACES: usize = 24;

/// A random one-way graph with goals at 0 and 1, and a bound that is admissible but inconsistent.
#[derive(Clone)]
struct Maze {
    at: u8,
    exits: [[(u8, u32); 2]; PLACES],
    bounds: [u32; PLACES],
}

impl Maze {
    /// With the true cost, by Bellman and Ford's relaxation.
    fn random(seed: u64, dearest: usize) -> (Self, Option<u64>) {
        let mut random = Random::new(seed);
        let exits = [(); PLACES].map(|()| {
            [(); 2].map(|()| (random.below(PLACES) as u8, 1 + random.below(dearest) as u32))
        });
        let mut costs: [u32; PLACES] =
            std::array::from_fn(|place| if place < 2 { 0 } else { 1000 });
        for place in (0..PLACES).cycle().take(PLACES * PLACES) {
            costs[place] = exits[place]
                .iter()
                .fold(costs[place], |best, &(to, cost)| best.min(cost + costs[usize::from(to)]));
        }
        let bounds = costs.map(|cost| cost * random.below(2) as u32);
        (
            Self { at: PLACES as u8 - 1, exits, bounds },
            Some(costs[PLACES - 1].into()).filter(|&cost| cost < 1000),
        )
    }
}

impl Hashed for Maze {
    fn key(&self) -> u64 {
        self.at.into()
    }
    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl Game for Maze {
    type Move = u8;
    type Moves = ArrayVec<u8, 2>;
    type Undo = u8;
    type Identity = u8;

    fn generate(&self, moves: &mut Self::Moves) {
        moves.extend([0, 1]);
    }
    fn make(&mut self, exit: u8) -> u8 {
        let to = self.exits[usize::from(self.at)][usize::from(exit)].0;
        std::mem::replace(&mut self.at, to)
    }
    fn unmake(&mut self, _: u8, from: u8) {
        self.at = from;
    }
    fn identity(&self) -> u8 {
        self.at
    }
}

impl Puzzle for Maze {
    fn is_goal(&self) -> bool {
        self.at < 2
    }
    fn restore(&mut self, at: u8) {
        self.at = at;
    }
    fn lower_bound(&self) -> u32 {
        self.bounds[usize::from(self.at)]
    }
    fn cost(&self, exit: u8) -> u32 {
        self.exits[usize::from(self.at)][usize::from(exit)].1
    }
}

#[test]
fn one_way_weighted_moves_and_inconsistent_bounds_cost_no_optimality() {
    check(150, |seed| {
        let (maze, expected) = Maze::random(seed, 9);
        assert_informed_solvers_find(&maze, expected);
        let report = Bfs::new().solve(&maze, |_| {});
        assert!(
            matches!(report.outcome, Outcome::Halted(Halt::Unsuitable(_)))
                || cost(&maze, report) == expected
        );

        let (maze, expected) = Maze::random(seed, 1);
        assert_eq!(cost(&maze, Bfs::new().solve(&maze, |_| {})), expected);
    });
}

#[test]
fn a_stopped_search_says_how_far_it_got() {
    let puzzle =
        Fifteen::parse_position("0 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1", &Default::default())
            .unwrap();
    let (nodes, stop) = (Limits::new().nodes(50_000), Stop::new());
    stop.raise();
    let reports = [
        (IdaStar::new().limits(nodes.clone()).threads(2).solve(&puzzle, |_| {}), Halt::Limit, 50),
        (IdaStar::new().limits(Limits::new().depth(9)).solve(&puzzle, |_| {}), Halt::Depth, 50),
        (AStar::new().memory(1 << 20).solve(&puzzle, |_| {}), Halt::Memory, 50),
        (AStar::new().limits(Limits::new().stop(stop)).solve(&puzzle, |_| {}), Halt::Limit, 50),
        (Bfs::new().limits(nodes).solve(&puzzle, |_| {}), Halt::Limit, 10),
    ];
    for (report, halt, least) in reports {
        assert_eq!(report.outcome, Outcome::Halted(halt));
        assert!((least..=80).contains(&report.lower_bound) && report.stats.nodes <= 50_000);
    }
}
