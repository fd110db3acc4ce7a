//! Mirror images of the board.
//!
//! A symmetry is three bits: reverse the columns, reverse the rows, and then exchange the two,
//! which only a square board allows.

use std::sync::{Arc, OnceLock};

use plyward_game::Player;

use crate::Go;
use crate::board::Board;
use crate::point::{NOWHERE, Point};
use crate::position::KO_POINTS;

const SYMMETRIES: usize = 8;

/// What each symmetry makes of one point.
#[derive(Clone, Debug, Default)]
struct Images {
    points: [u16; SYMMETRIES],
    /// By the owner of a stone there.
    keys: [[u64; SYMMETRIES]; 2],
}

/// The images of every point, which are worked out when first needed and shared by all copies.
#[derive(Clone, Debug, Default)]
pub(crate) struct Symmetries(Arc<OnceLock<Vec<Images>>>);

impl Symmetries {
    /// Like `clone_from`, without touching a count that other threads share.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.0, &source.0) {
            self.0.clone_from(&source.0);
        }
    }
}

/// The symmetry that undoes `symmetry`.
#[inline]
pub(crate) fn inverse(symmetry: u8) -> u8 {
    // Only the two quarter turns do not undo themselves.
    match symmetry {
        5 => 6,
        6 => 5,
        _ => symmetry,
    }
}

impl Go {
    #[inline(always)]
    fn images(&self) -> &[Images] {
        self.symmetries.0.get_or_init(|| self.list_images())
    }

    #[cold]
    fn list_images(&self) -> Vec<Images> {
        let (columns, rows) = self.rules.size();
        let mut all = vec![Images::default(); self.board.point(columns - 1, rows - 1) + 1];
        for point in self.board.points() {
            let (column, row) = self.board.coordinates(point);
            for symmetry in 0..SYMMETRIES {
                let column = if symmetry & 1 == 0 { column } else { columns - 1 - column };
                let row = if symmetry & 2 == 0 { row } else { rows - 1 - row };
                let image = if symmetry & 4 == 0 || columns != rows {
                    self.board.point(column, row)
                } else {
                    self.board.point(row, column)
                };
                all[point].points[symmetry] = image as u16;
                for owner in [Player::First, Player::Second] {
                    all[point].keys[owner as usize][symmetry] =
                        Board::stone_key(image, owner).bits();
                }
            }
        }
        all
    }

    /// Where `symmetry` takes a point. Whatever is not on the board goes nowhere.
    #[inline]
    pub(crate) fn image_of(&self, point: Point, symmetry: u8) -> Point {
        let images = self.images().get(point);
        images.map_or(NOWHERE, |images| images.points[usize::from(symmetry) % SYMMETRIES].into())
    }

    /// The least key of any mirror image, and the first symmetry that gives it.
    #[inline]
    pub(crate) fn least_image(&self) -> (u64, u8) {
        let images = self.images();
        let ko_key = |point: u16| KO_POINTS.get(zobrist::Below::new(usize::from(point) & 4095));
        // The ko point's key cancels, which leaves the turn, the passes and the rules.
        let without_ko = self.key_with(ko_key(self.state.ko));
        let ko_images = &images[usize::from(self.state.ko)];
        let mut keys = ko_images.points.map(|ko| without_ko ^ ko_key(ko).bits());
        let mut add = |point: Point, owner: Player| {
            for (key, stone) in keys.iter_mut().zip(&images[point].keys[owner as usize]) {
                *key ^= stone;
            }
        };
        if let Some(grid) = self.grid() {
            for owner in [Player::First, Player::Second] {
                grid.points(self.history.stones[owner as usize]).for_each(|at| add(at, owner));
            }
        } else {
            for point in self.board.points() {
                if let Some(owner) = self.board.owner(point) {
                    add(point, owner);
                }
            }
        }
        let mut least = (keys[0], 0);
        for (key, symmetry) in keys.into_iter().zip(0..) {
            least = std::hint::select_unpredictable(key < least.0, (key, symmetry), least);
        }
        least
    }
}
