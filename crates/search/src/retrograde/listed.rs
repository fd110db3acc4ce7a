//! The states that were solved by listing them, with their outcomes.

use std::collections::BTreeMap;
use std::io;

use plyward_game::{MAX_SCORE, Score, TwoPlayer};

use super::Outcome;
use super::names::{Names, hash_of, words_of};
use crate::limits::{Halt, MemoryCap};
use crate::stored::{Reader, Writer, invalid};

/// What tells states apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Naming {
    #[default]
    Identity,
    /// Mirror images are one state, at the risk of a collision.
    SymmetricKey,
}

impl Naming {
    /// The words in a name.
    pub(super) fn width<G: TwoPlayer>(self) -> usize {
        match self {
            Self::Identity => size_of::<G::Identity>().div_ceil(8),
            Self::SymmetricKey => 1,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Listed {
    pub(super) naming: Naming,
    names: Names,
    outcomes: Vec<Outcome>,
    /// For each margin of victory, the most plies that it takes.
    longest: BTreeMap<Score, u32>,
}

impl Listed {
    pub(super) fn new(naming: Naming, names: Names, outcomes: Vec<Outcome>) -> Self {
        let mut listed = Self { naming, names, outcomes, longest: BTreeMap::new() };
        listed.measure_from(0);
        listed
    }

    fn measure_from(&mut self, first: usize) {
        for outcome in self.outcomes[first..].iter().filter(|outcome| outcome.value != 0) {
            let longest = self.longest.entry(outcome.value.abs()).or_default();
            *longest = outcome.plies.max(*longest);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.outcomes.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.names.bytes() + size_of_val(&self.outcomes[..])
    }

    #[inline]
    pub(super) fn probe<G: TwoPlayer>(&self, game: &G) -> Option<Outcome> {
        if self.outcomes.is_empty() {
            return None;
        }
        let number = match self.naming {
            Naming::Identity => {
                let identity = game.identity();
                self.names.find(hash_of(words_of(&identity)), words_of(&identity))
            }
            Naming::SymmetricKey => {
                let name = std::iter::once(game.symmetric_key());
                self.names.find(hash_of(name.clone()), name)
            }
        };
        number.map(|number| self.outcomes[number])
    }

    /// How many plies beyond an outcome's the loser can make a game last, by losing more. Each
    /// greater margin starts a count of its own.
    pub(super) fn slack(&self) -> u32 {
        self.longest.values().skip(1).fold(0, |sum, &plies| sum.saturating_add(plies))
    }

    /// Takes in the states of `other`, which are named in the same way.
    pub(super) fn absorb(&mut self, other: Self) -> Result<(), Halt> {
        if self.outcomes.is_empty() {
            *self = other;
            return Ok(());
        }
        let first = self.len();
        self.names.make_room(other.len(), &mut || Ok(()))?;
        for (number, &outcome) in other.outcomes.iter().enumerate() {
            self.add(other.names.name(number), outcome);
        }
        self.measure_from(first);
        Ok(())
    }

    fn add(&mut self, name: &[u64], outcome: Outcome) {
        if self.names.insert(hash_of(name.iter().copied()), name) == self.len() {
            self.outcomes.push(outcome);
        }
    }

    /// A byte for the naming, and for each state its name, two bytes of value and four of plies.
    pub(super) fn write(&self, writer: &mut Writer) -> io::Result<()> {
        let mut bytes = vec![self.naming as u8];
        for (number, outcome) in self.outcomes.iter().enumerate() {
            bytes.extend(self.names.name(number).iter().flat_map(|word| word.to_le_bytes()));
            bytes.extend((outcome.value as i16).to_le_bytes());
            bytes.extend(outcome.plies.to_le_bytes());
            if bytes.len() >= 1 << 16 {
                writer.write(&bytes)?;
                bytes.clear();
            }
        }
        writer.write(&bytes)
    }

    pub(super) fn read(
        reader: &mut Reader,
        width_of: fn(Naming) -> usize,
        cap: MemoryCap,
    ) -> io::Result<Self> {
        const STATES_A_READ: u64 = 4096;
        let mut tag = [0];
        reader.read(&mut tag)?;
        let naming = match tag {
            [0] => Naming::Identity,
            [1] => Naming::SymmetricKey,
            _ => return Err(invalid("it is damaged: its states are named in no known way")),
        };
        let width = width_of(naming);
        let mut listed = Self::new(naming, Names::new(width), Vec::new());
        let mut bytes = Vec::new();
        let mut name = Vec::new();
        let mut states_left = reader.records;
        while states_left > 0 {
            let states = states_left.min(STATES_A_READ) as usize;
            states_left -= states as u64;
            bytes.resize(states * (8 * width + 6), 0);
            reader.read(&mut bytes)?;
            let is_too_large = listed.bytes() > cap.bytes();
            if is_too_large || listed.names.make_room(states, &mut || Ok(())).is_err() {
                return Err(invalid("it is too large for the memory that is free"));
            }
            for record in bytes.chunks(8 * width + 6) {
                let (words, rest) = record.as_chunks();
                name.clear();
                name.extend(words.iter().map(|&word| u64::from_le_bytes(word)));
                let value = Score::from(i16::from_le_bytes([rest[0], rest[1]]));
                let plies = u32::from_le_bytes([rest[2], rest[3], rest[4], rest[5]]);
                listed.add(&name, Outcome { value: value.clamp(-MAX_SCORE, MAX_SCORE), plies });
            }
        }
        listed.measure_from(0);
        Ok(listed)
    }
}
