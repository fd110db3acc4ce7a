//! The pushes that take a box to each goal when no other box is in the way.

use std::collections::VecDeque;

use crate::bitboard::Cells;
use crate::push::Direction;
use crate::sides::{SIDES, Sides};

/// The distance to a goal that cannot be reached.
pub(crate) const UNREACHABLE: u16 = u16::MAX;

pub(crate) struct Distances {
    sides: Sides,
    goals: usize,
    /// For each cell and side, where its row starts in `table`. The first row reaches no goal.
    rows: Vec<[u32; SIDES]>,
    table: Vec<u16>,
}

impl Distances {
    /// Pulls a box away from each goal in turn, breadth first.
    pub(crate) fn new(floor: &Cells, goals: &Cells, stride: usize) -> Self {
        let mut distances = Self {
            sides: Sides::new(floor, stride),
            goals: goals.len(),
            rows: vec![[0; SIDES]; floor.iter().last().map_or(0, |cell| cell + 1)],
            table: vec![UNREACHABLE; goals.len()],
        };
        let mut queue = VecDeque::new();
        for (number, goal) in goals.iter().enumerate() {
            let beside = Direction::ALL.map(|direction| direction.step(goal, stride));
            for player in beside.into_iter().filter(|&player| floor.contains(player)) {
                queue.push_back((goal, distances.sides.of(goal, player), 0));
            }
            while let Some((cell, side, pushes)) = queue.pop_front() {
                let entry = distances.entry(cell, side, number);
                if *entry != UNREACHABLE {
                    continue;
                }
                *entry = pushes;
                for direction in Direction::ALL {
                    let from = direction.step(cell, stride);
                    let player = direction.step(from, stride);
                    let has_room = floor.contains(from) && floor.contains(player);
                    if has_room && distances.sides.of(cell, from) == side {
                        queue.push_back((from, distances.sides.of(from, player), pushes + 1));
                    }
                }
            }
        }
        distances
    }

    fn entry(&mut self, cell: usize, side: usize, goal: usize) -> &mut u16 {
        let row = &mut self.rows[cell][side];
        if *row == 0 {
            *row = self.table.len() as u32;
            self.table.resize(self.table.len() + self.goals, UNREACHABLE);
        }
        &mut self.table[*row as usize + goal]
    }

    #[inline(always)]
    pub(crate) fn goals(&self) -> usize {
        self.goals
    }

    pub(crate) fn is_live(&self, cell: usize) -> bool {
        self.rows[cell] != [0; SIDES]
    }

    /// Which side of a box on `cell` the player is on.
    #[inline(always)]
    pub(crate) fn side(&self, cell: usize, player: usize) -> usize {
        self.sides.of(cell, player)
    }

    /// The distance from `cell` to each goal.
    #[inline(always)]
    pub(crate) fn to_goals(&self, cell: usize, player: usize) -> &[u16] {
        let row = self.rows[cell][self.side(cell, player)];
        &self.table[row as usize..][..self.goals]
    }
}
