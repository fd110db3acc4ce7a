//! Additive pattern databases for the 4x4 board.
//!
//! The tiles are split into groups. A group's database holds, for every placement of its tiles,
//! the fewest moves of those tiles that bring them home, so the groups' values add up. The same
//! databases are asked about the board's mirror image in its diagonal, and the larger sum wins.

mod build;
mod cache;
mod index;

use std::sync::{Mutex, OnceLock, PoisonError};

use index::Index;
use plyward_game::{Preparation, TextError};

use crate::estimate::Estimate;
use crate::packing::Packing;

/// At most three groups, and their databases once they have been loaded.
pub(crate) struct Partition {
    groups: &'static [&'static [u8]],
    loaded: OnceLock<Databases>,
}

pub(crate) static SIX_SIX_THREE: Partition = Partition {
    groups: &[&[1, 4, 5, 8, 9, 12], &[2, 3, 6, 7, 10, 11], &[13, 14, 15]],
    loaded: OnceLock::new(),
};
pub(crate) static SEVEN_EIGHT: Partition = Partition {
    groups: &[&[1, 2, 3, 4, 5, 6, 7], &[8, 9, 10, 11, 12, 13, 14, 15]],
    loaded: OnceLock::new(),
};

struct Group {
    tiles: &'static [u8],
    index: Index,
    moves: Vec<u8>,
}

pub(crate) struct Databases {
    groups: Vec<Group>,
    group_of_tile: [u8; 16],
}

impl std::fmt::Debug for Databases {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_list().entries(self.groups.iter().map(|group| group.tiles)).finish()
    }
}

/// A cell, or the tile whose home it is, mirrored in the diagonal.
#[inline(always)]
fn mirrored(cell: usize) -> usize {
    cell >> 2 & 3 | (cell & 3) << 2
}

/// The cell of each tile, four bits each.
#[inline(always)]
fn places(tiles: impl Packing) -> u64 {
    let mut places = 0;
    for cell in 0..16 {
        places |= (cell as u64) << (4 * (tiles.get(cell) & 15));
    }
    places
}

impl Databases {
    /// From the cache folder, or built and saved there.
    pub(crate) fn of(
        partition: &'static Partition,
        report: &mut dyn FnMut(Preparation),
    ) -> Result<&'static Self, TextError> {
        static LOADING: Mutex<()> = Mutex::new(());
        let _one_at_a_time = LOADING.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(loaded) = partition.loaded.get() {
            return Ok(loaded);
        }
        let mut databases = Self { groups: Vec::new(), group_of_tile: [0; 16] };
        for (number, &tiles) in (0..).zip(partition.groups) {
            let index = Index::new(tiles.len());
            let moves = cache::load_or_build(tiles, &index, report)?;
            for &tile in tiles {
                databases.group_of_tile[usize::from(tile)] = number;
            }
            databases.groups.push(Group { tiles, index, moves });
        }
        Ok(partition.loaded.get_or_init(|| databases))
    }

    /// Looks up the groups of `tile` again, on the board and in the mirror. Bytes 1 to 3 of an
    /// estimate are the groups' values on the board, and 4 to 6 those in the mirror.
    #[inline(always)]
    pub(crate) fn updated(
        &self,
        mut estimate: Estimate,
        tiles: impl Packing,
        tile: usize,
    ) -> Estimate {
        let places = places(tiles);
        let place = |tile: usize| (places >> (4 * tile)) as usize & 15;
        let [direct, mirror] =
            [tile & 15, mirrored(tile)].map(|tile| usize::from(self.group_of_tile[tile]));
        let (one, other) = (&self.groups[direct], &self.groups[mirror]);
        let on_board = one.moves[one.index.of(one.tiles.iter().map(|&tile| place(tile.into())))];
        let in_mirror = other.moves[other
            .index
            .of(other.tiles.iter().map(|&tile| mirrored(place(mirrored(tile.into())))))];
        for (byte, value) in [(1 + direct, on_board), (4 + mirror, in_mirror)] {
            estimate = estimate & !(0xff << (8 * byte)) | u64::from(value) << (8 * byte);
        }
        let sums = (estimate >> 8) + (estimate >> 16) + (estimate >> 24);
        estimate & !0xff | (sums & 0xff).max(sums >> 24 & 0xff)
    }

    pub(crate) fn estimate(&self, tiles: impl Packing) -> Estimate {
        // One tile of each group, and its mirror image, makes `updated` look every group up.
        let representatives = self.groups.iter().map(|group| usize::from(group.tiles[0]));
        representatives
            .flat_map(|tile| [tile, mirrored(tile)])
            .fold(0, |estimate, tile| self.updated(estimate, tiles, tile))
    }
}
