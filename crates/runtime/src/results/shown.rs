use plyward_game::Fact;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

/// A position, from [`Position::show`](crate::Position::show).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Shown {
    /// The position as text.
    pub position: String,
    /// Its key, as 16 hex digits.
    pub key: String,
    /// The legal moves.
    pub moves: Vec<String>,
    /// Whether the game has ended, ignoring draws that must be claimed.
    pub over: bool,
    /// The game's own facts, each of which serialises as a field.
    #[serde(flatten, serialize_with = "as_fields")]
    pub facts: Vec<(&'static str, Fact)>,
}

fn as_fields<S: Serializer>(facts: &[(&str, Fact)], serializer: S) -> Result<S::Ok, S::Error> {
    let mut fields = serializer.serialize_map(Some(facts.len()))?;
    for (name, fact) in facts {
        match fact {
            Fact::Number(number) => fields.serialize_entry(name, number)?,
            Fact::Text(text) => fields.serialize_entry(name, text)?,
            _ => fields.serialize_entry(name, &())?,
        }
    }
    fields.end()
}
