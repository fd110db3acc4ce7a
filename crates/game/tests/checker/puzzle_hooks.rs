//! Faults in a puzzle's abstractions, images, dead states, goals, predecessors, bounded successors
//! and ranks.

use plyward_game::check::{Checker, Law, assert_puzzle};
use plyward_game::{ArrayVec, Game, Hashed, Notation, Patterns, Puzzle};

#[derive(Clone, Copy, Default, PartialEq)]
enum Fault {
    #[default]
    None,
    ForgottenTilesAreStuck,
    BothPatternsPay,
    ForgetsMoreEachTime,
    /// The goals are not listed, and the abstract ones fail `is_goal`.
    GoalIsForgotten,
    ImageKeepsTheLabels,
    WrongAboutDeath,
    ListsAnotherGoal,
    LosesPredecessors,
    InventsPredecessors,
    BoundsASuccessorWrongly,
    LosesABoundedSuccessor,
    BoundsSuccessorsSometimes,
    CountsTooFewRanks,
    RanksTwoStatesAlike,
    GivesAStateForEveryRank,
}

/// The 8-puzzle with the blank first, where a move is the cell of the tile that slides.
#[derive(Clone)]
struct Eight {
    tiles: [u8; 9],
    fault: Fault,
}

const GOAL: [u8; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const FORGOTTEN: u8 = 9;

impl Default for Eight {
    fn default() -> Self {
        Self { tiles: [1, 4, 2, 3, 7, 5, 6, 0, 8], fault: Fault::None }
    }
}

impl Eight {
    fn blank(&self) -> u8 {
        self.tiles.iter().position(|&tile| tile == 0).unwrap() as u8
    }
}

impl Hashed for Eight {
    fn key(&self) -> u64 {
        self.tiles.iter().fold(0, |key, &tile| key << 4 | u64::from(tile))
    }
    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl Game for Eight {
    type Move = u8;
    type Moves = ArrayVec<u8, 4>;
    type Undo = u8;
    type Identity = [u8; 9];

    fn generate(&self, moves: &mut Self::Moves) {
        let blank = self.blank();
        let is_beside =
            |cell: &u8| (cell / 3).abs_diff(blank / 3) + (cell % 3).abs_diff(blank % 3) == 1;
        moves.extend((0..9).filter(is_beside));
        if self.fault == Fault::ForgottenTilesAreStuck {
            moves.retain(|&mut cell| self.tiles[usize::from(cell)] != FORGOTTEN);
        }
    }
    fn make(&mut self, cell: u8) -> u8 {
        let blank = self.blank();
        self.tiles.swap(blank.into(), cell.into());
        blank
    }
    fn unmake(&mut self, _: u8, blank: u8) {
        self.make(blank);
    }
    fn identity(&self) -> [u8; 9] {
        self.tiles
    }
}

impl Puzzle for Eight {
    const PATTERNS: Patterns = Patterns::sum(2);

    fn is_goal(&self) -> bool {
        self.tiles == GOAL
    }
    fn restore(&mut self, tiles: [u8; 9]) {
        self.tiles = tiles;
    }
    fn is_dead(&self) -> bool {
        self.fault == Fault::WrongAboutDeath && self.tiles[0] == 1
    }
    fn abstracted(&self, tiles: [u8; 9], pattern: usize) -> [u8; 9] {
        tiles.map(|tile| match tile {
            FORGOTTEN if self.fault == Fault::ForgetsMoreEachTime => 10,
            _ if tile == 0 || usize::from(tile - 1) / 4 == pattern => tile,
            _ => FORGOTTEN,
        })
    }
    fn is_charged(&self, cell: u8, _: usize) -> bool {
        self.fault == Fault::BothPatternsPay || self.tiles[usize::from(cell)] != FORGOTTEN
    }
    fn images(&self, tiles: [u8; 9], mut visit: impl FnMut([u8; 9])) {
        let mirrored = |cell: u8| cell % 3 * 3 + cell / 3;
        let moved = GOAL.map(|cell| tiles[usize::from(mirrored(cell))]);
        visit(if self.fault == Fault::ImageKeepsTheLabels { moved } else { moved.map(mirrored) });
    }
    fn goals(&self) -> Vec<[u8; 9]> {
        match self.fault {
            Fault::GoalIsForgotten => Vec::new(),
            Fault::ListsAnotherGoal => vec![GOAL, Self::default().tiles],
            _ => vec![GOAL],
        }
    }
    fn predecessors(&mut self, to: [u8; 9], mut visit: impl FnMut([u8; 9], u32)) -> bool {
        let skipped = usize::from(self.fault == Fault::LosesPredecessors);
        let mut all = Vec::from_iter((self.fault == Fault::InventsPredecessors).then_some(GOAL));
        self.successors(to, |before| all.push(before));
        all[skipped..].iter().for_each(|&before| visit(before, 1));
        true
    }
    fn bounded_successors(
        &self,
        tiles: [u8; 9],
        _: u32,
        previous: Option<u8>,
        mut visit: impl FnMut(u8, u32, [u8; 9], u32),
    ) -> bool {
        let parent = Self { tiles, ..*self };
        let skipped =
            usize::from(self.fault == Fault::LosesABoundedSuccessor && previous.is_some());
        for &cell in &parent.moves()[skipped..] {
            let mut child = parent.clone();
            child.make(cell);
            let bound = u32::from(self.fault == Fault::BoundsASuccessorWrongly);
            visit(cell, 1, child.tiles, if child.is_dead() { u32::MAX } else { bound });
        }
        self.fault != Fault::BoundsSuccessorsSometimes || tiles[4] != 0
    }
    fn rank_count(&self) -> Option<u64> {
        Some(if self.fault == Fault::CountsTooFewRanks { 362_880 } else { 9u64.pow(9) })
    }
    fn rank_of(&self, tiles: [u8; 9]) -> u64 {
        let rank = tiles.iter().rfold(0, |rank, &tile| 9 * rank + u64::from(tile));
        if self.fault == Fault::RanksTwoStatesAlike { rank / 81 * 81 } else { rank }
    }
    fn state_of_rank(&self, rank: u64) -> Option<[u8; 9]> {
        let tiles = GOAL.map(|cell| (rank / 9u64.pow(cell.into()) % 9) as u8);
        let is_state = GOAL.iter().all(|tile| tiles.contains(tile));
        is_state.then_some(tiles).or((self.fault == Fault::GivesAStateForEveryRank).then_some(GOAL))
    }
}

impl Notation for Eight {
    const NAME: &'static str = "eight";
    fn move_text(&self, cell: u8) -> String {
        cell.to_string()
    }
}

impl std::fmt::Display for Eight {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{:?}", self.tiles)
    }
}

#[test]
fn the_sound_puzzle_passes_and_each_fault_is_named() {
    assert_puzzle(&Eight::default());
    for (fault, law, words) in [
        (Fault::ForgottenTilesAreStuck, Law::AbstractionHolds, "has no move that does"),
        (Fault::BothPatternsPay, Law::AbstractionHolds, "pay [1, 1]"),
        (Fault::ForgetsMoreEachTime, Law::AbstractionHolds, "abstracted already"),
        (Fault::GoalIsForgotten, Law::AbstractionHolds, "is no goal once"),
        (Fault::ImageKeepsTheLabels, Law::SymmetryHolds, "must keep the goals"),
        (Fault::WrongAboutDeath, Law::HeuristicIsAdmissible, "is_dead says"),
        (Fault::ListsAnotherGoal, Law::PuzzleHooksAgree, "is_goal says no"),
        (Fault::LosesPredecessors, Law::PuzzleHooksAgree, "leaves out the state"),
        (Fault::InventsPredecessors, Law::PuzzleHooksAgree, "no move of that cost"),
        (Fault::BoundsASuccessorWrongly, Law::PuzzleHooksAgree, "the wrong bound"),
        (Fault::LosesABoundedSuccessor, Law::PuzzleHooksAgree, "generate_after give different"),
        (Fault::BoundsSuccessorsSometimes, Law::PuzzleHooksAgree, "but false after"),
        (Fault::CountsTooFewRanks, Law::PuzzleHooksAgree, "rank_count is only"),
        (Fault::RanksTwoStatesAlike, Law::PuzzleHooksAgree, "does not give this state"),
        (Fault::GivesAStateForEveryRank, Law::PuzzleHooksAgree, "a state whose rank is"),
    ] {
        let report = Checker::new().effort(2000).puzzle(&Eight { fault, ..Eight::default() });
        let is_named = report.failures.iter().any(|it| it.law == law && it.message.contains(words));
        assert!(is_named && report.failures.len() == 1, "{words}: {report}");
    }
}
