//! A made-up indexed game: a token on a random graph, with cycles, margins and extra turns.

use std::sync::Arc;

use plyward_game::prelude::*;

use crate::retrograde::Outcome;

#[derive(Clone, Debug, Default)]
pub(super) struct Room {
    /// The room that each move leads to, whether it keeps the turn, and what it banks.
    pub(super) exits: Vec<(usize, bool, Score)>,
    pub(super) result: Score,
    pub(super) is_dead: bool,
    pub(super) is_indexed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Fault {
    #[default]
    None,
    LostUnmoves,
    SmallSlices,
    LostRanks,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Map {
    pub(super) rooms: Vec<Room>,
    /// The rooms in a slice.
    pub(super) width: usize,
    /// The ranks for each room, of which one is used. It spreads a slice over several blocks.
    pub(super) spacing: u64,
    pub(super) is_banked: bool,
    pub(super) fault: Fault,
}

impl Map {
    pub(super) fn random(seed: u64, is_banked: bool) -> Self {
        let mut random = Random::new(seed);
        let count = 1 + random.below(60);
        let width = 1 + random.below(20);
        let margin = [1, 3, 300][random.below(3)];
        let reach = [0, 2, count][random.below(3)];
        let gaps = [0, 2][random.below(2)];
        let mut rooms: Vec<Room> = Vec::new();
        for number in 0..count {
            let result = random.below(2 * margin + 1) as Score - margin as Score;
            let is_dead = !is_banked && random.below(20) == 0;
            let is_indexed = random.below(10) >= gaps;
            let mut room = Room { exits: Vec::new(), result, is_dead, is_indexed };
            // Rooms with no index must not make a cycle among themselves.
            let end = if is_banked || !is_indexed {
                number
            } else {
                (number / width + 1) * width + reach
            };
            for _ in 0..if end == 0 { 0 } else { random.below(5) } {
                let end = end.min(count);
                let nearby = 1 + random.below(end);
                let gain = if is_banked { random.below(7) as Score - 2 } else { 0 };
                room.exits.push((end - 1 - random.below(nearby), random.below(4) == 0, gain));
            }
            rooms.push(room);
        }
        let spacing = if random.below(16) == 0 { 700 } else { 1 };
        Self { rooms, width, spacing, is_banked, fault: Fault::None }
    }

    /// Plain minimax to ever greater depths, in which an unfinished game is drawn.
    pub(super) fn outcomes(&self) -> Vec<Outcome> {
        let mut values = vec![0; self.rooms.len()];
        for _ in 0..=self.rooms.len() {
            values = Vec::from_iter(self.rooms.iter().map(|room| match room.is_dead {
                true => 0,
                false => {
                    room.exits.iter().map(|&exit| worth(&values, exit)).max().unwrap_or(room.result)
                }
            }));
        }
        // The distances, among the moves that keep the value.
        let mut plies = vec![u32::MAX; self.rooms.len()];
        for _ in 0..if self.is_banked { 0 } else { self.rooms.len() } {
            for (number, room) in self.rooms.iter().enumerate() {
                let best =
                    room.exits.iter().filter(|&&exit| worth(&values, exit) == values[number]);
                let lengths = best.map(|&(to, ..)| plies[to].saturating_add(1));
                plies[number] = match values[number] {
                    0 => 0,
                    1.. => lengths.min().unwrap_or(0),
                    _ => lengths.max().unwrap_or(0),
                };
            }
        }
        values.into_iter().zip(plies).map(|(value, plies)| Outcome { value, plies }).collect()
    }
}

pub(super) fn worth(values: &[Score], (to, keeps_turn, gain): (usize, bool, Score)) -> Score {
    gain + if keeps_turn { values[to] } else { -values[to] }
}

#[derive(Clone, Debug)]
pub(super) struct Maze<const UNMOVES: bool> {
    map: Arc<Map>,
    room: usize,
    turn: Player,
    lead: Score,
}

impl<const UNMOVES: bool> Maze<UNMOVES> {
    pub(super) fn new(map: &Map) -> Self {
        Self { map: Arc::new(map.clone()), room: 0, turn: Player::First, lead: 0 }
    }

    pub(super) fn at(&self, room: usize, lead: Score) -> Self {
        Self { room, lead, ..self.clone() }
    }
}

impl<const UNMOVES: bool> Hashed for Maze<UNMOVES> {
    fn key(&self) -> u64 {
        tt::key_of_bits(&self.identity())
    }

    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl<const UNMOVES: bool> Game for Maze<UNMOVES> {
    type Move = u8;
    type Moves = ArrayVec<u8, 4>;
    type Undo = (usize, Player, Score);
    type Identity = u64;

    fn generate(&self, moves: &mut Self::Moves) {
        moves.extend(0..self.map.rooms[self.room].exits.len() as u8);
    }

    fn make(&mut self, exit: u8) -> Self::Undo {
        let undo = (self.room, self.turn, self.lead);
        let (to, keeps_turn, gain) = self.map.rooms[self.room].exits[usize::from(exit)];
        self.room = to;
        self.lead += gain;
        if !keeps_turn {
            self.turn = !self.turn;
            self.lead = -self.lead;
        }
        undo
    }

    fn unmake(&mut self, _: u8, undo: Self::Undo) {
        (self.room, self.turn, self.lead) = undo;
    }

    fn identity(&self) -> u64 {
        (self.lead as u64) << 32 | (self.room as u64) << 1 | self.turn as u64
    }
}

impl<const UNMOVES: bool> TwoPlayer for Maze<UNMOVES> {
    const INDEX: Option<Index<Self>> =
        Some(if UNMOVES { Index::with_unmoves() } else { Index::new() });

    fn mover(&self) -> Player {
        self.turn
    }

    fn result(&self) -> Score {
        self.lead + self.map.rooms[self.room].result
    }

    fn draw(&self, _: usize) -> Option<Draw> {
        self.map.rooms[self.room].is_dead.then_some(Draw::Dead)
    }

    /// No line of a banked map is longer than its room's number, and no move gains more than 4.
    fn score_bounds(&self) -> (Score, Score) {
        let reach = 300 + 4 * self.room as Score;
        (self.lead - reach, self.lead + reach)
    }

    fn banked(&self) -> Option<(Score, u64)> {
        self.map.is_banked.then(|| (self.lead, tt::key_of_bits(&self.room)))
    }
}

impl<const UNMOVES: bool> Indexed for Maze<UNMOVES> {
    fn slice(&self) -> Option<u64> {
        self.map.rooms[self.room].is_indexed.then_some((self.room / self.map.width) as u64)
    }

    fn slice_size(&self, slice: u64) -> u64 {
        if slice >= self.map.rooms.len() as u64 {
            return 0;
        }
        self.map.width as u64 * self.map.spacing - u64::from(self.map.fault == Fault::SmallSlices)
    }

    fn rank(&self) -> u64 {
        (self.room % self.map.width) as u64 * self.map.spacing
    }

    fn unrank(&mut self, slice: u64, rank: u64) -> bool {
        self.room = slice as usize * self.map.width + (rank / self.map.spacing) as usize;
        self.room < self.map.rooms.len() && (self.map.fault != Fault::LostRanks || rank != 1)
    }
}

impl<const UNMOVES: bool> Unmoves for Maze<UNMOVES> {
    fn for_each_predecessor(&self, mut visit: impl FnMut(&Self)) {
        let mut before = self.clone();
        for (number, room) in self.map.rooms.iter().enumerate() {
            before.room = number;
            for &(to, keeps_turn, _) in &room.exits {
                let is_false = (number + to + self.room).is_multiple_of(7);
                let is_lost = self.map.fault == Fault::LostUnmoves && number % 2 == 0;
                if (to == self.room || is_false) && !is_lost {
                    before.turn = if keeps_turn { self.turn } else { !self.turn };
                    visit(&before);
                }
            }
        }
    }
}
