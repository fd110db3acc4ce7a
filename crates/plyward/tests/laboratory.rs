//! What comparisons conclude, on cases whose answer is known. These tests search a great deal, so
//! they are here, where tests are optimised, and not in the laboratory's own crate.

use plyward_connect4::ConnectFour;
use plyward_game::{Game, Hashed, TwoPlayer};
use plyward_lab::audit::Audit;
use plyward_lab::workload::{AlphaBetaTo, Answer, Workload};
use plyward_lab::{Comparison, Findings, Shape, random_openings};
use plyward_tictactoe::TicTacToe;
use search::{Limits, Stats};
use tt::policy::Builtin;
use tt::{Bound, Bucket, Cache, Generation, Payload, Policy, Ranked, Wide};

fn named(policies: &[Builtin]) -> Vec<(String, Builtin)> {
    policies.iter().map(|&policy| (policy.to_string(), policy)).collect()
}

fn openings<G: Game + Default>(count: usize) -> Vec<G> {
    let play = |line: Vec<G::Move>| {
        let mut game = G::default();
        line.into_iter().for_each(|mv| drop(game.make(mv)));
        game
    };
    random_openings(&G::default(), 2, count, 0).into_iter().map(play).collect()
}

#[test]
fn a_policy_seldom_beats_itself() {
    let positions = openings::<ConnectFour>(2);
    let has_winner = |attempt: &u64| {
        let comparison = Comparison::new(named(&[Builtin::Always; 2]), vec![1024]).baselines(false);
        let findings =
            comparison.salts(5 * attempt..5 * attempt + 5).run(&AlphaBetaTo::depth(6), &positions);
        let verdict = findings.unwrap().verdicts().remove(0);
        assert_ne!(verdict.standings[0].runs[0].salt, verdict.standings[1].runs[0].salt);
        assert!(verdict.standings[0].spread().unwrap() > 0.0);
        verdict.winner().is_some()
    };
    assert!((0..100).filter(has_winner).count() <= 10);
}

/// The textbook's entry: a value, a depth, a square and a bound.
#[derive(Clone, Copy)]
struct Slot([i8; 4]);

impl Payload for Slot {
    type Words = u64;

    fn pack(self) -> u64 {
        u32::from_le_bytes(self.0.map(|field| field as u8)).into()
    }

    fn unpack(word: u64) -> Self {
        Self((word as u32).to_le_bytes().map(|field| field as i8))
    }
}

impl Ranked for Slot {
    fn depth(&self) -> u32 {
        self.0[1] as u32
    }
}

#[derive(Clone)]
struct Replace {
    only_if_deeper: bool,
}

impl Policy<Slot> for Replace {
    fn choose_slot(&self, new: &Slot, bucket: &impl Bucket<Slot>) -> Option<usize> {
        bucket
            .get(0)
            .is_none_or(|old| self.should_update(&old, new, bucket.generation()))
            .then_some(0)
    }

    fn should_update(&self, old: &Slot, new: &Slot, _now: Generation) -> bool {
        !self.only_if_deeper || new.depth() > old.depth()
    }
}

struct Textbook;

fn negamax(
    game: TicTacToe,
    table: &impl Cache<Slot>,
    nodes: &mut u64,
    depth: i8,
    [mut alpha, mut beta]: [i8; 2],
) -> i8 {
    *nodes += 1;
    if !game.has_moves() {
        return game.result() as i8 * (depth + 1);
    }
    let (floor, mut squares) = (alpha, game.moves());
    squares.sort_unstable();
    if let Some(Slot([value, _, square, bound])) = table.probe(game.key()) {
        alpha = if bound == Bound::Upper as i8 { alpha } else { alpha.max(value) };
        beta = if bound == Bound::Lower as i8 { beta } else { beta.min(value) };
        if alpha >= beta {
            return value;
        }
        squares.sort_by_key(|&other| other != square as u8);
    }
    let mut best = (i8::MIN, 0);
    for square in squares {
        let mut child = game;
        child.make(square);
        let value = -negamax(child, table, nodes, depth - 1, [-beta, -alpha.max(best.0)]);
        best = if value > best.0 { (value, square as i8) } else { best };
        if value >= beta {
            break;
        }
    }
    let bound = [(best.0 <= floor, Bound::Upper), (best.0 >= beta, Bound::Lower)]
        .into_iter()
        .find(|case| case.0);
    table.store(
        game.key(),
        Slot([best.0, depth, best.1, bound.map_or(Bound::Exact, |case| case.1) as i8]),
    );
    best.0
}

impl Workload<TicTacToe> for Textbook {
    type Payload = Slot;
    type Layout = Wide<1>;

    fn describe(&self) -> String {
        "solved by negamax".into()
    }

    fn run(&self, position: &TicTacToe, table: &(impl Cache<Slot> + Sync), _: Limits) -> Answer {
        let mut stats = Stats::default();
        let value = negamax(*position, table, &mut stats.nodes, 9, [-100, 100]);
        Answer::new(Ok(value.into()), stats)
    }
}

#[test]
fn the_textbook_gap_is_detected() {
    let policies = [("deeper", true), ("always", false)]
        .map(|(name, only_if_deeper)| (name.into(), Replace { only_if_deeper }));
    let findings = Comparison::new(policies.into(), vec![1024 * 32])
        .run(&Textbook, &[TicTacToe::default()])
        .unwrap();
    assert_eq!(findings.baselines().unwrap().no_table.measures.nodes, 20_866);
    let verdict = findings.verdicts().remove(0);
    assert_eq!(verdict.winner().unwrap().policy, "always");
    let gap = verdict.standings[1].leader_saves;
    assert!((gap.low..gap.high).contains(&(1.0 - 7237.0 / 9455.0)), "{verdict}");
}

#[test]
fn false_hits_come_at_ways_over_two_to_the_bits() {
    let layouts = ["1x6", "2x8", "4x10", "3x64"].map(|text| text.parse::<Shape>().unwrap());
    let comparison =
        Comparison::new(named(&[Builtin::Shallowest]), vec![1024]).layouts(layouts).salts([1]);
    let findings = comparison
        .baselines(false)
        .run(&AlphaBetaTo::depth(9), &openings::<ConnectFour>(10))
        .unwrap();
    for run in findings.runs() {
        let shadow = run.shadow.unwrap();
        let expected = shadow.absent_probes as f64 * run.layout.false_hit_rate();
        assert!((shadow.false_hits as f64 - expected).abs() < 0.15 * expected + 0.5, "{run:?}");
        assert!(run.layout.check_bits() < 64 || shadow.changed_values + shadow.changed_moves == 0);
    }
    assert!(findings.runs().any(|run| run.shadow.unwrap().changed_values > 0));
}

#[test]
fn shadow_keys_change_no_count_and_a_kept_table_saves_nodes() {
    let comparison = Comparison::new(named(Builtin::ALL), vec![2048]).salts([3]).plies(3);
    let nodes = |comparison: Comparison<Builtin>| {
        let findings = comparison.run(&AlphaBetaTo::depth(6), &openings::<ConnectFour>(3)).unwrap();
        Vec::from_iter(findings.runs().map(|run| run.measures.nodes))
    };
    assert_eq!(nodes(comparison.clone()), nodes(comparison.shadow(true)));
    let twice = [TicTacToe::default(); 2];
    let kept = Comparison::new(named(&[Builtin::Aging]), vec![1 << 16]).keep_table(true);
    let findings = kept.run(&AlphaBetaTo::depth(9), &twice).unwrap();
    let by_position = &findings.runs().next().unwrap().measures.nodes_by_position;
    assert!(by_position[1] < by_position[0] / 2);
}

fn hostile_findings() -> Findings {
    let policies = vec![("=1+1".to_owned(), Builtin::Always), ("<i>,\"".to_owned(), Builtin::Work)];
    let comparison = Comparison::new(policies, vec![1024, 1 << 16])
        .salts(0..2)
        .labels("</title>", [("<b>&".into(), "<u>".into())]);
    comparison.run(&AlphaBetaTo::depth(9), &[TicTacToe::default()]).unwrap()
}

#[test]
fn names_stay_text() {
    let findings = hostile_findings();
    let page = findings.to_html();
    assert!(page.contains("<td>&lt;b&gt;&amp;</td>") && page.matches("</title>").count() == 1);
    assert!(!["<b>", "<i>", "<u>", "<script", "src="].iter().any(|markup| page.contains(markup)));
    let csv = findings.to_csv();
    let rows =
        Vec::from_iter(csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap));
    assert_eq!((rows.len(), &rows[0][2], &rows[2][2]), (10, "'=1+1", "<i>,\""));
    assert_eq!(findings.enough_memory().unwrap().bytes, Some(1 << 16));
}

#[test]
fn records_read_back_whole_and_damage_is_named() {
    let text = hostile_findings().to_json_lines();
    assert_eq!(Findings::from_json_lines(&text).unwrap().to_json_lines(), text);
    for (old, new, cause) in [
        ("\"format\":1", "\"format\":2", "format 2"),
        ("\"cell\":1,", "\"cell\":2,", "line 2: cell 2 is damaged"),
        ("\"nodes\":", "\"nodes\":1", "line 1: cell 0 is damaged"),
        ("\"plies\":1", "\"plies\":2", "another sweep"),
        ("\"kind\":\"sweep\"", "\"kind\":\"memory\"", "no `sweep` record"),
    ] {
        let error = Findings::from_json_lines(&text.replacen(old, new, 1)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn weak_keys_fail_the_audit() {
    let states = std::iter::successors(Some(1u64), |state| {
        Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1))
    });
    let states = Vec::from_iter(states.take(8 * 768));
    let of_low = |bits: usize| {
        let join = |parts: &[u64]| {
            parts.iter().fold(0, |key, part| key << bits | part & ((1 << bits) - 1))
        };
        Vec::from_iter(states.chunks(64 / bits).take(768).map(join))
    };
    let only_low = Vec::from_iter(states[..768].iter().map(|state| state & 0x7fff_ffff));
    for keys in [Vec::from_iter(1..=768), of_low(8), of_low(16), only_low] {
        assert!(!Audit::of_keys(&keys, 100_000).failures().is_empty(), "{:x?}", &keys[..3]);
    }
    assert_eq!(Audit::of_game(&ConnectFour::default(), 100_000).failures(), [""; 0]);
}
