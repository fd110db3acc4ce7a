use plyward_game::Game;
use search::Stop;
use tt::{ByteSize, Policy};

use crate::design::{Design, Label};
use crate::findings::Measured;
use crate::trial::Trial;
use crate::workload::Workload;
use crate::{Findings, LabError, Run, Shape, Shard, Sweep};

/// An experiment that gives each policy the same bytes and the same positions, under several salts.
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
        let numbered = given.iter().enumerate().map(|(place, name)| {
            match given[..place].iter().filter(|&earlier| earlier == name).count() {
                0 => name.clone(),
                earlier => format!("{name}#{}", earlier + 1),
            }
        });
        let design = Design {
            policies: numbered.collect(),
            sizes,
            salts: (0..5).collect(),
            plies: 1,
            baselines: true,
            ..Design::default()
        };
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
        let own = Shape::of::<W::Layout>();
        let mut design = self.design_for(workload.describe(), positions.len(), own)?;
        // A bad size is better found now than after the others have run.
        for (&bytes, &layout) in design
            .sizes
            .iter()
            .flat_map(|bytes| design.layouts.iter().map(move |layout| (bytes, layout)))
        {
            Trial::<G, W>::buckets(bytes, layout)?;
        }
        let mut trial = Trial::new(workload, positions, design.keep_table, self.stop.clone());
        trial.play_on::<R>(design.plies);
        if self.stop.is_raised() {
            return Err(LabError::Stopped);
        }
        design.signature = trial.signature(&self.policies)?;
        let jobs = self.affordable_jobs(&design, own);
        let measure = move |design: &Design, number: usize| {
            let Some(cell) = design.cell(number) else {
                return Ok(Measured::Baselines(Box::new(trial.baselines::<R>()?)));
            };
            let policy = &self.policies[cell.policy];
            let (measures, shadow) = if cell.layout == own && !design.shadow {
                (trial.real(cell, policy.clone())?, None)
            } else {
                trial.modelled(cell, policy).map(|(measures, shadow)| (measures, Some(shadow)))?
            };
            let (policy, bytes) = (design.policies[cell.policy].clone(), cell.bytes);
            let run = Run { policy, bytes, layout: cell.layout, salt: cell.salt, measures, shadow };
            Ok(Measured::Run(Box::new(run)))
        };
        Ok(Sweep::new(design, jobs, Box::new(measure)))
    }

    fn design_for(&self, work: String, positions: usize, own: Shape) -> Result<Design, LabError> {
        let mut design = Design { work, ..self.design.clone() };
        design.positions.resize(positions, Label::default());
        if design.layouts.is_empty() {
            design.layouts.push(own);
        }
        if design.timed && (design.shadow || design.layouts != [own]) {
            return Err(LabError::Design(format!(
                "only the real table can be timed: {own}, without shadow keys"
            )));
        }
        design.validate().map(|()| design)
    }

    fn affordable_jobs(&self, design: &Design, own: Shape) -> usize {
        // A model keeps whole keys, in up to three times the bytes that it stands for.
        let overhead = if design.shadow || design.layouts != [own] { 3 } else { 1 };
        let largest = design.sizes.iter().copied().fold(1, usize::max);
        let tables = ByteSize::available().map_or(usize::MAX, |free| free.0 / largest / overhead);
        if design.timed { 1 } else { self.jobs.min(tables).min(design.cell_count()).max(1) }
    }
}
