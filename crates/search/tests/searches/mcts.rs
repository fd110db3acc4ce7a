//! Monte-Carlo graph search against the solver and known answers.

use plyward_connect4::ConnectFour;
use plyward_game::{ArrayVec, Game, Hashed, Move, Notation, Player, Random, Score, TwoPlayer};
use plyward_go::Go;
use plyward_kalah::Kalah;
use search::mcts::{Evaluator, Selection, Settings, Trial};
use search::solver::Bounds;
use search::{AlphaBeta, Limits, Mcts, Solver};
use tt::policy::Builtin;
use tt::{NoCache, Table, Wide};

/// A one-player graph whose states are letters; a move is the letter that it leads to.
#[derive(Clone)]
struct Letter(u8);

impl Hashed for Letter {
    fn key(&self) -> u64 {
        self.0.into()
    }
    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl Game for Letter {
    type Move = u8;
    type Moves = ArrayVec<u8, 3>;
    type Undo = u8;
    type Identity = u8;

    fn generate(&self, moves: &mut Self::Moves) {
        moves.extend(
            match self.0 {
                b'R' => "CA",
                b'A' => "CGD",
                b'X' => "YD",
                b'Y' => "X",
                _ => "",
            }
            .bytes(),
        );
    }
    fn make(&mut self, to: u8) -> u8 {
        std::mem::replace(&mut self.0, to)
    }
    fn unmake(&mut self, _: u8, from: u8) {
        self.0 = from;
    }
    fn identity(&self) -> u8 {
        self.0
    }
}

impl TwoPlayer for Letter {
    fn mover(&self) -> Player {
        Player::First
    }
    fn result(&self) -> Score {
        -1
    }
}

struct Given;

impl Evaluator<Letter> for Given {
    fn evaluate(&self, _: &mut Letter, _: &mut Trial) -> f32 {
        0.5
    }
    fn priors(&self, game: &Letter, _: &[u8], weights: &mut [f32]) {
        if game.0 == b'R' {
            weights.copy_from_slice(&[0.9, 0.1]);
        }
    }
    fn finished(&self, game: &Letter) -> f32 {
        match game.0 {
            b'C' => 0.9,
            b'G' => 1.0,
            _ => 0.0,
        }
    }
}

fn playouts(count: u64) -> Limits {
    Limits::new().nodes(count)
}

#[test]
fn visits_are_counted_on_edges() {
    let mut settings = Settings::for_game::<Letter>();
    (settings.selection, settings.exploration, settings.unvisited_value) =
        (Selection::Puct, 1.0, Some(0.0));
    (settings.proofs, settings.evaluations_per_leaf) = (false, 1);
    let report = Mcts::with_evaluator(1 << 16, Given)
        .unwrap()
        .settings(settings)
        .search(&Letter(b'R'), &playouts(1_000_000));
    let (best, visits, _) = report.moves[0];
    assert_eq!((best, (visits + 5000) / 10_000), (b'A', 99));
}

#[test]
fn an_epoch_that_is_cut_short_counts_only_the_playouts_that_it_had() {
    for epoch in [0.0, 1.0 / 16.0, 1.0, 1e9] {
        let mut settings = Settings::for_game::<ConnectFour>();
        settings.epoch = epoch;
        let mut search = Mcts::new(1 << 18).unwrap().settings(settings);
        let mut total = 0;
        for count in [1, 777, 20_001] {
            let report = search.search(&ConnectFour::default(), &playouts(count));
            total += count;
            let visits: u32 = report.moves.iter().map(|&(_, visits, _)| visits).sum();
            assert_eq!(u64::from(visits), total, "epoch {epoch}");
        }
    }
}

#[test]
fn a_cycle_is_a_draw_and_beats_a_loss() {
    let report = Mcts::new(1 << 16).unwrap().search(&Letter(b'X'), &playouts(5000));
    assert_eq!((report.best(), report.win_in), (Some(b'Y'), None));
    assert!(report.value.abs() < 0.05, "{}", report.value);
}

fn assert_proofs_are_true<G: TwoPlayer>(start: &G, plies: usize) {
    let table = Table::<Bounds, _, Wide>::new(1 << 22, Builtin::default()).unwrap();
    let sign =
        |game: &G| Solver::new(&table).unwrap().winner_only(true).solve(game).sign().unwrap();
    let mut proofs = 0;
    for seed in 0..60 {
        let (mut game, mut random) = (start.clone(), Random::new(seed));
        for _ in 0..plies {
            random.choose(&game.moves()).map(|mv| game.make(mv));
        }
        let mut search = Mcts::new(1 << 16).unwrap().threads(1 + seed as usize % 2);
        let report = search.search(&game, &playouts(20_000));
        if let Some((plies, mv)) = report.win_in.zip(report.best()) {
            let mut after = game.clone();
            after.make(mv);
            assert_eq!(
                [sign(&game), sign(&after) * if after.mover() == game.mover() { 1 } else { -1 }],
                [plies.signum(); 2]
            );
            proofs += 1;
        }
    }
    assert!(proofs >= 10, "{proofs}");
}

#[test]
fn proven_results_agree_with_the_solver_through_extra_turns_threads_and_recycling() {
    assert_proofs_are_true(&ConnectFour::default(), 18);
    assert_proofs_are_true(&Kalah::start(&"pits=4,seeds=2".parse().unwrap()).unwrap(), 7);
}

#[test]
fn a_full_graph_is_recycled_and_the_search_goes_on() {
    for (threads, seed) in [(1, 1), (1, 2), (1, 3), (1, 4), (1, 11), (1, 17), (2, 5)] {
        let mut search = Mcts::new(1 << 16).unwrap().threads(threads);
        search.reset(seed);
        let report = search.search(&ConnectFour::default(), &playouts(60_000));
        assert_eq!(report.stats.nodes, 60_000);
        assert!(report.recyclings > 10 && report.stats.table.hits > 0);
        // Only one thread plays the same games every time.
        assert!(threads > 1 || report.best() == Some(3), "seed {seed}");
    }
}

#[test]
fn the_graph_is_reused_between_moves_with_and_without_transpositions() {
    for transpositions in [true, false] {
        let mut settings = Settings::for_game::<ConnectFour>();
        settings.transpositions = transpositions;
        let (mut search, mut game) =
            (Mcts::new(1 << 22).unwrap().settings(settings), ConnectFour::default());
        let report = search.search(&game, &playouts(20_000));
        assert_eq!(report.stats.table.hits > 0, transpositions);
        report.pv[..2].iter().for_each(|&mv| _ = game.make(mv));
        assert!(search.search(&game, &playouts(1)).moves.iter().map(|mv| mv.1).sum::<u32>() > 100);
    }
}

#[test]
fn a_kept_graph_never_plays_a_banned_move() {
    let mut search = Mcts::new(1 << 18).unwrap();
    for seed in 0..30 {
        let (mut game, mut random) =
            (Go::start(&"size=3x2,komi=0.5".parse().unwrap()).unwrap(), Random::new(seed));
        while let Some(&mv) =
            game.moves().iter().rev().nth(1 + random.below(2)).or(game.moves().first())
        {
            let mut line = game.clone();
            for mv in search.search(&game, &playouts(300)).pv {
                assert!(line.moves().contains(&mv));
                line.make(mv);
            }
            game.make(mv);
        }
    }
}

#[test]
fn a_lost_position_gets_the_longest_defence() {
    let game =
        ConnectFour::parse_position("117766457144474765645312366", &Default::default()).unwrap();
    let table = Table::<Bounds, _, Wide>::new(1 << 20, Builtin::default()).unwrap();
    // A value in Connect Four says how soon the game is won.
    let value = |game: &ConnectFour| Solver::new(&table).unwrap().solve(game).value().unwrap();
    for seed in 0..10 {
        let mut search = Mcts::new(1 << 22).unwrap();
        search.reset(seed);
        let report = search.search(&game, &playouts(20_000));
        let mut after = game;
        after.make(report.best().unwrap());
        assert!(report.win_in < Some(0) && value(&game) == -value(&after), "{report:?}");
    }
}

/// Take one to three sticks, and win by taking the last. No move has a code, and no prior is a number.
#[derive(Clone)]
struct Nim(u8, Player);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Take(u8);

impl Move for Take {
    fn encode(self) -> u16 {
        u16::MAX
    }
    fn decode(_: u16) -> Option<Self> {
        None
    }
}

impl Hashed for Nim {
    fn key(&self) -> u64 {
        2 * u64::from(self.0) + self.1 as u64
    }
    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl Game for Nim {
    type Move = Take;
    type Moves = ArrayVec<Take, 3>;
    type Undo = ();
    type Identity = u64;

    fn generate(&self, moves: &mut Self::Moves) {
        moves.extend((1..=self.0.min(3)).map(Take));
    }
    fn make(&mut self, take: Take) {
        *self = Self(self.0 - take.0, !self.1);
    }
    fn unmake(&mut self, take: Take, (): ()) {
        *self = Self(self.0 + take.0, !self.1);
    }
    fn identity(&self) -> u64 {
        self.key()
    }
}

impl TwoPlayer for Nim {
    fn mover(&self) -> Player {
        self.1
    }
    fn result(&self) -> Score {
        -1
    }
    fn prior(&self, _: Take) -> f32 {
        f32::NAN
    }
}

#[test]
fn moves_without_codes_are_played_well_by_every_search() {
    for sticks in [5, 10, 15] {
        let game = Nim(sticks, Player::First);
        let winning = Some(Take(sticks % 4));
        let report = Mcts::new(1 << 18).unwrap().search(&game, &playouts(5000));
        assert_eq!((report.best(), report.value, report.moves.len()), (winning, 1.0, 3));
        assert_eq!(Solver::new(&NoCache).unwrap().solve(&game).best, winning);
        let table: Table<_> = Table::new(1 << 16, Builtin::default()).unwrap();
        assert_eq!(AlphaBeta::new(&table).search(&game).best(), winning);
        let losing = Take(sticks % 4 % 3 + 1);
        assert_eq!(AlphaBeta::new(&table).only_moves(&[losing]).search(&game).best(), Some(losing));
    }
}
