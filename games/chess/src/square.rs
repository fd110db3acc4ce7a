use std::fmt;

/// A square, numbered from a1 (0) along the ranks to h8 (63).
///
/// ```
/// let square = plyward_chess::Square::named("e4").unwrap();
/// assert_eq!((square.file(), square.rank()), (4, 3));
/// assert_eq!(square.to_string(), "e4");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on `file` and `rank`, both from 0 to 7.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < 8 && rank < 8 { Some(Self(rank * 8 + file)) } else { None }
    }

    /// The square called `name`, such as `e4`.
    pub fn named(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else { return None };
        Self::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
    }

    /// The square that the low six bits of `number` give.
    #[inline(always)]
    pub(crate) const fn at(number: u32) -> Self {
        Self(number as u8 & 63)
    }

    /// The number, from 0 to 63.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop bounds checks.
        self.0 as usize & 63
    }

    /// The file, from 0 (a) to 7 (h).
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// The rank, from 0 to 7.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 >> 3
    }

    #[inline(always)]
    pub(crate) const fn bit(self) -> u64 {
        1 << self.index()
    }

    #[inline(always)]
    pub(crate) const fn offset(self, by: i32) -> Self {
        Self::at((self.0 as i32 + by) as u32)
    }

    #[inline(always)]
    pub(crate) const fn on_file(self, file: u8) -> Self {
        Self(self.0 & 56 | file)
    }

    /// The square of the pawn that an en passant capture onto this square takes, and vice versa.
    #[inline(always)]
    pub(crate) const fn en_passant_partner(self) -> Self {
        Self(self.0 ^ 8)
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }
}

impl zobrist::Feature for Square {
    const COUNT: usize = 64;

    #[inline(always)]
    fn index(self) -> usize {
        self.index()
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.file_letter(), self.rank() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
