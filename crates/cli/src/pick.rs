//! Which of a file's positions `--pick` chooses.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// One item of `--pick`.
#[derive(Clone, Debug)]
pub(crate) enum Pick {
    /// Places in the file, from 1. An open range ends at `u64::MAX`.
    Places(RangeInclusive<u64>),
    Name(String),
}

/// The value of one `--pick`.
#[derive(Clone, Debug)]
pub(crate) struct Picks(pub(crate) Vec<Pick>);

impl FromStr for Picks {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.strip_prefix("name=") {
            Some(name) => Ok(Self(vec![Pick::Name(name.to_owned())])),
            None => text.split(',').map(str::parse).collect::<Result<_, _>>().map(Self),
        }
    }
}

impl FromStr for Pick {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected a number from 1, a range such as 10-12 or 10-, or a name";
        let text = text.trim();
        let is_padded = text.len() > 1 && text.starts_with('0') && !text.contains('-');
        if is_padded
            || text.contains(|letter: char| !letter.is_ascii_digit() && !"- ".contains(letter))
        {
            return Ok(Self::Name(text.to_owned()));
        }
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let number =
            |text: &str| text.trim().parse().ok().filter(|&number| number > 0).ok_or(EXPECTED);
        let places = number(first)?..=if last.is_empty() { u64::MAX } else { number(last)? };
        if places.is_empty() {
            Err("a range runs upwards, as 10-12 does")
        } else {
            Ok(Self::Places(places))
        }
    }
}

/// Goes through a file's positions in order, and remembers what has been found.
pub(crate) struct Picker<'p> {
    picks: &'p [Pick],
    seen: u64,
    found_names: Vec<&'p str>,
}

impl<'p> Picker<'p> {
    /// With no picks, it takes everything.
    pub(crate) fn new(picks: &'p [Pick]) -> Self {
        Self { picks, seen: 0, found_names: Vec::new() }
    }

    /// Whether the next position, which has this name, is chosen.
    pub(crate) fn takes(&mut self, name: Option<&str>) -> bool {
        self.seen += 1;
        let mut is_taken = self.picks.is_empty();
        for pick in self.picks {
            match pick {
                Pick::Places(places) => is_taken |= places.contains(&self.seen),
                Pick::Name(wanted) if name == Some(wanted) => {
                    is_taken = true;
                    if !self.found_names.contains(&wanted.as_str()) {
                        self.found_names.push(wanted);
                    }
                }
                Pick::Name(_) => {}
            }
        }
        is_taken
    }

    pub(crate) fn wants_more(&self) -> bool {
        let is_done =
            |pick: &Pick| matches!(pick, Pick::Places(places) if *places.end() <= self.seen);
        self.picks.is_empty() || !self.picks.iter().all(is_done)
    }

    /// What the file lacks, once it has been gone through.
    pub(crate) fn lack(&self) -> Option<String> {
        if self.seen == 0 {
            return Some("holds no positions".into());
        }
        self.picks.iter().find_map(|pick| match pick {
            Pick::Places(places) => {
                let last = if *places.end() == u64::MAX { places.start() } else { places.end() };
                (*last > self.seen)
                    .then(|| format!("ends at position {}, and --pick asks for {last}", self.seen))
            }
            Pick::Name(name) => (!self.found_names.contains(&name.as_str()))
                .then(|| format!("has no position named `{name}`, which --pick asks for")),
        })
    }
}
