//! The cost of solving every state, to be saved and asked.

use std::fmt;
use std::io::{self, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use plyward_game::{Notation, Packed, Puzzle, TextError};

use super::backward::from_goals;
use super::dijkstra::{Distances, UNREACHABLE};
use super::signature::{digest, digest_of_edges, digest_of_set, drawing, rules_of};
use crate::limits::{Budget, Halt, Limits, MemoryCap};
use crate::puzzle::bfs::Bfs;
use crate::puzzle::graph::{Forward, Graph, backward, distinct, goals_among};
use crate::puzzle::hooks::canonical;
use crate::puzzle::report::{Method, Progress, Report};
use crate::stored::{Reader, Writer, invalid};

const FORMAT: &str = "plyward-distances";
const NOT_COVERED: Halt = Halt::Unsuitable("the distance table does not cover this position");
const OTHER_RULES: Halt = Halt::Unsuitable("the distance table was made under other rules");

/// The exact cost of solving each state of a puzzle, from [`Bfs::distance_table`]. It holds the
/// states whole, so it never mistakes one for another.
///
/// ```
/// use plyward_fifteen::Fifteen;
/// use plyward_game::Notation;
/// use search::puzzle::{Bfs, DistanceTable};
///
/// let options = "size=3x2".parse()?;
/// let mut file = Vec::new();
/// Bfs::new().distance_table(&Fifteen::start(&options)?, |_| {})?.write(&mut file)?;
///
/// let puzzle = Fifteen::parse_position("4 5 0 1 2 3", &options)?;
/// let table = DistanceTable::read(&mut &file[..], &puzzle)?;
/// assert_eq!((table.states(), table.distance(&puzzle)), (360, Some(21)));
/// assert!(table.solve(&puzzle).is_proven());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct DistanceTable<P: Puzzle> {
    /// The start that it was made from.
    origin: P,
    is_symmetric: bool,
    /// Whether it has every state that has a solution.
    is_whole: bool,
    distances: Distances<P::Identity>,
}

impl Bfs {
    /// The cost of solving each state that [a backward walk](super::Exploration::from_goals) from
    /// `start` covers, for moves of any costs. The table must fit in memory. A depth limit keeps
    /// it to the states that cost at most that much.
    pub fn distance_table<P: Puzzle>(
        &self,
        start: &P,
        mut progress: impl FnMut(Progress),
    ) -> Result<DistanceTable<P>, Halt> {
        let budget = Budget::start(&self.limits);
        let resources = self.resources(&budget);
        let is_symmetric = self.is_symmetric;
        let starts = [canonical(start, start.identity(), is_symmetric)];
        from_goals(start, &starts, is_symmetric, &resources, |turned| {
            let is_whole = turned.reached.is_none() && self.limits.depth.is_none();
            let mut tell = |cost: u32, _| progress(Progress::new(cost.into(), budget.granted()));
            let distances = turned.distances(self.limits.depth, &resources, &mut tell)?;
            Ok(DistanceTable { origin: start.clone(), is_symmetric, is_whole, distances })
        })
    }
}

impl<P: Puzzle> DistanceTable<P> {
    /// How many states it holds. Under symmetry, images count as one.
    pub fn states(&self) -> usize {
        self.distances.len()
    }

    /// The least cost of solving `puzzle`, if the table has a solution for it.
    pub fn distance(&self, puzzle: &P) -> Option<u32> {
        self.entry(puzzle).filter(|&distance| distance != UNREACHABLE)
    }

    fn entry(&self, puzzle: &P) -> Option<u32> {
        self.distances.get(&canonical(puzzle, puzzle.identity(), self.is_symmetric))
    }

    /// A cheapest solution, found by following the distances down. A position that the table does
    /// not cover halts it as [unsuitable](Halt::Unsuitable).
    pub fn solve(&self, start: &P) -> Report<P::Move> {
        let budget = Budget::start(&Limits::new());
        let found = match self.entry(start) {
            _ if start.rules_key() != self.origin.rules_key() => Err(OTHER_RULES),
            None if !self.is_whole => Err(NOT_COVERED),
            None | Some(UNREACHABLE) => Ok(None),
            Some(distance) => self.descend(start.clone(), distance, &budget).map(Some),
        };
        let lower_bound = self.distance(start).unwrap_or_default().into();
        Report::new(start, Method::Distances, found, lower_bound, budget.stats())
    }

    fn descend(&self, mut puzzle: P, mut left: u32, budget: &Budget) -> Result<Vec<P::Move>, Halt> {
        let mut line = Vec::new();
        while left > 0 {
            let mut best = None;
            for &mv in puzzle.moves().iter() {
                budget.grant(1);
                let cost = puzzle.cost(mv);
                let undo = puzzle.make(mv);
                if let Some(after) = self.distance(&puzzle).filter(|&after| after < left) {
                    let total = u64::from(after) + u64::from(cost);
                    best =
                        best.filter(|&(least, _, _)| least <= total).or(Some((total, mv, after)));
                }
                puzzle.unmake(mv, undo);
            }
            let (_, mv, after) = best.filter(|best| best.0 == left.into()).ok_or(OTHER_RULES)?;
            puzzle.make(mv);
            line.push(mv);
            left = after;
        }
        Ok(line)
    }
}

impl<P: Puzzle + Notation> DistanceTable<P> {
    /// Writes the table, with what ties it to its puzzle. A buffered `file` is best.
    pub fn write(&self, file: &mut dyn Write) -> io::Result<()> {
        let origin = self.origin.identity();
        let description = [
            rules_of(&self.origin).as_bytes(),
            &[b'\n', self.is_symmetric.into(), self.is_whole.into()],
            &self.digest_of_all().to_le_bytes(),
            bytemuck::bytes_of(&origin),
            self.signature_under(&self.origin).as_bytes(),
        ]
        .concat();
        let mut writer = Writer::start(file, FORMAT, &description, self.states() as u64)?;
        let mut records = Vec::new();
        for (state, distance) in self.distances.iter() {
            records.extend_from_slice(bytemuck::bytes_of(&state));
            records.extend_from_slice(&distance.to_le_bytes());
            if records.len() >= 1 << 16 {
                writer.write(&std::mem::take(&mut records))?;
            }
        }
        writer.write(&records)?;
        writer.finish()
    }

    /// Reads a table for the rules and the level of `puzzle`. One that is damaged, or was made for
    /// anything else, is refused. It plays every move of every state to be sure of that.
    pub fn read(file: &mut dyn Read, puzzle: &P) -> Result<Self, TextError> {
        let mut reader = Reader::start(file, FORMAT).map_err(TextError::new)?;
        let description = std::mem::take(&mut reader.description);
        let rules = rules_of(puzzle) + "\n";
        let Some([is_symmetric, is_whole, rest @ ..]) = description.strip_prefix(rules.as_bytes())
        else {
            let theirs = description.split(|&byte| byte == b'\n').next().unwrap_or_default();
            return Err(other_puzzle(&String::from_utf8_lossy(theirs), rules.trim_end()));
        };
        // Only a file whose checksum holds has a state that is safe to restore.
        let distances = read_distances(reader).map_err(TextError::new)?;
        let (digest, rest) = rest.split_first_chunk().ok_or_else(other_level)?;
        let (origin, signature) =
            rest.split_at_checked(size_of::<P::Identity>()).ok_or_else(other_level)?;
        let mut table = Self {
            origin: puzzle.clone(),
            is_symmetric: *is_symmetric != 0,
            is_whole: *is_whole != 0,
            distances,
        };
        holds_without_panic(&mut || {
            table.origin.restore(bytemuck::pod_read_unaligned(origin));
            table.signature_under(puzzle).as_bytes() == signature
                && table.digest_of_all().to_le_bytes() == *digest
        })?;
        Ok(table)
    }

    /// Fails unless `puzzle` has the rules and the level that the table was made for.
    pub fn ensure_suits(&self, puzzle: &P) -> Result<(), TextError> {
        let rules = [&self.origin, puzzle].map(rules_of);
        if rules[0] != rules[1] {
            return Err(other_puzzle(&rules[0], &rules[1]));
        }
        holds_without_panic(&mut || {
            self.signature_under(puzzle) == self.signature_under(&self.origin)
        })
    }

    /// A digest of all that the distances depend on: which of the table's states are goals, and every
    /// move from them or, where it is known, into them.
    fn digest_of_all(&self) -> u64 {
        let puzzle = &self.origin;
        let forward = Forward { puzzle, is_symmetric: self.is_symmetric, skips_dead: false };
        let backward = backward(puzzle, self.is_symmetric).filter(|_| !P::IS_REVERSIBLE);
        let budget = Budget::start(&Limits::new());
        let mut meter = budget.meter();
        let mut digest = 0u64;
        // There are no limits to interrupt it.
        let _ = self.distances.for_each_batch(&mut |states| {
            let mut goals = Vec::new();
            goals_among(puzzle, states, &mut goals, &mut meter)?;
            digest = digest.wrapping_add(digest_of_set(&goals));
            for graph in [&forward as &dyn Graph<_>].into_iter().chain(backward.as_deref()) {
                digest = digest.wrapping_add(digest_of_edges(graph, states, &mut meter)?);
            }
            Ok(())
        });
        digest
    }

    /// How the table's origin looks and plays under the rules of `puzzle`.
    fn signature_under(&self, puzzle: &P) -> String {
        let origin = self.origin.identity();
        let graph = Forward { puzzle, is_symmetric: self.is_symmetric, skips_dead: false };
        let level = drawing(puzzle, origin);
        let goals = digest_of_set(&distinct(puzzle, puzzle.goals(), self.is_symmetric));
        format!("moves {:016x}, goals {goals:016x}\n{level}", digest(&graph, &[origin]))
    }
}

fn other_puzzle(theirs: &str, ours: &str) -> TextError {
    TextError::new(format!("the distance table is for `{theirs}`, and this is `{ours}`"))
}

fn other_level() -> TextError {
    TextError::new("the distance table was made for another level, or under other rules")
}

/// A state of another level may be one that this level's rules have never had to cope with.
fn holds_without_panic(test: &mut dyn FnMut() -> bool) -> Result<(), TextError> {
    if catch_unwind(AssertUnwindSafe(test)).unwrap_or(false) { Ok(()) } else { Err(other_level()) }
}

fn read_distances<S: Packed>(mut reader: Reader) -> io::Result<Distances<S>> {
    const RECORDS_A_READ: u64 = 1 << 12;
    let too_large = || invalid("the distance table does not fit in memory");
    let cap = MemoryCap::chosen_or_default(None);
    let record_bytes = size_of::<S>() + 4;
    let mut distances = Distances::new();
    let mut left = reader.records;
    let mut records = Vec::new();
    while left > 0 {
        let count = left.min(RECORDS_A_READ);
        left -= count;
        records.resize(count as usize * record_bytes, 0);
        reader.read(&mut records)?;
        for record in records.chunks_exact(record_bytes) {
            let (state, distance) = record.split_at(size_of::<S>());
            let distance = u32::from_le(bytemuck::pod_read_unaligned(distance));
            distances
                .lower(bytemuck::pod_read_unaligned(state), distance)
                .map_err(|_| too_large())?;
        }
        if distances.bytes() > cap.bytes() {
            return Err(too_large());
        }
    }
    reader.finish()?;
    Ok(distances)
}

impl<P: Puzzle> fmt::Debug for DistanceTable<P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("DistanceTable").field("states", &self.states()).finish_non_exhaustive()
    }
}
