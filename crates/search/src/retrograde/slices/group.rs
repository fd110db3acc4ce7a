//! Slices that are solved together, because they lead to each other. Most groups have one slice.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use bytemuck::Zeroable;

use super::cell::Cell;
use super::level::DRAWN;
use super::slice::Slice;
use crate::limits::{Halt, MemoryCap, Meter};
use crate::retrograde::Outcome;

/// How many places a thread takes at a time.
pub(super) const BLOCK: u32 = 4096;

/// Leaves a bit of a place's number free for an edge, and keeps a level's number within a cell.
pub(super) const MOST_PLACES: u64 = 1 << 30;

/// A cell, a code, and a bit in each of two sets, rounded up.
pub(super) const BYTES_PER_PLACE: u64 = 6;

const RANK_TOO_LARGE: Halt =
    Halt::Unsuitable("a position's rank is not below the size of its slice; `check` says more");

pub(super) fn zeroed<T: Zeroable>(length: usize) -> Result<Vec<T>, Halt> {
    bytemuck::allocation::try_zeroed_vec(length).map_err(|()| Halt::Memory)
}

/// One slice of a group.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) name: u64,
    first_place: u32,
    size: u32,
}

impl Member {
    #[inline(always)]
    pub(super) fn place(self, rank: u64) -> Result<u32, Halt> {
        if rank < self.size.into() {
            Ok(self.first_place + rank as u32)
        } else {
            Err(RANK_TOO_LARGE)
        }
    }
}

/// The ranks of all its slices, laid end to end as *places*.
#[derive(Default)]
pub(super) struct Group {
    /// In order of name.
    members: Vec<Member>,
    cells: Vec<AtomicU32>,
    pub(super) has_margins_in_gaps: AtomicBool,
}

impl Group {
    /// The slices, as names and sizes, must have at most [`MOST_PLACES`] ranks between them.
    pub(super) fn new(slices: &[(u64, u64)]) -> Result<Self, Halt> {
        let mut slices = slices.to_vec();
        slices.sort_unstable();
        let mut members = Vec::new();
        let mut places = 0;
        for (name, size) in slices {
            members.push(Member { name, first_place: places, size: size as u32 });
            places += size as u32;
        }
        Ok(Self { members, cells: zeroed(places as usize)?, ..Self::default() })
    }

    pub(super) fn places(&self) -> u32 {
        self.cells.len() as u32
    }

    #[inline(always)]
    pub(super) fn member(&self, name: u64) -> Option<Member> {
        if let [only] = self.members[..] {
            return (only.name == name).then_some(only);
        }
        let at = self.members.binary_search_by_key(&name, |member| member.name).ok()?;
        Some(self.members[at])
    }

    /// The slice and the rank of a place.
    #[inline(always)]
    pub(super) fn locate(&self, place: u32) -> (u64, u64) {
        let after = self.members.partition_point(|member| member.first_place <= place);
        let member = self.members[after - 1];
        (member.name, (place - member.first_place).into())
    }

    #[inline(always)]
    pub(super) fn cell(&self, place: u32) -> Cell {
        Cell(self.cells[place as usize].load(Relaxed))
    }

    #[inline(always)]
    pub(super) fn set(&self, place: u32, cell: Cell) {
        self.cells[place as usize].store(cell.0, Relaxed);
    }

    /// Gives an open position a reason to be looked at.
    #[inline(always)]
    pub(super) fn add_reason(&self, place: u32, reason: u32) {
        self.cells[place as usize].fetch_or(reason, Relaxed);
    }

    /// The solved slices. `outcome_of` reads a cell's [decision](Cell::decision), and `spare` is
    /// the memory that is free besides a byte for each place.
    pub(super) fn finish(
        &self,
        outcome_of: &dyn Fn(u32, bool) -> Outcome,
        mut spare: MemoryCap,
        meter: &mut Meter,
    ) -> Result<Vec<Slice>, Halt> {
        let mut slices = Vec::new();
        for member in &self.members {
            let cells = &self.cells[member.first_place as usize..][..member.size as usize];
            let counts = count_classes(cells, meter)?;
            let mut outcomes = Vec::new();
            let mut code_of_class = vec![0; counts.len()];
            for class in (1..counts.len() as u32).filter(|&class| counts[class as usize] > 0) {
                let decision = class.checked_sub(2);
                outcomes.push(decision.map_or(DRAWN, |both| outcome_of(both / 2, both % 2 == 1)));
                code_of_class[class as usize] = outcomes.len() as u32;
            }
            let width = Slice::width(outcomes.len());
            let extra_bytes = (width - 1) * cells.len() + size_of_val(&outcomes[..]);
            if extra_bytes > spare.bytes() {
                return Err(Halt::Memory);
            }
            spare = spare.without(extra_bytes);
            slices.push(Slice {
                name: member.name,
                positions: (member.size - counts[0]).into(),
                has_margins_in_gaps: self.has_margins_in_gaps.load(Relaxed),
                outcomes,
                codes: encode(cells, &code_of_class, width, meter)?,
            });
        }
        Ok(slices)
    }
}

fn count_classes(cells: &[AtomicU32], meter: &mut Meter) -> Result<Vec<u32>, Halt> {
    let mut counts = vec![0];
    for block in cells.chunks(BLOCK as usize) {
        meter.poll()?;
        for cell in block {
            let class = Cell(cell.load(Relaxed)).class();
            if class >= counts.len() {
                counts.resize(class + 1, 0);
            }
            counts[class] += 1;
        }
    }
    Ok(counts)
}

fn encode(
    cells: &[AtomicU32],
    code_of_class: &[u32],
    width: usize,
    meter: &mut Meter,
) -> Result<Vec<u8>, Halt> {
    let mut codes = Vec::new();
    codes.try_reserve_exact(cells.len() * width).map_err(|_| Halt::Memory)?;
    let code = |cell: &AtomicU32| code_of_class[Cell(cell.load(Relaxed)).class()];
    for block in cells.chunks(BLOCK as usize) {
        meter.poll()?;
        if width == 1 {
            codes.extend(block.iter().map(|cell| code(cell) as u8));
        } else {
            block.iter().for_each(|cell| codes.extend(&code(cell).to_le_bytes()[..width]));
        }
    }
    Ok(codes)
}
