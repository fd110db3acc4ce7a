use std::collections::HashSet;

use plyward_game::{Hashed, Player};
use plyward_lab::matches::{Contestant, Played, Reply};
use plyward_lab::{Results, random_openings};
use search::Stop;

use super::debug_as_game;
use super::engine::Engine;
use crate::erased::{AnyMove, AnyState};
use crate::error::{Error, Result};
use crate::loaded_game::LoadedGame;
use crate::position::Position;
use crate::protocol::EngineRequest;
use crate::results::{MatchGame, MatchScore};
use crate::settings::{MatchSettings, Settings};

/// Games between two engines. Each step of the iterator plays one.
///
/// ```
/// use plyward_runtime::{MatchSettings, Runtime, Settings};
///
/// let game = Runtime::builder().game::<plyward_tictactoe::TicTacToe>().build().load("tictactoe")?;
/// let mut sides = MatchSettings::new("alphabeta:depth=9", "mcts:nodes=20");
/// sides.games = 4;
/// sides.opening_plies = 1;
/// let stop = search::Stop::new();
/// let mut games = game.start_match(&Settings::default(), &sides, &[game.start()?], stop)?;
/// for played in &mut games {
///     println!("{}", played.record);
/// }
/// assert_eq!(games.score().losses, 0);
/// # Ok::<(), plyward_runtime::Error>(())
/// ```
pub struct Match {
    game: LoadedGame,
    settings: MatchSettings,
    seed: u64,
    stop: Stop,
    first: Stoppable,
    second: Stoppable,
    /// The openings to cycle through.
    openings: Vec<(Position, Vec<AnyMove>)>,
    results: Results,
    forfeits: usize,
    /// Each game's fingerprint, with the side that the first engine had and its result.
    seen: HashSet<(u64, Player, i32)>,
}
debug_as_game!(Match);

/// A built-in engine as a contestant.
struct BuiltIn(Engine, Stop);

impl Contestant<AnyState> for BuiltIn {
    fn new_game(&mut self, seed: u64) {
        self.0.forget(seed);
    }

    fn reply(&mut self, game: &Played<AnyState>) -> Reply<AnyMove> {
        let Self(engine, stop) = self;
        let limits = engine.limits().clone().stop(stop.clone());
        engine.choose(&game.position, limits, None).best.map_or(Reply::Resign, Reply::Move)
    }
}

/// Ends the game at once when the match is stopped. That game is not counted.
struct Stoppable(Box<dyn Contestant<AnyState>>, Stop);

impl Contestant<AnyState> for Stoppable {
    fn new_game(&mut self, seed: u64) {
        if !self.1.is_raised() {
            self.0.new_game(seed);
        }
    }

    fn reply(&mut self, game: &Played<AnyState>) -> Reply<AnyMove> {
        if self.1.is_raised() { Reply::Resign } else { self.0.reply(game) }
    }
}

impl LoadedGame {
    /// Fails unless a match can start from `position`.
    pub fn ensure_playable(&self, position: &Position) -> Result<()> {
        self.two_player()?;
        self.state(position)?;
        match position.result() {
            Some(_) => {
                Err(Error::bad_input(format!("the game is already over at {}", position.text())))
            }
            None => Ok(()),
        }
    }

    /// A match from each of `starts` in turn. Both engines have `settings`, where their own say
    /// nothing. When `stop` is raised the match ends, without the game that is under way.
    pub fn start_match(
        &self,
        settings: &Settings,
        sides: &MatchSettings,
        starts: &[Position],
        stop: Stop,
    ) -> Result<Match> {
        let Some(first_start) = starts.first() else {
            return Err(Error::bad_input("a match needs a position to start from"));
        };
        let mut openings = Vec::new();
        let each = sides.games.div_ceil(2 * starts.len()).min(10_000);
        for start in starts {
            self.ensure_playable(start)?;
            let mut lines = random_openings(&start.state, sides.opening_plies, each, settings.seed);
            lines.resize(lines.len().max(1), Vec::new());
            openings.extend(lines.into_iter().map(|line| (start.clone(), line)));
        }
        let contestant = |spec: &str| -> Result<Stoppable> {
            let contestant = self.contestant(spec, settings, sides, &first_start.state, &stop)?;
            Ok(Stoppable(contestant, stop.clone()))
        };
        Ok(Match {
            game: self.clone(),
            settings: sides.clone(),
            seed: settings.seed,
            first: contestant(&sides.first)?,
            second: contestant(&sides.second)?,
            stop,
            openings,
            results: Results::default(),
            forfeits: 0,
            seen: HashSet::new(),
        })
    }

    fn contestant(
        &self,
        spec: &str,
        settings: &Settings,
        sides: &MatchSettings,
        start: &AnyState,
        stop: &Stop,
    ) -> Result<Box<dyn Contestant<AnyState>>> {
        match (spec.split_once(':'), &self.rules.protocol) {
            (Some((name, command)), Some((protocol, connect))) if name == *protocol => {
                let request = EngineRequest { command, settings, timeout: sides.timeout, stop };
                connect(request, start)
                    .map_err(|cause| Error::bad_input(format!("{spec}: {cause}")))
            }
            (Some((name, _)), _) if self.protocols.contains(&name) => {
                Err(Error::bad_input(format!("{name} engines do not play {}", self.name())))
            }
            _ => {
                let settings = Settings { engine: Some(spec.to_owned()), ..settings.clone() };
                Ok(Box::new(BuiltIn(self.engine(&settings)?, stop.clone())))
            }
        }
    }
}

impl Match {
    /// The score so far.
    pub fn score(&self) -> MatchScore {
        let [wins, draws, losses] = self.results.counts();
        let distinct_games = self.results.distinct_games();
        let elo = self.results.elo();
        MatchScore {
            wins,
            draws,
            losses,
            distinct_games,
            elo: (distinct_games > 0).then_some(elo.estimate),
            elo_low: elo.low,
            elo_high: elo.high,
            forfeits: self.forfeits,
            sprt: self.settings.sprt.map(|test| match test.decision(&self.results) {
                Some(true) => "accepted",
                Some(false) => "rejected",
                None => "undecided",
            }),
        }
    }

    fn is_decided(&self) -> bool {
        self.settings.sprt.is_some_and(|test| test.decision(&self.results).is_some())
    }
}

impl Iterator for Match {
    type Item = MatchGame;

    fn next(&mut self) -> Option<MatchGame> {
        let played: usize = self.results.counts().iter().sum();
        if played == self.settings.games || self.is_decided() {
            return None;
        }
        let (start, opening) = &self.openings[played / 2 % self.openings.len()];
        let side = if played.is_multiple_of(2) { start.mover() } else { !start.mover() };
        let seed = |seat: u64| tt::key_of_bits(&[self.seed, played as u64, seat]);
        self.first.new_game(seed(0));
        self.second.new_game(seed(1));

        let mut seats: [&mut dyn Contestant<AnyState>; 2] = [&mut self.first, &mut self.second];
        let mut names = [self.settings.first.clone(), self.settings.second.clone()];
        if side == Player::Second {
            seats.reverse();
            names.reverse();
        }
        let mut game = Played::new(start.state.clone(), opening);
        let mut summary = game.finish(seats, self.settings.max_plies);
        if self.stop.is_raised() {
            return None;
        }
        summary.names = names;
        summary.start = Some(start.text()).filter(|text| !text.is_empty());

        let result = summary.winner.map_or(0, |winner| if winner == side { 1 } else { -1 });
        let is_new = self.seen.insert((fingerprint(&game), side, result));
        if is_new {
            self.results.push(result);
        } else {
            self.results.push_replay(result);
        }
        self.forfeits += usize::from(summary.is_forfeit);
        let number = played + 1;
        tracing::info!(game = number, results = ?self.results.counts(), is_new, summary.ending);
        let record = start.state.0.record(&game.moves, &summary);
        Some(MatchGame {
            number,
            result,
            ending: summary.ending,
            is_forfeit: summary.is_forfeit,
            record,
        })
    }
}

/// A key of the positions that a game went through.
fn fingerprint(game: &Played<AnyState>) -> u64 {
    let mut position = game.start.clone();
    let mut fingerprint = position.key();
    for &mv in &game.moves {
        position.0.play(mv);
        fingerprint = tt::key_of_bits(&[fingerprint, position.key()]);
    }
    fingerprint
}
