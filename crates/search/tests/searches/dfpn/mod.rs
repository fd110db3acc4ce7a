//! Proof-number search against plain minimax.

mod graph;
mod shapes;

use graph::{BANS, DRAWS, Graph, PLAIN};
use plyward_chess::Chess;
use plyward_game::{Game, Notation, Random, Score, TwoPlayer};
use plyward_go::Go;
use search::solver::ProofNumbers;
use search::{Dfpn, Halt, Limits};
use tt::policy::Builtin;
use tt::{Cache, NoCache, Stored, Table, Wide};

type Numbers = Table<ProofNumbers, Builtin, Wide>;

/// A table or none, as one type, so that the search is compiled once for each game.
struct AnyTable(Option<Numbers>);

impl AnyTable {
    fn new(buckets: usize, policy: Builtin) -> Self {
        Self(Table::new(buckets * Numbers::bucket_bytes(), policy).ok())
    }
}

impl Cache<ProofNumbers> for AnyTable {
    fn probe(&self, key: u64) -> Option<ProofNumbers> {
        self.0.as_ref().map_or(NoCache.probe(key), |table| table.probe(key))
    }

    fn store(&self, key: u64, entry: ProofNumbers) -> Stored {
        self.0.as_ref().map_or(NoCache.store(key, entry), |table| table.store(key, entry))
    }

    fn verifies_whole_key(&self) -> bool {
        true
    }

    fn capacity(&self) -> usize {
        self.0.as_ref().map_or(0, Cache::capacity)
    }
}

/// Solves each position of a random line with one table, in full and under limits.
fn agrees_along_a_line<const HISTORY: u8>(seed: u64) {
    let random = &mut Random::new(seed);
    let mut game = Graph::<HISTORY>::random(random);
    let policy = Builtin::ALL[random.below(Builtin::ALL.len())];
    let table = AnyTable::new([0, 1, 4, 256, 256][random.below(5)], policy);
    let threads = if random.below(16) == 0 { 3 } else { 1 };
    let search = |limits| Dfpn::new(&table).unwrap().threads(threads).limits(limits);
    for _ in 0..6 {
        let Some(value) = game.value() else { return };
        let depth = Limits::new().depth(1 + random.below(5) as u32);
        let nodes = Limits::new().nodes(random.below(40) as u64);
        for (limits, halt) in [(depth, Halt::Depth), (nodes, Halt::Limit)] {
            let partial = search(limits).solve(&game);
            assert!((partial.lower..=partial.upper).contains(&value), "{partial:?} {game:?}");
            assert!(partial.halt.is_none_or(|found| found == halt));
        }
        let solution = search(Limits::new()).solve(&game);
        assert_eq!((solution.value(), &solution.halt), (Some(value), &None), "{game:?}");
        if game.is_over() {
            return;
        }
        let mut child = game.clone();
        child.make(solution.best.unwrap());
        let sign = if child.mover() == game.mover() { 1 } else { -1 };
        assert_eq!(child.value().map(|value| sign * value), Some(value), "{game:?}");
        game.make(random.choose(&game.moves()).unwrap());
    }
}

fn holds_for_seeds(property: fn(u64)) {
    let seeds = quickcheck::Gen::from_size_and_seed(100, 18);
    quickcheck::QuickCheck::new().rng(seeds).tests(1500).quickcheck(property);
}

#[test]
fn endless_play_is_worth_nothing() {
    holds_for_seeds(agrees_along_a_line::<PLAIN>);
}

#[test]
fn values_respect_repetition_and_clocks_whether_shown_or_hidden() {
    holds_for_seeds(agrees_along_a_line::<DRAWS>);
}

#[test]
fn values_respect_superko_and_losses_by_repetition() {
    holds_for_seeds(agrees_along_a_line::<BANS>);
}

#[test]
fn transpositions_do_not_swamp_the_numbers() {
    let table = AnyTable::new(1 << 14, Builtin::Work);
    let search = Dfpn::new(&table).unwrap().limits(Limits::new().nodes(1_000_000));
    assert_eq!(search.solve(&shapes::ladder(3, 201)).value(), Some(1));
}

#[test]
fn a_long_line_is_followed_as_far_as_the_horizon() {
    let table = AnyTable::new(0, Builtin::Work);
    let solve = |plies| Dfpn::new(&table).unwrap().solve(&shapes::ladder(1, plies));
    assert_eq!(solve(4000).value(), Some(-1));
    assert_eq!(solve(4001).halt, Some(Halt::Depth));
}

#[test]
fn a_tangle_of_cycles_is_not_searched_once_for_each_way_through_it() {
    let table = AnyTable::new(1 << 14, Builtin::Work);
    let search = Dfpn::new(&table).unwrap().limits(Limits::new().nodes(2_000_000));
    assert_eq!(search.solve(&shapes::pursuit(5)).value(), Some(0));
}

#[test]
fn go_has_the_values_that_were_found_without_a_table() {
    let table = AnyTable::new(1 << 14, Builtin::Work);
    for line in include_str!("../go-solved.txt").lines().filter(|line| !line.starts_with('#')) {
        let [size, moves, points] = Vec::from_iter(line.split('|').map(str::trim))[..] else {
            panic!("{line}")
        };
        let mut game = Go::start(&format!("size={size},komi=0").parse().unwrap()).unwrap();
        game.play_text(moves).unwrap();
        let value = points.parse::<Score>().unwrap() * Go::SCORES_PER_POINT;
        assert_eq!(Dfpn::new(&table).unwrap().solve(&game).value(), Some(value), "{line}");
    }
}

#[test]
fn chess_respects_repetition_the_clock_and_claims_across_a_kept_table() {
    let table = AnyTable::new(1 << 14, Builtin::Work);
    let search = Dfpn::new(&table).unwrap().limits(Limits::new().nodes(1_000_000));
    for (fen, moves, value) in [
        ("k7/8/2K5/8/8/8/8/7R w - - 97 1", "", 1),
        ("k7/8/2K5/8/8/8/8/7R w - - 98 1", "", 0),
        // White is lost, unless the king's step is the third occurrence.
        ("8/8/8/8/8/5k2/r7/7K w - - 0 1", "Kg1 Rb2 Kh1 Ra2", -1),
        ("8/8/8/8/8/5k2/r7/6K1 b - - 0 1", "Rb2 Kh1 Ra2 Kg1 Rb2 Kh1 Ra2", 0),
        ("7k/7p/5K2/8/8/8/8/6R1 b - - 100 120", "", 0),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 100 120", "", 1),
    ] {
        let mut game = Chess::from_fen(fen).unwrap();
        game.play_text(moves).unwrap();
        assert_eq!(search.solve(&game).value(), Some(value), "{fen}: {moves}");
    }
}
