//! The rules against known cases, and against a plain implementation that keeps whole boards.

use std::collections::HashSet;

use plyward_game::{Game, Hashed, Notation, Player, Random, TwoPlayer};
use plyward_go::{Go, GoMove, KoRule};
use quickcheck::{Gen, QuickCheck};

fn play(options: &str, moves: &str) -> Go {
    let mut game = Go::start(&options.parse().unwrap()).unwrap();
    game.play_text(moves).unwrap();
    game
}

#[test]
fn a_snapback_is_no_ko() {
    assert!(play("", "D4 C3 C5 C4 E3 D6 B4 D5 D2 E4 C2 F4 B3 D3").parse_move("D4").is_ok());
}

#[test]
fn an_undone_move_leaves_the_history() {
    let mut game = play("", "A2 A1");
    let capture = game.parse_move("B1").unwrap();
    let undo = game.make(capture);
    game.unmake(capture, undo);
    assert!(game.is_legal(capture));
}

#[test]
fn handicaps_are_where_gtp_puts_them() {
    let points = |size: &str, stones| {
        let game = play(size, "");
        Some(
            Vec::from_iter(
                game.handicap_points(stones)?.iter().map(|&point| game.move_text(point)),
            )
            .join(" "),
        )
    };
    assert_eq!(points("size=19", 7).unwrap(), "D4 Q16 D16 Q4 D10 Q10 K10");
    assert_eq!(points("size=9", 3).unwrap(), "C3 G7 C7");
    assert_eq!(
        [points("size=8", 5), points("size=6", 2), points("size=19", 10)],
        [None, None, None]
    );
}

type Stones = Vec<Option<Player>>;

struct Plain {
    columns: usize,
    positions: Vec<(Stones, Player)>,
}

impl Plain {
    /// The points joined to `start` that are like it, and what borders them.
    fn region(&self, stones: &Stones, start: usize) -> (Vec<usize>, Stones) {
        let mut region = vec![start];
        let mut border = Vec::new();
        let mut next = 0;
        while let Some(&at) = region.get(next) {
            let distance = |other: usize| {
                (at % self.columns).abs_diff(other % self.columns)
                    + (at / self.columns).abs_diff(other / self.columns)
            };
            for other in (0..stones.len()).filter(|&other| distance(other) == 1) {
                if stones[other] != stones[start] {
                    border.push(stones[other]);
                } else if !region.contains(&other) {
                    region.push(other);
                }
            }
            next += 1;
        }
        (region, border)
    }

    fn after(&self, game: &Go, point: usize) -> Option<Stones> {
        let (before, mover) = self.positions.last().unwrap();
        let mut stones = before.clone();
        stones[point].replace(*mover).is_none().then_some(())?;
        for colour in [!*mover, *mover] {
            let dead = Vec::from_iter((0..stones.len()).filter(|&at| {
                stones[at] == Some(colour) && !self.region(&stones, at).1.contains(&None)
            }));
            dead.into_iter().for_each(|at| stones[at] = None);
        }
        let repeats = |(back, (earlier, turn)): (usize, &(Stones, Player))| {
            *earlier == stones
                && match game.rules().ko() {
                    KoRule::Simple => {
                        back == 1
                            && stones[point].is_some()
                            && before.iter().flatten().count() == stones.iter().flatten().count()
                    }
                    KoRule::Situational => *turn != *mover,
                    _ => true,
                }
        };
        let is_banned_suicide =
            stones[point].is_none() && (!game.rules().allows_suicide() || stones == *before);
        (!is_banned_suicide && !self.positions.iter().rev().enumerate().any(repeats))
            .then_some(stones)
    }

    fn black_lead(&self, stones: &Stones) -> f64 {
        let reaches = |at: usize, player| {
            stones[at].map_or_else(
                || self.region(stones, at).1.contains(&Some(player)),
                |owner| owner == player,
            )
        };
        (0..stones.len())
            .map(|at| {
                f64::from(reaches(at, Player::First)) - f64::from(reaches(at, Player::Second))
            })
            .sum()
    }
}

#[test]
fn random_games_agree_with_a_plain_implementation_and_unmake_in_full() {
    fn law(columns: u8, rows: u8, ko: u8, suicide: bool, seed: u64) {
        let columns = columns % 5 + 1;
        let rows = rows % 4 + 1;
        let ko = ["simple", "positional", "situational"][usize::from(ko % 3)];
        let mut game = play(
            &format!(
                "size={columns}x{rows},komi=0,ko={ko},suicide={}",
                if suicide { "yes" } else { "no" }
            ),
            "",
        );
        let points = Vec::from_iter(
            (0..rows)
                .flat_map(|row| (0..columns).map(move |column| (column, row)))
                .filter_map(|(column, row)| game.point(column, row)),
        );
        let mut plain = Plain {
            columns: columns.into(),
            positions: vec![(vec![None; points.len()], Player::First)],
        };
        let mut random = Random::new(seed);
        let mut made = Vec::new();
        while game.has_moves() && made.len() < 80 {
            let (stones, mover) = plain.positions.last().unwrap().clone();
            let mut legal = Vec::from_iter(
                (0..points.len()).filter_map(|at| Some((points[at], plain.after(&game, at)?))),
            );
            assert_eq!((game.black_lead(), game.mover()), (plain.black_lead(&stones), mover));
            legal.push((GoMove::PASS, stones));
            assert_eq!(
                game.moves()[..],
                Vec::from_iter(legal.iter().map(|choice| choice.0)),
                "{game}"
            );
            let choices = legal.len() - usize::from(random.below(3) > 0);
            let (mv, next) = legal.swap_remove(random.below(choices));
            made.push((game.key(), game.moves(), mv, game.make(mv)));
            plain.positions.push((next, !mover));
        }
        while let Some((key, moves, mv, undo)) = made.pop() {
            game.unmake(mv, undo);
            assert_eq!((game.key(), game.recomputed_key(), game.moves()), (key, key, moves));
        }
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 6))
        .tests(400)
        .quickcheck(law as fn(_, _, _, _, _));
}

#[test]
fn playouts_fill_no_eye() {
    let game = Go::parse_position("(;SZ[3]AB[ba][ab][bb][cb][bc])", &Default::default()).unwrap();
    for seed in 0..20 {
        let mut random = Random::new(seed);
        assert_eq!(
            [game.uniform_move(&mut random), game.playout_move(&mut random)],
            [Some(GoMove::PASS); 2]
        );
    }
    let false_eye = Go::parse_position("(;SZ[3]AB[ba][ab]AW[bb])", &Default::default()).unwrap();
    assert!(
        (0..20).any(|seed| false_eye.uniform_move(&mut Random::new(seed)) == false_eye.point(0, 0))
    );
}

/// Whether a point is ringed by the mover's stones, with too few enemies on its corners to be false.
fn is_plainly_an_eye(game: &Go, column: u8, row: u8) -> bool {
    let stone =
        |(across, down): (i8, i8)| {
            Some(game.stone(
                game.point(column.checked_add_signed(across)?, row.checked_add_signed(down)?)?,
            ))
        };
    let sides = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(stone);
    let corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(stone);
    let enemies = corners.iter().filter(|&&corner| corner == Some(Some(!game.mover()))).count();
    sides.into_iter().flatten().all(|side| side == Some(game.mover()))
        && enemies + usize::from(corners.contains(&None)) < 2
}

#[test]
fn uniform_moves_are_the_legal_ones_that_fill_no_eye() {
    let mut random = Random::new(2);
    for (columns, rows) in [(1, 6), (6, 1), (2, 3), (5, 5), (7, 4), (9, 9)] {
        let mut game = play(&format!("size={columns}x{rows},ko=simple"), "");
        // Under simple ko a game may go on for ever.
        for _ in 0..200 {
            let Some(mv) = game.uniform_move(&mut random) else { break };
            let mut expected: HashSet<GoMove> = (0..rows)
                .flat_map(|row| (0..columns).map(move |column| (column, row)))
                .filter(|&(column, row)| !is_plainly_an_eye(&game, column, row))
                .filter_map(|(column, row)| game.point(column, row))
                .filter(|&point| game.is_legal(point))
                .collect();
            if expected.is_empty() {
                expected.insert(GoMove::PASS);
            }
            let drawn =
                HashSet::from_iter((0..2000).filter_map(|_| game.uniform_move(&mut random)));
            assert_eq!(drawn, expected, "{game}");
            game.make(mv);
        }
    }
}
