//! Everything that makes two sweeps the same sweep.

use serde::{Deserialize, Serialize};
use tt::ByteSize;
use zobrist::Seed;

use crate::shape::Geometry;
use crate::{LabError, Shape};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Design {
    pub(crate) game: String,
    pub(crate) work: String,
    pub(crate) positions: Vec<Label>,
    pub(crate) policies: Vec<String>,
    pub(crate) sizes: Vec<usize>,
    pub(crate) layouts: Vec<Shape>,
    pub(crate) salts: Vec<u64>,
    pub(crate) plies: usize,
    pub(crate) keep_table: bool,
    pub(crate) shadow: bool,
    pub(crate) timed: bool,
    pub(crate) baselines: bool,
    /// A digest of the positions' keys and of a short search under each policy, which tells
    /// apart programs that search differently.
    pub(crate) signature: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Label {
    pub(crate) name: String,
    pub(crate) text: String,
}

/// The settings of one run. Runs are numbered by size, then layout, policy and salt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub(crate) bytes: usize,
    pub(crate) layout: Shape,
    pub(crate) policy: usize,
    pub(crate) salt: u64,
}

impl Design {
    /// The default settings. A name that is given again gets a number.
    pub(crate) fn new(names: &[String], sizes: Vec<usize>) -> Self {
        let numbered = names.iter().enumerate().map(|(place, name)| {
            match names[..place].iter().filter(|&earlier| earlier == name).count() {
                0 => name.clone(),
                earlier => format!("{name}#{}", earlier + 1),
            }
        });
        Self {
            policies: numbered.collect(),
            sizes,
            salts: (0..5).collect(),
            plies: 1,
            baselines: true,
            ..Self::default()
        }
    }

    /// This design for a workload on so many positions, if it makes sense for them.
    pub(crate) fn completed(
        &self,
        work: String,
        positions: usize,
        geometry: Geometry,
    ) -> Result<Self, LabError> {
        let own = geometry.own;
        let mut design = Self { work, ..self.clone() };
        design.positions.resize(positions, Label::default());
        if design.layouts.is_empty() {
            design.layouts.push(own);
        }
        if design.timed && design.needs_models(own) {
            return Err(LabError::Design(format!(
                "only the real table can be timed: {own}, without shadow keys"
            )));
        }
        design.validate()?;
        // A bad size is better found now than after the others have run.
        for &bytes in &design.sizes {
            for &layout in &design.layouts {
                geometry.buckets(bytes, layout)?;
            }
        }
        Ok(design)
    }

    fn needs_models(&self, own: Shape) -> bool {
        self.shadow || self.layouts != [own]
    }

    /// How many of `jobs` runs can go on at once.
    pub(crate) fn affordable_jobs(&self, jobs: usize, own: Shape) -> usize {
        // A model keeps whole keys, in up to three times the bytes that it stands for.
        let overhead = if self.needs_models(own) { 3 } else { 1 };
        let largest = self.sizes.iter().copied().fold(1, usize::max);
        let tables = ByteSize::available().map_or(usize::MAX, |free| free.0 / largest / overhead);
        if self.timed { 1 } else { jobs.min(tables).min(self.cell_count()).max(1) }
    }

    pub(crate) fn run_count(&self) -> usize {
        [self.sizes.len(), self.layouts.len(), self.policies.len(), self.salts.len()]
            .into_iter()
            .fold(1, usize::saturating_mul)
    }

    /// The baselines are one more cell, after the runs.
    pub(crate) fn cell_count(&self) -> usize {
        self.run_count().saturating_add(self.baselines.into())
    }

    pub(crate) fn cell(&self, number: usize) -> Option<Cell> {
        let (rest, salt) = (number / self.salts.len(), number % self.salts.len());
        let (rest, policy) = (rest / self.policies.len(), rest % self.policies.len());
        let (size, layout) = (rest / self.layouts.len(), rest % self.layouts.len());
        // A policy that is named again is a control, and runs under other salts.
        let repeat = self.policies[policy].rsplit_once('#').and_then(|(_, copy)| copy.parse().ok());
        Some(Cell {
            bytes: *self.sizes.get(size)?,
            layout: self.layouts[layout],
            policy,
            salt: self.salts[salt] ^ repeat.map_or(0, |copy: u16| u64::from(copy) << 32),
        })
    }

    pub(crate) fn id(&self) -> String {
        format!("{:016x}", Seed::named(&serde_json::json!(self).to_string()).key(0))
    }

    /// The name of the first setting in which `other` differs. What the positions are called is no
    /// setting, so a sweep resumes after they have been renamed.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        let [ours, theirs] = [self, other].map(|design| {
            let mut design = design.clone();
            design.positions.iter_mut().for_each(|label| label.name.clear());
            serde_json::json!(design)
        });
        let (name, _) = ours.as_object()?.iter().find(|(name, value)| theirs[name] != **value)?;
        Some(match name.as_str() {
            "signature" => "program: the rules, a policy or the search has changed".into(),
            name => format!("`{name}`"),
        })
    }

    pub(crate) fn validate(&self) -> Result<(), LabError> {
        if self.positions.is_empty() {
            return Err(LabError::Design("there are no positions to compare on".into()));
        }
        require_distinct("policy", &self.policies)?;
        require_distinct("table size", self.sizes.iter().map(|&bytes| ByteSize(bytes)))?;
        require_distinct("layout", &self.layouts)?;
        require_distinct("salt", &self.salts)
    }

    /// One sentence on what was done.
    pub(crate) fn summary(&self) -> String {
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let count = self.positions.len();
        let salts = self.salts.len();
        let games = match self.plies {
            0 | 1 => String::new(),
            plies => format!(", each played on for up to {plies} searches with the table kept"),
        };
        let kept = if self.keep_table { ", never emptying the table" } else { "" };
        format!(
            "{count} position{} {}{games}{kept}; means over {salts} salt{}",
            plural(count),
            self.work,
            plural(salts)
        )
    }
}

fn require_distinct<T: Ord + std::fmt::Display>(
    what: &str,
    items: impl IntoIterator<Item = T>,
) -> Result<(), LabError> {
    let mut items = Vec::from_iter(items);
    items.sort();
    match items.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(LabError::Design(format!("the {what} {} is given twice", pair[0]))),
        None if items.is_empty() => Err(LabError::Design(format!("a comparison needs a {what}"))),
        None => Ok(()),
    }
}
