mod records;
mod scoreboard;

use std::path::PathBuf;
use std::time::Duration;

use plyward_game::{GameSummary, Notation, Player, TwoPlayer};
use plyward_lab::matches::{Contestant, Played, Reply};
use plyward_lab::{Sprt, random_openings};
use records::Records;
use scoreboard::Scoreboard;

use super::Context;
use crate::arguments::{LimitFlags, TableFlags};
use crate::engine::{Engine, EngineFlags};
use crate::failure::{Failure, Outcome};
use crate::input::{Position, PositionFlags};
use crate::output::{note, printable, progress_bar};
use crate::{OutsideEngine, Protocol, SearchPolicy, interrupt};

#[derive(Debug, clap::Args)]
pub(crate) struct Flags {
    /// Such as mcts:nodes=1000, alphabeta:depth=6, gtp:COMMAND or uci:COMMAND
    #[arg(long, value_name = "SPEC")]
    first: String,
    /// Its opponent
    #[arg(long, value_name = "SPEC")]
    second: String,
    /// How many games; each opening is played twice, with the sides exchanged
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// Random moves that open each pair [default: 2, or 0 from given positions]
    #[arg(long, value_name = "N")]
    opening_plies: Option<u8>,
    /// Stop as soon as the first is shown to be HIGH Elo stronger rather than LOW, or the reverse
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, value_parser = parse_sprt)]
    sprt: Option<Sprt>,
    /// Save the games in this file
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,
    /// An outside engine that is silent for this long loses the game
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = humantime::parse_duration)]
    timeout: Duration,
    /// A game this long is drawn
    #[arg(long, value_name = "N", default_value_t = 2000)]
    max_plies: usize,
    #[command(flatten)]
    positions: PositionFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    table: TableFlags,
}

fn parse_sprt(text: &str) -> Result<Sprt, &'static str> {
    let test = text
        .split_once(',')
        .and_then(|(low, high)| Sprt::new(low.parse().ok()?, high.parse().ok()?));
    test.ok_or("expected two Elo differences, the smaller first, such as 0,20")
}

impl<G: TwoPlayer + Notation, R: SearchPolicy> Contestant<G> for Engine<G, R> {
    fn new_game(&mut self, seed: u64) {
        self.forget(seed);
    }

    fn reply(&mut self, game: &Played<G>) -> Reply<G::Move> {
        self.analyse(&game.position).pv.first().map_or(Reply::Resign, |&mv| Reply::Move(mv))
    }
}

/// Ends the game at once when a signal has come. That game is not counted.
struct Interruptible<G>(Box<dyn Contestant<G>>);

impl<G: TwoPlayer> Contestant<G> for Interruptible<G> {
    fn new_game(&mut self, seed: u64) {
        if !interrupt::has_come() {
            self.0.new_game(seed);
        }
    }

    fn reply(&mut self, game: &Played<G>) -> Reply<G::Move> {
        if interrupt::has_come() { Reply::Resign } else { self.0.reply(game) }
    }
}

fn contestant<G: TwoPlayer + Notation, R: SearchPolicy>(
    spec: &str,
    flags: &Flags,
    context: &Context<R>,
    protocol: Option<Protocol<G>>,
    start: &G,
) -> Outcome<Box<dyn Contestant<G>>> {
    match (spec.split_once(':'), protocol) {
        (Some((name, command)), Some(protocol)) if name == protocol.name => {
            let LimitFlags { depth, nodes, time, .. } = flags.limits;
            let engine = OutsideEngine {
                command: command.to_owned(),
                timeout: flags.timeout,
                depth,
                nodes,
                time,
                stop: interrupt::stop(),
            };
            (protocol.connect)(engine, start)
                .map_err(|cause| Failure::bad_input(format!("{spec}: {cause}")))
        }
        (Some((name @ ("gtp" | "uci"), _)), _) => {
            Err(Failure::bad_input(format!("{name} engines do not play {}", G::NAME)))
        }
        _ => {
            let flags = EngineFlags {
                engine: Some(spec.to_owned()),
                limits: flags.limits.clone(),
                table: flags.table.clone(),
            };
            Ok(Box::new(Engine::new(&flags, context.policies, context.seed)?))
        }
    }
}

/// The openings to cycle through.
fn openings<G: TwoPlayer + Notation, R>(
    flags: &Flags,
    context: &mut Context<R>,
) -> Outcome<Vec<(G, Vec<G::Move>)>> {
    let mut starts = Vec::new();
    context.for_each(&flags.positions, |Position::<G> { game, text, .. }, _| {
        if !game.has_moves() || game.draw(0).is_some() {
            return Err(Failure::bad_input(format!("the game is already over at {text}")));
        }
        // A large collection may hold far more positions than the match can use.
        if 2 * starts.len() < flags.games as usize {
            starts.push(game);
        }
        Ok(())
    })?;
    let plies = flags.opening_plies.unwrap_or(if flags.positions.is_given() { 0 } else { 2 });
    let each = (flags.games as usize).div_ceil(2 * starts.len().max(1)).min(10_000);
    let seed = context.seed;
    let from = |start: G| {
        let mut lines = random_openings(&start, plies.into(), each, seed);
        lines.resize(lines.len().max(1), Vec::new());
        lines.into_iter().map(move |line| (start.clone(), line))
    };
    Ok(starts.into_iter().flat_map(from).collect())
}

pub(super) fn run<G: TwoPlayer + Notation, R: SearchPolicy>(
    flags: &Flags,
    context: &mut Context<R>,
    protocol: Option<Protocol<G>>,
) -> Outcome {
    if let Some(path) = &flags.records {
        flags.positions.ensure_safe_output(path)?;
    }
    let openings = openings::<G, R>(flags, context)?;
    let Some((start, _)) = openings.first() else { return Ok(()) };
    let mut first = Interruptible(contestant(&flags.first, flags, context, protocol, start)?);
    let mut second = Interruptible(contestant(&flags.second, flags, context, protocol, start)?);
    let mut scoreboard = Scoreboard::default();
    let mut records = flags.records.as_deref().map(Records::new);
    let bar = progress_bar(flags.games.into(), "playing");
    let _deferred = interrupt::defer();
    for number in 0..flags.games as usize {
        let (start, opening) = &openings[number / 2 % openings.len()];
        let side = if number % 2 == 0 { start.mover() } else { !start.mover() };
        let mut seats: [(&mut dyn Contestant<G>, &String); 2] =
            [(&mut first, &flags.first), (&mut second, &flags.second)];
        for (seat, (contestant, _)) in (0..).zip(&mut seats) {
            contestant.new_game(tt::key_of_bits(&[context.seed, number as u64, seat]));
        }
        seats.rotate_left(usize::from(side == Player::Second));
        let (names, mut game) =
            (seats.each_ref().map(|seat| seat.1.clone()), Played::new(start.clone(), opening));
        let mut summary: GameSummary = game.finish(seats.map(|seat| seat.0), flags.max_plies);
        if interrupt::has_come() {
            break;
        }
        summary.names = names;
        let is_new = scoreboard.add(fingerprint(&game), side, &summary);
        if summary.is_forfeit {
            bar.suspend(|| {
                note(format_args!("game {}: {}", number + 1, printable(&summary.ending)))
            });
        }
        tracing::info!(game = number + 1, results = ?scoreboard.results.counts(), is_new, summary.ending);
        if let Some(records) = &mut records {
            records.add(&start.record(&game.moves, &summary))?;
        }
        bar.inc(1);
        if flags.sprt.is_some_and(|test| test.decision(&scoreboard.results).is_some()) {
            break;
        }
    }
    drop(bar);
    // A closed pipe does not cost the records, nor a full disk the result.
    let printed = scoreboard.print([&flags.first, &flags.second], flags.sprt, context.output);
    records.map_or(Ok(()), |mut records| records.save()).and(printed)
}

/// A key of the positions that a game went through.
fn fingerprint<G: TwoPlayer>(game: &Played<G>) -> u64 {
    let mut position = game.start.clone();
    game.moves.iter().fold(position.key(), |so_far, &mv| {
        position.make(mv);
        tt::key_of_bits(&[so_far, position.key()])
    })
}
