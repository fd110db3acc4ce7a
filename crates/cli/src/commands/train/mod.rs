mod fit;
mod outputs;

use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use clap::value_parser;
use fit::FitFlags;
use indicatif::ProgressBar;
use outputs::NetworkFile;
use plyward_runtime::Training;
use plyward_runtime::results::Generation;

use crate::console::{grouped, note, progress_bar};
use crate::context::{Context, monitor};
use crate::failure::{Failure, Outcome};
use crate::{interrupt, text, writing};

const USUAL_TIME: Duration = Duration::from_secs(60);
const HEADING: &str = "generation  seconds    positions      loss  against the best     Elo";

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    /// Keep the best network so far in this file [default: that of --from, or GAME.network]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Go on from this network
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Draw the learning curve in this file, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// The most time to take, such as 30s or 10m [default: 1m, or none with --generations]
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// The most generations to train; each takes an eighth of the time of all before it
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    generations: Option<u64>,
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    fit: FitFlags,
}

impl Flags {
    fn time(&self) -> Option<Duration> {
        self.time.or(self.generations.is_none().then_some(USUAL_TIME))
    }
}

pub(super) fn run(flags: &Flags, context: &Context) -> Outcome {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut settings = context.settings();
    settings.threads = flags.threads.map_or(cores.min(1024), usize::from);
    settings.time = flags.time();
    // A game that cannot be trained is told so before anything is said of its files.
    let mut training = context.game.training(&settings)?;
    if let Some(path) = &flags.from {
        settings.network = Some(text::read(path)?.into());
        let continued = context.game.training(&settings);
        training =
            continued.map_err(|error| Failure::from(error).at(Some(&text::name_of(path))))?;
    }
    let out = NetworkFile::of(flags, context.game.name())?;
    flags.fit.add_to(&mut training, context.game.reader())?;

    let _deferred = interrupt::defer();
    let mut run = Run { flags, context, out, training, generations: Vec::new() };
    if flags.from.is_some() {
        run.save()?;
    }
    with_bar(flags, &mut |bar| run.train(bar))?;
    run.conclude()
}

struct Run<'r> {
    flags: &'r Flags,
    context: &'r Context<'r>,
    out: NetworkFile,
    training: Training,
    generations: Vec<Generation>,
}

impl Run<'_> {
    fn train(&mut self, bar: &ProgressBar) -> Outcome {
        while Some(self.generations.len() as u64) != self.flags.generations
            && let Some(generation) = self.training.train(monitor())
        {
            if generation.best {
                self.save()?;
            }
            self.generations.push(generation.clone());
            self.draw()?;
            let text = || match self.generations.len() {
                1 => format!("{HEADING}\n{}", row(&generation)),
                _ => row(&generation),
            };
            bar.suspend(|| self.context.console.result(&generation, text))?;
            if self.flags.time().is_none() {
                bar.inc(1);
            }
        }
        Ok(())
    }

    fn save(&mut self) -> Outcome {
        self.out.save(&self.training.network())
    }

    fn draw(&self) -> Outcome {
        let Some(path) = &self.flags.plot else { return Ok(()) };
        let is_fit = self.flags.fit.positions.is_some();
        let measure =
            if is_fit { "held-out loss, in thousandths" } else { "Elo above an untrained network" };
        let point =
            |it: &Generation| (it.positions as f64, if is_fit { 1e3 * it.loss } else { it.elo });
        let points = Vec::from_iter(self.generations.iter().map(point));
        let picture = plyward_lab::learning_curve(&self.context.game.to_string(), measure, &points);
        writing::write(path, picture.as_bytes())
    }

    fn conclude(&self) -> Outcome {
        let out = self.out.path.display();
        let kept = match self.generations.iter().rfind(|generation| generation.best) {
            Some(best) => format!("Generation {} is the best", best.generation),
            None if self.flags.from.is_some() => "The earlier network is still the best".into(),
            None => {
                note("no generation was completed, so no network is saved; give it more --time");
                self.context.console.require(false);
                return Ok(());
            }
        };
        if self.context.console.is_json() {
            return Ok(());
        }
        self.context.console.line(format_args!(
            "{kept}, and is in {out}. Use it with `--engine alphabeta:network={out}`."
        ))
    }
}

fn row(generation: &Generation) -> String {
    let Generation { generation: number, seconds, loss, match_games, elo, .. } = generation;
    let positions = grouped(generation.positions);
    let score = format!("{:.1}% of {match_games}", 100.0 * generation.score);
    let mark = if generation.best { "  best" } else { "" };
    format!("{number:>10}  {seconds:>7.1}  {positions:>11}  {loss:.6}  {score:>16}  {elo:>6}{mark}")
}

/// Does `work` under a bar of seconds, or of generations where there is no time limit.
fn with_bar(flags: &Flags, work: &mut dyn FnMut(&ProgressBar) -> Outcome) -> Outcome {
    const TICK: Duration = Duration::from_millis(250);
    let Some(time) = flags.time() else {
        return work(&progress_bar(flags.generations.unwrap_or(0), "training"));
    };
    let bar = &progress_bar(time.as_secs(), "training");
    let started = Instant::now();
    let (alive, ended) = channel::<()>();
    let tick = move || {
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            bar.set_position(started.elapsed().as_secs());
        }
    };
    std::thread::scope(|scope| {
        let _alive = alive;
        // Without a thread the bar stands still, and the training is none the worse.
        let _ = std::thread::Builder::new().spawn_scoped(scope, tick);
        work(bar)
    })
}
