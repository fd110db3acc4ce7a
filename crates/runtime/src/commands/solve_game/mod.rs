//! Proving a two-player game's value, with the engine that was asked for or with each in turn.

mod auto;
mod findings;
mod saving;

use findings::Findings;
use search::limits::Stopwatch;
use search::{Database, Halt, Limits, Retrograde};
use tt::ByteSize;

use super::reused_table::ReusedTable;
use crate::erased::{AnyState, GameSearches, Holds, SolverJob, ValueBounds};
use crate::error::{Error, Result};
use crate::loaded_game::LoadedGame;
use crate::monitor::Monitor;
use crate::position::Position;
use crate::results::{GameValue, Points};
use crate::settings::Settings;

/// A way to a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Method {
    Solver,
    Prover,
    Dfpn,
    Retrograde,
}

impl Method {
    /// Those that have a table, in the order of [`GameSolver::tables`].
    const SEARCHES: [Self; 3] = [Self::Solver, Self::Prover, Self::Dfpn];

    fn engine(self) -> &'static str {
        match self {
            Self::Solver | Self::Prover => "deepening",
            Self::Dfpn => "dfpn",
            Self::Retrograde => "retrograde",
        }
    }

    fn holds(self) -> Holds {
        match self {
            Self::Solver => Holds::Bounds,
            Self::Prover => Holds::Proofs,
            _ => Holds::ProofNumbers,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Auto,
    Deepening,
    Dfpn,
    Retrograde,
}

impl Choice {
    fn of(game: &LoadedGame, settings: &Settings) -> Result<Self> {
        let needs_prover =
            [("depth", settings.depth.is_some()), ("order_only", settings.order_only)];
        let for_prover = needs_prover.iter().find(|(_, is_given)| *is_given);
        let choice = match settings.engine.as_deref().unwrap_or("auto") {
            "auto" if for_prover.is_none() => Self::Auto,
            "auto" | "deepening" => return Ok(Self::Deepening),
            "dfpn" => Self::Dfpn,
            "retrograde" if game.rules.history_bans_moves => {
                let complaint = format!(
                    "retrograde does not apply to {}, where history bans moves",
                    game.name()
                );
                return Err(Error::setting("engine", complaint));
            }
            "retrograde" => Self::Retrograde,
            other => {
                let complaint = format!(
                    "{other} is not for {}; its engines are auto, deepening, retrograde and dfpn",
                    game.name()
                );
                return Err(Error::setting("engine", complaint));
            }
        };
        match for_prover {
            Some((name, _)) => Err(Error::setting(name, "is for the engine deepening only")),
            None => Ok(choice),
        }
    }
}

pub(super) struct GameSolver {
    game: LoadedGame,
    searches: &'static dyn GameSearches,
    settings: Settings,
    limits: Limits,
    choice: Choice,
    /// What has been solved is exact, so it serves every later position.
    database: Database,
    /// Each is made when it is first needed.
    tables: [Option<ReusedTable>; 3],
    /// Whether lines can be endless, or the rules look at history.
    needs_prover: bool,
    /// Whether a table holds work that the database does not.
    has_searched: bool,
    /// Whether the tables came from a file.
    is_resumed: bool,
    /// The chance that a collision has spoilt what the tables have kept from earlier solves.
    inherited_risk: f64,
}

impl GameSolver {
    pub(super) fn new(
        game: &LoadedGame,
        searches: &'static dyn GameSearches,
        settings: &Settings,
    ) -> Result<Self> {
        let mut solver = Self {
            game: game.clone(),
            searches,
            settings: settings.clone(),
            limits: settings.limits()?,
            choice: Choice::of(game, settings)?,
            database: settings.database.clone(),
            tables: [None, None, None],
            // A depth limit needs the prover's horizon.
            needs_prover: game.has_history() || settings.depth.is_some(),
            has_searched: false,
            is_resumed: false,
            inherited_risk: 0.0,
        };
        // A bad size or policy is an error now, and not once for each position.
        match solver.choice {
            Choice::Retrograde => {
                game.tables.ensure_policy(settings.policy.as_deref())?;
                settings.memory_cap()?;
            }
            Choice::Dfpn => solver.make_table(Method::Dfpn)?,
            Choice::Auto | Choice::Deepening => solver.make_table(solver.deepening())?,
        }
        Ok(solver)
    }

    fn deepening(&self) -> Method {
        if self.needs_prover { Method::Prover } else { Method::Solver }
    }

    /// The bytes for a search's table, and for the database and the work on it.
    ///
    /// Where engines take turns, they share the memory that was given, unless it is too little to
    /// matter. Nobody has asked for a database then, so without a size it stays modest.
    fn memory(&self) -> (usize, Option<usize>) {
        const LEAST_SHARED: usize = 16 << 20;
        const MODEST: usize = 1792 << 20;
        let table = self.settings.table_bytes();
        match self.settings.table {
            _ if self.choice != Choice::Auto => (table, self.settings.table),
            Some(bytes) if bytes >= LEAST_SHARED && self.turn_takers() > 1 => {
                (bytes / 2 / (self.turn_takers() - 1), Some(bytes / 2))
            }
            Some(bytes) => (bytes, Some(bytes)),
            None => {
                (table, Some(ByteSize::available().map_or(MODEST, |free| MODEST.min(free.0 / 2))))
            }
        }
    }

    fn keeps_tables(&self) -> bool {
        self.settings.keep_table || self.settings.save.is_some() || self.is_resumed
    }

    fn make_table(&mut self, method: Method) -> Result<()> {
        if self.tables[method as usize].is_none() {
            let mut settings = self.settings.clone();
            settings.table = Some(self.memory().0);
            settings.keep_table = self.keeps_tables();
            self.tables[method as usize] =
                Some(ReusedTable::new(&self.game, method.holds(), &settings)?);
        }
        Ok(())
    }

    fn retrograde(&self, limits: Limits) -> Retrograde {
        let retrograde = Retrograde::new().limits(limits).threads(self.settings.threads);
        match self.memory().1 {
            Some(bytes) => retrograde.memory(bytes),
            None => retrograde,
        }
    }

    /// Gives `method` a turn under `limits`.
    fn run(&mut self, method: Method, state: &AnyState, limits: Limits) -> Result<ValueBounds> {
        if method == Method::Retrograde {
            let retrograde = self.retrograde(limits);
            return Ok(self.searches.retrograde(state, &retrograde, &mut self.database));
        }
        self.make_table(method)?;
        let Settings { threads, winner_only, order_only, .. } = self.settings;
        let table = self.tables[method as usize].as_mut().expect("it has just been made").current();
        let job = SolverJob { table, database: &self.database, limits, threads, winner_only };
        let bounds = match method {
            Method::Solver => self.searches.solve(state, job)?,
            Method::Prover => self.searches.prove(state, job, !order_only)?,
            _ => self.searches.dfpn(state, job)?,
        };
        // Lines that do not end are the prover's business.
        if method == Method::Solver && bounds.halt == Some(Halt::Depth) {
            self.needs_prover = true;
            self.tables[method as usize] = None;
        }
        Ok(bounds)
    }

    pub(super) fn solve(&mut self, position: &Position, monitor: &Monitor) -> Result<GameValue> {
        let stopwatch = Stopwatch::start();
        let state = &position.state;
        self.begin_position(state);
        let mut findings = Findings::new(&self.settings, monitor, &self.limits, stopwatch);
        let mut run = |solver: &mut Self, method| {
            let bounds = solver.run(method, state, findings.limits_left())?;
            findings.add(method, bounds);
            Ok::<_, Error>(())
        };
        match self.choice {
            Choice::Auto => self.take_turns(state, &mut findings)?,
            Choice::Dfpn => run(self, Method::Dfpn)?,
            Choice::Retrograde => run(self, Method::Retrograde)?,
            Choice::Deepening => {
                if !self.needs_prover {
                    run(self, Method::Solver)?;
                }
                if self.needs_prover {
                    run(self, Method::Prover)?;
                }
            }
        }
        let (method, mut bounds) = findings.finish();
        let rests_on_tables = method != Method::Retrograde || bounds.halt.is_some();
        self.has_searched |= rests_on_tables;
        if rests_on_tables && self.keeps_tables() {
            self.inherited_risk = (self.inherited_risk + bounds.collision_risk).min(1.0);
            bounds.collision_risk = self.inherited_risk;
        }
        Ok(self.value(position, method, bounds))
    }

    fn begin_position(&mut self, state: &AnyState) {
        for table in self.tables.iter_mut().flatten() {
            table.begin_position();
        }
        // What earlier positions added must not crowd this one out, unless it is to be saved.
        let is_crowded = self.memory().1.is_some_and(|cap| self.database.bytes() > cap / 2);
        let coverage = self.searches.coverage(state, &self.database);
        let is_in_the_way = !coverage.is_for_game || is_crowded && !coverage.is_known;
        if is_in_the_way && self.settings.save.is_none() {
            let given = &self.settings.database;
            let fits = self.searches.coverage(state, given).is_for_game;
            self.database = if fits { given.clone() } else { Database::new() };
        }
    }

    fn value(&self, position: &Position, method: Method, bounds: ValueBounds) -> GameValue {
        let points = |score: i32| match self.settings.winner_only {
            true => Points::of_score(score.signum(), 1),
            false => self.game.points(score),
        };
        GameValue {
            position: position.text(),
            value: bounds.halt.is_none().then(|| points(bounds.lower)),
            win_in: bounds.win_in,
            best: bounds.best,
            proven: bounds.halt.is_none(),
            lower: points(bounds.lower),
            upper: points(bounds.upper),
            engine: method.engine(),
            collision_risk: bounds.collision_risk,
            nodes: bounds.stats.nodes,
            seconds: bounds.stats.elapsed.as_secs_f64(),
            halt: bounds.halt,
        }
    }
}
