//! The first lower bound: the cheapest way to give each box a goal of its own.

use plyward_game::ArrayVec;

use crate::bitboard::{Bitboard, Cells, with_words};
use crate::distances::{Distances, UNREACHABLE};
use crate::few_boxes;
use crate::level::Level;

/// No box, or no goal.
const NONE: u16 = u16::MAX;
/// The cost of an unreachable goal: far above that of any matching, with room to add to it.
const INFINITE: u32 = 1 << 29;

impl Level {
    /// The cost of the cheapest matching, if there is any.
    pub(crate) fn matching_cost(&self, boxes: &Cells, player: usize) -> Option<u32> {
        with_words!(self, N => {
            if few_boxes::suits(&self.distances, N) {
                return few_boxes::matching_cost(&self.distances, boxes.resized::<N>(), player);
            }
            let mut matching = Matching::<{ 64 * N }>::default();
            matching.solve(&self.distances, boxes.resized::<N>(), player)
        })
    }

    /// A price for each goal, under which every box is content with its goal in the cheapest matching.
    pub(crate) fn goal_prices(&self, boxes: &Cells, player: usize) -> Option<Vec<u32>> {
        let mut matching = Matching::<{ 8 * size_of::<Cells>() }>::default();
        matching.solve(&self.distances, *boxes, player)?;
        Some(matching.goals.iter().map(|goal| goal.price).collect())
    }
}

#[derive(Clone, Copy)]
struct Goal {
    price: u32,
    /// The least that it costs to free this goal for the new box.
    cost: u32,
    owner: u16,
    /// On that path, the goal whose owner moves to this one.
    previous: u16,
    is_settled: bool,
}

/// The Hungarian method, by shortest augmenting paths, for at most `MOST` boxes.
#[derive(Default)]
struct Matching<'d, const MOST: usize> {
    /// Each box's distances to the goals.
    boxes: ArrayVec<&'d [u16], MOST>,
    goals: ArrayVec<Goal, MOST>,
}

impl<'d, const MOST: usize> Matching<'d, MOST> {
    #[inline(always)]
    fn solve<const N: usize>(
        &mut self,
        distances: &'d Distances,
        boxes: Bitboard<N>,
        player: usize,
    ) -> Option<u32> {
        for cell in boxes.iter() {
            self.boxes.push(distances.to_goals(cell, player));
            self.goals.push(Goal {
                price: 0,
                cost: 0,
                owner: NONE,
                previous: NONE,
                is_settled: false,
            });
        }
        for new in 0..self.boxes.len() {
            let free = self.find_path(new)?;
            self.augment(new, free);
        }
        let distance = |(at, goal): (usize, &Goal)| self.boxes[usize::from(goal.owner)][at];
        Some(self.goals.iter().enumerate().map(distance).map(u32::from).sum())
    }

    /// Dijkstra's search from the box `new` to a free goal, which it returns.
    #[inline(always)]
    fn find_path(&mut self, new: usize) -> Option<usize> {
        let mut nearest = u64::MAX;
        for (at, (goal, &distance)) in self.goals.iter_mut().zip(self.boxes[new]).enumerate() {
            goal.cost = goal.priced(distance);
            goal.previous = NONE;
            goal.is_settled = false;
            nearest = nearest.min(goal.rank(at));
        }
        loop {
            let from = usize::from(nearest as u16);
            let taken = &mut self.goals[from];
            if taken.cost >= INFINITE {
                return None;
            }
            if taken.owner == NONE {
                return Some(from);
            }
            taken.is_settled = true;
            let distances = self.boxes[usize::from(taken.owner)];
            let so_far = taken.cost;
            // No goal is a better buy for the owner than its own.
            let refund = taken.priced(distances[from]);
            nearest = u64::MAX;
            for (at, (goal, &distance)) in self.goals.iter_mut().zip(distances).enumerate() {
                let cost = so_far + goal.priced(distance) - refund;
                goal.previous = if cost < goal.cost { from as u16 } else { goal.previous };
                goal.cost = goal.cost.min(cost);
                nearest = nearest.min(if goal.is_settled { u64::MAX } else { goal.rank(at) });
            }
        }
    }

    /// Moves each owner on the path to `free` along, and raises prices to keep them all content.
    #[inline(always)]
    fn augment(&mut self, new: usize, free: usize) {
        let cost = self.goals[free].cost;
        for goal in &mut self.goals {
            goal.price += cost.saturating_sub(goal.cost);
        }
        let mut at = free;
        while self.goals[at].previous != NONE {
            let previous = usize::from(self.goals[at].previous);
            self.goals[at].owner = self.goals[previous].owner;
            at = previous;
        }
        self.goals[at].owner = new as u16;
    }
}

impl Goal {
    #[inline(always)]
    fn priced(&self, distance: u16) -> u32 {
        self.price + if distance == UNREACHABLE { 2 * INFINITE } else { distance.into() }
    }

    /// Orders goals by cost, free ones first, and ends in the goal's number.
    #[inline(always)]
    fn rank(&self, at: usize) -> u64 {
        u64::from(self.cost) << 17 | u64::from(self.owner != NONE) << 16 | at as u64
    }
}

#[cfg(test)]
mod tests {
    use plyward_game::Random;

    use super::*;

    /// Six rows of seven cells, about one in eight of them a wall.
    fn floor(random: &mut Random) -> Vec<usize> {
        (0..48).filter(|cell| cell % 8 != 7 && random.below(8) != 0).collect()
    }

    fn pick(cells: &[usize], count: usize, random: &mut Random) -> Vec<usize> {
        let mut rest = cells.to_vec();
        (0..count).map(|_| rest.swap_remove(random.below(rest.len()))).collect()
    }

    #[test]
    fn both_methods_find_the_same_cost() {
        let mut random = Random::new(1);
        for count in 0..=6 {
            let mut matched = 0;
            for _ in 0..300 {
                let floor = floor(&mut random);
                let goals = Cells::from_iter(pick(&floor, count, &mut random));
                let distances = Distances::new(&floor.iter().copied().collect(), &goals, 8);
                let taken = pick(&floor, count + 1, &mut random);
                let (player, boxes) = (taken[0], Bitboard::<2>::from_iter(taken[1..].to_vec()));
                let cost = Matching::<128>::default().solve(&distances, boxes, player);
                assert_eq!(few_boxes::matching_cost(&distances, boxes, player), cost);
                matched += usize::from(cost.is_some());
            }
            assert!(matched > 0, "no level of {count} boxes had a matching");
        }
    }
}
