use search::alphabeta::Entry;
use search::n_player::{ValueBounds, Values};
use search::perft::Leaves;
use search::puzzle::Visit;
use search::solver::{Bounds, Proof, ProofNumbers};
use tt::Policy;
use tt::policy::{Builtin, Either, UnknownPolicy};

/// A policy that every search can use: any `impl<P: Ranked> Policy<P>` that is `Clone`.
///
/// Later releases may add payloads, so implement [`Policy`] for all that are [`tt::Ranked`].
pub trait SearchPolicy:
    Policy<Entry>
    + Policy<Bounds>
    + Policy<Proof>
    + Policy<ProofNumbers>
    + Policy<Leaves>
    + Policy<Visit>
    + Policy<ValueBounds>
    + Policy<Values>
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
        + Policy<ProofNumbers>
        + Policy<Leaves>
        + Policy<Visit>
        + Policy<ValueBounds>
        + Policy<Values>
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
    /// The built-in ones that a comparison takes only when they are named.
    unusual: Vec<&'static str>,
}

impl Policies<Builtin> {
    /// The built-in policies.
    pub fn builtin() -> Self {
        let unusual = Builtin::ALL.iter().filter(|policy| !Builtin::USUAL.contains(policy));
        Self {
            named: Builtin::ALL.iter().map(|&policy| (policy.to_string(), policy)).collect(),
            unusual: unusual.map(|policy| policy.name()).collect(),
        }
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
        let others = others.map(|(name, policy)| (name, Either::First(policy)));
        Policies {
            named: others.chain([(name.to_owned(), Either::Second(policy))]).collect(),
            unusual: self.unusual.into_iter().filter(|&other| other != name).collect(),
        }
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.named.iter().map(|(name, _)| name.clone()).collect()
    }

    /// The policy called `name`, or the default one.
    pub(crate) fn get(&self, name: Option<&str>) -> Result<R, UnknownPolicy> {
        Ok(self.find(name.unwrap_or(Builtin::default().name()))?.1.clone())
    }

    /// A built-in policy also goes by the other spellings that [`Builtin`] reads.
    fn find(&self, name: &str) -> Result<&(String, R), UnknownPolicy> {
        let called = |name: &str| self.named.iter().find(|(known, _)| known == name);
        let found = called(name).or_else(|| called(name.parse::<Builtin>().ok()?.name()));
        found.ok_or_else(|| UnknownPolicy::new(name, self.named.iter().map(|(known, _)| &**known)))
    }

    /// The policies called `names`, which may include `all` and `breuker`; with none, the usual ones.
    pub(crate) fn select(&self, names: &[String]) -> Result<Vec<(String, R)>, UnknownPolicy> {
        if names.is_empty() {
            let is_usual = |(name, _): &&(String, R)| !self.unusual.contains(&&**name);
            return Ok(self.named.iter().filter(is_usual).cloned().collect());
        }
        let mut selected = Vec::new();
        for name in names.iter().map(|name| name.trim()) {
            match (self.find(name), name) {
                (Err(_), "all") => selected.extend_from_slice(&self.named),
                (Err(_), "breuker") => {
                    for policy in Builtin::BREUKER {
                        selected.push(self.find(policy.name())?.clone());
                    }
                }
                (found, _) => selected.push(found?.clone()),
            }
        }
        Ok(selected)
    }
}
