//! Builds one group's database by breadth-first search from the goal.
//!
//! The blank moves freely among the cells that the group leaves open, so a state is a *room* (a set
//! of covered cells, and the region of the rest that holds the blank) and an order of the tiles.
//! Each room has a bit for each order. A slide maps one room's bits onto another's, which keeps
//! the work within a few cached kilobytes at a time.

use plyward_game::TextError;

use super::index::{Index, set_and_order};

struct Room {
    set: u16,
    region: u16,
}

fn neighbours(cells: u16) -> u16 {
    cells << 4 | cells >> 4 | (cells & 0x7777) << 1 | (cells & 0xeeee) >> 1
}

fn members(set: u16) -> impl Iterator<Item = usize> {
    (0..16).filter(move |cell| set >> cell & 1 != 0)
}

fn rooms_of(set: u16) -> Vec<Room> {
    let (mut open, mut rooms) = (!set, Vec::new());
    while open != 0 {
        let region = (0..16)
            .fold(open & open.wrapping_neg(), |region, _| region | neighbours(region) & !set);
        open &= !region;
        rooms.push(Room { set, region });
    }
    rooms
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
    let rooms = Vec::from_iter(index.sets.iter().copied().flat_map(rooms_of));
    let room_with = |set: u16, blank: usize| {
        let first = rooms.partition_point(|room| room.set < set);
        first + rooms[first..].iter().take_while(|room| room.region >> blank & 1 == 0).count()
    };
    // For each room: the rooms that a slide leads here from, and how it reorders the tiles.
    let entrances = Vec::from_iter(rooms.iter().map(|room| {
        let slides = members(room.set)
            .flat_map(|to| members(neighbours(1 << to) & room.region).map(move |from| (from, to)));
        let place = |set: u16, cell: usize| (set & ((1 << cell) - 1)).count_ones() as usize;
        Vec::from_iter(slides.map(|(from, to)| {
            let before = room.set ^ (1 << from) ^ (1 << to);
            (room_with(before, to), place(before, from), place(room.set, to))
        }))
    }));
    let (reorderings, width) = (reorderings(tiles.len(), index.orders), index.orders.div_ceil(64));
    let bits = || filled(rooms.len() * width, 0u64);
    let (mut seen, mut frontier, mut next, mut moves) =
        (bits()?, bits()?, bits()?, empty_database(index)?);
    let (mut was_active, mut is_active) = (vec![false; rooms.len()], vec![false; rooms.len()]);
    let (goal_set, goal_order) = set_and_order(tiles.iter().map(|&tile| tile.into()));
    let (goal_room, mut reached) = (room_with(goal_set, 0), 0);
    for distance in 0..u8::MAX {
        for (number, (room, (new, seen))) in
            rooms.iter().zip(next.chunks_mut(width).zip(seen.chunks_mut(width))).enumerate()
        {
            new.fill(0);
            if distance == 0 && number == goal_room {
                new[goal_order / 64] = 1 << (goal_order % 64);
            }
            for &(source, from, to) in
                entrances[number].iter().filter(|entrance| was_active[entrance.0])
            {
                let (old, reordering) =
                    (&frontier[source * width..][..width], &reorderings[from * tiles.len() + to]);
                if from == to {
                    new.iter_mut().zip(old).for_each(|(new, old)| *new |= old);
                } else {
                    for_each_bit(old, |order| {
                        new[usize::from(reordering[order]) / 64] |= 1 << (reordering[order] % 64)
                    });
                }
            }
            for (new, seen) in new.iter_mut().zip(seen) {
                (*new, *seen) = (*new & !*seen, *new | *seen);
            }
            let (moves, reached_before) =
                (&mut moves[index.rank(room.set) * index.orders..], reached);
            for_each_bit(new, |order| {
                (moves[order], reached) = (moves[order].min(distance), reached + 1)
            });
            is_active[number] = reached > reached_before;
        }
        progress(reached, (rooms.len() * index.orders) as u64);
        if !is_active.contains(&true) {
            break;
        }
        (frontier, next, was_active, is_active) = (next, frontier, is_active, was_active);
    }
    Ok(moves)
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};

    use super::*;

    #[test]
    fn agrees_with_a_plain_search_that_moves_the_blank_step_by_step() {
        let (tiles, index) = ([1, 4, 6], Index::new(3));
        let (mut expected, mut best) = (vec![u8::MAX; index.len()], HashMap::new());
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
