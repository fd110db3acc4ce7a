/// Implements [`Hashed`](crate::Hashed) and [`Part`](crate::Part) for a struct whose fields are
/// all parts. Their contents are also its [`Features`](crate::Features).
///
/// ```
/// use zobrist::{Board, Flag, Hashed, hashed};
///
/// #[derive(Default)]
/// struct Hex { stones: Board<bool, 121>, blue_to_move: Flag }
/// hashed!(Hex { stones, blue_to_move });
///
/// let mut game = Hex::default();
/// game.stones.set(60, Some(true));
/// game.blue_to_move.toggle();
/// assert_eq!(game.key(), game.recomputed_key());
/// ```
///
/// # Generic structs
///
/// Declare the parameters as an `impl` block would, with a `where` clause if you need one:
///
/// ```
/// use zobrist::{Board, Feature, Flag, Part, hashed};
///
/// struct Position<P, const N: usize> { board: Board<P, N>, mover: Flag }
/// hashed!(impl<P: Feature, const N: usize> Position<P, N> { board, mover });
///
/// // Two bits for each cell and one for the mover.
/// assert_eq!(Position::<bool, 9>::BITS, 19);
/// ```
///
/// # Fields outside the key
///
/// Every field must be named, so that none is left out of the key by accident:
///
/// ```compile_fail,E0063
/// struct Hex { stones: zobrist::Board<bool, 121>, blue_to_move: zobrist::Flag }
/// zobrist::hashed!(Hex { stones });
/// ```
///
/// A field of a plain type has no key, so it cannot be in the list:
///
/// ```compile_fail,E0277
/// struct Hex { stones: zobrist::Board<bool, 121>, last_move: usize }
/// zobrist::hashed!(Hex { stones, last_move });
/// ```
///
/// Wrap it in a container if it bears on the game's future. Otherwise name it after a semicolon,
/// which suits a cache or a history. States that differ only in such fields have the same key and
/// the same [packed form](crate::Part::packed), so a search takes them for one state.
///
/// ```
/// use zobrist::{Board, Hashed, hashed};
///
/// #[derive(Default)]
/// struct Hex { stones: Board<bool, 121>, last_move: usize }
/// hashed!(Hex { stones; last_move });
///
/// assert_eq!(Hex { last_move: 60, ..Hex::default() }.key(), Hex::default().key());
/// ```
#[macro_export]
macro_rules! hashed {
    (impl < $($rest:tt)+) => {
        $crate::hashed!(@generics [<] [] $($rest)+);
    };
    (impl $($rest:tt)+) => {
        $crate::hashed!(@state [] $($rest)+);
    };
    ($state:ty { $($fields:tt)* }) => {
        $crate::hashed!(@where [] $state [] { $($fields)* });
    };

    // The rules from here on are the macro's own steps. No fragment matches a list of generic
    // parameters, so it is read token by token, beside a stack of the inner `<` that are open.
    (@generics [$($read:tt)*] [] > $($rest:tt)+) => {
        $crate::hashed!(@state [$($read)* >] $($rest)+);
    };
    (@generics [$($read:tt)*] [< $($open:tt)*] > $($rest:tt)+) => {
        $crate::hashed!(@generics [$($read)* >] [$($open)*] $($rest)+);
    };
    (@generics [$($read:tt)*] [$($open:tt)*] < $($rest:tt)+) => {
        $crate::hashed!(@generics [$($read)* <] [< $($open)*] $($rest)+);
    };
    (@generics $read:tt $open:tt >> $($rest:tt)+) => {
        $crate::hashed!(@generics $read $open > > $($rest)+);
    };
    (@generics $read:tt $open:tt << $($rest:tt)+) => {
        $crate::hashed!(@generics $read $open < < $($rest)+);
    };
    (@generics [$($read:tt)*] $open:tt $next:tt $($rest:tt)+) => {
        $crate::hashed!(@generics [$($read)* $next] $open $($rest)+);
    };

    (@state $generics:tt $state:ty { $($fields:tt)* }) => {
        $crate::hashed!(@where $generics $state [] { $($fields)* });
    };
    (@state $generics:tt $state:ty where $($rest:tt)+) => {
        $crate::hashed!(@where $generics $state [] $($rest)+);
    };

    // The bounds of a `where` clause are every token before the last, which is the list of fields.
    (@where $generics:tt $state:ty [$($bounds:tt)*] $next:tt $($rest:tt)+) => {
        $crate::hashed!(@where $generics $state [$($bounds)* $next] $($rest)+);
    };
    (@where [$($generics:tt)*] $state:ty [$($bounds:tt)*] {
        $($field:ident),+ $(,)? $(; $($ignored:ident),* $(,)?)?
    }) => {
        const _: () = {
            // Only these accessors require a field to be a part, so a field that is not one gets
            // a single error instead of one for each use below.
            trait __HashedFields {
                $(fn $field(&self) -> &impl $crate::Part;)+
            }

            impl $($generics)* __HashedFields for $state where $($bounds)* {
                $(
                    #[inline(always)]
                    fn $field(&self) -> &impl $crate::Part {
                        let Self { $field, .. } = self;
                        $field
                    }
                )+
            }

            impl $($generics)* $crate::Part for $state where $($bounds)* {
                const BITS: usize =
                    0 $(+ $crate::Packer::bits_of_field(<Self as __HashedFields>::$field))+;
                const KEYS: usize = {
                    let most = 0;
                    $(let most = $crate::KeyFold::most_keys(most, <Self as __HashedFields>::$field);)+
                    most
                };

                #[inline(always)]
                fn fold_key<const FROM_SCRATCH: bool>(&self, fold: &mut $crate::KeyFold) {
                    $($crate::Part::fold_key::<FROM_SCRATCH>(__HashedFields::$field(self), fold);)+
                }

                #[inline]
                fn pack_into(&self, packer: &mut $crate::Packer<'_>) {
                    $($crate::Part::pack_into(__HashedFields::$field(self), packer);)+
                }

                #[inline(always)]
                fn list_into(&self, list: &mut $crate::FeatureList<'_>) {
                    $($crate::Part::list_into(__HashedFields::$field(self), list);)+
                }
            }

            impl $($generics)* $crate::Hashed for $state where $($bounds)* {
                #[inline(always)]
                fn key(&self) -> u64 {
                    $crate::KeyFold::key_of::<false>(self)
                }

                fn recomputed_key(&self) -> u64 {
                    $crate::KeyFold::key_of::<true>(self)
                }

                fn base_keys(&self) -> $crate::BaseKeys {
                    // This closure is never called. It compiles only if every field is named, and
                    // unlike a pattern it makes the compiler say which one is missing.
                    fn any<T>() -> T {
                        ::core::unreachable!()
                    }
                    let _ = || Self { $($field: any(),)+ $($($ignored: any(),)*)? };

                    $crate::KeyFold::base_keys::<Self>()
                }

                #[inline(always)]
                fn features(&self) -> ::core::option::Option<&impl $crate::Features> {
                    ::core::option::Option::Some(self)
                }
            }
        };
    };
}
