//! A database as a file. docs/solving.md describes the format.

use std::io::{self, Read, Write};
use std::sync::Arc;

use plyward_game::{Notation, Options, Random, TwoPlayer};

use super::Database;
use super::listed::{Listed, Naming};
use super::slices::Slices;
use crate::limits::MemoryCap;
use crate::signature::{Signature, edited};
use crate::stored::{Reader, Writer, invalid};

const FORMAT: &str = "plyward game database";

fn signature_of<G: TwoPlayer + Notation>(options: &Options) -> io::Result<Signature> {
    let start = G::start(options).map_err(invalid)?;
    Ok(Signature::new(&start, options, &mut G::key))
}

impl Database {
    /// Writes it for the game `G` under `options`. It needs the `system` feature.
    ///
    /// ```
    /// use plyward_game::{Notation, Options};
    /// use plyward_kalah::Kalah;
    /// use search::{Database, Retrograde};
    ///
    /// let options: Options = "pits=2,seeds=2".parse()?;
    /// let mut database = Database::new();
    /// Retrograde::new().solve(&Kalah::start(&options)?, &mut database);
    /// let mut file = Vec::new();
    /// database.write::<Kalah>(&options, &mut file)?;
    ///
    /// assert_eq!(Database::read::<Kalah>(&options, &mut &file[..])?.states(), database.states());
    /// assert!(Database::read::<Kalah>(&Options::default(), &mut &file[..]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write<G: TwoPlayer + Notation>(
        &self,
        options: &Options,
        file: &mut dyn Write,
    ) -> io::Result<()> {
        let mut signature = signature_of::<G>(options)?;
        if let Some((game, rules_key)) = self.owner {
            if game != std::any::TypeId::of::<G>() {
                return Err(invalid(format!("the database is not one of {}", G::NAME)));
            }
            signature.rules_key = rules_key;
        }
        self.write_signed(&signature, file)
    }

    fn write_signed(&self, signature: &Signature, file: &mut dyn Write) -> io::Result<()> {
        let states = self.listed.len() as u64;
        let mut writer = Writer::start(file, FORMAT, signature.text().as_bytes(), states)?;
        self.listed.write(&mut writer)?;
        self.slices.write(&mut writer)?;
        writer.finish()
    }

    /// Reads what [`write`](Self::write) wrote, to the end of `file`. The error says why a file is
    /// refused: it is damaged, or of a later version, or for another game, other options or rules
    /// that have since been edited.
    pub fn read<G: TwoPlayer + Notation>(
        options: &Options,
        file: &mut dyn Read,
    ) -> io::Result<Self> {
        let ours = signature_of::<G>(options)?;
        let (mut database, rules_key) =
            Self::read_signed(&ours, G::OPTIONS, Naming::width::<G>, file)?;
        database.owner = Some((std::any::TypeId::of::<G>(), rules_key));
        let start = G::start(options).map_err(invalid)?;
        if database.is_for(&start) && !database.agrees_with(&start) {
            return Err(edited(&ours.game()));
        }
        Ok(database)
    }

    fn read_signed(
        ours: &Signature,
        option_names: &[&str],
        width_of: fn(Naming) -> usize,
        file: &mut dyn Read,
    ) -> io::Result<(Self, u64)> {
        let mut reader = Reader::start(file, FORMAT)?;
        let Some(theirs) = Signature::parse(&reader.description) else {
            return Err(invalid("it is damaged: it names no game"));
        };
        theirs.ensure_same(ours, option_names)?;
        let cap = MemoryCap::chosen_or_default(None);
        let listed = Arc::new(Listed::read(&mut reader, width_of, cap)?);
        let slices = Slices::read(&mut reader, cap)?;
        reader.finish()?;
        Ok((Self { owner: None, listed, slices }, theirs.rules_key))
    }

    /// Whether the outcomes follow from the moves, in the slices and along random games.
    fn agrees_with<G: TwoPlayer>(&self, start: &G) -> bool {
        const PLIES: usize = 4096;
        let mut random = Random::new(0);
        let mut game = start.clone();
        for _ in 0..if self.listed.len() > 0 { PLIES } else { 0 } {
            let next = random.choose(&game.moves()).filter(|_| game.draw(0).is_none());
            let Some(mv) = next else {
                game.clone_from(start);
                continue;
            };
            if let Some(outcome) = self.outcome_of(&game)
                && self.best_moves(&mut game, outcome).is_err()
            {
                return false;
            }
            game.make(mv);
        }
        self.slices.agrees_with(start)
    }
}
