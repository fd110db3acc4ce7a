//! The built-in engines that choose a move, as `search`, `play` and `match` use them.

use std::time::Duration;

use plyward_game::{Notation, Options, Score, TwoPlayer};
use search::alphabeta::{self, Entry, Experience, History, MAX_DEPTH};
use search::mcts::{self, Selection};
use search::{AlphaBeta, Limits, Mcts, Stats};
use serde_json::Value;
use tt::{Dense, Table};

use crate::arguments::{LimitFlags, TableFlags};
use crate::failure::{Failure, Outcome};
use crate::{Policies, SearchPolicy};

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct EngineFlags {
    /// alphabeta or mcts, with any settings, such as mcts:transpositions=no [default: alphabeta]
    #[arg(long, value_name = "NAME[:SETTING=VALUE,...]", help_heading = "Engine")]
    pub(crate) engine: Option<String>,
    #[command(flatten)]
    pub(crate) limits: LimitFlags,
    #[command(flatten)]
    pub(crate) table: TableFlags,
}

const SHARED_SETTINGS: [&str; 4] = ["nodes", "time", "threads", "table"];

pub(crate) struct Engine<G, R> {
    kind: Kind<G, R>,
    limits: Limits,
    threads: usize,
    is_used: bool,
}

enum Kind<G, R> {
    AlphaBeta(Table<Entry, R, Dense>, alphabeta::Settings, Experience),
    MonteCarlo(Box<Mcts<G>>),
}

/// What an engine thinks of a position.
pub(crate) struct Analysis<M> {
    pub(crate) pv: Vec<M>,
    pub(crate) score: Value,
    pub(crate) win_in: Option<i32>,
    pub(crate) depth: u32,
    pub(crate) stats: Stats,
}

/// A score as people count it: whole where it can be.
pub(crate) fn points<G: Notation>(score: Score) -> Value {
    match score % G::SCORES_PER_POINT {
        0 => (score / G::SCORES_PER_POINT).into(),
        _ => (f64::from(score) / f64::from(G::SCORES_PER_POINT)).into(),
    }
}

pub(crate) fn check_depth(depth: Option<u32>) -> Outcome {
    match depth {
        None | Some(1..=MAX_DEPTH) => Ok(()),
        Some(depth) => Err(Failure::bad_input(format!(
            "depth {depth}: alpha-beta searches 1 to {MAX_DEPTH} plies"
        ))),
    }
}

impl<G: TwoPlayer + Notation, R: SearchPolicy> Engine<G, R> {
    /// The engine's own settings outrank the flags.
    pub(crate) fn new(flags: &EngineFlags, policies: &Policies<R>, seed: u64) -> Outcome<Self> {
        let spec = flags.engine.as_deref().unwrap_or("alphabeta");
        let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
        if !["alphabeta", "mcts"].contains(&name) {
            return Err(Failure::bad_input(format!(
                "unknown engine `{name}`; the built-in ones are alphabeta and mcts"
            )));
        }
        let options: Options = options.parse()?;
        let mut limits = flags.limits.clone();
        limits.depth = options.get("depth")?.or(limits.depth);
        limits.nodes = options.get("nodes")?.map(std::num::NonZeroU64::get).or(limits.nodes);
        limits.time =
            options.get("time")?.map(|time: humantime::Duration| time.into()).or(limits.time);
        limits.time = limits.time.or(limits.is_unlimited().then_some(Duration::from_secs(1)));
        let threads = options
            .get("threads")?
            .map_or(limits.threads, |threads: std::num::NonZeroU8| threads.get().into())
            .into();
        let bytes = options.get("table")?.map_or(flags.table.bytes(), |size: tt::ByteSize| size.0);
        let policy = policies.get(options.text("policy").or(flags.table.policy.as_deref()))?;
        let kind = if name == "alphabeta" {
            check_depth(limits.depth)?;
            Kind::AlphaBeta(
                Table::salted(bytes, policy, seed)?,
                alphabeta_settings(&options)?,
                Experience::new(),
            )
        } else if limits.depth.is_some() {
            return Err(Failure::bad_input(
                "Monte-Carlo search has no depth; limit its nodes or its time",
            ));
        } else {
            let mut search =
                Mcts::new(bytes)?.settings(mcts_settings::<G>(&options)?).threads(threads);
            search.reset(seed);
            Kind::MonteCarlo(Box::new(search))
        };
        Ok(Self { kind, limits: limits.limits(), threads, is_used: false })
    }

    pub(crate) fn forget(&mut self, seed: u64) {
        match &mut self.kind {
            Kind::AlphaBeta(table, _, experience) if self.is_used => {
                table.clear();
                experience.clear();
            }
            Kind::AlphaBeta(..) => {}
            Kind::MonteCarlo(search) => search.reset(seed),
        }
        self.is_used = false;
    }

    pub(crate) fn analyse(&mut self, game: &G) -> Analysis<G::Move> {
        self.is_used = true;
        match &mut self.kind {
            Kind::AlphaBeta(table, settings, experience) => {
                let report = AlphaBeta::new(table)
                    .settings(*settings)
                    .experience(experience)
                    .limits(self.limits.clone())
                    .threads(self.threads)
                    .search(game);
                table.next_generation();
                let (score, win_in) = (points::<G>(report.score), report.win_in());
                Analysis { score, win_in, depth: report.depth, stats: report.stats, pv: report.pv }
            }
            Kind::MonteCarlo(search) => {
                let report = search.search(game, &self.limits);
                let score = ((f64::from(report.value) * 1e4).round() / 1e4).into();
                Analysis {
                    score,
                    win_in: report.win_in,
                    depth: report.pv.len() as u32,
                    stats: report.stats,
                    pv: report.pv,
                }
            }
        }
    }
}

fn alphabeta_settings(options: &Options) -> Outcome<alphabeta::Settings> {
    let mut settings = alphabeta::Settings::default();
    let mut known = [&SHARED_SETTINGS[..], &["depth", "policy", "history"]].concat();
    for (name, setting) in [
        ("aspiration", &mut settings.aspiration),
        ("quiescence", &mut settings.quiescence),
        ("null-move", &mut settings.null_move),
        ("reductions", &mut settings.reductions),
        ("futility", &mut settings.futility),
        ("extensions", &mut settings.extensions),
        ("exchanges", &mut settings.exchanges),
        ("sweeps", &mut settings.sweeps),
        ("table-guidance", &mut settings.table_guidance),
        ("corrections", &mut settings.corrections),
    ] {
        *setting = options.flag(name)?.unwrap_or(*setting);
        known.push(name);
    }
    let modes =
        [("ignore", History::Ignore), ("withhold", History::Withhold), ("sound", History::Sound)];
    settings.history = options.choice("history", &modes)?.unwrap_or(settings.history);
    options.allow_only(&known)?;
    Ok(settings)
}

fn mcts_settings<G: TwoPlayer>(options: &Options) -> Outcome<mcts::Settings> {
    options.allow_only(
        &[&SHARED_SETTINGS[..], &["selection", "exploration", "rave", "transpositions", "proofs"]]
            .concat(),
    )?;
    let amount = |name: &str| match options.get::<f32>(name)? {
        Some(amount) if !(0.0..=1e9).contains(&amount) => {
            Err(Failure::bad_input(format!("option {name}={amount}: expected 0 or more")))
        }
        amount => Ok(amount),
    };
    let mut settings = mcts::Settings::for_game::<G>();
    settings.selection = options
        .choice("selection", &[("uct", Selection::Uct), ("puct", Selection::Puct)])?
        .unwrap_or(settings.selection);
    settings.exploration = amount("exploration")?.unwrap_or(settings.exploration);
    settings.rave = amount("rave")?.or(settings.rave).filter(|&visits| visits > 0.0);
    settings.transpositions = options.flag("transpositions")?.unwrap_or(settings.transpositions);
    settings.proofs = options.flag("proofs")?.unwrap_or(settings.proofs);
    Ok(settings)
}
