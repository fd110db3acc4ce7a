//! A table as a file. docs/table.md describes the format.

use std::io::{self, BufReader, BufWriter, Read, Write};

use super::Table;
use crate::memory::{mix, unmix};
use crate::sequence;
use crate::{Generation, Layout, Payload, SizeError, Words};

const MAGIC: u64 = u64::from_le_bytes(*b"PLYWTABL");
/// Later releases must go on reading every earlier version.
const VERSION: u64 = 1;

/// Why a saved table was not [loaded](Table::load).
///
/// ```
/// use tt::{LoadError, Table, policy::Always};
///
/// let mut table: Table<u64, Always> = Table::new(4096, Always)?;
/// assert!(matches!(table.load("chess", &b"1. e4 e5 2. Nf3"[..]), Err(LoadError::NotATable)));
/// # Ok::<(), tt::SizeError>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The input could not be read.
    #[error("cannot read the saved table: {0}")]
    Read(io::Error),
    /// The input is something else.
    #[error("this is not a saved table")]
    NotATable,
    /// A later release wrote it.
    #[error("the table was saved in format {0}, and this release reads format {VERSION}")]
    Version(u64),
    /// It is cut short, goes on after its end, or fails its checksum.
    #[error("the saved table is damaged: {0}")]
    Damaged(&'static str),
    /// Its entries would mean something else in this table.
    #[error("the table was saved for another {what}: `{saved}`, where this one has `{expected}`")]
    #[non_exhaustive]
    Mismatch {
        /// `game`, `payload`, `layout` or `salt`.
        what: &'static str,
        /// What the input says.
        saved: String,
        /// What this table has.
        expected: String,
    },
    /// There is no room for a table of the saved size.
    #[error(transparent)]
    Size(#[from] SizeError),
}

impl<P: Payload, R, L: Layout> Table<P, R, L> {
    /// Writes every entry to `output`, which needs no buffer. `game` is any text that changes
    /// whenever the keys or the values would, such as the game's name, rules and your engine's
    /// version.
    ///
    /// ```
    /// use tt::{Cache, Table, policy::Always};
    ///
    /// let mut table: Table<u64, Always> = Table::new(4096, Always)?;
    /// table.store(7, 100);
    /// let mut file = Vec::new();
    /// table.save("chess", &mut file)?;
    ///
    /// table.clear();
    /// assert!(table.load("go", &file[..]).is_err());
    /// table.load("chess", &file[..])?;
    /// assert_eq!(table.probe(7), Some(100));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self, game: &str, mut output: impl Write) -> io::Result<()> {
        let mut file = Output { bytes: BufWriter::new(&mut output), checksum: 0 };
        file.number(MAGIC, 8)?;
        file.number(VERSION, 4)?;
        for (_, text) in self.identity(game) {
            file.text(&text)?;
        }
        file.number(self.buckets as u64, 8)?;
        file.number(self.generation.bits(), 1)?;
        file.checksum()?;
        let mut entries = Vec::new();
        for bucket in 0..self.buckets {
            entries.clear();
            entries.extend((0..L::WAYS).filter_map(|way| self.held_at(bucket, way)));
            file.number(entries.iter().map(|held| 1 << held.way).sum(), 1)?;
            for held in &entries {
                file.number(held.check, L::CHECK_BITS as usize / 8)?;
                let packed = held.payload.pack();
                (0..Self::WIDTH).try_for_each(|index| file.number(packed.word(index), 8))?;
            }
        }
        file.checksum()?;
        file.bytes.flush()
    }

    /// Takes the entries, the size and the generation of a table that was [saved](Self::save) for
    /// the same `game`, and keeps its own policy. It reads `input` to its end.
    ///
    /// # Errors
    /// If the input is damaged, or is of another game, [payload](Payload::format_name), layout or
    /// salt. The table then stays as it was.
    pub fn load(&mut self, game: &str, mut input: impl Read) -> Result<(), LoadError> {
        let mut file = Input { bytes: BufReader::new(&mut input), checksum: 0 };
        let (buckets, generation) = file.heading(self.identity(game))?;
        let bytes = buckets.saturating_mul(Self::bucket_bytes());
        let loaded = Table::<P, (), L>::new(bytes, ())?;
        let mut packed = vec![0; Self::WIDTH];
        for bucket in 0..loaded.buckets {
            let occupied = file.number(1)?;
            let words = loaded.bucket(bucket);
            for way in (0..L::WAYS).filter(|way| occupied >> way & 1 != 0) {
                let check = file.number(L::CHECK_BITS as usize / 8)?;
                for word in &mut packed {
                    *word = file.number(8)?;
                }
                let payload = P::unpack(P::Words::gather(|index| packed[index]));
                let header = sequence::begin(&words[0]).expect("no other thread has this table");
                loaded.write(words, header, way, check, payload);
            }
        }
        file.checksum()?;
        file.end()?;
        self.memory = loaded.memory;
        self.buckets = loaded.buckets;
        self.epoch = loaded.epoch;
        self.generation = generation;
        Ok(())
    }

    /// What must agree for saved entries to mean the same here.
    fn identity(&self, game: &str) -> Identity {
        [
            ("game", game.to_owned()),
            ("payload", format!("{} in {} bits", P::format_name(), 64 * Self::WIDTH)),
            ("layout", format!("{}x{}", L::WAYS, L::CHECK_BITS)),
            ("salt", unmix(self.salt).to_string()),
        ]
    }
}

type Identity = [(&'static str, String); 4];

/// Each step is a bijection of the sum, so a change to any one number changes the result.
#[inline]
fn summed(checksum: u64, number: u64) -> u64 {
    mix(checksum ^ number).wrapping_add(1)
}

struct Output<'w> {
    bytes: BufWriter<&'w mut dyn Write>,
    checksum: u64,
}

impl Output<'_> {
    #[inline]
    fn number(&mut self, number: u64, length: usize) -> io::Result<()> {
        self.checksum = summed(self.checksum, number);
        self.bytes.write_all(&number.to_le_bytes()[..length])
    }

    fn text(&mut self, text: &str) -> io::Result<()> {
        let length = u16::try_from(text.len()).map_err(|_| {
            io::Error::new(io::ErrorKind::InvalidInput, "the game's name is over 65,535 bytes long")
        })?;
        self.number(length.into(), 2)?;
        text.bytes().try_for_each(|byte| self.number(byte.into(), 1))
    }

    fn checksum(&mut self) -> io::Result<()> {
        self.number(self.checksum, 8)
    }
}

struct Input<'r> {
    bytes: BufReader<&'r mut dyn Read>,
    checksum: u64,
}

impl Input<'_> {
    /// The number of buckets and the generation, once the rest is found to be as `expected`.
    fn heading(&mut self, expected: Identity) -> Result<(usize, Generation), LoadError> {
        match self.number(8) {
            Ok(MAGIC) => {}
            Err(LoadError::Read(cause)) => return Err(LoadError::Read(cause)),
            _ => return Err(LoadError::NotATable),
        }
        let version = self.number(4)?;
        if version != VERSION {
            return Err(LoadError::Version(version));
        }
        let saved: Vec<String> = expected.iter().map(|_| self.text()).collect::<Result<_, _>>()?;
        let buckets = self.number(8)?.try_into().unwrap_or(usize::MAX);
        let generation = Generation::from_bits(self.number(1)?);
        // Damage must not pass for another game, nor ask for memory.
        self.checksum()?;
        for ((what, expected), saved) in expected.into_iter().zip(saved) {
            if saved != expected {
                return Err(LoadError::Mismatch { what, saved, expected });
            }
        }
        Ok((buckets, generation))
    }

    #[inline]
    fn number(&mut self, length: usize) -> Result<u64, LoadError> {
        let mut bytes = [0; 8];
        self.bytes.read_exact(&mut bytes[..length]).map_err(|cause| match cause.kind() {
            io::ErrorKind::UnexpectedEof => LoadError::Damaged("it is cut short"),
            _ => LoadError::Read(cause),
        })?;
        let number = u64::from_le_bytes(bytes);
        self.checksum = summed(self.checksum, number);
        Ok(number)
    }

    fn text(&mut self) -> Result<String, LoadError> {
        let mut bytes = Vec::new();
        for _ in 0..self.number(2)? {
            bytes.push(self.number(1)? as u8);
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn checksum(&mut self) -> Result<(), LoadError> {
        let computed = self.checksum;
        if self.number(8)? != computed {
            return Err(LoadError::Damaged("its checksum is wrong"));
        }
        Ok(())
    }

    fn end(&mut self) -> Result<(), LoadError> {
        match self.number(1) {
            Ok(_) => Err(LoadError::Damaged("it goes on after its end")),
            Err(LoadError::Damaged(_)) => Ok(()),
            Err(error) => Err(error),
        }
    }
}
