//! A file of scored positions, to be fitted in the place of self-play.

use std::path::PathBuf;

use plyward_game::Player;
use plyward_runtime::{Position, Reader, Training};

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
    /// The score that stands for 73% of the points [default: the median size of the scores]
    #[arg(long, value_name = "SCORE", requires = "positions", value_parser = positive)]
    scale: Option<f64>,
    /// The scores are shares of the points: 0 for a loss, 0.5 for a draw and 1 for a win
    #[arg(long, requires = "positions", conflicts_with = "scale")]
    points: bool,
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
        let bytes = text::read(path)?;
        let is_for_first = matches!(self.scores_for, Side::First);
        let file =
            ScoredFile { name, bytes, reader, player: is_for_first.then_some(Player::First) };
        let scale = match self.scale {
            None if !self.points => Some(file.usual_scale()?),
            given => given,
        };
        let mut count = 0;
        file.for_each(&mut |position, score, warnings| {
            let logit = match scale {
                Some(scale) => score / scale,
                None => {
                    file.as_written(logit_of_points(file.as_written(score, position))?, position)
                }
            };
            warnings.iter().for_each(warn);
            count += 1;
            Ok(training.add_scored(position, logit as f32)?)
        })?;
        if count == 0 {
            return Err(Failure::bad_input(format!("{} holds no position", file.name)));
        }
        let scale = scale.map_or(String::new(), |scale| format!(", at a scale of {scale}"));
        note(format_args!("fitting {} positions{scale}", grouped(count)));
        Ok(())
    }
}

fn logit_of_points(points: f64) -> Outcome<f64> {
    if !(0.0..=1.0).contains(&points) {
        return Err(Failure::bad_input("with --points, a score is a number from 0 to 1"));
    }
    Ok((points / (1.0 - points)).ln())
}

struct ScoredFile<'r> {
    name: String,
    bytes: Vec<u8>,
    reader: &'r Reader,
    /// Whom the scores are for, if not the mover.
    player: Option<Player>,
}

/// Takes a position, the mover's score, and any warnings with their place.
type Visit<'v> = dyn FnMut(&Position, f64, Vec<String>) -> Outcome + 'v;

impl ScoredFile<'_> {
    /// Millions of positions are too many to keep, so each pass reads them again.
    fn for_each(&self, visit: &mut Visit) -> Outcome {
        let entries = self.reader.file(&self.bytes);
        for entry in entries.map_err(|error| Failure::from(error).at(Some(&self.name)))? {
            let place = entry.place.in_file(&self.name);
            let warnings =
                entry.warnings.iter().map(|warning| format!("{place}: {warning}")).collect();
            let scored = entry
                .score(self.reader, self.player)
                .and_then(|score| Ok((entry.position?, score)));
            let visited = scored
                .map_err(Failure::from)
                .and_then(|(position, score)| visit(&position, score, warnings));
            visited.map_err(|failure| failure.at(Some(&place)))?;
        }
        Ok(())
    }

    /// Turns the mover's score into the one that the file has, or the reverse.
    fn as_written(&self, score: f64, position: &Position) -> f64 {
        if self.player.is_none_or(|player| player == position.mover()) {
            score
        } else {
            0.0 - score
        }
    }

    /// The median size of the scores that are neither draws nor wins. A mean would follow the few
    /// huge ones that stand for mates.
    fn usual_scale(&self) -> Outcome<f64> {
        let mut sizes = Vec::new();
        let mut has_negative = false;
        self.for_each(&mut |position, score, _| {
            has_negative |= self.as_written(score, position) < 0.0;
            sizes.extend(score.is_normal().then_some(score.abs()));
            Ok(())
        })?;
        if !has_negative && !sizes.is_empty() {
            return Err(Failure::bad_input(format!(
                "{}: no score is below 0; add --points if they run from 0 for a loss to 1 for a win, \
                 or give a --scale if 0 is an even game",
                self.name
            )));
        }
        sizes.sort_unstable_by(f64::total_cmp);
        Ok(sizes.get(sizes.len() / 2).copied().unwrap_or(1.0))
    }
}
