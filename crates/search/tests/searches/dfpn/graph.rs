//! Random games on small graphs under each kind of history, and their values by plain means.

use std::sync::Arc;

use plyward_game::prelude::*;
use plyward_game::{Draw, Hands};

/// No history: a cycle goes on for ever.
pub const PLAIN: u8 = 0;
/// Repetition, a clock or both draw.
pub const DRAWS: u8 = 1;
/// No position may recur, or else a repetition ends the game with a result.
pub const BANS: u8 = 2;

const KINDS: usize = 2;
const PIECES_OF_A_KIND: u8 = 2;

#[derive(Clone, Copy, Debug)]
struct Edge {
    to: usize,
    /// The kind of piece that the mover must hand over to take it.
    toll: Option<usize>,
    is_progress: bool,
}

#[derive(Debug)]
struct Spot {
    mover: Player,
    edges: Vec<Edge>,
    result: Score,
}

#[derive(Debug, Default)]
struct Rules {
    spots: Vec<Spot>,
    has_hands: bool,
    occurrences: Option<usize>,
    clock: Option<u32>,
    /// What a repetition is worth to the first player, if it is allowed and does not draw.
    repetition_result: Option<Score>,
    /// Whether spots count as repetitions of each other in pairs.
    pairs_spots: bool,
    hides_history: bool,
    hides_clock: bool,
    hides_repetition_key: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    at: usize,
    /// What the first player holds; the second has the rest.
    held: [u8; KINDS],
    /// Where the history starts: just after the last progress.
    start: usize,
}

#[derive(Clone, Debug)]
pub struct Graph<const HISTORY: u8> {
    rules: Arc<Rules>,
    state: State,
    left: Vec<u64>,
}

impl<const HISTORY: u8> Graph<HISTORY> {
    pub fn random(random: &mut Random) -> Self {
        let mut chance = |one_in| random.below(one_in) == 0;
        let has_result = HISTORY == BANS && chance(2);
        let has_hands = chance(3);
        let has_clock = HISTORY == DRAWS && chance(2);
        let mut rules = Rules {
            spots: Vec::new(),
            has_hands,
            occurrences: Some(if has_hands || chance(2) { 3 } else { 2 }),
            clock: None,
            repetition_result: None,
            pairs_spots: HISTORY != PLAIN && !has_result && !has_hands && chance(4),
            hides_history: HISTORY != PLAIN && chance(6),
            hides_clock: chance(6),
            hides_repetition_key: chance(4),
        };
        if has_clock {
            rules.occurrences = rules.occurrences.filter(|_| chance(2));
            rules.clock = Some(2 + random.below(6) as u32);
        }
        rules.repetition_result = has_result.then(|| random.below(3) as Score - 1);
        let most_spots = match (HISTORY, has_hands) {
            (PLAIN, _) => 24,
            (_, true) => 4,
            (_, false) => 8,
        };
        let count = 2 + random.below(most_spots);
        let spread = [1, 1, 5][random.below(3)];
        // Progress leads beyond this spot, and no move leads back.
        let divide = random.below(count);
        for at in 0..count {
            let first = if at > divide { divide + 1 } else { 0 };
            let edges = if at > 0 && random.below(4) == 0 { 0 } else { 1 + random.below(3) };
            let edges = Vec::from_iter((0..edges).map(|_| {
                let to = first + random.below(count - first);
                let toll = (has_hands && random.below(2) == 0).then(|| random.below(KINDS));
                Edge { to, toll, is_progress: at <= divide && to > divide && random.below(2) == 0 }
            }));
            let margin = random.below(2 * spread + 1) as Score - spread as Score;
            let mover = [Player::First, Player::Second][random.below(2)];
            rules.spots.push(Spot { mover, edges, result: if has_hands { -1 } else { margin } });
        }
        let state = State { at: 0, held: [u8::from(has_hands); KINDS], start: 0 };
        Self { rules: Arc::new(rules), state, left: Vec::new() }
    }

    /// A game of spots with these movers, destinations and results, which starts at the first.
    pub fn of(spots: impl Iterator<Item = (Player, Vec<usize>, Score)>) -> Self {
        let edge = |to| Edge { to, toll: None, is_progress: false };
        let spots = spots.map(|(mover, next, result)| Spot {
            mover,
            edges: next.into_iter().map(edge).collect(),
            result,
        });
        let rules = Arc::new(Rules { spots: spots.collect(), ..Rules::default() });
        Self { rules, state: State { at: 0, held: [0; KINDS], start: 0 }, left: Vec::new() }
    }

    fn spot(&self) -> &Spot {
        &self.rules.spots[self.state.at]
    }

    fn hand(&self, player: Player) -> [u8; 8] {
        let mut hand = [0; 8];
        for (count, first) in hand.iter_mut().zip(self.state.held) {
            *count = if player == Player::First { first } else { PIECES_OF_A_KIND - first };
        }
        hand
    }

    fn after(&self, edge: Edge) -> State {
        let mut held = self.state.held;
        match edge.toll {
            Some(kind) if self.mover() == Player::First => held[kind] -= 1,
            Some(kind) => held[kind] += 1,
            None => {}
        }
        let restarts = HISTORY == DRAWS && edge.is_progress;
        State {
            at: edge.to,
            held,
            start: if restarts { self.left.len() + 1 } else { self.state.start },
        }
    }

    fn recorded_key(&self, state: State) -> u64 {
        key_of(State { at: state.at >> u8::from(self.rules.pairs_spots), ..state })
    }

    fn recent(&self) -> &[u64] {
        &self.left[self.state.start..]
    }

    fn has_recurred(&self) -> bool {
        let earlier = self.recent().iter().filter(|&&key| key == self.recorded_key(self.state));
        self.rules.occurrences.is_some_and(|occurrences| earlier.count() + 1 >= occurrences)
    }

    fn is_banned(&self, edge: Edge) -> bool {
        match self.rules.repetition_result {
            _ if HISTORY != BANS => false,
            Some(_) => self.has_recurred(),
            None => self.left.contains(&self.recorded_key(self.after(edge))),
        }
    }

    fn plies_left(&self) -> u32 {
        self.rules.clock.map_or(u32::MAX, |clock| clock.saturating_sub(self.recent().len() as u32))
    }

    fn for_mover(&self, score_of_first: Score) -> Score {
        if self.mover() == Player::First { score_of_first } else { -score_of_first }
    }

    /// The value for the mover, or `None` if there are too many lines to look at them all.
    pub fn value(&self) -> Option<Score> {
        if HISTORY == PLAIN {
            Some(self.iterated_value())
        } else {
            self.clone().minimax(&mut 20_000)
        }
    }

    fn minimax(&mut self, nodes: &mut u32) -> Option<Score> {
        *nodes = nodes.checked_sub(1)?;
        if self.draw(0).is_some() {
            return Some(0);
        }
        let mover = self.mover();
        let mut best = None;
        for mv in self.moves() {
            let undo = self.make(mv);
            let value = self.minimax(nodes)?;
            best = best.max(Some(if self.mover() == mover { value } else { -value }));
            self.unmake(mv, undo);
        }
        Some(best.unwrap_or_else(|| self.result()))
    }

    /// Minimax with 0 at the horizon, which is deepened until no state's value changes.
    fn iterated_value(&self) -> Score {
        let mut games = vec![self.clone()];
        let mut children = Vec::new();
        while let Some(game) = games.get(children.len()).cloned() {
            children.push(Vec::from_iter(game.moves().into_iter().map(|mv| {
                let mut child = game.clone();
                child.make(mv);
                games.iter().position(|known| known.state == child.state).unwrap_or_else(|| {
                    games.push(child);
                    games.len() - 1
                })
            })));
        }
        let mut for_first = vec![0; games.len()];
        loop {
            let deeper = Vec::from_iter(games.iter().zip(&children).map(|(game, children)| {
                let best = children.iter().map(|&child| game.for_mover(for_first[child])).max();
                game.for_mover(best.unwrap_or_else(|| game.result()))
            }));
            if deeper == for_first {
                return self.for_mover(for_first[0]);
            }
            for_first = deeper;
        }
    }
}

fn key_of(state: State) -> u64 {
    (state.at as u64) << 16 | u64::from(u16::from_le_bytes(state.held))
}

impl<const HISTORY: u8> Hashed for Graph<HISTORY> {
    fn key(&self) -> u64 {
        key_of(self.state)
    }

    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl<const HISTORY: u8> Game for Graph<HISTORY> {
    type Move = u8;
    type Moves = ArrayVec<u8, 5>;
    type Undo = State;
    type Identity = u64;

    const HISTORY_DRAWS: bool = HISTORY == DRAWS;
    const HISTORY_BANS_MOVES: bool = HISTORY == BANS;

    fn generate(&self, moves: &mut Self::Moves) {
        for (mv, &edge) in (0..).zip(&self.spot().edges) {
            let can_pay = edge.toll.is_none_or(|kind| self.hand(self.mover())[kind] > 0);
            if can_pay && !self.is_banned(edge) {
                moves.push(mv);
            }
        }
    }

    fn make(&mut self, mv: u8) -> State {
        let next = self.after(self.spot().edges[usize::from(mv)]);
        self.left.push(self.recorded_key(self.state));
        std::mem::replace(&mut self.state, next)
    }

    fn unmake(&mut self, _: u8, state: State) {
        self.left.pop();
        self.state = state;
    }

    fn identity(&self) -> u64 {
        self.key()
    }

    fn history(&self) -> Option<&[u64]> {
        (!self.rules.hides_history).then(|| if HISTORY == PLAIN { &[] } else { self.recent() })
    }

    fn repetition_key(&self) -> u64 {
        if self.rules.hides_repetition_key { self.key() } else { self.recorded_key(self.state) }
    }
}

impl<const HISTORY: u8> TwoPlayer for Graph<HISTORY> {
    fn mover(&self) -> Player {
        self.spot().mover
    }

    fn result(&self) -> Score {
        self.repetition_result().filter(|_| self.has_recurred()).unwrap_or(self.spot().result)
    }

    fn draw(&self, _plies_searched: usize) -> Option<Draw> {
        match HISTORY {
            DRAWS if self.plies_left() == 0 && self.has_moves() => Some(Draw::Clock),
            DRAWS if self.has_recurred() => Some(Draw::Repetition),
            _ => None,
        }
    }

    fn plies_until_draw(&self) -> Option<u32> {
        (!self.rules.hides_clock).then(|| self.plies_left())
    }

    fn repetition_result(&self) -> Option<Score> {
        self.rules.repetition_result.map(|result| self.for_mover(result))
    }

    fn hands(&self) -> Option<Hands> {
        let held = [Player::First, Player::Second].map(|player| self.hand(player));
        let hands =
            self.rules.has_hands.then(|| Hands::new(1 << 40 | self.state.at as u64, held))?;
        let has_tolls = self.spot().edges.iter().any(|edge| edge.toll.is_some());
        Some(if has_tolls { hands } else { hands.without_drops() })
    }
}
