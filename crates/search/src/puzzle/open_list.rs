//! The open list of A*. It holds only the numbers of nodes, so it is compiled once.
//!
//! In most puzzles a great many nodes share a few totals and costs. So the nodes that tie are kept
//! on a stack, and only the stacks are ordered, by a heap. That is nearly as fast as an array of
//! buckets, and suits moves of any costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tt::prefetch;

use crate::limits::{Interrupted, Meter};

/// A node's total of cost and lower bound, its cost, and its number. The least total comes first,
/// and among those the furthest along.
pub(super) type Candidate = (Reverse<u64>, u64, u32);

/// The total and the cost of a stack's nodes, and the number of its base.
type Stack = (Reverse<u64>, u64, u32);

/// The number of no link.
const END: u32 = u32::MAX;
const NO_STACK: Stack = (Reverse(0), 0, END);
const RECENT_STACKS: usize = 256;

/// A stack's base holds its oldest node, so that the base never changes. The links that follow hold
/// the others, the newest first.
#[derive(Clone, Copy)]
struct Link {
    id: u32,
    next: u32,
}

pub(super) struct OpenList {
    stacks: BinaryHeap<Stack>,
    links: Vec<Link>,
    /// The first in a chain of the links that are not in use.
    free: u32,
    len: usize,
    /// Where a new node looks for its stack. If that is no longer here, the node begins another.
    recent: [Stack; RECENT_STACKS],
}

impl Default for OpenList {
    fn default() -> Self {
        Self {
            stacks: BinaryHeap::new(),
            links: Vec::new(),
            free: END,
            len: 0,
            recent: [NO_STACK; RECENT_STACKS],
        }
    }
}

impl OpenList {
    /// At worst, each node has a stack of its own.
    pub(super) const BYTES_A_NODE: usize = size_of::<Stack>() + size_of::<Link>();

    pub(super) fn push(&mut self, (total, cost, id): Candidate) {
        self.len += 1;
        let place = place_among_recent(total, cost);
        let (its_total, its_cost, base) = self.recent[place];
        if (its_total, its_cost) == (total, cost) && base != END {
            let next = self.links[base as usize].next;
            self.links[base as usize].next = self.add(Link { id, next });
        } else {
            let stack = (total, cost, self.add(Link { id, next: END }));
            self.recent[place] = stack;
            self.stacks.push(stack);
        }
    }

    pub(super) fn pop(&mut self) -> Option<Candidate> {
        let &(total, cost, base) = self.stacks.peek()?;
        self.len -= 1;
        let top = self.links[base as usize].next;
        if top != END {
            let Link { id, next } = self.remove(top);
            self.links[base as usize].next = next;
            return Some((total, cost, id));
        }
        self.stacks.pop();
        let recent = &mut self.recent[place_among_recent(total, cost)];
        if recent.2 == base {
            *recent = NO_STACK;
        }
        Some((total, cost, self.remove(base).id))
    }

    /// The node that comes next, unless a better one is pushed first.
    pub(super) fn peek(&self) -> Option<u32> {
        let base = self.links[self.stacks.peek()?.2 as usize];
        let top = self.links.get(base.next as usize).unwrap_or(&base);
        prefetch(self.links.as_ptr().wrapping_add(top.next as usize));
        Some(top.id)
    }

    /// Stores `link`, and returns its number.
    #[inline(always)]
    fn add(&mut self, link: Link) -> u32 {
        if self.free == END {
            self.links.push(link);
            return self.links.len() as u32 - 1;
        }
        let number = self.free;
        self.free = std::mem::replace(&mut self.links[number as usize], link).next;
        number
    }

    #[inline(always)]
    fn remove(&mut self, number: u32) -> Link {
        let link = self.links[number as usize];
        self.links[number as usize].next = std::mem::replace(&mut self.free, number);
        link
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// How many more it can take without growing.
    #[inline]
    pub(super) fn spare(&self) -> usize {
        self.stacks.capacity().min(self.links.capacity()).saturating_sub(self.len)
    }

    /// Each pair of total and cost that some node has, in no useful order.
    pub(super) fn totals_and_costs(&self) -> impl Iterator<Item = (u64, u64)> {
        self.stacks.iter().map(|&(Reverse(total), cost, _)| (total, cost))
    }

    /// Empties the list into its own memory, in no useful order. An interruption loses the nodes.
    pub(super) fn take(&mut self, meter: &mut Meter) -> Result<Vec<Candidate>, Interrupted> {
        let mut all = std::mem::take(&mut self.stacks).into_vec();
        let unstacked = (0..all.len()).try_for_each(|stack| {
            let (total, cost, base) = all[stack];
            let mut link = self.links[base as usize];
            all[stack] = (total, cost, link.id);
            while link.next != END {
                meter.poll()?;
                link = self.links[link.next as usize];
                all.push((total, cost, link.id));
            }
            meter.poll()
        });
        self.links.clear();
        *self = Self { links: std::mem::take(&mut self.links), ..Self::default() };
        if let Err(interrupted) = unstacked {
            meter.budget.discard(Box::new(all));
            return Err(interrupted);
        }
        Ok(all)
    }

    /// Undoes [`take`](Self::take). Each node becomes a stack where it lies.
    pub(super) fn put_back(&mut self, mut candidates: Vec<Candidate>) {
        for candidate in &mut candidates {
            candidate.2 = self.add(Link { id: candidate.2, next: END });
        }
        self.len = candidates.len();
        self.stacks = candidates.into();
    }

    /// Whether it could make room for `room` candidates in all.
    pub(super) fn grow_to(&mut self, room: usize) -> bool {
        // The heap seldom uses its room, which the allocator would copy all the same.
        self.stacks.shrink_to_fit();
        self.stacks.try_reserve_exact(room.saturating_sub(self.stacks.len())).is_ok()
            && self.links.try_reserve_exact(room.saturating_sub(self.links.len())).is_ok()
    }
}

/// The stacks in use at one time have a few totals that are close together, and a range of costs.
#[inline(always)]
fn place_among_recent(Reverse(total): Reverse<u64>, cost: u64) -> usize {
    total.wrapping_mul(41).wrapping_add(cost) as usize % RECENT_STACKS
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;
    use std::collections::BTreeSet;

    use plyward_game::Random;

    use super::OpenList;
    use crate::limits::{Budget, Limits};

    #[test]
    fn it_gives_each_node_once_and_in_the_order_of_a_sorted_set() {
        let budget = Budget::start(&Limits::new());
        let mut random = Random::new(1);
        for spread in [1, 4, 40, 1000] {
            let mut open = OpenList::default();
            let mut model = BTreeSet::new();
            for id in 0..20_000 {
                let candidate =
                    (Reverse(random.below(spread) as u64), random.below(spread) as u64, id);
                open.push(candidate);
                model.insert(candidate);
                if id % 7000 == 6999 {
                    let all = open.take(&mut budget.meter()).unwrap();
                    assert_eq!(BTreeSet::from_iter(all.iter().copied()), model);
                    open.put_back(all);
                }
                while random.below(5) < 2
                    && let Some(&(total, cost, _)) = model.last()
                {
                    let popped = open.pop().unwrap();
                    assert_eq!((popped.0, popped.1), (total, cost));
                    assert!(model.remove(&popped));
                }
                assert_eq!(open.len(), model.len());
            }
            assert_eq!(BTreeSet::from_iter(std::iter::from_fn(|| open.pop())), model);
        }
    }
}
