//! The built-in engines, which choose a move.

pub(super) mod n_player;
mod network;
mod random;
pub(super) mod settings;
mod two_player;
mod variant;

use plyward_game::{Actor, Options};
use search::Limits;
use variant::Variant;

use crate::debug::debug_as_game;
use crate::erased::{AnyState, Choice};
use crate::error::Result;
use crate::loaded_game::{Kind, LoadedGame};
use crate::monitor::{Monitor, Progress};
use crate::position::Position;
use crate::results::{Analysis, Points};
use crate::settings::Settings;

/// A search for a move, with the memory that it keeps between moves.
///
/// ```
/// use plyward_runtime::{Monitor, Runtime, Settings};
///
/// let game = Runtime::builder().game::<plyward_tictactoe::TicTacToe>().build().load("tictactoe")?;
/// let mut settings = Settings::default();
/// settings.engine = Some("alphabeta:depth=9".into());
/// let mut engine = game.engine(&settings)?;
/// let mut position = game.start()?;
/// while engine.play(&mut position, Monitor::new())?.is_some() {}
/// assert_eq!(position.result(), Some(0));
/// # Ok::<(), plyward_runtime::Error>(())
/// ```
pub struct Engine {
    game: LoadedGame,
    searcher: Box<dyn Searcher>,
    variant: Option<Variant>,
    settings: Settings,
    limits: Limits,
}
debug_as_game!(Engine);

/// Hears of each depth that a search completes.
type Listener<'l> = Option<&'l mut dyn FnMut(Choice<Points>)>;

/// One kind of search, with its memory.
trait Searcher: Send {
    /// `seed` is for whatever is random in the searches to come.
    fn forget(&mut self, seed: u64);

    fn choose(
        &mut self,
        state: &AnyState,
        limits: Limits,
        listener: Listener,
    ) -> Result<Choice<Points>>;
}

impl LoadedGame {
    /// The engine that `settings` name. With no limit, a search takes a second.
    ///
    /// | Game | Engines | The default |
    /// |---|---|---|
    /// | for two, without chance | `alphabeta`, `mcts`, `random` | `alphabeta` |
    /// | any other | `expectimax`, `paranoid`, `maxn`, `mcts`, `random` | given a depth or an evaluation, `expectimax` for up to two players and `maxn` for more; otherwise `mcts` |
    ///
    /// The name may be followed by settings of its own, as in `mcts:nodes=1000,rave=0`, which outrank
    /// the others. One such as `game.eval=2` sets an option of the game for this engine alone, and
    /// `network=FILE` gives `alphabeta` or `mcts` a learned evaluation.
    pub fn engine(&self, settings: &Settings) -> Result<Engine> {
        let spec = settings.engine.as_deref().unwrap_or_default();
        let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
        let (variant, options) = Variant::split_off(self, options)?;
        let options: Options = options.parse()?;
        let settings = settings::shared(&options, settings)?;
        self.tables.ensure_policy(settings.policy.as_deref())?;
        let searcher = match self.rules.kind {
            Kind::Puzzle(_) => return Err(self.no_opponent()),
            _ if name == "random" => random::searcher(&options),
            Kind::Game(searches) => two_player::searcher(self, searches, name, &options, &settings),
            Kind::NPlayer(searches) => {
                n_player::searcher(self, searches, name, &options, &settings)
            }
        };
        let mut searcher = searcher.map_err(|error| Variant::suggest(self, &options, error))?;
        searcher.forget(settings.seed);
        let limits = settings.limits()?;
        Ok(Engine { game: self.clone(), searcher, variant, settings, limits })
    }
}

impl Engine {
    /// Finds the best move. It first forgets earlier searches, unless the settings
    /// [keep the table](Settings::keep_table).
    pub fn search(&mut self, position: &Position, monitor: Monitor) -> Result<Analysis> {
        self.search_within(position, self.limits.clone(), monitor)
    }

    /// The same under `limits`, in the place of those that the engine was made with.
    pub fn search_within(
        &mut self,
        position: &Position,
        limits: Limits,
        mut monitor: Monitor,
    ) -> Result<Analysis> {
        if !self.settings.keep_table {
            self.forget(self.settings.seed);
        }
        let limits = monitor.watching(&limits);
        let choice = if monitor.is_listening() {
            let mut tell = |choice| monitor.tell(Progress::Iteration(analysis(position, choice)));
            self.choose(position, limits, Some(&mut tell))
        } else {
            self.choose(position, limits, None)
        };
        Ok(analysis(position, choice?))
    }

    /// Searches with all that it remembers, plays the best move and gives its text. It gives `None`
    /// if the game has a [result](Position::result), or if chance is to [roll](Position::roll).
    pub fn play(&mut self, position: &mut Position, monitor: Monitor) -> Result<Option<String>> {
        self.game.state(position)?;
        if position.result().is_some() || position.actor() == Some(Actor::Chance) {
            return Ok(None);
        }
        let best = self.choose(position, monitor.watching(&self.limits), None)?.best;
        Ok(best.map(|mv| position.play_line(&[mv])))
    }

    /// Forgets every earlier search. `seed` is for the playouts to come.
    pub fn forget(&mut self, seed: u64) {
        self.searcher.forget(seed);
    }

    pub(super) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Fails if the engine's own options for the game do not fit `position`.
    pub(super) fn ensure_able(&self, position: &Position) -> Result<()> {
        self.variant.as_ref().map_or(Ok(()), |variant| variant.of(position).map(drop))
    }

    pub(super) fn choose(
        &mut self,
        position: &Position,
        limits: Limits,
        listener: Listener,
    ) -> Result<Choice<Points>> {
        let state = self.game.state(position)?;
        let Some(variant) = &self.variant else {
            return self.searcher.choose(state, limits, listener);
        };
        let mut choice = self.searcher.choose(&variant.of(position)?.state, limits, listener)?;
        // The options may have changed the order of the moves.
        choice.best = choice.pv.first().map(|text| state.0.parse_move(text)).transpose()?;
        Ok(choice)
    }
}

fn analysis(position: &Position, mut choice: Choice<Points>) -> Analysis {
    // The searches name a move even in a drawn game, for callers that play on.
    if position.draw().is_some() && position.is_over() {
        choice.pv.clear();
    }
    Analysis {
        position: position.text(),
        best: choice.pv.first().cloned(),
        score: choice.value,
        values: choice.values,
        win_in: choice.win_in,
        pv: choice.pv,
        depth: choice.depth,
        nodes: choice.stats.nodes,
        seconds: choice.stats.elapsed.as_secs_f64(),
    }
}
