use std::fmt;
use std::str::FromStr;

use super::{
    Aging, Always, Big1, BigAll, Depth, Lru, Old, Shallowest, Thrift, TwoBig1, TwoDeep, TwoTier,
    Work,
};
use crate::{Bucket, Generation, Policy, Ranked};

macro_rules! builtin_policies {
    ($($(#[$meta:meta])* $variant:ident = $name:literal: $policy:ident),* $(,)?) => {
        /// A built-in policy chosen at run time, by name. The branch on it is always predicted.
        ///
        /// ```
        /// assert_eq!("two-tier".parse(), Ok(tt::policy::Builtin::TwoTier));
        /// ```
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Builtin {
            $(#[doc = concat!("`", $name, "`: see [`", stringify!($policy), "`].")] $(#[$meta])* $variant),*
        }

        impl Builtin {
            /// Every built-in policy.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that [`FromStr`] reads.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),*
                }
            }
        }

        impl<P: Ranked> Policy<P> for Builtin {
            #[inline(always)]
            fn choose_slot(&self, new: &P, bucket: &impl Bucket<P>) -> Option<usize> {
                match self {
                    $(Self::$variant => $policy.choose_slot(new, bucket)),*
                }
            }

            #[inline(always)]
            fn should_update(&self, old: &P, new: &P, now: Generation) -> bool {
                match self {
                    $(Self::$variant => $policy.should_update(old, new, now)),*
                }
            }

            #[inline(always)]
            fn on_store(&self, entry: &P, slot: usize, bucket: &impl Bucket<P>) -> usize {
                match self {
                    $(Self::$variant => $policy.on_store(entry, slot, bucket)),*
                }
            }

            #[inline(always)]
            fn on_hit(&self, entry: &P, slot: usize, bucket: &impl Bucket<P>) -> usize {
                match self {
                    $(Self::$variant => $policy.on_hit(entry, slot, bucket)),*
                }
            }

            fn counts_transposed_work(&self) -> bool {
                match self {
                    $(Self::$variant => Policy::<P>::counts_transposed_work(&$policy)),*
                }
            }
        }
    };
}

builtin_policies! {
    Always = "always": Always,
    Depth = "depth": Depth,
    TwoTier = "two-tier": TwoTier,
    Shallowest = "bucket": Shallowest,
    Work = "work": Work,
    Aging = "aging": Aging,
    #[default]
    Thrift = "thrift": Thrift,
    Lru = "lru": Lru,
    Deep = "deep": Depth,
    New = "new": Always,
    Old = "old": Old,
    Big1 = "big1": Big1,
    BigAll = "bigall": BigAll,
    TwoDeep = "twodeep": TwoDeep,
    TwoBig1 = "twobig1": TwoBig1,
}

impl Builtin {
    /// The policies that a comparison takes unless it is told otherwise.
    pub const USUAL: &[Self] = Self::ALL.split_at(Self::Lru as usize).0;

    /// The seven schemes that Breuker, Uiterwijk and van den Herik compared.
    pub const BREUKER: &[Self] = Self::ALL.split_at(Self::Deep as usize).1;

    /// Whether `text` is this policy's name, in any case and with or without hyphens.
    fn is_called(self, text: &str) -> bool {
        self.name().replace('-', "").eq_ignore_ascii_case(&text.replace(['-', '_'], ""))
    }
}

/// A name that is no policy's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
        all.find(|policy| policy.is_called(name))
            .ok_or_else(|| UnknownPolicy::new(name, Self::ALL.iter().map(|policy| policy.name())))
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
