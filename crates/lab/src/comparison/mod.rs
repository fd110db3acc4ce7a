//! Describing a comparison.

mod running;

use std::time::Duration;

use search::Stop;
use tt::policy::{Builtin, Either};

use crate::design::{Design, Label};
use crate::origin::Origin;
use crate::sizes::Sizes;
use crate::sweep::Plan;
use crate::{Judge, Shape};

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
    plan: Plan,
}

impl Comparison<Builtin> {
    /// Compares the [usual policies](Builtin::USUAL), at sizes that are chosen by load.
    pub fn builtin() -> Self {
        let named = Builtin::USUAL.iter().map(|&policy| (policy.to_string(), policy));
        Self::new(named.collect(), Vec::new())
    }
}

impl<R: Clone + Sync> Comparison<R> {
    /// Compares named `policies` at each of `sizes` in bytes, under five salts, on one thread. With
    /// no sizes, they are chosen for [loads](Self::loads) of about 32, 8, 2 and 1/2.
    ///
    /// A name that is given again becomes a control, `NAME#2`, which runs under other salts.
    pub fn new(policies: Vec<(String, R)>, sizes: Vec<usize>) -> Self {
        let (given, policies): (Vec<String>, Vec<R>) = policies.into_iter().unzip();
        let plan = Plan {
            design: Design::new(&given, sizes),
            origin: Origin { version: Some(env!("CARGO_PKG_VERSION").into()), ..Origin::default() },
            has_salts: false,
            sizes: Sizes::default(),
            first_positions: usize::MAX,
            hard_limit: u64::MAX,
            time: None,
            cpu_time: Duration::from_secs(600),
            jobs: 1,
            stop: Stop::new(),
        };
        Self { policies, plan }
    }

    /// Also compares `policy`, which may be of another type. A closure's table is then an
    /// `AnyTable<YourPayload, _>`.
    pub fn with_policy<S>(mut self, name: &str, policy: S) -> Comparison<Either<R, S>> {
        self.plan.design.add_policy(name);
        let earlier = self.policies.into_iter().map(Either::First);
        Comparison { policies: earlier.chain([Either::Second(policy)]).collect(), plan: self.plan }
    }

    /// Compares at these sizes in bytes, in the place of those given before.
    pub fn bytes(mut self, sizes: impl IntoIterator<Item = usize>) -> Self {
        self.plan.design.sizes = sizes.into_iter().collect();
        self
    }

    /// Also compares in tables of so many entries, rounded up to whole buckets of the first layout.
    pub fn entries(mut self, counts: impl IntoIterator<Item = usize>) -> Self {
        self.plan.sizes.entries = counts.into_iter().collect();
        self
    }

    /// Also compares at about these loads. A load is the [working
    /// set](crate::Baselines::working_set) over the table's entries, so above 1 it cannot all fit.
    pub fn loads(mut self, loads: impl IntoIterator<Item = f64>) -> Self {
        self.plan.sizes.loads = loads.into_iter().collect();
        self
    }

    /// Repeats everything under each of `salts`. A verdict needs at least two.
    pub fn salts(mut self, salts: impl IntoIterator<Item = u64>) -> Self {
        self.plan.design.salts = salts.into_iter().collect();
        self.plan.has_salts = true;
        self
    }

    /// Chooses the salts, unless they are given, and is named in reports.
    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.origin.seed = Some(seed);
        self
    }

    /// Adds salts and positions until every interval reaches at most `percent` either way, or the
    /// [time](Self::cpu_time) is spent.
    pub fn precision(mut self, percent: f64) -> Self {
        self.plan.origin.precision = Some(percent);
        self
    }

    /// Starts with the first `count` positions, and takes the others only as a
    /// [precision](Self::precision) needs them.
    pub fn first_positions(mut self, count: usize) -> Self {
        self.plan.first_positions = count;
        self
    }

    /// After the first few salts, adds no more for a [precision](Self::precision) than fit in this time,
    /// summed over the threads. The default is ten minutes.
    pub fn cpu_time(mut self, time: Duration) -> Self {
        self.plan.cpu_time = time;
        self
    }

    /// Ends within `time` of being prepared. If the first round of runs is not complete by then,
    /// it ends with [`OutOfTime`](crate::LabError::OutOfTime).
    pub fn time(mut self, time: Duration) -> Self {
        self.plan.time = Some(time);
        self
    }

    /// Gives each search at most so many nodes.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.plan.design.nodes = Some(nodes);
        self
    }

    /// Where no [`nodes`](Self::nodes) are given, leaves out a position that takes this many on an
    /// unbounded table. Any other search gives up after this many, or 20 times its usual nodes if
    /// that is more.
    pub fn hard_limit(mut self, nodes: u64) -> Self {
        self.plan.hard_limit = nodes;
        self
    }

    /// Repeats everything in each of `layouts`; with none, in the workload's own. Any other is
    /// run on a model of a table, which gives its counts but not its speed.
    pub fn layouts(mut self, layouts: impl IntoIterator<Item = Shape>) -> Self {
        self.plan.design.layouts = layouts.into_iter().collect();
        self
    }

    /// Measures [false hits](crate::FalseHits) in the workload's own layout too, on a model.
    pub fn shadow(mut self, shadow: bool) -> Self {
        self.plan.design.shadow = shadow;
        self
    }

    /// Plays on from each position, to `plies` searches in all with the table kept between them.
    /// Every run follows the same moves.
    pub fn plies(mut self, plies: usize) -> Self {
        self.plan.design.plies = plies.max(1);
        self
    }

    /// Whether a position inherits the last one's table, a generation older.
    pub fn keep_table(mut self, keeps_table: bool) -> Self {
        self.plan.design.keep_table = keeps_table;
        self
    }

    /// Says what makes one policy better than another. The default is nodes.
    pub fn judge(mut self, judge: Judge) -> Self {
        self.plan.design.set_judge(judge);
        self
    }

    /// Judges by time rather than nodes, and so does one run at a time.
    pub fn timed(self, timed: bool) -> Self {
        self.judge(if timed { Judge::Time } else { Judge::Nodes })
    }

    /// Whether to measure the [`Baselines`](crate::Baselines), as it does by default.
    pub fn baselines(mut self, baselines: bool) -> Self {
        self.plan.design.baselines = baselines;
        self
    }

    /// Names the game in reports, and gives a name and a text for each position in turn.
    pub fn labels(
        mut self,
        game: &str,
        positions: impl IntoIterator<Item = (String, String)>,
    ) -> Self {
        self.plan.design.game = game.to_owned();
        self.plan.design.positions =
            positions.into_iter().map(|(name, text)| Label { name, text }).collect();
        self
    }

    /// Gives the command that reports name as their source.
    pub fn command(mut self, command: &str) -> Self {
        self.plan.origin.command = Some(command.to_owned());
        self
    }

    /// Does up to `jobs` runs at once. Node counts stay the same; times get noisier.
    pub fn jobs(mut self, jobs: usize) -> Self {
        self.plan.jobs = jobs.max(1);
        self
    }

    /// Ends with [`Stopped`](crate::LabError::Stopped) when `stop` is raised.
    pub fn stop(mut self, stop: Stop) -> Self {
        self.plan.stop = stop;
        self
    }
}
