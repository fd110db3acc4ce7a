use std::fmt;
use std::str::FromStr;

use super::{Aging, Always, Depth, Shallowest, Thrift, TwoTier, Work};
use crate::{Bucket, Generation, Policy, Ranked};

macro_rules! builtin_policies {
    ($($(#[$meta:meta])* $policy:ident = $name:literal),* $(,)?) => {
        /// A built-in policy chosen at run time, by name. The branch on it is always predicted.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Builtin {
            $(#[doc = concat!("`", $name, "`: see [`", stringify!($policy), "`].")] $(#[$meta])* $policy),*
        }

        impl Builtin {
            /// Every built-in policy.
            pub const ALL: &[Self] = &[$(Self::$policy),*];

            /// The name that [`FromStr`] reads.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$policy => $name),*
                }
            }
        }

        impl<P: Ranked> Policy<P> for Builtin {
            #[inline(always)]
            fn choose_slot(&self, new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
                match self {
                    $(Self::$policy => $policy.choose_slot(new, bucket)),*
                }
            }

            #[inline(always)]
            fn should_update(&self, old: &P, new: &P, now: Generation) -> bool {
                match self {
                    $(Self::$policy => $policy.should_update(old, new, now)),*
                }
            }
        }
    };
}

builtin_policies! {
    Always = "always",
    Depth = "depth",
    TwoTier = "two-tier",
    Shallowest = "bucket",
    Work = "work",
    Aging = "aging",
    #[default]
    Thrift = "thrift",
}

/// A name that is no policy's.
#[derive(Clone, Debug, thiserror::Error)]
#[error("unknown policy `{name}`; the policies are {known}")]
pub struct UnknownPolicy {
    name: String,
    known: String,
}

impl UnknownPolicy {
    /// The error for `name`, which is not among `known`.
    pub fn new<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self { name: name.to_owned(), known: Vec::from_iter(known).join(", ") }
    }
}

impl FromStr for Builtin {
    type Err = UnknownPolicy;

    fn from_str(name: &str) -> Result<Self, UnknownPolicy> {
        let mut all = Self::ALL.iter().copied();
        all.find(|policy| policy.name() == name)
            .ok_or_else(|| UnknownPolicy::new(name, Self::ALL.iter().map(|policy| policy.name())))
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
