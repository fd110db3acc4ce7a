//! One line of a trace.

use std::fmt;

const VERSION_LINE: &str = "# plyward trace, version";
const FORMS: &str = "an event is `probe,KEY,DEPTH`, `store,KEY,DEPTH,NODES` or `search`";

/// Something that an engine does with its table. It prints as its line of a trace.
///
/// ```
/// let event = plyward_trace::Event::Store { key: 0xbeef, depth: 4, nodes: 120 };
/// assert_eq!(event.to_string(), "store,beef,4,120");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A look-up.
    Probe {
        /// The position's key.
        key: u64,
        /// The plies that the search has left.
        depth: u32,
    },
    /// A store.
    Store {
        /// The position's key.
        key: u64,
        /// The plies that were searched below it.
        depth: u32,
        /// The nodes that this took.
        nodes: u64,
    },
    /// A new search begins. The table is kept, and its entries are a generation older.
    Search,
    /// The table is emptied. It is written as a comment, for readers that know only the others.
    Clear,
}

impl fmt::Display for Event {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Probe { key, depth } => write!(out, "probe,{key:x},{depth}"),
            Self::Store { key, depth, nodes } => write!(out, "store,{key:x},{depth},{nodes}"),
            Self::Search => out.write_str("search"),
            Self::Clear => out.write_str("#clear"),
        }
    }
}

impl Event {
    /// The line that a trace may begin with. One without it is of this version too.
    pub const HEADING: &str = "# plyward trace, version 1";

    /// The event of a line. A blank line, a comment and a spreadsheet's heading have none.
    pub(crate) fn of_line(line: &str) -> Result<Option<Self>, String> {
        let is_separator =
            |letter: char| matches!(letter, ',' | ';' | '"') || letter.is_whitespace();
        let mut fields = line.split(is_separator).filter(|field| !field.is_empty());
        let Some(kind) = fields.next() else { return Ok(None) };
        let is = |name: &str| kind.eq_ignore_ascii_case(name);
        let mut next =
            |name: &str| fields.next().ok_or_else(|| format!("{name} is missing; {FORMS}"));
        let event = if is("probe") {
            Self::Probe { key: key(next("the key")?)?, depth: depth(next("the depth")?)? }
        } else if is("store") {
            let key = key(next("the key")?)?;
            let depth = depth(next("the depth")?)?;
            Self::Store { key, depth, nodes: nodes(next("the count of nodes")?)? }
        } else if is("search") {
            Self::Search
        } else if is("clear") {
            Self::Clear
        } else if kind.starts_with('#') {
            let comment = line.trim_matches(|letter| letter == '#' || is_separator(letter));
            ensure_known_version(line)?;
            return Ok(comment.eq_ignore_ascii_case("clear").then_some(Self::Clear));
        } else if is("sep=") || fields.next().is_some_and(|field| field.eq_ignore_ascii_case("key"))
        {
            return Ok(None);
        } else {
            return Err(format!("`{kind}` is no event; {FORMS}"));
        };
        match fields.next().filter(|field| !field.starts_with('#')) {
            Some(extra) => Err(format!("`{extra}` is one field too many; {FORMS}")),
            None => Ok(Some(event)),
        }
    }
}

fn ensure_known_version(comment: &str) -> Result<(), String> {
    let version = comment.trim().strip_prefix(VERSION_LINE);
    match version.map(|rest| rest.trim_matches([' ', ',', ';', '\t'])) {
        None | Some("1") => Ok(()),
        Some(version) => Err(format!("the trace is of version {version}; this release reads 1")),
    }
}

/// Languages without unsigned numbers print a minus sign. A key beyond 64 bits is hashed to 64.
fn key(text: &str) -> Result<u64, String> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let digits = unsigned.strip_prefix("0x").or(unsigned.strip_prefix("0X")).unwrap_or(unsigned);
    let bad = || format!("`{text}` is no key; write it in hex");
    if digits.is_empty() {
        return Err(bad());
    }
    let mut key = 0;
    for word in digits.as_bytes().rchunks(16).rev() {
        let mut value = 0;
        for &digit in word {
            value = value << 4 | u64::from(char::from(digit).to_digit(16).ok_or_else(bad)?);
        }
        key = tt::key_of_bits(&key) ^ value;
    }
    Ok(if unsigned.len() < text.len() { key.wrapping_neg() } else { key })
}

/// A data frame writes a column of whole numbers as `12.0` once it has a gap.
fn whole(text: &str) -> Option<i64> {
    let from_decimal = || text.parse().ok().filter(|number: &f64| number.fract() == 0.0);
    text.parse().ok().or_else(|| Some(from_decimal()? as i64))
}

/// A quiescence search counts below zero, which is no depth at all.
fn depth(text: &str) -> Result<u32, String> {
    let depth = whole(text).ok_or_else(|| format!("`{text}` is no depth; write whole plies"))?;
    Ok(depth.clamp(0, u32::MAX.into()) as u32)
}

fn nodes(text: &str) -> Result<u64, String> {
    let nodes = whole(text).and_then(|nodes| nodes.try_into().ok());
    nodes.ok_or_else(|| format!("`{text}` is no count of nodes; write a whole number"))
}
