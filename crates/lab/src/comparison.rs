use plyward_game::{Game, Random};
use search::{Limits, Stop};
use tt::{Layout, Payload, Policy, Ranked};

use crate::apparatus::Tables;
use crate::design::{Design, Label};
use crate::experiment::Experiment;
use crate::shape::Geometry;
use crate::workload::{Answer, Workload};
use crate::{AnyTable, Findings, LabError, Shape, Shard, Sweep, games};

type Search<'a, G, T> = dyn Fn(&G, &T, Limits) -> Answer + Sync + 'a;

/// An experiment that gives each policy the same bytes and the same positions, under several salts.
///
/// ```
/// use plyward_lab::{Comparison, workload::AlphaBetaTo};
/// use tt::policy::Builtin;
///
/// let policies = vec![("always".into(), Builtin::Always), ("depth".into(), Builtin::Depth)];
/// let comparison = Comparison::new(policies, vec![1024, 4096]).salts(0..3);
/// let start = plyward_tictactoe::TicTacToe::default();
/// let findings = comparison.run(&AlphaBetaTo::depth(6), &[start])?;
/// assert_eq!(findings.runs().count(), 2 * 2 * 3);
/// # Ok::<(), plyward_lab::LabError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Comparison<R> {
    policies: Vec<R>,
    design: Design,
    jobs: usize,
    stop: Stop,
}

impl<R: Clone + Sync> Comparison<R> {
    /// Compares named `policies` at each of `sizes` in bytes, under five salts, on one thread.
    ///
    /// A name that is given again becomes a control, `NAME#2`, which runs under other salts.
    pub fn new(policies: Vec<(String, R)>, sizes: Vec<usize>) -> Self {
        let (given, policies): (Vec<String>, Vec<R>) = policies.into_iter().unzip();
        let design = Design::new(&given, sizes);
        Self { policies, design, jobs: 1, stop: Stop::new() }
    }

    /// Repeats everything under each of `salts`. A verdict needs at least two.
    pub fn salts(mut self, salts: impl IntoIterator<Item = u64>) -> Self {
        self.design.salts = salts.into_iter().collect();
        self
    }

    /// Repeats everything in each of `layouts`; with none, in the workload's own. Any other is
    /// run on a model of a table, which gives its counts but not its speed.
    pub fn layouts(mut self, layouts: impl IntoIterator<Item = Shape>) -> Self {
        self.design.layouts = layouts.into_iter().collect();
        self
    }

    /// Measures [false hits](crate::FalseHits) in the workload's own layout too, on a model.
    pub fn shadow(mut self, shadow: bool) -> Self {
        self.design.shadow = shadow;
        self
    }

    /// Plays on from each position, to `plies` searches in all with the table kept between them.
    /// Every run follows the same moves.
    pub fn plies(mut self, plies: usize) -> Self {
        self.design.plies = plies.max(1);
        self
    }

    /// Whether a position inherits the last one's table, a generation older.
    pub fn keep_table(mut self, keeps_table: bool) -> Self {
        self.design.keep_table = keeps_table;
        self
    }

    /// Judges by time rather than nodes, and so does one run at a time.
    pub fn timed(mut self, timed: bool) -> Self {
        self.design.timed = timed;
        self
    }

    /// Whether to measure the [`Baselines`](crate::Baselines), as it does by default.
    pub fn baselines(mut self, baselines: bool) -> Self {
        self.design.baselines = baselines;
        self
    }

    /// Names the game in reports, and gives a name and a text for each position in turn.
    pub fn labels(
        mut self,
        game: &str,
        positions: impl IntoIterator<Item = (String, String)>,
    ) -> Self {
        self.design.game = game.to_owned();
        self.design.positions =
            positions.into_iter().map(|(name, text)| Label { name, text }).collect();
        self
    }

    /// Does up to `jobs` runs at once. Node counts stay the same; times get noisier.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: jobs.max(1), ..self }
    }

    /// Ends with [`LabError::Stopped`] when `stop` is raised.
    pub fn stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Does every run.
    pub fn run<G: Game, W: Workload<G>>(
        &self,
        workload: &W,
        positions: &[G],
    ) -> Result<Findings, LabError>
    where
        R: Policy<W::Payload>,
    {
        let sweep = self.prepare(workload, positions)?;
        let mut findings = sweep.findings();
        sweep.run(&mut findings, Shard::WHOLE, |_, _| Ok(())).map(|()| findings)
    }

    /// The experiment as a sweep that can be saved, resumed and sharded.
    pub fn prepare<'a, G: Game, W: Workload<G>>(
        &'a self,
        workload: &'a W,
        positions: &[G],
    ) -> Result<Sweep<'a>, LabError>
    where
        R: Policy<W::Payload>,
    {
        self.prepare_search(
            workload.describe(),
            positions,
            Box::new(|position, table: &AnyTable<_, R, W::Layout>, limits| {
                workload.run(position, table, limits)
            }),
        )
    }

    /// As [`prepare`](Self::prepare), with a closure for the workload and `work` to
    /// [describe](Workload::describe) it.
    ///
    /// ```
    /// use plyward_lab::workload::Answer;
    /// use plyward_lab::{AnyTable, Comparison, Shard};
    /// use plyward_tictactoe::TicTacToe;
    /// use search::{AlphaBeta, Limits, alphabeta::Entry};
    /// use tt::policy::Builtin;
    ///
    /// let search = |game: &TicTacToe, table: &AnyTable<Entry>, limits: Limits| {
    ///     let report = AlphaBeta::new(table).limits(limits.depth(5)).search(game);
    ///     Answer::new(Ok(report.score.into()), report.stats)
    /// };
    /// let comparison = Comparison::new(vec![("depth".into(), Builtin::Depth)], vec![1024]);
    /// let positions = [TicTacToe::default()];
    /// let sweep = comparison.prepare_search("searched".into(), &positions, Box::new(search))?;
    /// let mut findings = sweep.findings();
    /// sweep.run(&mut findings, Shard::WHOLE, |_, _| Ok(()))?;
    /// assert_eq!(findings.runs().count(), 5);
    /// # Ok::<(), plyward_lab::LabError>(())
    /// ```
    pub fn prepare_search<'a, G: Game, P: Payload + Ranked + 'a, L: Layout + 'a>(
        &self,
        work: String,
        positions: &[G],
        search: Box<Search<'a, G, AnyTable<P, R, L>>>,
    ) -> Result<Sweep<'a>, LabError>
    where
        R: Policy<P> + 'a,
    {
        let geometry = Geometry::of::<P, L>();
        let design = self.design.completed(work, positions.len(), geometry)?;
        let mut random = Random::new(0);
        let mut games = Vec::new();
        for start in positions {
            // The games are played on an unbounded table, so that no policy is favoured.
            let mut table = AnyTable::unbounded();
            games.push(games::play_on(start, design.plies, &mut random, &self.stop, &mut |game| {
                let answer = search(game, &table, Limits::new().stop(self.stop.clone()));
                table.next_generation();
                answer
            }));
        }
        let digest = games::digest(&games);
        let lengths = games.iter().map(Vec::len).collect();
        let apparatus = Box::new(Tables {
            policies: self.policies.clone(),
            search: Box::new(move |at, table, limits| {
                search(&games[at.game][at.ply], table, limits)
            }),
        });
        let keeps_table = design.keep_table;
        let experiment =
            Experiment { apparatus, geometry, lengths, keeps_table, stop: self.stop.clone() };
        Sweep::new(design, experiment, digest, self.jobs)
    }
}
