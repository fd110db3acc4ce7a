//! Opening books in the Polyglot format: 16-byte big-endian entries, sorted by key.

mod builder;
mod constants;
mod key;

use std::path::Path;

pub use builder::BookBuilder;
use plyward_game::{Game, Random, TwoPlayer};

use crate::{Chess, ChessMove};

/// A key, a move, a weight, and four bytes for learning that nothing here uses.
type Entry = [u8; 16];

fn key_of(entry: &Entry) -> u64 {
    (u128::from_be_bytes(*entry) >> 64) as u64
}

/// Castling is the king taking its rook, as it is in a [`ChessMove`].
fn code_of(mv: ChessMove) -> u16 {
    mv.to().index() as u16
        | (mv.from().index() as u16) << 6
        | mv.promotion().map_or(0, |role| role as u16) << 12
}

/// Why a file is not a usable book.
///
/// ```
/// use plyward_chess::polyglot::{Book, BookError};
///
/// assert!(matches!(Book::open("no-such-book.bin"), Err(BookError::Unreadable(_))));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// It cannot be read.
    #[error("cannot read the book: {0}")]
    Unreadable(#[from] std::io::Error),
    /// It has this many bytes.
    #[error("the book is truncated: its {0} bytes are not a whole number of 16-byte entries")]
    Truncated(u64),
    /// This entry, counted from 1, has a smaller key than the one before.
    #[error("the book is unsorted at entry {0}, or is not a Polyglot book")]
    Unsorted(usize),
}

/// A book, read into memory, so that nothing which is done to its file later can harm it.
///
/// ```
/// use plyward_chess::polyglot::{Book, BookBuilder};
/// use plyward_chess::{Chess, pgn::Reader};
/// use plyward_game::Random;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("book.bin");
/// let mut builder = BookBuilder::new(10);
/// builder.add(&Reader::new("1. d4 d5 1-0".as_bytes()).next().unwrap()?);
/// std::fs::write(&path, builder.to_bytes())?;
///
/// let game = Chess::default();
/// let mv = Book::open(&path)?.choose(&game, &mut Random::new(1));
/// assert_eq!(game.san(mv.unwrap()), "d4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Book(Vec<u8>);

impl std::fmt::Debug for Book {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Book").field("entries", &self.all().len()).finish()
    }
}

impl Book {
    /// Opens a book, and checks all of it: a look-up in an unsorted one would silently miss.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        if !std::fs::metadata(&path)?.is_file() {
            return Err(std::io::Error::other("it is not an ordinary file").into());
        }
        let book = Self(std::fs::read(path)?);
        if !book.0.len().is_multiple_of(size_of::<Entry>()) {
            return Err(BookError::Truncated(book.0.len() as u64));
        }
        let misplaced = book.all().windows(2).position(|pair| key_of(&pair[0]) > key_of(&pair[1]));
        match misplaced {
            Some(before) => Err(BookError::Unsorted(before + 2)),
            None => Ok(book),
        }
    }

    fn all(&self) -> &[Entry] {
        self.0.as_chunks().0
    }

    /// The position's moves with their weights, in the book's order. Illegal ones are left out.
    pub fn entries(&self, game: &Chess) -> Vec<(ChessMove, u16)> {
        let key = game.polyglot_key();
        let moves = game.moves();
        let own = self.all()[self.all().partition_point(|entry| key_of(entry) < key)..].iter();
        let read = |entry: &Entry| {
            let [code, weight] = [8, 10].map(|at| u16::from_be_bytes([entry[at], entry[at + 1]]));
            // Some books write castling as the king's own step.
            let as_step =
                |mv: ChessMove| code_of(mv) & !63 | game.written_target(mv).index() as u16;
            Some((*moves.iter().find(|&&mv| code_of(mv) == code || as_step(mv) == code)?, weight))
        };
        own.take_while(|entry| key_of(entry) == key).filter_map(read).collect()
    }

    /// One of the entries, with a chance in proportion to its weight. A book knows nothing of the
    /// game's history, so a move that would draw by repetition or the clock is left to a search.
    pub fn choose(&self, game: &Chess, random: &mut Random) -> Option<ChessMove> {
        let mut entries = self.entries(game);
        entries.retain(|&(mv, _)| {
            let mut after = game.clone();
            after.make(mv);
            after.draw(0).is_none()
        });
        let mut ticket = random.below(entries.iter().map(|entry| usize::from(entry.1)).sum());
        for (mv, weight) in entries {
            if ticket < usize::from(weight) {
                return Some(mv);
            }
            ticket -= usize::from(weight);
        }
        None
    }
}
