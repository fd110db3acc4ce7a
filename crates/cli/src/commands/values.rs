//! The value of every move, as `play` shows it.

use std::time::Duration;

use plyward_runtime::results::{GameValue, Solved};
use plyward_runtime::{LoadedGame, Position, Settings};

use super::solve::game::distance_text;
use crate::context::monitor;
use crate::failure::Outcome;

/// What the moves share, where no database settles them.
const THINKING_TIME: Duration = Duration::from_secs(4);

/// One line for each move of an unfinished position, the best first.
pub(super) fn of_moves(
    game: &LoadedGame,
    position: &Position,
    engine: &Settings,
) -> Outcome<String> {
    if !game.is_two_player() {
        return Ok("Values are for games of two players without chance.".into());
    }
    let moves = position.moves();
    let mut settings = Settings::default();
    settings.database = engine.database.clone();
    settings.threads = engine.threads;
    settings.table = engine.table;
    settings.time = Some(THINKING_TIME / moves.len().max(1) as u32);
    settings.keep_table = true;
    let mut solver = game.solver(&settings)?;

    let mut rows = Vec::new();
    for text in moves {
        let mut after = position.clone();
        after.play_move(&text)?;
        let sign = if after.mover() == position.mover() { 1 } else { -1 };
        let worth = match after.result() {
            Some(result) => Worth::at_once(game.points(sign * result).as_f64()),
            None => match solver.solve(&after, monitor())? {
                Solved::Game(value) => Worth::of(&value, sign),
                _ => continue,
            },
        };
        rows.push((text, worth));
    }
    rows.sort_by(|(_, one), (_, other)| {
        other.merit().partial_cmp(&one.merit()).expect("no value is NaN")
    });
    let width = rows.iter().map(|(text, _)| text.chars().count()).max().unwrap_or(0);
    let lines = rows.iter().map(|(text, worth)| format!("{text:width$}  {}", worth.text()));
    Ok(Vec::from_iter(lines).join("\n"))
}

/// What a move is worth to whoever makes it.
struct Worth {
    lower: f64,
    upper: f64,
    /// From before the move.
    plies: Option<i32>,
}

impl Worth {
    fn at_once(value: f64) -> Self {
        Self { lower: value, upper: value, plies: Some(1) }
    }

    fn of(after: &GameValue, sign: i32) -> Self {
        // Adding 0 turns a negated 0 into a plain one.
        let [one, other] = [after.lower, after.upper].map(|it| f64::from(sign) * it.as_f64() + 0.0);
        let plies = after.win_in.map(|plies| plies.abs() + 1);
        Self { lower: one.min(other), upper: one.max(other), plies }
    }

    fn merit(&self) -> (f64, f64, i32) {
        let plies = self.plies.unwrap_or(i32::MAX);
        let haste = match self.lower {
            0.0 => 0,
            0.0.. => -plies,
            _ => plies,
        };
        (self.lower, self.upper, haste)
    }

    fn text(&self) -> String {
        let Self { lower, upper, plies } = *self;
        match plies {
            _ if lower != upper => format!("not known: from {lower} to {upper}"),
            _ if lower == 0.0 => "value 0, a draw".into(),
            Some(plies) => {
                format!("value {lower}, {}", distance_text(plies * lower.signum() as i32))
            }
            None => format!("value {lower}, a {}", if lower > 0.0 { "win" } else { "loss" }),
        }
    }
}
