//! A solver's work as a file: a database if that is all of it, and else a saved search.
//! docs/solving.md describes both.

use std::io::{self, Read, Write};

use search::Database;

use super::{GameSolver, Method};
use crate::error::{Error, Result};
use crate::loaded_game::{Kind, LoadedGame};

const FIRST_LINE: &[u8] = b"plyward saved search\n";
const VERSION: u8 = 1;

/// Counts the bytes that a section will take, so that it need not be held in memory.
struct Length(u64);

impl Write for Length {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write_section(
    file: &mut dyn Write,
    write: &dyn Fn(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut length = Length(0);
    write(&mut length)?;
    file.write_all(&length.0.to_le_bytes())?;
    write(file)
}

fn read_bytes<const N: usize>(file: &mut dyn Read) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map_err(|cause| match cause.kind() {
        io::ErrorKind::UnexpectedEof => Error::bad_input("it is damaged: it ends too soon"),
        _ => Error::bad_input(cause),
    })?;
    Ok(bytes)
}

fn next_section(file: &mut dyn Read) -> Result<io::Take<&mut dyn Read>> {
    let length = u64::from_le_bytes(read_bytes(file)?);
    Ok(file.take(length))
}

impl LoadedGame {
    /// Reads a database that a [`Solver`](crate::Solver) has [written](crate::Solver::write), for
    /// [`Settings::database`](crate::Settings::database). It is an error if the file is damaged, or
    /// was made for another game or other options.
    pub fn read_database(&self, file: &mut dyn Read) -> Result<Database> {
        match self.read_leading_database(file)? {
            (database, true) if database.states() == 0 => Err(Error::bad_input(
                "it holds the table of a search and no database, which the engine retrograde makes",
            )),
            (database, _) => Ok(database),
        }
    }

    /// The database of either kind of file, and whether tables follow it.
    fn read_leading_database(&self, file: &mut dyn Read) -> Result<(Database, bool)> {
        let Kind::Game(searches) = self.rules.kind else {
            return Err(Error::bad_input("a game's database is for two players without chance"));
        };
        let read = |file: &mut dyn Read| {
            searches.read_database(&self.reader().options, file).map_err(Error::bad_input)
        };
        let mut head = Vec::new();
        file.take(FIRST_LINE.len() as u64).read_to_end(&mut head).map_err(Error::bad_input)?;
        if head != FIRST_LINE {
            return Ok((read(&mut head.as_slice().chain(file))?, false));
        }
        match read_bytes(file)? {
            [VERSION] => Ok((read(&mut next_section(file)?)?, true)),
            [version] => Err(Error::bad_input(format!(
                "it is of version {version}, and this program reads {VERSION}"
            ))),
        }
    }
}

impl GameSolver {
    pub(crate) fn has_work(&self) -> bool {
        self.database.states() > 0 || self.has_tables()
    }

    fn has_tables(&self) -> bool {
        self.has_searched && self.tables.iter().any(Option::is_some)
    }

    pub(crate) fn write(&self, file: &mut dyn Write) -> io::Result<()> {
        let options = &self.game.reader().options;
        let database =
            |file: &mut dyn Write| self.searches.write_database(&self.database, options, file);
        if !self.has_tables() {
            return database(file);
        }
        file.write_all(FIRST_LINE)?;
        file.write_all(&[VERSION])?;
        write_section(file, &database)?;
        for table in &self.tables {
            // The database's header ties the tables to the game too.
            write_section(file, &|file| match table {
                Some(table) => table.table().save(self.game.name(), file),
                None => Ok(()),
            })?;
        }
        // The second copy shows damage to the first.
        let risk = self.inherited_risk.to_bits();
        file.write_all([risk, !risk].map(u64::to_le_bytes).as_flattened())?;
        file.flush()
    }

    pub(crate) fn resume(&mut self, file: &mut dyn Read) -> Result<()> {
        let (database, has_tables) = self.game.read_leading_database(file)?;
        if has_tables {
            for method in Method::SEARCHES {
                let mut section = next_section(file)?;
                if section.limit() > 0 {
                    self.make_table(method)?;
                    let table =
                        self.tables[method as usize].as_mut().expect("it has just been made");
                    table.load(self.game.name(), &mut section)?;
                }
            }
            let risk = u64::from_le_bytes(read_bytes(file)?);
            if u64::from_le_bytes(read_bytes(file)?) != !risk {
                return Err(Error::bad_input("it is damaged: its two last words disagree"));
            } else if read_bytes::<1>(file).is_ok() {
                return Err(Error::bad_input("it is damaged: it goes on after its end"));
            }
            self.inherited_risk = f64::from_bits(risk);
            self.has_searched = true;
            self.is_resumed = true;
        }
        self.settings.database = database.clone();
        self.database = database;
        Ok(())
    }
}
