//! A file of scored positions, to be fitted in the place of self-play.

use std::path::PathBuf;

use plyward_game::Player;
use plyward_runtime::{Reader, Training};

use crate::console::{grouped, note, warn};
use crate::failure::{Failure, Outcome};
use crate::text;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Side {
    /// The player to move
    Mover,
    /// The first player, such as White in chess
    First,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Scored positions")]
pub(super) struct FitFlags {
    /// Fit a list or a table of positions with scores instead of playing; - is standard input
    #[arg(long, value_name = "FILE")]
    pub(super) positions: Option<PathBuf>,
    /// Whom the scores are for
    #[arg(long, value_name = "SIDE", default_value = "mover", requires = "positions")]
    scores_for: Side,
    /// The score that stands for 73% of the points [default: the mean size of the scores]
    #[arg(long, value_name = "SCORE", requires = "positions", value_parser = positive)]
    scale: Option<f64>,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite() && *number > 0.0);
    number.ok_or("expected a number above 0")
}

impl FitFlags {
    /// Gives `training` the file's positions, if there is a file. Any bad one fails it all.
    pub(super) fn add_to(&self, training: &mut Training, reader: &Reader) -> Outcome {
        let Some(path) = &self.positions else { return Ok(()) };
        let name = text::name_of(path);
        let file = text::read(path)?;
        let entries = || reader.file(&file).map_err(|error| Failure::from(error).at(Some(&name)));
        // Millions of positions are too many to keep, so the file is read again for its scale.
        let scale = match self.scale {
            Some(scale) => scale,
            None => mean_size(entries()?.map_while(|entry| entry.score(reader).ok())),
        };
        let mut count = 0;
        let mut has_negative = false;
        for entry in entries()? {
            let place = || entry.place.in_file(&name);
            let failed = |error| Failure::from(error).at(Some(&place()));
            let score = entry.score(reader).map_err(failed)?;
            let position = entry.position.as_ref().map_err(|error| failed(error.clone()))?;
            let player = match self.scores_for {
                Side::Mover => position.mover(),
                Side::First => Player::First,
            };
            training.add_scored(position, player, (score / scale) as f32).map_err(failed)?;
            for warning in &entry.warnings {
                warn(format_args!("{}: {warning}", place()));
            }
            count += 1;
            has_negative |= score < 0.0;
        }
        if count == 0 {
            return Err(Failure::bad_input(format!("{name} holds no position")));
        } else if !has_negative {
            warn(format_args!("{name}: no score is below 0, which stands for an even game"));
        }
        note(format_args!("fitting {} positions, at a scale of {scale:.3}", grouped(count)));
        Ok(())
    }
}

fn mean_size(scores: impl Iterator<Item = f64>) -> f64 {
    let mut mean = 0.0;
    for (count, score) in (1u32..).zip(scores) {
        mean += (score.abs() - mean) / f64::from(count);
    }
    if mean > 0.0 { mean } else { 1.0 }
}
