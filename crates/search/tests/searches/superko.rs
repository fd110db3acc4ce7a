//! Go's bounds, and proofs that are reused across histories and mirror images, against a search
//! that has no table and trusts no hook.

use plyward_game::{Game, Hashed, Notation, Player, Random, Score, Superko, TwoPlayer};
use plyward_go::Go;
use search::solver::Proof;
use search::{Limits, Prover};
use tt::policy::Builtin;
use tt::{Table, Wide};

const RULES: [&str; 6] = [
    "ko=positional,komi=0",
    "ko=positional,suicide=yes,komi=1.5",
    "ko=situational,komi=-2",
    "ko=situational,suicide=yes,komi=0",
    "ko=simple,komi=0.25",
    "ko=simple,suicide=yes,komi=0",
];

fn go(size: &str, rules: &str) -> Go {
    Go::start(&format!("size={size},{rules}").parse().unwrap()).unwrap()
}

fn proofs(bytes: usize) -> Table<Proof, Builtin, Wide> {
    Table::new(bytes, Builtin::default()).unwrap()
}

/// The unfinished positions of a random game, which seldom passes and so has many captures.
fn random_game(start: &Go, plies: usize, random: &mut Random) -> Vec<Go> {
    let next = |game: &Go| {
        let moves = game.moves();
        let passes = moves.len() == 1 || random.below(8) == 0;
        let mv = if passes { *moves.last()? } else { random.choose(&moves[..moves.len() - 1])? };
        let mut game = game.clone();
        game.make(mv);
        game.has_moves().then_some(game)
    };
    std::iter::successors(Some(start.clone()), next).take(plies).collect()
}

/// Whether `player` can get `target`, unless that takes more than `plies` or `nodes` to tell.
fn secures(
    game: &mut Go,
    (player, target): (Player, Score),
    plies: u32,
    nodes: &mut u32,
) -> Option<bool> {
    let is_mover = game.mover() == player;
    if !game.has_moves() {
        return Some(if is_mover { game.result() } else { -game.result() } >= target);
    }
    *nodes = nodes.checked_sub(1)?;
    let plies = plies.checked_sub(1)?;
    let mut answer = Some(!is_mover);
    for &mv in game.moves().iter().rev() {
        let undo = game.make(mv);
        let after = secures(game, (player, target), plies, nodes);
        game.unmake(mv, undo);
        if after == Some(is_mover) {
            return after;
        }
        answer = after.and(answer);
    }
    answer
}

/// Fails if the plain search refutes the claim, and counts 1 if it bears it out.
#[track_caller]
fn confirm(game: &Go, player: Player, score: Score) -> u32 {
    let mut nodes = 1500;
    let mut depths = [4, 8, 12, 40].into_iter();
    let answer =
        depths.find_map(|plies| secures(&mut game.clone(), (player, score), plies, &mut nodes));
    assert_ne!(
        answer,
        Some(false),
        "{player:?} cannot get {score} under {:?}\n{game}",
        game.rules()
    );
    answer.is_some().into()
}

#[test]
fn what_life_secures_can_be_secured() {
    let mut random = Random::new(1);
    let mut confirmed = [0; 2];
    for rules in RULES {
        for size in ["5x1", "7x1", "3x2", "4x2", "3x3", "4x3"] {
            let start = go(size, rules);
            for game in Vec::from_iter((0..16).flat_map(|_| random_game(&start, 40, &mut random))) {
                let (lower, upper) = game.score_bounds();
                for (player, by_passing) in [(game.mover(), lower), (!game.mover(), -upper)] {
                    let (score, stones) = game.superko().unwrap().guarantee(player).unwrap();
                    if by_passing > start.superko().unwrap().guarantee(player).unwrap().0 {
                        confirmed[0] += confirm(&game, player, by_passing);
                    }
                    if stones != 0 {
                        confirmed[1] += confirm(&game, player, score);
                    }
                }
            }
        }
    }
    assert!(confirmed.iter().all(|&count| count > 300), "{confirmed:?}");
}

/// Go with no more bounds than passing gives, and with the prover's general test of history.
#[derive(Clone)]
struct Plain {
    game: Go,
    /// What Black's score is measured from.
    par: Score,
}

impl Plain {
    fn par(&self) -> Score {
        if self.mover() == Player::First { self.par } else { -self.par }
    }
}

impl Hashed for Plain {
    fn key(&self) -> u64 {
        self.game.key()
    }
    fn recomputed_key(&self) -> u64 {
        self.game.recomputed_key()
    }
}

impl Game for Plain {
    type Move = <Go as Game>::Move;
    type Moves = <Go as Game>::Moves;
    type Undo = <Go as Game>::Undo;
    type Identity = <Go as Game>::Identity;

    const HISTORY_BANS_MOVES: bool = true;

    fn generate(&self, moves: &mut Self::Moves) {
        self.game.generate(moves);
    }
    fn has_moves(&self) -> bool {
        self.game.has_moves()
    }
    fn make(&mut self, mv: Self::Move) -> Self::Undo {
        self.game.make(mv)
    }
    fn unmake(&mut self, mv: Self::Move, undo: Self::Undo) {
        self.game.unmake(mv, undo);
    }
    fn identity(&self) -> Self::Identity {
        self.game.identity()
    }
    fn history(&self) -> Option<&[u64]> {
        self.game.history()
    }
    fn repetition_key(&self) -> u64 {
        self.game.repetition_key()
    }
    fn for_each_ban(&self, visit: impl FnMut(u64)) {
        self.game.for_each_ban(visit);
    }
}

impl TwoPlayer for Plain {
    fn mover(&self) -> Player {
        self.game.mover()
    }
    fn result(&self) -> Score {
        (self.game.result() - self.par()).signum()
    }
    fn score_bounds(&self) -> (Score, Score) {
        let (lower, upper) = self.game.score_bounds();
        ((lower - self.par()).signum(), (upper - self.par()).signum())
    }
    fn proof_priority(&self, mv: Self::Move) -> i16 {
        self.game.proof_priority(mv)
    }
}

/// Miai and interior points need more room than the plain search can cope with.
#[test]
fn guarantees_on_larger_boards_are_borne_out_without_them() {
    let mut random = Random::new(3);
    let mut table = proofs(1 << 20);
    let mut confirmed = 0;
    for rules in &RULES[..5] {
        for size in ["9x1", "6x2", "4x3", "4x4", "5x4", "5x5"].repeat(2) {
            let mut last = [Score::MIN; 2];
            for game in random_game(&go(size, rules), 40, &mut random) {
                for (player, sign) in [(Player::First, 1), (Player::Second, -1)] {
                    let (score, stones) = game.superko().unwrap().guarantee(player).unwrap();
                    if stones == 0 || score <= last[player as usize] {
                        continue;
                    }
                    last[player as usize] = score;
                    table.clear();
                    let prover = Prover::new(&table).unwrap().limits(Limits::new().nodes(10_000));
                    let plain = Plain { game: game.clone(), par: sign * (score - 1) };
                    let solution = prover.solve(&plain);
                    let (lower, upper) = match game.mover() == player {
                        true => (solution.lower, solution.upper),
                        false => (-solution.upper, -solution.lower),
                    };
                    assert_eq!(upper, 1, "{player:?} cannot get {score} under {rules}\n{game}");
                    confirmed += u32::from(lower == 1);
                }
            }
        }
    }
    assert!(confirmed > 50, "{confirmed}");
}

#[test]
fn a_kept_table_serves_other_histories_and_mirror_images_soundly() {
    let mut random = Random::new(2);
    let mut confirmed = 0;
    for rules in RULES {
        for size in ["2x2", "4x1", "5x1", "3x2"] {
            let tables = [proofs(1 << 18), proofs(1 << 10)];
            for round in 0..5 {
                for game in random_game(&go(size, rules), 24, &mut random).iter().rev() {
                    let prover = Prover::new(&tables[round / 4]).unwrap();
                    let solution = prover.limits(Limits::new().nodes(3000)).solve(game);
                    confirmed += confirm(game, game.mover(), solution.lower);
                    confirmed += confirm(game, !game.mover(), -solution.upper);
                }
            }
        }
    }
    assert!(confirmed > 800, "{confirmed}");
}

#[test]
fn larger_boards_have_their_published_values_in_few_nodes() {
    for (size, points, nodes) in [("4x3", 4, 100_000), ("4x4", 2, 1_000_000)] {
        let table = proofs(1 << 24);
        let prover = Prover::new(&table).unwrap().limits(Limits::new().nodes(nodes));
        let value = prover.solve(&go(size, "komi=0")).value();
        assert_eq!(value, Some(points * Go::SCORES_PER_POINT), "{size}");
    }
}

#[test]
fn a_solve_goes_on_from_where_the_last_one_stopped() {
    let game = go("4x3", "komi=0");
    let whole = Prover::new(&proofs(1 << 22)).unwrap().solve(&game);
    let table = proofs(1 << 22);
    let prover = Prover::new(&table).unwrap().limits(Limits::new().nodes(whole.stats.nodes / 10));
    let last = (0..20).map(|_| prover.solve(&game)).find(|solution| solution.is_proven());
    assert_eq!(last.and_then(|solution| solution.value()), whole.value());
    let again = prover.solve(&game);
    assert!(again.stats.nodes < 10 && again.best.is_some(), "{again:?}");
}
