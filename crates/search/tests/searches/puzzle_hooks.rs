//! Puzzles whose hooks are unusual or wrong never get a false solution or a false proof.

use plyward_game::{ArrayVec, Game, Hashed, Puzzle};
use search::Limits;
use search::puzzle::{AStar, Bfs, IdaStar, Outcome, Report};

/// A walk on a line, towards either of two goals that mirror each other in 0. Even moves go right.
#[derive(Clone)]
struct Walk {
    place: i32,
    goal: i32,
    /// Whether mirror images share an identity.
    is_canonical: bool,
    bound: fn(distance: u32) -> u32,
}

const STEPS: [i32; 4] = [1, -1, 3, -3];
const EDGE: i32 = 30;

impl Hashed for Walk {
    fn key(&self) -> u64 {
        self.identity() as u64
    }
    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl Game for Walk {
    type Move = u8;
    type Moves = ArrayVec<u8, 4>;
    type Undo = ();
    type Identity = i32;

    fn generate(&self, moves: &mut Self::Moves) {
        moves.extend((0..4).filter(|&mv| (self.place + STEPS[usize::from(mv)]).abs() <= EDGE));
    }
    fn make(&mut self, mv: u8) {
        self.place += STEPS[usize::from(mv)];
    }
    fn unmake(&mut self, mv: u8, (): ()) {
        self.place -= STEPS[usize::from(mv)];
    }
    fn identity(&self) -> i32 {
        if self.is_canonical { self.place.abs() } else { self.place }
    }
}

impl Puzzle for Walk {
    const IS_REVERSIBLE: bool = true;

    fn is_goal(&self) -> bool {
        self.place.abs() == self.goal
    }
    fn restore(&mut self, place: i32) {
        self.place = place;
    }
    fn goal(&self) -> Option<i32> {
        self.is_canonical.then_some(self.goal)
    }
    fn lower_bound(&self) -> u32 {
        (self.bound)(self.place.abs().abs_diff(self.goal))
    }
}

/// The length of the solution, having replayed it and held the report to that cost.
fn length(start: &Walk, report: &Report<u8>) -> u64 {
    let Outcome::Solved(moves) = &report.outcome else { panic!("{report:?}") };
    let mut walk = start.clone();
    for &mv in moves {
        assert!(walk.is_legal(mv));
        walk.make(mv);
    }
    assert!(walk.is_goal(), "{report:?}");
    assert_eq!(report.lower_bound, moves.len() as u64);
    report.lower_bound
}

fn informed_reports(start: &Walk) -> [Report<u8>; 3] {
    let limits = Limits::new().nodes(100_000);
    [
        AStar::new().solve(start, |_| {}),
        IdaStar::new().limits(limits.clone()).solve(start, |_| {}),
        IdaStar::new().limits(limits).threads(2).solve(start, |_| {}),
    ]
}

#[test]
fn a_canonical_identity_gives_moves_for_the_real_start() {
    for place in [-29, -7, -1, 12] {
        let start = Walk { place, goal: 20, is_canonical: true, bound: |distance| distance / 3 };
        let plain = Walk { is_canonical: false, ..start.clone() };
        let least = length(&plain, &Bfs::new().solve(&plain, |_| {}));
        let blind =
            [Bfs::new().solve(&start, |_| {}), Bfs::new().solve_from_both_ends(&start, |_| {})];
        for report in informed_reports(&start).iter().chain(&blind) {
            assert_eq!(length(&start, report), least);
            assert!(report.is_proven());
        }
    }
}

#[test]
fn a_bound_that_overestimates_proves_nothing_and_leaves_the_cost_alone() {
    // The second is wrong only at one distance, which the solutions then step around.
    let bounds: [fn(u32) -> u32; 2] = [
        |distance| distance + 2 * distance.min(1),
        |distance| if distance == 12 { 50 } else { distance / 3 },
    ];
    for bound in bounds {
        let start = Walk { place: 0, goal: 24, is_canonical: false, bound };
        for report in informed_reports(&start) {
            assert!(length(&start, &report) >= 8);
            assert!(!report.is_proven());
        }
    }
}

#[test]
fn dead_ends_are_not_searched() {
    let bounds: [fn(u32) -> u32; 2] =
        [|_| u32::MAX, |distance| if distance == 99 { 0 } else { u32::MAX }];
    for bound in bounds {
        for report in informed_reports(&Walk { place: 0, goal: 99, is_canonical: false, bound }) {
            assert_eq!(report.outcome, Outcome::Unsolvable);
            assert!(report.stats.nodes <= 4);
        }
    }
}
