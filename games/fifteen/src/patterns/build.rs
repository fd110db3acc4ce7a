//! Builds one group's database by breadth-first search from the goal.
//!
//! The blank moves freely among the cells that the group leaves open, so its exact cell does not
//! matter. A state is a [`Region`] and an order of the tiles, and each region has a bit for each
//! order. A slide maps one region's bits onto another's, which keeps the work within a few cached
//! kilobytes at a time.

use plyward_game::TextError;

use super::index::{Index, set_and_order};

/// A connected part of the open cells, in which the blank is.
struct Region {
    /// The cells that the group's tiles cover.
    set: u16,
    /// The cells that the blank can reach without moving one of those tiles.
    reachable: u16,
}

fn neighbours(cells: u16) -> u16 {
    cells << 4 | cells >> 4 | (cells & 0x7777) << 1 | (cells & 0xeeee) >> 1
}

fn members(set: u16) -> impl Iterator<Item = usize> {
    (0..16).filter(move |cell| set >> cell & 1 != 0)
}

fn regions_of(set: u16) -> Vec<Region> {
    let mut open = !set;
    let mut regions = Vec::new();
    while open != 0 {
        // A flood fill from the lowest open cell.
        let lowest = open & open.wrapping_neg();
        let reachable = (0..16).fold(lowest, |cells, _| cells | neighbours(cells) & !set);
        open &= !reachable;
        regions.push(Region { set, reachable });
    }
    regions
}

/// By `from * tiles + to`: each order's new rank once the `from`th covered cell becomes the `to`th.
fn reorderings(tiles: usize, orders: usize) -> Vec<Vec<u16>> {
    let mut all: Vec<Vec<usize>> = vec![Vec::new()];
    for count in 0..tiles {
        let extend = |order: Vec<usize>| {
            (0..=count).map(move |new| {
                order.iter().map(|&old| old + usize::from(old >= new)).chain([new]).collect()
            })
        };
        all = all.into_iter().flat_map(extend).collect();
    }
    let table = |from: usize, to: usize| {
        let shifted = |place: usize| {
            if place == from {
                to
            } else {
                let rest = place - usize::from(place > from);
                rest + usize::from(rest >= to)
            }
        };
        let mut table = vec![0; orders];
        for order in &all {
            table[set_and_order(order.iter().copied()).1] =
                set_and_order(order.iter().map(|&place| shifted(place))).1 as u16;
        }
        table
    };
    (0..tiles * tiles).map(|pair| table(pair / tiles, pair % tiles)).collect()
}

fn filled<T: Clone>(length: usize, value: T) -> Result<Vec<T>, TextError> {
    let mut items = Vec::new();
    items
        .try_reserve_exact(length)
        .map_err(|_| TextError::new("there is not enough memory for the pattern database"))?;
    items.resize(length, value);
    Ok(items)
}

#[inline(always)]
fn for_each_bit(words: &[u64], mut visit: impl FnMut(usize)) {
    for (at, mut word) in words.iter().copied().enumerate() {
        while word != 0 {
            visit(64 * at + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

pub(super) fn empty_database(index: &Index) -> Result<Vec<u8>, TextError> {
    filled(index.len(), u8::MAX)
}

/// `progress` is told how many states have been reached, of how many.
pub(super) fn build(
    tiles: &[u8],
    index: &Index,
    mut progress: impl FnMut(u64, u64),
) -> Result<Vec<u8>, TextError> {
    let regions = Vec::from_iter(index.sets.iter().copied().flat_map(regions_of));
    let region_with = |set: u16, blank: usize| {
        let first = regions.partition_point(|region| region.set < set);
        let lacks_blank = |region: &&Region| region.reachable >> blank & 1 == 0;
        first + regions[first..].iter().take_while(lacks_blank).count()
    };
    // For each region: the regions that a slide leads here from, and how it reorders the tiles.
    let predecessors = Vec::from_iter(regions.iter().map(|region| {
        let slides = members(region.set).flat_map(|to| {
            members(neighbours(1 << to) & region.reachable).map(move |from| (from, to))
        });
        let place = |set: u16, cell: usize| (set & ((1 << cell) - 1)).count_ones() as usize;
        Vec::from_iter(slides.map(|(from, to)| {
            let before = region.set ^ (1 << from) ^ (1 << to);
            (region_with(before, to), place(before, from), place(region.set, to))
        }))
    }));
    let reorderings = reorderings(tiles.len(), index.orders);
    let width = index.orders.div_ceil(64);
    let bits = || filled(regions.len() * width, 0u64);
    let mut seen = bits()?;
    let mut frontier = bits()?;
    let mut next = bits()?;
    let mut moves = empty_database(index)?;
    let mut was_active = vec![false; regions.len()];
    let mut is_active = vec![false; regions.len()];
    let (goal_set, goal_order) = set_and_order(tiles.iter().map(|&tile| tile.into()));
    let goal_region = region_with(goal_set, 0);
    let mut reached = 0;
    for distance in 0..u8::MAX {
        for (number, (region, (new, seen))) in
            regions.iter().zip(next.chunks_mut(width).zip(seen.chunks_mut(width))).enumerate()
        {
            new.fill(0);
            if distance == 0 && number == goal_region {
                new[goal_order / 64] = 1 << (goal_order % 64);
            }
            for &(source, from, to) in
                predecessors[number].iter().filter(|predecessor| was_active[predecessor.0])
            {
                let old = &frontier[source * width..][..width];
                let reordering = &reorderings[from * tiles.len() + to];
                if from == to {
                    new.iter_mut().zip(old).for_each(|(new, old)| *new |= old);
                } else {
                    for_each_bit(old, |order| {
                        new[usize::from(reordering[order]) / 64] |= 1 << (reordering[order] % 64)
                    });
                }
            }
            for (new, seen) in new.iter_mut().zip(seen) {
                *new &= !*seen;
                *seen |= *new;
            }
            let moves = &mut moves[index.rank(region.set) * index.orders..];
            let reached_before = reached;
            for_each_bit(new, |order| {
                moves[order] = moves[order].min(distance);
                reached += 1;
            });
            is_active[number] = reached > reached_before;
        }
        progress(reached, (regions.len() * index.orders) as u64);
        if !is_active.contains(&true) {
            break;
        }
        std::mem::swap(&mut frontier, &mut next);
        std::mem::swap(&mut was_active, &mut is_active);
    }
    Ok(moves)
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};

    use super::*;

    #[test]
    fn agrees_with_a_plain_search_that_moves_the_blank_step_by_step() {
        let tiles = [1, 4, 6];
        let index = Index::new(3);
        let mut expected = vec![u8::MAX; index.len()];
        let mut best = HashMap::new();
        let mut queue = VecDeque::from([(tiles.map(usize::from), 0, 0)]);
        while let Some((cells, blank, cost)) = queue.pop_front() {
            if best.insert((cells, blank), cost).is_some() {
                continue;
            }
            let entry = &mut expected[index.of(cells.into_iter())];
            *entry = cost.min(*entry);
            for target in members(neighbours(1 << blank)) {
                let after = cells.map(|cell| if cell == target { blank } else { cell });
                if after == cells {
                    queue.push_front((cells, target, cost))
                } else {
                    queue.push_back((after, target, cost + 1))
                }
            }
        }
        assert!(!expected.contains(&u8::MAX));
        assert_eq!(build(&tiles, &index, |_, _| {}).unwrap(), expected);
    }
}
