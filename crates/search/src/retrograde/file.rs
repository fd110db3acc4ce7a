//! A database as a file. docs/solving.md describes the format.

use std::io::{self, Read, Write};
use std::sync::Arc;

use plyward_game::{Notation, Options, Random, TwoPlayer};
use tt::key_of_bits;

use super::Database;
use super::listed::{Listed, Naming};
use super::slices::Slices;
use crate::limits::MemoryCap;
use crate::stored::{Reader, Writer, invalid};

const FORMAT: &str = "plyward game database";

/// What ties a file to its game.
struct Signature {
    name: String,
    options: Options,
    /// Of random games from the start, since the rules can be edited while the name stays.
    digest: u64,
    /// That of the states, which a position's own text may have changed.
    rules_key: u64,
}

impl Signature {
    fn of<G: TwoPlayer + Notation>(options: &Options) -> io::Result<Self> {
        let start = G::start(options).map_err(invalid)?;
        let digest = digest_of(&start);
        Ok(Self { name: G::NAME.into(), options: options.clone(), digest, rules_key: 0 })
    }

    fn text(&self) -> String {
        format!("{}\n{}\n{:x}\n{:x}", self.name, self.options, self.digest, self.rules_key)
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        let mut lines = std::str::from_utf8(bytes).ok()?.split('\n');
        Some(Self {
            name: lines.next()?.into(),
            options: lines.next()?.parse().ok()?,
            digest: u64::from_str_radix(lines.next()?, 16).ok()?,
            rules_key: u64::from_str_radix(lines.next()?, 16).ok()?,
        })
    }

    fn game(&self) -> String {
        format!("{}:{}", self.name, self.options).trim_end_matches(':').to_owned()
    }

    /// An option that only one of the two spells out may be a default, so there the digest decides.
    fn ensure_same(&self, ours: &Self, option_names: &[&str]) -> io::Result<()> {
        let differs = |name: &&str| match (self.options.text(name), ours.options.text(name)) {
            (Some(one), Some(other)) => !one.eq_ignore_ascii_case(other),
            _ => false,
        };
        if self.name == ours.name && self.digest == ours.digest && !option_names.iter().any(differs)
        {
            Ok(())
        } else if self.game() == ours.game() {
            Err(edited(&self.game()))
        } else {
            Err(invalid(format!("it was made for `{}`, not `{}`", self.game(), ours.game())))
        }
    }
}

fn edited(game: &str) -> io::Error {
    invalid(format!("it was made for `{game}` under other rules, or is damaged; make it again"))
}

/// It does not depend on the order of the moves, which is no part of the rules.
fn digest_of<G: TwoPlayer>(start: &G) -> u64 {
    const GAMES: u64 = 32;
    const MOST_MOVES: usize = 1 << 13;
    let mut digest = key_of_bits(&[start.rules_key(), key_of_bits(&start.identity())]);
    for seed in 0..GAMES {
        let mut game = start.clone();
        let mut moves_tried = 0;
        for ply in 0.. {
            let mut next = None;
            for &mv in game.moves().iter() {
                let undo = game.make(mv);
                let child = key_of_bits(&[seed, ply, game.key(), game.mover() as u64]);
                game.unmake(mv, undo);
                digest = digest.wrapping_add(child);
                moves_tried += 1;
                if next.is_none_or(|(least, _)| child < least) {
                    next = Some((child, mv));
                }
            }
            let Some((_, mv)) = next else {
                digest = digest.wrapping_add(key_of_bits(&[seed, game.result() as u64]));
                break;
            };
            game.make(mv);
            if moves_tried >= MOST_MOVES || ply >= 400 || game.draw(0).is_some() {
                break;
            }
        }
    }
    digest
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
        let mut signature = Signature::of::<G>(options)?;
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
        let ours = Signature::of::<G>(options)?;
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
