//! Small random puzzles with every hook, and their answers by plain relaxation.
//!
//! Three tokens move on one graph until each is on a home. Their moves nearly always commute, but
//! each is banned in some states, which is what a solver must not overlook.

use std::collections::HashMap;
use std::sync::Arc;

use plyward_game::{ArrayVec, Game, Hashed, Notation, Patterns, Puzzle, Random};

pub type State = [u8; 3];
const FORGOTTEN: u8 = u8::MAX;

#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// For each node, where a token may go and at what cost.
    exits: Vec<Vec<(u8, u32)>>,
    homes: Vec<u8>,
    seed: u64,
    pub lists_goals: bool,
    pub knows_predecessors: bool,
    /// How many ranks it claims beyond those that it needs, if it has ranks.
    pub spare_ranks: Option<i64>,
    /// The least cost of solving each state that can be solved.
    pub least: HashMap<State, u32>,
    /// The bound is up to this many quarters of the truth, and varies wildly.
    pub quarters: u64,
    /// A state that has lost its moves, as if the rules had been edited.
    pub stuck_at: Option<State>,
}

#[derive(Clone, Debug, Default)]
pub struct Tokens<const REVERSIBLE: bool> {
    pub places: State,
    pub rules: Arc<Rules>,
}

impl<const REVERSIBLE: bool> Tokens<REVERSIBLE> {
    pub fn random(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let nodes = 3 + random.below(7);
        let dearest = [1, 1, 4][random.below(3)];
        let mut exits = vec![Vec::<(u8, u32)>::new(); nodes];
        for _ in 0..nodes + random.below(nodes) + usize::from(!REVERSIBLE) * nodes {
            let [from, to] = [0; 2].map(|_| random.below(nodes));
            let cost = 1 + random.below(dearest) as u32;
            if from != to && exits[from].iter().all(|exit| usize::from(exit.0) != to) {
                exits[from].push((to as u8, cost));
                if REVERSIBLE {
                    exits[to].push((from as u8, cost));
                }
            }
        }
        let rules = Rules {
            exits,
            homes: (0..1 + random.below(2) as u8).collect(),
            seed,
            lists_goals: random.below(2) == 0,
            knows_predecessors: random.below(2) == 0,
            spare_ranks: [None, None, Some(0), Some(70)][(seed >> 12) as usize % 4],
            least: HashMap::new(),
            stuck_at: None,
            quarters: random.below(5) as u64,
        };
        let places = [0; 3].map(|_| random.below(nodes) as u8);
        let mut puzzle = Self { places, rules: Arc::new(rules) };
        Arc::make_mut(&mut puzzle.rules).least = puzzle.relaxed();
        puzzle
    }

    pub fn at(&self, places: State) -> Self {
        Self { places, ..self.clone() }
    }

    pub fn all_states(&self) -> Vec<State> {
        let nodes = self.rules.exits.len();
        let state = |number: usize| [number, number / nodes, number / nodes / nodes];
        (0..nodes.pow(3)).map(|number| state(number).map(|place| (place % nodes) as u8)).collect()
    }

    /// Where each move leads, and its cost.
    pub fn children(&self) -> Vec<(State, u32)> {
        let child = |&(token, to): &(u8, u8)| {
            let mut places = self.places;
            places[usize::from(token)] = to;
            (places, self.cost((token, to)))
        };
        self.moves().iter().map(child).collect()
    }

    pub fn least_cost(&self) -> Option<u64> {
        self.rules.least.get(&self.places).map(|&cost| cost.into())
    }

    pub fn has_dear_moves(&self) -> bool {
        self.rules.exits.iter().flatten().any(|exit| exit.1 > 1)
    }

    /// Bellman and Ford's.
    fn relaxed(&self) -> HashMap<State, u32> {
        let states = Vec::from_iter(self.all_states().into_iter().map(|state| self.at(state)));
        let goals = states.iter().filter(|state| state.is_goal());
        let mut least = HashMap::from_iter(goals.map(|goal| (goal.places, 0)));
        let children = Vec::from_iter(states.iter().map(Self::children));
        loop {
            let mut has_changed = false;
            for (state, children) in states.iter().zip(&children) {
                let totals = children.iter().filter_map(|(to, cost)| Some(least.get(to)? + cost));
                if let Some(best) = totals.min()
                    && least.get(&state.places).is_none_or(|&old| best < old)
                {
                    least.insert(state.places, best);
                    has_changed = true;
                }
            }
            if !has_changed {
                return least;
            }
        }
    }

    /// A number that looks random, and is the same for all orders of the tokens.
    fn noise(&self, mut numbers: [u8; 4]) -> u64 {
        numbers[..2].sort_unstable();
        numbers[2..].sort_unstable();
        tt::key_of_bits(&[self.rules.seed, u32::from_le_bytes(numbers).into()])
    }

    fn is_banned(&self, token: usize, to: u8) -> bool {
        let [from, one, other] = [0, 1, 2].map(|step| self.places[(token + step) % 3]);
        !self.places.contains(&FORGOTTEN) && self.noise([from, to, one, other]).is_multiple_of(5)
    }
}

impl<const REVERSIBLE: bool> Hashed for Tokens<REVERSIBLE> {
    fn key(&self) -> u64 {
        self.places.iter().fold(0, |key, &place| key << 8 | u64::from(place))
    }
    fn recomputed_key(&self) -> u64 {
        self.key()
    }
}

impl<const REVERSIBLE: bool> Game for Tokens<REVERSIBLE> {
    type Move = (u8, u8);
    type Moves = ArrayVec<(u8, u8), 24>;
    type Undo = u8;
    type Identity = State;

    fn generate(&self, moves: &mut Self::Moves) {
        for token in (0..3).filter(|&token| self.places[token] != FORGOTTEN) {
            let exits = self.rules.exits[usize::from(self.places[token])].iter();
            moves.extend(
                exits
                    .filter(|exit| !self.is_banned(token, exit.0))
                    .map(|exit| (token as u8, exit.0)),
            );
        }
        if self.rules.stuck_at == Some(self.places) {
            moves.clear();
        }
        // The order of two moves then differs from state to state.
        if self.rules.seed.is_multiple_of(2) && tt::key_of_bits(&self.places).is_multiple_of(3) {
            moves.reverse();
        }
    }
    fn make(&mut self, (token, to): (u8, u8)) -> u8 {
        std::mem::replace(&mut self.places[usize::from(token)], to)
    }
    fn unmake(&mut self, (token, _): (u8, u8), from: u8) {
        self.places[usize::from(token)] = from;
    }
    fn identity(&self) -> State {
        self.places
    }
}

impl<const REVERSIBLE: bool> Puzzle for Tokens<REVERSIBLE> {
    const IS_REVERSIBLE: bool = REVERSIBLE;
    const PATTERNS: Patterns = if REVERSIBLE { Patterns::sum(2) } else { Patterns::max(2) };

    fn is_goal(&self) -> bool {
        self.places.iter().all(|place| *place == FORGOTTEN || self.rules.homes.contains(place))
    }
    fn restore(&mut self, places: State) {
        self.places = places;
    }
    fn cost(&self, (token, to): (u8, u8)) -> u32 {
        let exits = &self.rules.exits[usize::from(self.places[usize::from(token)])];
        exits.iter().find(|exit| exit.0 == to).unwrap().1
    }
    fn lower_bound(&self) -> u32 {
        assert!(!self.is_dead() || self.is_goal(), "a dead state is asked for its bound");
        let noise = tt::key_of_bits(&[self.rules.seed, self.key()]);
        match self.least_cost() {
            Some(least) => (least * self.rules.quarters.saturating_sub(noise % 2) / 4) as u32,
            None if noise.is_multiple_of(3) => u32::MAX,
            None => 1,
        }
    }
    fn is_dead(&self) -> bool {
        self.least_cost().is_none() && tt::key_of_bits(&self.key()).is_multiple_of(2)
    }
    fn images(&self, [a, b, c]: State, visit: impl FnMut(State)) {
        [[a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]].into_iter().for_each(visit);
    }
    fn abstracted(&self, [a, b, c]: State, pattern: usize) -> State {
        [[a, b, FORGOTTEN], [FORGOTTEN, FORGOTTEN, c]][pattern]
    }
    fn goals(&self) -> Vec<State> {
        let is_listed = |&state: &State| self.rules.lists_goals && self.at(state).is_goal();
        self.all_states().into_iter().filter(is_listed).collect()
    }
    fn rank_count(&self) -> Option<u64> {
        (self.rules.exits.len() as u64).pow(3).checked_add_signed(self.rules.spare_ranks?)
    }
    fn rank_of(&self, state: State) -> u64 {
        state
            .iter()
            .rfold(0, |rank, &place| rank * self.rules.exits.len() as u64 + u64::from(place))
    }
    fn state_of_rank(&self, rank: u64) -> Option<State> {
        let nodes = self.rules.exits.len() as u64;
        (rank < nodes.pow(3))
            .then(|| [0, 1, 2].map(|token| (rank / nodes.pow(token) % nodes) as u8))
    }
    fn predecessors(&mut self, to: State, mut visit: impl FnMut(State, u32)) -> bool {
        for token in (0..3).filter(|_| self.rules.knows_predecessors) {
            for from in 0..self.rules.exits.len() as u8 {
                self.places = to;
                self.places[token] = from;
                let mv = (token as u8, to[token]);
                if self.is_legal(mv) {
                    visit(self.places, self.cost(mv));
                }
            }
        }
        self.rules.knows_predecessors
    }
}

impl<const REVERSIBLE: bool> Notation for Tokens<REVERSIBLE> {
    const NAME: &str = "tokens";

    fn move_text(&self, (token, to): (u8, u8)) -> String {
        format!("{token}-{to}")
    }
}

impl<const REVERSIBLE: bool> std::fmt::Display for Tokens<REVERSIBLE> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:?}", self.places)
    }
}

/// Tests a property of seeds, the same ones in every run. `PLYWARD_CASES=30` tries thirty times as many.
pub fn for_seeds(cases: u64, property: fn(u64)) {
    let cases = cases * std::env::var("PLYWARD_CASES").map_or(1, |times| times.parse().unwrap());
    let random = quickcheck::Gen::from_size_and_seed(100, 17);
    quickcheck::QuickCheck::new().rng(random).tests(cases).max_tests(cases).quickcheck(property);
}
