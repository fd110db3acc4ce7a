//! Counting the leaves of the game tree at a depth, the usual test of a move generator.
//!
//! ```
//! let game = plyward_tictactoe::TicTacToe::default();
//! assert_eq!(search::perft::count(&game, 3), 9 * 8 * 7);
//! ```

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use plyward_game::Game;
use tt::{Cache, Generation, NoCache, Payload, Ranked};

use crate::cpu::{Cpu, with_best_cpu};
use crate::keys::{InexactTable, require_whole_keys, rules_salt};
use crate::limits::{Budget, Interrupted, Limits, Meter, on_each_thread, usable_threads};
use crate::stats::Stats;

/// The number of move sequences of `depth` plies. The last ply is counted, not played, and so is
/// the one before it if the game can [count replies](Game::count_replies).
pub fn count<G: Game>(game: &G, depth: u32) -> u64 {
    Perft::unchecked(&NoCache).count(game, depth).leaves.expect("nothing limits this count")
}

/// Plays every sequence of `depth` plies and shows `visit` each position reached.
///
/// ```
/// use plyward_game::Game;
///
/// let mut finished = 0;
/// search::perft::visit_leaves(&plyward_tictactoe::TicTacToe::default(), 5, |game| {
///     finished += u32::from(!game.has_moves());
/// });
/// assert_eq!(finished, 1440);
/// ```
pub fn visit_leaves<G: Game>(game: &G, depth: u32, mut visit: impl FnMut(&G)) {
    #[inline(always)]
    fn descend<G: Game>(cpu: impl Cpu, game: &mut G, depth: u32, visit: &mut impl FnMut(&G)) {
        cpu.run(
            #[inline(always)]
            move || {
                let mut moves = G::Moves::default();
                game.generate(&mut moves);
                for &mv in moves.iter() {
                    let undo = game.make(mv);
                    if depth == 1 {
                        visit(game)
                    } else {
                        descend(cpu, game, depth - 1, visit)
                    }
                    game.unmake(mv, undo);
                }
            },
        );
    }
    match depth {
        0 => visit(game),
        _ => with_best_cpu!(|cpu| descend(cpu, &mut game.clone(), depth, &mut visit)),
    }
}

/// The payload of a perft table: the leaves below a position at one depth. [`Perft`] has an
/// example.
#[derive(Clone, Copy, Debug)]
pub struct Leaves {
    count: u64,
    depth: u8,
    generation: Generation,
}

impl Payload for Leaves {
    type Words = u64;

    #[inline]
    fn pack(self) -> u64 {
        self.count << 13 | self.generation.bits() << 8 | u64::from(self.depth)
    }

    #[inline]
    fn unpack(word: u64) -> Self {
        Self { count: word >> 13, depth: word as u8, generation: Generation::from_bits(word >> 8) }
    }

    fn format_name() -> &'static str {
        "plyward perft leaves 1"
    }
}

impl Ranked for Leaves {
    #[inline]
    fn depth(&self) -> u32 {
        self.depth.into()
    }

    #[inline]
    fn generation(&self) -> Generation {
        self.generation
    }

    #[inline]
    fn work(&self) -> u32 {
        (self.count | 1).ilog2()
    }

    #[inline(always)]
    fn is_depth_only(&self) -> bool {
        false
    }
}

/// A perft through a table, under limits, or on several threads.
///
/// ```
/// use search::perft::{Leaves, Perft};
/// use tt::{Table, Wide, policy::Builtin};
///
/// let table: Table<Leaves, _, Wide> = Table::new(1 << 20, Builtin::default())?;
/// let report = Perft::new(&table)?.threads(2).count(&plyward_tictactoe::TicTacToe::default(), 6);
/// assert_eq!(report.leaves, Some(54_720));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Perft<'t, T> {
    table: &'t T,
    limits: Limits,
    threads: usize,
}

/// The result of a [`Perft`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The count; `None` if a limit was reached first, or it does not fit 64 bits.
    pub leaves: Option<u64>,
    /// Its nodes are the positions expanded, two plies or more from the leaves.
    pub stats: Stats,
}

impl<'t, T: Cache<Leaves> + Sync> Perft<'t, T> {
    /// A perft that remembers subtrees in `table`, which may be [`NoCache`]. Games whose history
    /// bans moves are counted without it, since there a position does not determine its count.
    pub fn new(table: &'t T) -> Result<Self, InexactTable> {
        require_whole_keys(table).map(|()| Self::unchecked(table))
    }

    fn unchecked(table: &'t T) -> Self {
        Self { table, limits: Limits::new(), threads: 1 }
    }

    /// Sets the limits on time and nodes.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Shares the root's moves among `threads`.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: usable_threads(threads), ..self }
    }

    /// Counts the move sequences of `depth` plies.
    pub fn count<G: Game>(&self, game: &G, depth: u32) -> Report {
        if depth == 0 {
            return Report { leaves: Some(1), stats: Stats::default() };
        }
        let budget = Budget::start(&self.limits);
        let moves = game.moves().to_vec();
        let next = AtomicUsize::new(0);
        sum_of_shares(&budget, self.threads, &|| {
            let mut counter = Counter {
                game: game.clone(),
                salt: rules_salt(game),
                table: self.table,
                meter: budget.meter(),
                stats: Stats::default(),
            };
            let leaves = counter.count_share(&moves, &next, depth);
            budget.record(&counter.stats);
            leaves
        })
    }
}

fn sum_of_shares(
    budget: &Budget,
    threads: usize,
    share: &(dyn Fn() -> Option<u64> + Sync),
) -> Report {
    let shares = on_each_thread(budget, threads, &|_| share());
    let leaves = shares.into_iter().try_fold(0u64, |sum, share| sum.checked_add(share?));
    Report { leaves, stats: budget.stats() }
}

struct Counter<'s, G, T> {
    game: G,
    salt: u64,
    table: &'s T,
    meter: Meter<'s>,
    stats: Stats,
}

impl<G: Game, T: Cache<Leaves>> Counter<'_, G, T> {
    /// The leaves below whichever of the root's `moves` this thread is first to take.
    fn count_share(&mut self, moves: &[G::Move], next: &AtomicUsize, depth: u32) -> Option<u64> {
        let mut sum: u64 = 0;
        while let Some(&mv) = moves.get(next.fetch_add(1, Relaxed)) {
            self.meter.poll().ok()?;
            let undo = self.game.make(mv);
            let leaves = match depth {
                1 => 1,
                2 => self.game.count_moves() as u64,
                _ => with_best_cpu!(|cpu| self.descend(cpu, depth - 1)).ok()?,
            };
            self.game.unmake(mv, undo);
            sum = sum.checked_add(leaves)?;
        }
        Some(sum)
    }

    /// One position at two depths is two entries.
    #[inline(always)]
    fn key(&self, depth: u32) -> u64 {
        self.game.key() ^ self.salt ^ u64::from(depth).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline(always)]
    fn count_replies_to(&mut self, mv: G::Move) -> u64 {
        let undo = self.game.make(mv);
        let replies = self.game.count_moves() as u64;
        self.game.unmake(mv, undo);
        replies
    }

    /// The replies to `moves`, unless the alarm was meant for this count. It finishes the node
    /// itself, since a call that returned into the innermost loop would cost that loop registers.
    #[cold]
    #[inline(never)]
    fn count_after_alarm(&mut self, moves: &[G::Move]) -> Result<u64, Interrupted> {
        let mut replies = 0;
        for &mv in moves {
            self.meter.poll()?;
            replies += self.count_replies_to(mv);
        }
        Ok(replies)
    }

    /// Needs a `depth` of at least 2.
    #[inline(always)]
    fn descend(&mut self, cpu: impl Cpu, depth: u32) -> Result<u64, Interrupted> {
        cpu.run(
            #[inline(always)]
            move || {
                self.meter.tick()?;
                let key = self.key(depth);
                let uses_table = const { !G::HISTORY_BANS_MOVES } && depth < 256;
                self.table.prefetch(key);
                let mut moves = G::Moves::default();
                self.game.generate(&mut moves);
                // Depths must agree too, or a key that is a packed state would lose its exactness.
                if uses_table
                    && let Some(stored) = self.stats.table.probe_at_depth(self.table, key, depth)
                    && stored.depth() == depth
                {
                    self.stats.table_cutoffs += 1;
                    return Ok(stored.count);
                }
                let mut count: u64 = 0;
                if depth == 2
                    && let Some(replies) = self.game.count_replies(&moves)
                {
                    count = replies;
                } else if depth == 2 {
                    let mut rest = moves.iter();
                    while let Some(&mv) = rest.next() {
                        count += self.count_replies_to(mv);
                        // On a wide board, one node's children are many nodes' worth of work.
                        if self.meter.is_alarmed() {
                            count += self.count_after_alarm(rest.as_slice())?;
                            break;
                        }
                    }
                } else {
                    for &mv in moves.iter() {
                        let undo = self.game.make(mv);
                        count =
                            count.checked_add(self.descend(cpu, depth - 1)?).ok_or(Interrupted)?;
                        self.game.unmake(mv, undo);
                    }
                }
                if uses_table && count < 1 << 51 {
                    let generation = self.table.generation();
                    let leaves = Leaves { count, depth: depth as u8, generation };
                    self.stats.table.store(self.table, key, leaves);
                }
                Ok(count)
            },
        )
    }
}
