//! The position, and its rules.

use std::fmt;
use std::sync::Arc;

use plyward_game::{Fact, Game, Hashed, Preparation, Puzzle, TextError};
use zobrist::Seed;

use crate::bitboard::{Cells, MOST_WORDS};
use crate::board::Board;
use crate::level::{Level, Pushes};
use crate::lurd;
use crate::push::Push;
use crate::subsets::{Builder, Subsets, is_easy};
use crate::symmetry::MOST_SYMMETRIES;

const SEED: Seed = Seed::named("sokoban");

#[inline(always)]
fn box_key(cell: usize) -> u64 {
    SEED.key(2 * cell)
}

#[inline(always)]
fn player_key(cell: usize) -> u64 {
    SEED.key(2 * cell + 1)
}

/// A position of a level, whose identity is `WORDS` words. Use it as [`Sokoban`](crate::Sokoban) or
/// [`LargeSokoban`](crate::LargeSokoban).
///
/// Positions are the same if their boxes are, and the player can walk from one to the other.
///
/// ```
/// use plyward_game::{Game, Notation};
///
/// let start = plyward_sokoban::Sokoban::parse_position("6#|#@ $.#|6#", &Default::default())?;
/// let mut later = start.clone();
/// later.play_text("r")?;
/// assert_eq!(later.identity(), start.identity());
/// # Ok::<(), plyward_game::TextError>(())
/// ```
#[derive(Clone)]
pub struct Warehouse<const WORDS: usize> {
    pub(crate) level: Arc<Level>,
    pub(crate) boxes: Cells,
    pub(crate) player: usize,
    /// The key of the boxes alone.
    boxes_key: u64,
    subsets: Option<Arc<Subsets>>,
}

/// What takes a push back.
///
/// ```
/// use plyward_game::Game;
///
/// let mut level = plyward_sokoban::Sokoban::default();
/// let push = level.moves()[0];
/// let undo: plyward_sokoban::Undo = level.make(push);
/// level.unmake(push, undo);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Undo {
    player: u16,
    boxes_key: u64,
}

impl<const WORDS: usize> Warehouse<WORDS> {
    pub(crate) fn parse(text: &str) -> Result<Self, TextError> {
        const { assert!(0 < WORDS && WORDS <= MOST_WORDS, "an identity has from 1 to 64 words") };
        let (level, boxes, player) = Level::of(Board::parse(text)?, WORDS)?;
        let mut position =
            Self { level: Arc::new(level), boxes, player, boxes_key: 0, subsets: None };
        position.boxes_key = position.recomputed_boxes_key();
        Ok(position)
    }

    /// The first cell that the player can walk to. It takes a flood fill, so it is worked out only
    /// for a key or an identity, which many of the positions in a search never need.
    #[inline(always)]
    fn region(&self) -> usize {
        self.level.normalised_player(&self.boxes, self.player)
    }

    /// Where `push` leaves its box.
    #[inline(always)]
    pub(crate) fn target(&self, push: Push) -> usize {
        push.direction().step(push.cell(), self.level.stride)
    }

    /// Where the player stands to make `push`.
    #[inline(always)]
    pub(crate) fn behind(&self, push: Push) -> usize {
        push.direction().opposite().step(push.cell(), self.level.stride)
    }

    /// Moves the box of `push` forwards, or back again.
    #[inline(always)]
    fn shift_box(&mut self, push: Push) {
        self.boxes.toggle(push.cell());
        self.boxes.toggle(self.target(push));
    }

    #[inline(always)]
    fn packed(&self, boxes: &Cells, region: usize) -> [u64; WORDS] {
        self.level.packing.packed(boxes, region)
    }

    #[inline(always)]
    fn bound(&self) -> Option<u32> {
        let subsets = match &self.subsets {
            Some(subsets) => subsets.bound(&self.level, &self.boxes, self.player)?,
            None => 0,
        };
        let matching = self.level.matching_cost(&self.boxes, self.player)?;
        // Each push changes the colour of a box's square, so solutions differ by even numbers.
        Some(matching + subsets.saturating_sub(matching).next_multiple_of(2))
    }

    #[inline(always)]
    fn recomputed_boxes_key(&self) -> u64 {
        let mut key = 0;
        for (word, mut bits) in self.boxes.0[..self.level.words].iter().copied().enumerate() {
            while bits != 0 {
                key ^= box_key(64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
        key
    }
}

impl<const WORDS: usize> Hashed for Warehouse<WORDS> {
    #[inline(always)]
    fn key(&self) -> u64 {
        self.boxes_key ^ player_key(self.region())
    }

    fn recomputed_key(&self) -> u64 {
        self.recomputed_boxes_key() ^ player_key(self.region())
    }

    fn base_keys(&self) -> Vec<u64> {
        self.level.floor.iter().flat_map(|cell| [box_key(cell), player_key(cell)]).collect()
    }
}

impl<const WORDS: usize> Game for Warehouse<WORDS> {
    type Move = Push;
    type Moves = Pushes;
    type Undo = Undo;
    type Identity = [u64; WORDS];

    #[inline]
    fn generate(&self, moves: &mut Pushes) {
        self.level.pushes(&self.boxes, self.player, moves);
    }

    #[inline]
    fn make(&mut self, push: Push) -> Undo {
        let undo = Undo { player: self.player as u16, boxes_key: self.boxes_key };
        self.shift_box(push);
        self.player = push.cell();
        self.boxes_key ^= box_key(push.cell()) ^ box_key(self.target(push));
        undo
    }

    #[inline]
    fn unmake(&mut self, push: Push, undo: Undo) {
        self.shift_box(push);
        self.player = undo.player.into();
        self.boxes_key = undo.boxes_key;
    }

    #[inline]
    fn identity(&self) -> [u64; WORDS] {
        self.packed(&self.boxes, self.region())
    }

    fn is_legal(&self, push: Push) -> bool {
        self.boxes.contains(push.cell()) && self.moves().contains(&push)
    }

    #[inline]
    fn rules_key(&self) -> u64 {
        self.level.key
    }
}

impl<const WORDS: usize> Puzzle for Warehouse<WORDS> {
    const HEURISTICS: &'static [&'static str] = &["matching", "subsets"];

    #[inline]
    fn is_goal(&self) -> bool {
        self.boxes.0[..self.level.words].iter().zip(&self.level.goals.0).all(|(a, b)| a == b)
    }

    #[inline]
    fn restore(&mut self, identity: [u64; WORDS]) {
        self.player = self.level.packing.unpack(&identity, &mut self.boxes.0);
        self.boxes_key = self.recomputed_boxes_key();
    }

    #[inline]
    fn lower_bound(&self) -> u32 {
        self.bound().unwrap_or(u32::MAX)
    }

    #[inline]
    fn is_dead(&self) -> bool {
        self.level.is_deadlocked(&self.boxes, self.player)
    }

    /// It removes the pushes onto dead squares, whatever the budget.
    #[inline]
    fn cut_off(&self, _budget: u32, pushes: &mut Pushes) -> u32 {
        let all = &mut pushes[..];
        let mut kept = 0;
        for place in 0..all.len() {
            let push = all[place];
            all[kept] = push;
            kept += usize::from(self.level.live.contains(self.target(push)));
        }
        pushes.truncate(kept);
        u32::MAX
    }

    #[inline]
    fn images(&self, state: [u64; WORDS], visit: impl FnMut([u64; WORDS])) {
        let count = self.level.symmetries.len();
        if count > 0 {
            let mut images = [[0; WORDS]; MOST_SYMMETRIES];
            self.level.write_images(&state, images.as_flattened_mut());
            images.into_iter().take(count).for_each(visit);
        }
    }

    /// There is one for each region that the boxes on their goals leave.
    fn goals(&self) -> Vec<[u64; WORDS]> {
        let Level { floor, goals, .. } = &*self.level;
        let mut states = Vec::new();
        let mut rest = *floor - *goals;
        while let Some(region) = rest.first() {
            states.push(self.packed(goals, region));
            rest = rest - self.level.region(*goals, region);
        }
        states
    }

    #[inline]
    fn predecessors(&mut self, to: [u64; WORDS], mut visit: impl FnMut([u64; WORDS], u32)) -> bool {
        self.restore(to);
        let mut pushes = Pushes::new();
        self.level.last_pushes(&self.boxes, self.player, &mut pushes);
        for &push in &pushes {
            self.shift_box(push);
            let region = self.level.normalised_player(&self.boxes, self.behind(push));
            visit(self.packed(&self.boxes, region), 1);
            self.shift_box(push);
        }
        true
    }

    fn solution_facts(&self, solution: &[Push]) -> Vec<(&'static str, Fact)> {
        vec![("lurd", Fact::Text(lurd::write(self.clone(), solution)))]
    }

    fn why_unsolvable(&self) -> Option<String> {
        let level = &self.level;
        level.why_deadlocked(&self.boxes, self.player).or_else(|| {
            let has_no_matching = level.matching_cost(&self.boxes, self.player).is_none();
            has_no_matching.then(|| "the boxes cannot each reach a goal of their own".into())
        })
    }

    fn prepare(
        &mut self,
        heuristic: Option<&str>,
        report: &mut dyn FnMut(Preparation),
    ) -> Result<(), TextError> {
        self.subsets = None;
        let is_forced = match heuristic {
            None => false,
            Some("subsets") => true,
            Some("matching") => return Ok(()),
            Some(other) => {
                return Err(TextError::new(format!(
                    "there is no heuristic `{other}`; choose matching or subsets"
                )));
            }
        };
        let Some(mut builder) = Builder::new(&self.level, &self.boxes, self.player, is_forced)
        else {
            if is_forced {
                let notice =
                    "subsets do not apply to this level, so the bound is the matching alone";
                report(Preparation::Notice(notice.into()));
            }
            return Ok(());
        };
        self.subsets = Some(Arc::new(builder.subsets()));
        if builder.patience().is_some_and(|patience| !is_easy(self.clone(), patience)) {
            builder.add_table(report);
            self.subsets = Some(Arc::new(builder.subsets()));
        }
        Ok(())
    }
}

impl<const WORDS: usize> fmt::Debug for Warehouse<WORDS> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Warehouse").field(&self.to_string()).finish()
    }
}
