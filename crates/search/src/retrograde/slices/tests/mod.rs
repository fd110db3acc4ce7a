//! The slices against plain minimax on made-up games, and against published chess endings.

mod maze;

use plyward_chess::Chess;
use plyward_game::prelude::*;
use plyward_kalah::Kalah;
use quickcheck::{Gen, QuickCheck};
use tt::policy::Builtin;
use tt::{Table, Wide};

use self::maze::{Fault, Map, Maze, Room, worth};
use super::Slices;
use super::group::BYTES_PER_PLACE;
use crate::limits::{Budget, Halt, Limits, MemoryCap};
use crate::retrograde::Outcome;
use crate::solver::{Bounds, Solver};

fn ample() -> MemoryCap {
    MemoryCap::new(1 << 30)
}

fn unlimited() -> Budget {
    Budget::start(&Limits::new())
}

fn check(tests: u64, property: fn(u64)) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 1)).tests(tests).quickcheck(property);
}

fn indexed_rooms(map: &Map) -> impl DoubleEndedIterator<Item = usize> {
    (0..map.rooms.len()).filter(|&room| map.rooms[room].is_indexed)
}

fn solve<const UNMOVES: bool>(map: &Map, threads: usize, cap: MemoryCap) -> Result<Slices, Halt> {
    let maze = Maze::<UNMOVES>::new(map);
    let mut slices = Slices::default();
    for room in indexed_rooms(map).rev() {
        slices.build(&maze.at(room, 0), &unlimited(), threads, cap)?;
    }
    Ok(slices)
}

#[track_caller]
fn assert_right(map: &Map, slices: &Slices) {
    let maze = Maze::<false>::new(map);
    let lead = if map.is_banked { 5 } else { 0 };
    for (room, outcome) in map.outcomes().into_iter().enumerate() {
        let outcome = Outcome { value: outcome.value + lead, ..outcome };
        let expected = map.rooms[room].is_indexed.then_some(outcome);
        assert_eq!(slices.probe(&maze.at(room, lead)), expected, "room {room} of {map:?}");
    }
    assert_eq!(slices.positions(), indexed_rooms(map).count() as u64);
}

#[test]
fn outcomes_are_those_of_minimax() {
    check(1500, |seed| {
        let map = Map::random(seed, false);
        let threads = 1 + seed as usize % 3;
        assert_right(&map, &solve::<true>(&map, threads, ample()).unwrap());
        assert_right(&map, &solve::<false>(&map, threads, ample()).unwrap());
    });
}

#[test]
fn banked_outcomes_are_those_of_minimax() {
    check(500, |seed| {
        let map = Map::random(seed, true);
        assert_right(&map, &solve::<false>(&map, 1 + seed as usize % 3, ample()).unwrap());
    });
}

#[test]
fn the_solver_shares_entries_between_leads() {
    check(300, |seed| {
        let map = Map::random(seed, true);
        let maze = Maze::<false>::new(&map);
        let table: Table<Bounds, _, Wide> = Table::new(1024, Builtin::default()).unwrap();
        for (room, outcome) in map.outcomes().into_iter().enumerate() {
            let lead = [0, 29_000, -7, -29_000][room % 4];
            let solution = Solver::new(&table).unwrap().solve(&maze.at(room, lead));
            assert_eq!(solution.value(), Some(outcome.value + lead), "room {room} of {map:?}");
        }
    });
}

#[test]
fn a_slice_is_solved_with_no_room_for_its_edges() {
    check(100, |seed| {
        let map = Map { width: 60, spacing: 100, ..Map::random(seed, false) };
        let cap = MemoryCap::new(6000 * (BYTES_PER_PLACE as usize + 2));
        assert_right(&map, &solve::<false>(&map, 1 + seed as usize % 2, cap).unwrap());
    });
}

/// Each room is a ply further from the end than the one before.
fn corridor(length: usize) -> Map {
    let room = |number: usize| Room {
        exits: Vec::from_iter(number.checked_sub(1).map(|to| (to, false, 0))),
        result: -1,
        is_dead: false,
        is_indexed: true,
    };
    Map { rooms: (0..length).map(room).collect(), width: length, spacing: 1, ..Map::default() }
}

#[test]
fn distances_may_outgrow_one_byte_and_two() {
    for length in [255, 256, 65_535, 65_536] {
        let map = corridor(length);
        let slices = solve::<false>(&map, 1, ample()).unwrap();
        let maze = Maze::<false>::new(&map);
        for room in 0..length {
            let expected =
                Outcome { value: if room % 2 == 0 { -1 } else { 1 }, plies: room as u32 };
            assert_eq!(slices.probe(&maze.at(room, 0)), Some(expected));
        }
    }
}

/// The longest that a game lasts if the winner makes best moves and the loser makes any.
fn longest_game(map: &Map, outcomes: &[Outcome]) -> Vec<u32> {
    let values = Vec::from_iter(outcomes.iter().map(|outcome| outcome.value));
    let mut lengths = vec![0; outcomes.len()];
    for _ in 0..outcomes.len() {
        for (number, room) in map.rooms.iter().enumerate().filter(|&(at, _)| values[at] != 0) {
            let is_played = |&&exit: &&(usize, bool, Score)| {
                let is_soonest = outcomes[exit.0].plies + 1 == outcomes[number].plies;
                values[number] < 0 || worth(&values, exit) == values[number] && is_soonest
            };
            let played = room.exits.iter().filter(is_played);
            lengths[number] = played.map(|&(to, ..)| lengths[to] + 1).max().unwrap_or(0);
        }
    }
    lengths
}

#[test]
fn a_loser_cannot_drag_the_game_out_beyond_the_slack() {
    check(500, |seed| {
        let map = Map::random(seed, false);
        let slack = solve::<true>(&map, 1, ample()).unwrap().slack();
        let outcomes = map.outcomes();
        let lengths = longest_game(&map, &outcomes);
        assert!(indexed_rooms(&map).all(|room| lengths[room] <= outcomes[room].plies + slack));
        assert!(slack == 0 || outcomes.iter().any(|outcome| outcome.value.abs() > 1));
    });
}

#[test]
fn wrong_hooks_are_refused_or_do_no_harm() {
    for fault in [Fault::LostUnmoves, Fault::SmallSlices, Fault::LostRanks] {
        let mut refusals = 0;
        for seed in 0..100 {
            let map = Map { fault, spacing: 1, ..Map::random(seed, false) };
            match solve::<true>(&map, 1, ample()) {
                Ok(slices) => assert_right(&map, &slices),
                Err(Halt::Unsuitable(_)) => refusals += 1,
                Err(halt) => panic!("{halt}"),
            }
        }
        assert!(refusals > 30, "{fault:?} is refused {refusals} times");
    }
}

#[test]
fn endless_lines_are_refused_in_a_gap_and_in_a_banked_game() {
    let mut map = corridor(3);
    map.rooms[0].exits.push((1, false, 0));
    let banked = Map { is_banked: true, ..map.clone() };
    map.rooms[..2].iter_mut().for_each(|room| room.is_indexed = false);
    for map in [map, banked] {
        assert!(matches!(solve::<false>(&map, 1, ample()), Err(Halt::Unsuitable(_))));
    }
}

#[test]
fn a_halt_keeps_whole_slices_and_a_node_is_a_position() {
    let map = Map { width: 10, ..corridor(100) };
    let last = Maze::<false>::new(&map).at(99, 0);
    let mut slices = Slices::default();
    let budget = Budget::start(&Limits::new().nodes(35));
    assert_eq!(slices.build(&last, &budget, 1, ample()), Err(Halt::Limit));
    assert_eq!(slices.positions(), 30);

    let budget = unlimited();
    slices.grow(&last, 75, &budget, 1, ample()).unwrap();
    assert_eq!((slices.positions(), budget.stats().nodes), (70, 40));

    let full = MemoryCap::new(slices.bytes());
    assert_eq!(slices.build(&last, &budget, 1, full), Err(Halt::Memory));
    slices.build(&last, &budget, 1, ample()).unwrap();
    assert_right(&map, &slices);
}

#[test]
fn slices_agree_only_with_their_own_rules() {
    let mut map = Map { width: 10, ..corridor(30) };
    let slices = solve::<false>(&map, 1, ample()).unwrap();
    assert!(slices.agrees_with(&Maze::<false>::new(&map)));
    assert!(!slices.agrees_with(&Maze::<false>::new(&Map { width: 11, ..map.clone() })));
    map.rooms[25].exits[0].1 = true;
    assert!(!slices.agrees_with(&Maze::<false>::new(&map)));
}

#[cfg(feature = "system")]
#[test]
fn slices_are_read_as_written_and_damage_never_panics() {
    use crate::stored::{Reader, Writer};

    let map = Map { spacing: 1, ..Map::random(3, false) };
    let mut file = Vec::new();
    let mut writer = Writer::start(&mut file, "slices", &[], 0).unwrap();
    solve::<false>(&map, 1, ample()).unwrap().write(&mut writer).unwrap();
    writer.finish().unwrap();
    // The checksum is left unread, so that damage gets through.
    let read = |mut file: &[u8], cap| Slices::read(&mut Reader::start(&mut file, "slices")?, cap);
    assert_right(&map, &read(&file, ample()).unwrap());
    assert!(read(&file, MemoryCap::new(100)).is_err());

    let maze = Maze::<false>::new(&map);
    for (at, bit) in (0..file.len()).flat_map(|at| [(at, 1), (at, 0x80)]) {
        let mut damaged = file.clone();
        damaged[at] ^= bit;
        if let Ok(slices) = read(&damaged, ample())
            && slices.agrees_with(&maze)
        {
            let expected = map.outcomes();
            for room in indexed_rooms(&map) {
                assert!(
                    slices.probe(&maze.at(room, 0)).is_none_or(|found| found == expected[room])
                );
            }
        }
    }
}

#[test]
fn three_man_chess_endings_have_their_published_longest_mates() {
    let position = |fen: &str| Chess::parse_position(fen, &Options::default()).unwrap();
    let mut slices = Slices::default();
    let pawn = position("8/8/8/8/8/4k3/4P3/4K3 w - - 0 1");
    slices.build(&pawn, &unlimited(), 2, ample()).unwrap();
    assert_eq!(slices.probe(&pawn), Some(Outcome { value: 0, plies: 0 }));
    for fen in ["8/8/8/4k3/8/8/8/R3K3 w - - 0 1", "3k3r/8/8/8/3K4/8/8/8 b - - 0 1"] {
        assert_eq!(slices.probe(&position(fen)), Some(Outcome { value: 1, plies: 27 }));
    }
    for (man, moves) in [('Q', 10), ('R', 16), ('P', 28)] {
        let name = position(&format!("7k/8/8/8/8/8/{man}7/K7 w - - 0 1")).slice().unwrap();
        let wins = slices.get(name).unwrap().outcomes.iter().filter(|outcome| outcome.value > 0);
        assert_eq!(wins.map(|win| win.plies).max(), Some(2 * moves - 1), "{man}");
    }
    assert_eq!(slices.slack(), 0);
}

#[test]
fn kalah_endgames_have_the_values_of_minimax() {
    fn minimax(game: &Kalah) -> Score {
        let value_after = |&pit: &u8| {
            let mut child = *game;
            child.make(pit);
            if child.mover() == game.mover() { minimax(&child) } else { -minimax(&child) }
        };
        game.moves().iter().map(value_after).max().unwrap_or_else(|| game.result())
    }

    let mut random = Random::new(1);
    let start = Kalah::start(&"pits=3,seeds=2".parse().unwrap()).unwrap();
    let mut slices = Slices::default();
    slices.build(&start, &unlimited(), 2, ample()).unwrap();
    for _ in 0..20 {
        let mut game = start;
        while let Some(pit) = random.choose(&game.moves()) {
            assert_eq!(slices.probe(&game).map(|outcome| outcome.value), Some(minimax(&game)));
            game.make(pit);
        }
    }
}
