//! The most hits that one bucket can have, as a minimum-cost flow.
//!
//! Belady's rule, to evict what is needed latest, is optimal where every miss brings its key in.
//! Here only a store does, so a key that is dropped loses every probe of its chain, and the rule can
//! fall short. The flow is exact, and agrees with the rule wherever that is optimal.
//!
//! Each way of the bucket is a unit of flow along a line with a node for each event. It may leave
//! the line at a store, follow that store's probes at a cost of -1 each, and return at any of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Tally;
use crate::record::Timed;

const NONE: usize = usize::MAX;

/// An event, at its place in time.
#[derive(Clone, Copy)]
struct Step {
    /// The neighbours in its chain. A store has no `earlier`.
    earlier: usize,
    later: usize,
    /// The depth that its chain stored.
    depth: u8,
    is_hit: bool,
    /// The ways that hold nothing of use from here to the next step.
    idle_ways: u16,
}

/// Step `i` has node `2i` on the line and, if it is a probe, node `2i + 1` in its chain.
#[derive(Default)]
pub(crate) struct Flow {
    steps: Vec<Step>,
    /// Makes every open edge's cost at least 0, so that Dijkstra's algorithm applies.
    potentials: Vec<i64>,
    distances: Vec<i64>,
    parents: Vec<usize>,
}

impl Flow {
    /// Adds to `tally` the most hits that `ways` slots can get from these chains.
    pub(crate) fn add_best(&mut self, chains: &[Timed], ways: usize, tally: &mut Tally) {
        self.lay_out(chains);
        if self.most_overlap() <= ways {
            self.steps.iter_mut().for_each(|step| step.is_hit = step.earlier != NONE);
        } else {
            self.set_first_potentials();
            for _ in 0..ways {
                self.find_cheapest_paths();
                self.send_one_way();
            }
        }
        for step in self.steps.iter().filter(|step| step.is_hit) {
            tally.add_hit(step.depth.into());
        }
    }

    fn lay_out(&mut self, chains: &[Timed]) {
        let mut order = Vec::from_iter(chains.iter().map(|event| event.time()).zip(0..));
        order.sort_unstable();
        let mut places = vec![0; chains.len()];
        for (place, &(_, event)) in order.iter().enumerate() {
            places[event] = place;
        }
        let blank = Step { earlier: NONE, later: NONE, depth: 0, is_hit: false, idle_ways: 0 };
        self.steps.clear();
        self.steps.resize(chains.len(), blank);
        let mut last = NONE;
        for (event, place) in chains.iter().zip(places) {
            if event.is_store() {
                self.steps[place].depth = event.depth() as u8;
            } else {
                self.steps[place].depth = self.steps[last].depth;
                self.steps[place].earlier = last;
                self.steps[last].later = place;
            }
            last = place;
        }
    }

    /// The ways that it takes to hold every chain to its end.
    fn most_overlap(&self) -> usize {
        let mut open = 0;
        let mut most = 0;
        for step in &self.steps {
            open += usize::from(step.earlier == NONE);
            most = most.max(open);
            open -= usize::from(step.later == NONE);
        }
        most
    }

    /// The node through which a chain passes at `step`.
    fn in_chain(&self, step: usize) -> usize {
        2 * step + usize::from(self.steps[step].earlier != NONE)
    }

    /// With no flow yet every edge leads forward in time, so one pass finds the cheapest paths.
    fn set_first_potentials(&mut self) {
        self.potentials.clear();
        let mut on_line = 0;
        for step in &self.steps {
            let in_chain = match step.earlier {
                NONE => on_line,
                earlier => self.potentials[self.in_chain(earlier)] - 1,
            };
            on_line = on_line.min(in_chain);
            self.potentials.extend([on_line, in_chain]);
        }
    }

    /// The edges from `node` that can take more flow or give some back, with their costs.
    fn open_edges(&self, node: usize) -> [Option<(usize, i64)>; 4] {
        let at = node / 2;
        let step = self.steps[at];
        let is_held_on = step.later != NONE && self.steps[step.later].is_hit;
        let can_hold_on = node == self.in_chain(at) && step.later != NONE && !is_held_on;
        let hold_on = can_hold_on.then(|| (2 * step.later + 1, -1));
        if node % 2 == 1 {
            let give_back = step.is_hit.then(|| (self.in_chain(step.earlier), 1));
            return [hold_on, Some((node - 1, 0)), give_back, None];
        }
        let wait = (at + 1 < self.steps.len()).then_some((node + 2, 0));
        let wait_less = (at > 0 && self.steps[at - 1].idle_ways > 0).then(|| (node - 2, 0));
        let rejoin_chain = (step.is_hit && !is_held_on).then_some((node + 1, 0));
        [hold_on, wait, wait_less, rejoin_chain]
    }

    fn find_cheapest_paths(&mut self) {
        let nodes = self.potentials.len();
        self.distances.clear();
        self.distances.resize(nodes, i64::MAX);
        self.parents.resize(nodes, NONE);
        self.distances[0] = 0;
        // Most edges cost nothing, and the nodes that they reach need no place in the heap.
        let mut nearest = vec![0];
        let mut farther = BinaryHeap::new();
        while let Some(node) = nearest.pop().or_else(|| self.next_of(&mut farther)) {
            for (to, cost) in self.open_edges(node).into_iter().flatten() {
                let cost = cost + self.potentials[node] - self.potentials[to];
                let distance = self.distances[node] + cost;
                if distance < self.distances[to] {
                    self.distances[to] = distance;
                    self.parents[to] = node;
                    if cost == 0 { nearest.push(to) } else { farther.push(Reverse((distance, to))) }
                }
            }
        }
        for (potential, &distance) in self.potentials.iter_mut().zip(&self.distances) {
            *potential += if distance == i64::MAX { 0 } else { distance };
        }
    }

    /// The nearest node that has not been reached by a shorter path since it was queued.
    fn next_of(&self, farther: &mut BinaryHeap<Reverse<(i64, usize)>>) -> Option<usize> {
        loop {
            let Reverse((distance, node)) = farther.pop()?;
            if distance == self.distances[node] {
                return Some(node);
            }
        }
    }

    /// Sends a unit along the cheapest path to the end of the line.
    fn send_one_way(&mut self) {
        let mut to = 2 * (self.steps.len() - 1);
        while to != 0 {
            let from = self.parents[to];
            let is_on_line = from.is_multiple_of(2) && to.is_multiple_of(2);
            let (start, end) = (from / 2, to / 2);
            match start.cmp(&end) {
                std::cmp::Ordering::Less if is_on_line => self.steps[start].idle_ways += 1,
                std::cmp::Ordering::Less => self.steps[end].is_hit = true,
                std::cmp::Ordering::Greater if is_on_line => self.steps[end].idle_ways -= 1,
                std::cmp::Ordering::Greater => self.steps[start].is_hit = false,
                std::cmp::Ordering::Equal => {}
            }
            to = from;
        }
    }
}
