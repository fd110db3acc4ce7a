//! The settings after an engine's name, as in `alphabeta:depth=6,null-move=no`.

use std::time::Duration;

use plyward_game::Options;
use search::alphabeta::{self, History, MAX_DEPTH};
use search::mcts::{self, Selection};
use search::n_player::{MctsSettings, Pruning};
use tt::ByteSize;

use crate::erased::Deepened;
use crate::error::{Error, Result};
use crate::settings::Settings;

pub(super) const SHARED_SETTINGS: [&str; 4] = ["nodes", "time", "threads", "table"];
const TIME_WITHOUT_LIMITS: Duration = Duration::from_secs(1);

/// `settings`, outranked by the engine's own.
pub(crate) fn shared(options: &Options, settings: &Settings) -> Result<Settings> {
    let mut settings = settings.clone();
    if let Some(depth) = options.get("depth")? {
        settings.depth = Some(depth);
    }
    if let Some(nodes) = options.get("nodes")? {
        settings.nodes = Some(nodes);
    }
    if let Some(time) = options.get::<humantime::Duration>("time")? {
        settings.time = Some(time.into());
    }
    if let Some(threads) = options.get("threads")? {
        settings.threads = threads;
    }
    if let Some(ByteSize(bytes)) = options.get("table")? {
        settings.table = Some(bytes);
    }
    if let Some(policy) = options.text("policy") {
        settings.policy = Some(policy.to_owned());
    }
    // The fault may be in the engine's own text, so the error names no field.
    settings.ensure_in_range().map_err(Error::bad_input)?;
    if settings.depth.is_none() && settings.nodes.is_none() {
        settings.time.get_or_insert(TIME_WITHOUT_LIMITS);
    }
    Ok(settings)
}

pub(crate) fn check_depth(search: &str, depth: Option<u32>) -> Result<()> {
    match depth {
        None | Some(1..=MAX_DEPTH) => Ok(()),
        Some(depth) => Err(Error::bad_input(format!(
            "depth {depth}: {search} searches 1 to {MAX_DEPTH} plies"
        ))),
    }
}

/// `settings` hold where the options say nothing. The caller reads the `others`.
pub(crate) fn alphabeta(
    options: &Options,
    others: &[&str],
    mut settings: alphabeta::Settings,
) -> Result<alphabeta::Settings> {
    let mut known = [&SHARED_SETTINGS, others, &["depth", "policy", "history"]].concat();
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

/// `settings` are the ones that suit the game. The caller reads the `others`.
pub(crate) fn mcts(
    options: &Options,
    others: &[&str],
    mut settings: mcts::Settings,
) -> Result<mcts::Settings> {
    let own = ["selection", "exploration", "rave", "epoch", "transpositions", "proofs"];
    options.allow_only(&[&SHARED_SETTINGS, others, &own].concat())?;
    settings.selection = options
        .choice("selection", &[("uct", Selection::Uct), ("puct", Selection::Puct)])?
        .unwrap_or(settings.selection);
    settings.exploration = amount(options, "exploration")?.unwrap_or(settings.exploration);
    settings.rave = amount(options, "rave")?.or(settings.rave).filter(|&visits| visits > 0.0);
    settings.epoch = amount(options, "epoch")?.unwrap_or(settings.epoch);
    settings.transpositions = options.flag("transpositions")?.unwrap_or(settings.transpositions);
    settings.proofs = options.flag("proofs")?.unwrap_or(settings.proofs);
    Ok(settings)
}

fn amount(options: &Options, name: &str) -> Result<Option<f32>> {
    match options.get::<f32>(name)? {
        Some(amount) if !(0.0..=1e9).contains(&amount) => {
            Err(Error::bad_input(format!("option {name}={amount}: expected 0 or more")))
        }
        amount => Ok(amount),
    }
}

pub(crate) fn refuse_depth(settings: &Settings) -> Result<()> {
    match settings.depth {
        Some(_) => Err(Error::bad_input(
            "Monte-Carlo search has no depth; limit its nodes or its time, and give a depth to \
             another engine alone, as in `alphabeta:depth=4`",
        )),
        None => Ok(()),
    }
}

/// The search to a depth that `name` stands for, if any does.
pub(crate) fn deepened(name: &str, options: &Options) -> Result<Option<Deepened>> {
    let mut known = [&SHARED_SETTINGS[..], &["depth", "policy"]].concat();
    let search = match name {
        "maxn" => Deepened::MaxN,
        "expectimax" | "paranoid" => {
            known.push("pruning");
            let kinds =
                [("star2", Pruning::Star2), ("star1", Pruning::Star1), ("no", Pruning::Off)];
            Deepened::Expectimax(options.choice("pruning", &kinds)?.unwrap_or_default())
        }
        _ => return Ok(None),
    };
    options.allow_only(&known)?;
    Ok(Some(search))
}

pub(crate) fn n_player_mcts(options: &Options) -> Result<MctsSettings> {
    let own = ["exploration", "playout-plies", "transpositions"];
    options.allow_only(&[&SHARED_SETTINGS[..], &own].concat())?;
    let mut settings = MctsSettings::default();
    settings.exploration = amount(options, "exploration")?.unwrap_or(settings.exploration);
    settings.playout_plies = options.get("playout-plies")?.unwrap_or(settings.playout_plies);
    settings.transpositions = options.flag("transpositions")?.unwrap_or(settings.transpositions);
    Ok(settings)
}
