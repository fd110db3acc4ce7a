//! Everything that makes two sweeps the same sweep.

use serde::{Deserialize, Serialize};
use tt::ByteSize;
use zobrist::Seed;

use crate::numbers::grouped;
use crate::shape::Geometry;
use crate::{Judge, LabError, Shape};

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
    // The rest came with format 2. Each is left out where it is not used, so that a design of
    // format 1 keeps its id.
    /// A judge other than nodes or time.
    #[serde(rename = "judge", default, skip_serializing_if = "Option::is_none")]
    pub(crate) other_judge: Option<Judge>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) nodes: Option<u64>,
    /// Whether salts and positions are added as it goes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) grows: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Label {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl Label {
    /// What to call the position that has this place, counting from 0.
    pub(crate) fn called(&self, place: usize) -> String {
        if self.name.is_empty() { (place + 1).to_string() } else { self.name.clone() }
    }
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
    /// The default settings.
    pub(crate) fn new(names: &[String], sizes: Vec<usize>) -> Self {
        let mut design = Self { sizes, plies: 1, baselines: true, ..Self::default() };
        names.iter().for_each(|name| design.add_policy(name));
        design
    }

    /// A name that is given again gets a number.
    pub(crate) fn add_policy(&mut self, name: &str) {
        let numbered = (2..).map(|copy| format!("{name}#{copy}"));
        let mut names = [name.to_owned()].into_iter().chain(numbered);
        self.policies.extend(names.find(|name| !self.policies.contains(name)));
    }

    pub(crate) fn judge(&self) -> Judge {
        self.other_judge.unwrap_or(if self.timed { Judge::Time } else { Judge::Nodes })
    }

    pub(crate) fn set_judge(&mut self, judge: Judge) {
        self.timed = judge == Judge::Time;
        self.other_judge = (!judge.counts_effort()).then_some(judge);
    }

    /// The earliest format that can describe it.
    pub(crate) fn format(&self) -> u64 {
        if self.other_judge.is_some() || self.nodes.is_some() || self.grows { 2 } else { 1 }
    }

    /// The pairs of policies that the answer leads with: `depth` against `always`, and each control
    /// against its original; failing those, the first two.
    pub(crate) fn questions(&self) -> Vec<(&str, &str)> {
        let ran = |name: &str| self.policies.iter().any(|policy| policy == name);
        let controls =
            self.policies.iter().filter_map(|copy| Some((copy.rsplit_once('#')?.0, &**copy)));
        let mut pairs = Vec::from_iter([("depth", "always")].into_iter().chain(controls));
        pairs.retain(|(first, second)| ran(first) && ran(second));
        match &self.policies[..] {
            [first, second, ..] if pairs.is_empty() => vec![(first, second)],
            _ => pairs,
        }
    }

    /// Fails if it makes no sense for a workload of this geometry. Its sizes may be yet to come.
    pub(crate) fn ensure_sensible(&self, geometry: Geometry) -> Result<(), LabError> {
        let own = geometry.own;
        if self.timed && self.needs_models(own) {
            return Err(LabError::Design(format!(
                "only the real table can be timed: {own}, without shadow keys"
            )));
        }
        self.validate_but_for_sizes()?;
        for &bytes in &self.sizes {
            for &layout in &self.layouts {
                geometry.buckets(bytes, layout)?;
            }
        }
        if self.sizes.is_empty() { Ok(()) } else { self.validate() }
    }

    fn needs_models(&self, own: Shape) -> bool {
        self.shadow || self.layouts != [own]
    }

    /// How many of `jobs` runs can go on at once.
    pub(crate) fn affordable_jobs(&self, jobs: usize, own: Shape) -> usize {
        // A model keeps whole keys, in up to three times the bytes that it stands for.
        let mut overhead = if self.needs_models(own) { 3 } else { 1 };
        if self.judge() == Judge::Strength {
            overhead *= self.policies.len();
        }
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

    /// The cells that differ from this run's in their policy alone, its own among them.
    pub(crate) fn rivals(&self, number: usize) -> impl Iterator<Item = Cell> {
        let salts = self.salts.len();
        let first = number - number / salts % self.policies.len() * salts;
        (0..self.policies.len()).filter_map(move |policy| self.cell(first + policy * salts))
    }

    /// Whether `self` is what `earlier` has grown into.
    pub(crate) fn has_grown_from(&self, earlier: &Self) -> bool {
        if !self.grows {
            return false;
        }
        let mut cut_back = self.clone();
        cut_back.salts.truncate(earlier.salts.len());
        cut_back.positions.truncate(earlier.positions.len());
        cut_back != *self && cut_back.difference(earlier).is_none()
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
        let mut names = ours.as_object()?.keys().chain(theirs.as_object()?.keys());
        let name = names.find(|&name| ours[name] != theirs[name])?;
        Some(match name.as_str() {
            "signature" => "program: the rules, a policy or the search has changed".into(),
            "grows" => "`salts`: only one of the two adds them until it is precise".into(),
            name => format!("`{name}`"),
        })
    }

    pub(crate) fn validate(&self) -> Result<(), LabError> {
        self.validate_but_for_sizes()?;
        require_distinct("table size", self.sizes.iter().map(|&bytes| ByteSize(bytes)))
    }

    fn validate_but_for_sizes(&self) -> Result<(), LabError> {
        if self.positions.is_empty() {
            return Err(LabError::Design("there are no positions to compare on".into()));
        }
        require_distinct("policy", &self.policies)?;
        require_distinct("layout", &self.layouts)?;
        require_distinct("salt", &self.salts)
    }

    /// One sentence on what was done.
    pub(crate) fn summary(&self) -> String {
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let count = self.positions.len();
        let salts = self.salts.len();
        let budget = self
            .nodes
            .map_or(String::new(), |nodes| format!(" within {} nodes", grouped(nodes as f64)));
        let games = match self.plies {
            _ if self.judge() == Judge::Strength => {
                ", each played out between every two policies with both colours".into()
            }
            0 | 1 => String::new(),
            plies => format!(", each played on for up to {plies} searches with the table kept"),
        };
        let kept = if self.keep_table { ", never emptying the table" } else { "" };
        format!(
            "{count} position{} {}{budget}{games}{kept}; means over {salts} salt{}",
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
