/// Something that can be true of a state, numbered from 0.
///
/// Tuples multiply their counts. An enum adds them, each variant starting where the last ended:
///
/// ```
/// use zobrist::{Below, Feature};
///
/// type Stone = (bool, Below<81>);
///
/// #[derive(Clone, Copy)]
/// enum Fact {
///     Stone(Stone),
///     WhiteToMove,
/// }
///
/// impl Feature for Fact {
///     const COUNT: usize = Stone::COUNT + 1;
///
///     fn index(self) -> usize {
///         match self {
///             Fact::Stone(stone) => stone.index(),
///             Fact::WhiteToMove => Stone::COUNT,
///         }
///     }
/// }
/// assert_eq!(Fact::WhiteToMove.index(), 162);
/// ```
///
/// Integers wider than 16 bits have too many values to give each a key. Use [`Below`] for them.
///
/// ```compile_fail,E0277
/// zobrist::keys!(static SQUARES: usize);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Feature`, so its values have no keys",
    label = "the values of `{Self}` are not numbered",
    note = "use `bool`, `u8`, `u16`, `Below<N>` for a number below N, or an `Option` or tuple of those",
    note = "for a `Copy` type of your own, implement `Feature`: `COUNT` is how many values it has, and `index` numbers them from 0"
)]
pub trait Feature: Copy {
    /// How many values there are.
    const COUNT: usize;

    /// A number below [`COUNT`](Self::COUNT) that no other value has.
    fn index(self) -> usize;
}

/// A number below `N`, such as a square or a pile's height.
///
/// ```
/// use zobrist::{Below, Feature};
///
/// type Square = Below<64>;
/// assert_eq!(Square::new(28).get(), 28);
/// assert_eq!(Square::COUNT, 64);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Below<const N: usize>(u32);

impl<const N: usize> Below<N> {
    /// Wraps `value`.
    ///
    /// # Panics
    /// If `value` is not below `N`: it would take another feature's key.
    #[inline]
    #[track_caller]
    pub const fn new(value: usize) -> Self {
        const { assert!(N <= u32::MAX as usize) };
        assert!(value < N, "a `Below<N>` must be below N");
        Self(value as u32)
    }

    /// The number.
    #[inline]
    pub const fn get(self) -> usize {
        self.0 as usize
    }
}

impl<const N: usize> Feature for Below<N> {
    const COUNT: usize = N;

    #[inline]
    fn index(self) -> usize {
        self.get()
    }
}

impl Feature for () {
    const COUNT: usize = 1;

    #[inline]
    fn index(self) -> usize {
        0
    }
}

macro_rules! small_integer_features {
    ($($integer:ty: $count:expr),*) => {$(
        impl Feature for $integer {
            const COUNT: usize = $count;

            #[inline]
            fn index(self) -> usize {
                usize::from(self)
            }
        }
    )*};
}
small_integer_features!(bool: 2, u8: 1 << 8, u16: 1 << 16);

/// `None` is 0 and the rest follow.
impl<F: Feature> Feature for Option<F> {
    const COUNT: usize = F::COUNT + 1;

    #[inline]
    fn index(self) -> usize {
        self.map_or(0, |feature| feature.index() + 1)
    }
}

macro_rules! tuple_features {
    ($(($($part:ident $place:tt),*))*) => {$(
        impl<$($part: Feature),*> Feature for ($($part,)*) {
            const COUNT: usize = 1 $(* $part::COUNT)*;

            #[inline]
            fn index(self) -> usize {
                let mut index = 0;
                $(index = index * $part::COUNT + self.$place.index();)*
                index
            }
        }
    )*};
}
tuple_features!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));
