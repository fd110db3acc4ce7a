use plyward_game::{Fact, Notation};
use serde_json::{Value, json};

use super::Context;
use crate::failure::Outcome;
use crate::input::{Position, PositionFlags};

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    #[command(flatten)]
    positions: PositionFlags,
}

pub(super) fn run<G: Notation, R>(
    flags: &Flags,
    context: &mut Context<R>,
    is_over: fn(&G) -> bool,
) -> Outcome {
    context.for_each(&flags.positions, |Position::<G> { game, text, .. }, output| {
        let moves = Vec::from_iter(game.moves().iter().map(|&mv| game.move_text(mv)));
        let key = format!("{:016x}", game.key());
        let mut object =
            json!({ "position": text, "key": key, "moves": moves, "over": is_over(&game) });
        for (name, fact) in game.facts() {
            object[name] = match fact {
                Fact::Number(number) => number.into(),
                Fact::Text(text) => text.into(),
                _ => Value::Null,
            };
        }
        output.result(&object, || {
            let fields = object.as_object().into_iter().flatten();
            let lines = fields.map(|(name, value)| format!("{name:<13} {}\n", plain(value)));
            format!("{}\n\n{}", game.to_string().trim_end(), String::from_iter(lines))
        })
    })
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(is_so) => if *is_so { "yes" } else { "no" }.into(),
        Value::Array(items) => Vec::from_iter(items.iter().map(plain)).join(" "),
        other => other.to_string(),
    }
}
