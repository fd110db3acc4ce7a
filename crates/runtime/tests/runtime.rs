//! The runtime on a game that is not bundled, against the searches called directly.

use std::fmt;

use plyward_cube::Cube;
use plyward_game::prelude::*;
use plyward_lab::matches::{Contestant, Played, Reply};
use plyward_lab::workload::AlphaBetaTo;
use plyward_runtime::results::Solved;
use plyward_runtime::{
    CompareSettings, Error, LoadedGame, MatchSettings, Monitor, Progress, Runtime, Settings,
};
use search::alphabeta::Entry;
use search::{AlphaBeta, Limits, Stop};
use serde_json::json;
use tt::Table;
use tt::policy::Builtin;

/// Take one to three sticks; whoever takes the last one wins by half a point.
#[derive(Clone, Copy)]
struct Nim {
    sticks: Value<u8>,
    turn: Value<Player>,
}
hashed!(Nim { sticks, turn });

impl Default for Nim {
    fn default() -> Self {
        Self { sticks: Value::new(21), turn: Value::default() }
    }
}

impl Game for Nim {
    type Move = u8;
    type Moves = ArrayVec<u8, 3>;
    type Undo = Self;
    type Identity = [u64; 1];

    /// The most first, so that a move's place in the list is not its code.
    fn generate(&self, moves: &mut Self::Moves) {
        moves.extend((1..=self.sticks.get().min(3)).rev());
    }

    fn make(&mut self, taken: u8) -> Self {
        let before = *self;
        self.sticks.set(self.sticks.get() - taken);
        self.turn.toggle();
        before
    }

    fn unmake(&mut self, _: u8, before: Self) {
        *self = before;
    }

    fn identity(&self) -> [u64; 1] {
        self.packed()
    }
}

impl TwoPlayer for Nim {
    const SCORING: Scoring = Scoring::Margin;

    fn mover(&self) -> Player {
        self.turn.get()
    }

    fn result(&self) -> Score {
        -1
    }
}

impl Notation for Nim {
    const NAME: &str = "nim";
    const OPTIONS: &[&str] = &["sticks"];
    const SCORES_PER_POINT: Score = 2;

    fn start(options: &Options) -> Result<Self, TextError> {
        let sticks = Value::new(options.get("sticks")?.unwrap_or(21));
        Ok(Self { sticks, ..Self::default() })
    }

    fn move_text(&self, taken: u8) -> String {
        taken.to_string()
    }

    fn facts(&self) -> Vec<(&'static str, Fact)> {
        vec![("sticks", Fact::Number(self.sticks.get().into()))]
    }
}

impl fmt::Display for Nim {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&"|".repeat(self.sticks.get().into()))
    }
}

/// An outside engine that always takes as many sticks as its command says.
struct Greedy(u8);

impl Contestant<Nim> for Greedy {
    fn new_game(&mut self, _seed: u64) {}

    fn reply(&mut self, _: &Played<Nim>) -> Reply<u8> {
        Reply::Move(self.0)
    }
}

fn load(spec: &str) -> LoadedGame {
    let runtime = Runtime::builder()
        .game_with_protocol::<Nim>("take", |engine, _| {
            Ok(Box::new(Greedy(engine.command.parse().unwrap())))
        })
        .puzzle::<Cube>();
    runtime.build().load(spec).unwrap()
}

fn to_depth(depth: u32) -> Settings {
    let mut settings = Settings::default();
    settings.depth = Some(depth);
    settings.table = Some(1 << 16);
    settings
}

#[test]
fn a_position_keeps_its_text_and_a_bad_move_changes_nothing() {
    let mut position = load("nim:sticks=5").position("1").unwrap();
    assert!(position.play("1 7").unwrap_err().to_string().starts_with("move 2: `7` is illegal"));
    position.play_move("2").unwrap();
    let key = format!("{:016x}", position.downcast::<Nim>().unwrap().key());
    let expected =
        json!({ "position": "1 2", "key": key, "moves": ["2", "1"], "over": false, "sticks": 2 });
    assert_eq!(json!(position.show()), expected);
}

#[test]
fn values_follow_the_theory_of_nim_in_points() {
    for sticks in 1..12 {
        let game = load(&format!("nim:sticks={sticks}"));
        let mut solver = game.solver(&Settings::default()).unwrap();
        let solved = json!(solver.solve(&game.start().unwrap(), Monitor::new()).unwrap());
        assert_eq!(solved["value"], if sticks % 4 == 0 { -0.5 } else { 0.5 });
        let winning = (sticks % 4).to_string();
        assert!(sticks % 4 == 0 || solved["best"] == winning);
    }
}

#[test]
fn an_engine_visits_the_nodes_of_the_search_itself() {
    let table: Table<Entry> = Table::new(1 << 16, Builtin::default()).unwrap();
    let direct = AlphaBeta::new(&table).limits(Limits::new().depth(12)).search(&Nim::default());
    let game = load("nim");
    let mut engine = game.engine(&to_depth(12)).unwrap();
    // The second search must not profit from the first.
    for _ in 0..2 {
        let mut depths = Vec::new();
        let monitor = Monitor::new().progress(|news| {
            if let Progress::Iteration(analysis) = news {
                depths.push(analysis.depth);
            }
        });
        let analysis = engine.search(&game.start().unwrap(), monitor).unwrap();
        assert_eq!((analysis.nodes, analysis.depth), (direct.stats.nodes, direct.depth));
        assert_eq!(depths, Vec::from_iter(1..=direct.depth));
    }
}

#[test]
fn a_comparison_is_the_same_sweep_as_the_laboratorys() {
    let mut varied = CompareSettings::default();
    varied.policies = vec!["depth".into()];
    varied.tables = vec![128];
    varied.plies = 5;
    let game = load("nim");
    let mut comparison = game.comparison(&to_depth(12), &varied).unwrap();
    comparison.add(game.start().unwrap(), Monitor::new()).unwrap();
    let mut findings = comparison.run(Monitor::new()).unwrap();

    let direct = plyward_lab::Comparison::new(vec![("depth".into(), Builtin::Depth)], vec![128])
        .plies(5)
        .labels("nim", [(String::new(), "the start".into())])
        .run(&AlphaBetaTo::depth(12), &[Nim::default()]);
    // Merging refuses other positions, another search, and other node counts.
    findings.merge(direct.unwrap()).unwrap();
    assert_eq!(findings.runs().count(), 5);
}

#[test]
fn an_outside_engine_plays_its_own_moves_and_forfeits_an_illegal_one() {
    let game = load("nim:sticks=5");
    let mut sides = MatchSettings::new("take:3", "take:1");
    sides.games = 2;
    sides.opening_plies = 0;
    let starts = [game.start().unwrap()];
    let mut games = game.start_match(&Settings::default(), &sides, &starts, Stop::new()).unwrap();
    let first = games.next().unwrap();
    assert_eq!((first.result, first.ending.as_str()), (-1, "forfeit: the illegal move 3"));
    assert!(first.record.ends_with("\n3 1"), "{}", first.record);
    let second = games.next().unwrap();
    assert!(!second.is_forfeit && second.record.ends_with("\n1 3 1"), "{}", second.record);
    assert!(games.next().is_none());
    assert_eq!((games.score().losses, games.score().forfeits), (2, 1));
}

#[test]
fn a_raised_flag_stops_one_call_and_not_the_next() {
    let cube = load("cube");
    let position = cube.position("R U F2 R' U2 F").unwrap();
    let mut solver = cube.solver(&Settings::default()).unwrap();
    let stop = Stop::new();
    stop.raise();
    for (monitor, is_proven) in [(Monitor::new().stop(stop), false), (Monitor::new(), true)] {
        let Ok(Solved::Puzzle(found)) = solver.solve(&position, monitor) else { panic!() };
        assert_eq!((found.proven, found.stopped.is_none()), (is_proven, is_proven));
    }
}

#[test]
fn every_command_that_takes_threads_refuses_a_number_out_of_range() {
    for threads in [0, 1025, usize::MAX] {
        let mut settings = to_depth(2);
        settings.threads = threads;
        let game = load("nim");
        let errors = [
            game.engine(&settings).err(),
            game.solver(&settings).err(),
            load("cube").solver(&settings).err(),
            game.perft(&settings).err(),
            game.counter(&settings).err(),
            game.comparison(&settings, &Default::default()).err(),
        ];
        for error in errors {
            assert_eq!(error.unwrap().to_string(), "threads must be from 1 to 1024");
        }
    }
}

#[test]
fn every_command_refuses_another_games_position() {
    let game = load("nim");
    let settings = to_depth(2);
    let mut foreign = load("cube").start().unwrap();
    let sides = MatchSettings::new("alphabeta", "alphabeta");
    let errors = [
        game.engine(&settings).unwrap().search(&foreign, Monitor::new()).err(),
        game.engine(&settings).unwrap().play(&mut foreign, Monitor::new()).err(),
        game.solver(&settings).unwrap().solve(&foreign, Monitor::new()).err(),
        game.perft(&settings).unwrap().count(&foreign, Monitor::new()).err(),
        game.counter(&settings).unwrap().count(&foreign, Monitor::new()).err(),
        game.checker(&settings).unwrap().check(&foreign, Monitor::new()).err(),
        game.audit(&foreign, &Default::default()).err(),
        game.comparison(&settings, &Default::default())
            .unwrap()
            .add(foreign.clone(), Monitor::new())
            .err(),
        game.start_match(&settings, &sides, &[foreign], Stop::new()).err(),
    ];
    for error in errors {
        assert_eq!(error, Some(Error::BadInput("the position is not one of nim".into())));
    }
}

#[test]
fn work_can_move_to_another_thread() {
    let game = load("nim");
    let mut engine = game.engine(&to_depth(21)).unwrap();
    let mut solver = game.solver(&Settings::default()).unwrap();
    let thread = std::thread::spawn(move || {
        let start = game.start().unwrap();
        let searched = json!(engine.search(&start, Monitor::new()).unwrap());
        let solved = json!(solver.solve(&start, Monitor::new()).unwrap());
        [searched["best"].clone(), solved["best"].clone()]
    });
    assert_eq!(thread.join().unwrap(), ["1", "1"]);
}
