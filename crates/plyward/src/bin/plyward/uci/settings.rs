//! The options that a GUI can set.

use std::ops::RangeInclusive;
use std::time::Duration;

use plyward::games::chess::polyglot::Book;
use plyward::tt::policy::Builtin;

use super::Obeyed;

const HASH: RangeInclusive<usize> = 1..=1 << 20;
const THREADS: RangeInclusive<usize> = 1..=1024;
const MULTI_PV: RangeInclusive<usize> = 1..=256;
const OVERHEAD: RangeInclusive<usize> = 0..=5000;

pub struct Settings {
    pub threads: usize,
    pub variations: usize,
    pub overhead: Duration,
    pub chess960: bool,
    pub uses_book: bool,
    pub book: Option<Book>,
    /// The size of the table.
    pub mebibytes: usize,
    pub policy: Builtin,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            variations: 1,
            overhead: Duration::from_millis(20),
            chess960: false,
            uses_book: true,
            book: None,
            mebibytes: 64,
            policy: Builtin::default(),
        }
    }
}

/// What setting an option asks of the table.
pub enum TableChange {
    None,
    Clear,
    Replace(usize, Builtin),
}

/// The `option` lines that answer `uci`.
pub fn announcements() -> Vec<String> {
    let mut lines = Vec::new();
    let usual = Settings::default();
    let spins = [
        ("Hash", usual.mebibytes, HASH),
        ("Threads", usual.threads, THREADS),
        ("MultiPV", usual.variations, MULTI_PV),
        ("Move Overhead", usual.overhead.as_millis() as usize, OVERHEAD),
    ];
    for (name, default, range) in spins {
        let (least, most) = range.into_inner();
        lines
            .push(format!("option name {name} type spin default {default} min {least} max {most}"));
    }
    for (name, default) in
        [("Ponder", false), ("UCI_Chess960", usual.chess960), ("OwnBook", usual.uses_book)]
    {
        lines.push(format!("option name {name} type check default {default}"));
    }
    let policies = String::from_iter(Builtin::ALL.iter().map(|policy| format!(" var {policy}")));
    lines.push(format!("option name Policy type combo default {}{policies}", usual.policy));
    lines.push("option name BookFile type string default <empty>".into());
    lines.push("option name Clear Hash type button".into());
    lines
}

impl Settings {
    /// `text` is what follows `setoption`.
    pub fn set(&mut self, text: &str) -> Obeyed<TableChange> {
        let (_, text) = text.split_once("name").ok_or("setoption needs a name")?;
        let (name, value) =
            text.split_once("value").map_or((text, ""), |(name, value)| (name, value.trim()));
        let name = Vec::from_iter(name.split_whitespace()).join(" ");
        let spin = |range: RangeInclusive<usize>| {
            value.parse().ok().filter(|number| range.contains(number)).ok_or(format!(
                "{name} takes {} to {}, not `{value}`",
                range.start(),
                range.end()
            ))
        };
        let check = || {
            value
                .to_ascii_lowercase()
                .parse::<bool>()
                .map_err(|_| format!("{name} takes true or false, not `{value}`"))
        };
        match name.to_ascii_lowercase().as_str() {
            "hash" => return Ok(TableChange::Replace(spin(HASH)?, self.policy)),
            "policy" => {
                return Ok(TableChange::Replace(
                    self.mebibytes,
                    value.to_ascii_lowercase().parse()?,
                ));
            }
            "clear hash" => return Ok(TableChange::Clear),
            "threads" => self.threads = spin(THREADS)?,
            "multipv" => self.variations = spin(MULTI_PV)?,
            "move overhead" => self.overhead = Duration::from_millis(spin(OVERHEAD)? as u64),
            "uci_chess960" => self.chess960 = check()?,
            "ownbook" => self.uses_book = check()?,
            // It only tells the engine that `go ponder` may come.
            "ponder" => _ = check()?,
            "bookfile" if ["", "<empty>"].contains(&value) => self.book = None,
            "bookfile" => self.book = Some(Book::open(value)?),
            _ => return Err(format!("unknown option `{name}`").into()),
        }
        Ok(TableChange::None)
    }
}
