//! The first release defined these names in this crate. They wrap the runtime's rather than
//! re-export them, because `cargo semver-checks` cannot follow an item into another crate.

use search::alphabeta::Entry;
use search::n_player::{ValueBounds, Values};
use search::perft::Leaves;
use search::puzzle::Visit;
use search::solver::{Bounds, Proof, ProofNumbers};
use tt::Policy;
use tt::policy::Builtin;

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

impl<R: plyward_runtime::SearchPolicy> SearchPolicy for R {}

/// The policies that `--policy` and `--policies` can name.
///
/// ```
/// use plyward_cli::{App, Policies};
///
/// let policies = Policies::builtin().with("newest", tt::policy::Always);
/// let app = App::with_policies(policies).game::<plyward_kalah::Kalah>();
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Policies<R>(pub(crate) plyward_runtime::Policies<R>);

impl Policies<Builtin> {
    /// The built-in policies.
    pub fn builtin() -> Self {
        Self(plyward_runtime::Policies::builtin())
    }
}

impl<R: SearchPolicy> Policies<R> {
    /// These policies and `policy`, which replaces any other called `name`.
    pub fn with<S: SearchPolicy>(
        self,
        name: &str,
        policy: S,
    ) -> Policies<impl SearchPolicy + use<R, S>> {
        Policies(self.0.with(name, policy))
    }
}
