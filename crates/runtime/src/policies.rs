use search::alphabeta::Entry;
use search::perft::Leaves;
use search::puzzle::Visit;
use search::solver::{Bounds, Proof};
use tt::policy::{Builtin, UnknownPolicy};
use tt::{Bucket, Generation, Policy};

/// A policy that every search can use: any `impl<P: Ranked> Policy<P>` that is `Clone`.
///
/// Later releases may add payloads, so implement [`Policy`] for all that are [`tt::Ranked`].
pub trait SearchPolicy:
    Policy<Entry>
    + Policy<Bounds>
    + Policy<Proof>
    + Policy<Leaves>
    + Policy<Visit>
    + Clone
    + Send
    + Sync
    + 'static
{
}

impl<R> SearchPolicy for R where
    R: Policy<Entry>
        + Policy<Bounds>
        + Policy<Proof>
        + Policy<Leaves>
        + Policy<Visit>
        + Clone
        + Send
        + Sync
        + 'static
{
}

/// The replacement policies that settings and flags can name.
///
/// ```
/// use plyward_runtime::{Policies, Runtime};
///
/// let policies = Policies::builtin().with("newest", tt::policy::Always);
/// let runtime = Runtime::builder_with(policies).build();
/// assert_eq!(runtime.policies().last().unwrap(), "newest");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Policies<R> {
    named: Vec<(String, R)>,
}

impl Policies<Builtin> {
    /// The built-in policies.
    pub fn builtin() -> Self {
        Self { named: Builtin::ALL.iter().map(|&policy| (policy.to_string(), policy)).collect() }
    }
}

impl<R: SearchPolicy> Policies<R> {
    /// These policies and `policy`, which replaces any other called `name`.
    pub fn with<S: SearchPolicy>(
        self,
        name: &str,
        policy: S,
    ) -> Policies<impl SearchPolicy + use<R, S>> {
        let others = self.named.into_iter().filter(|(other, _)| other != name);
        let others = others.map(|(name, policy)| (name, Either::Earlier(policy)));
        Policies { named: others.chain([(name.to_owned(), Either::Added(policy))]).collect() }
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.named.iter().map(|(name, _)| name.clone()).collect()
    }

    /// The policy called `name`, or the default one.
    pub(crate) fn get(&self, name: Option<&str>) -> Result<R, UnknownPolicy> {
        let name = name.unwrap_or(Builtin::default().name());
        let found = self.named.iter().find(|(known, _)| known == name);
        found.map(|(_, policy)| policy.clone()).ok_or_else(|| {
            UnknownPolicy::new(name, self.named.iter().map(|(known, _)| known.as_str()))
        })
    }

    /// The policies called `names`, or all if there are none.
    pub(crate) fn select(&self, names: &[String]) -> Result<Vec<(String, R)>, UnknownPolicy> {
        if names.is_empty() {
            return Ok(self.named.clone());
        }
        names
            .iter()
            .map(|name| Ok((name.trim().to_owned(), self.get(Some(name.trim()))?)))
            .collect()
    }
}

/// A choice between two policy types, which keeps dispatch static.
#[derive(Clone)]
enum Either<A, B> {
    Earlier(A),
    Added(B),
}

impl<P, A: Policy<P>, B: Policy<P>> Policy<P> for Either<A, B> {
    #[inline(always)]
    fn choose_slot(&self, new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
        match self {
            Self::Earlier(policy) => policy.choose_slot(new, bucket),
            Self::Added(policy) => policy.choose_slot(new, bucket),
        }
    }

    #[inline(always)]
    fn should_update(&self, old: &P, new: &P, now: Generation) -> bool {
        match self {
            Self::Earlier(policy) => policy.should_update(old, new, now),
            Self::Added(policy) => policy.should_update(old, new, now),
        }
    }

    #[inline(always)]
    fn on_store(&self, entry: &P, slot: usize, bucket: &impl Bucket<P>) -> usize {
        match self {
            Self::Earlier(policy) => policy.on_store(entry, slot, bucket),
            Self::Added(policy) => policy.on_store(entry, slot, bucket),
        }
    }

    #[inline(always)]
    fn on_hit(&self, entry: &P, slot: usize, bucket: &impl Bucket<P>) -> usize {
        match self {
            Self::Earlier(policy) => policy.on_hit(entry, slot, bucket),
            Self::Added(policy) => policy.on_hit(entry, slot, bucket),
        }
    }

    fn counts_transposed_work(&self) -> bool {
        match self {
            Self::Earlier(policy) => policy.counts_transposed_work(),
            Self::Added(policy) => policy.counts_transposed_work(),
        }
    }
}
