//! One thread's playouts: down its graph, on to the end of the game, and back up.

use plyward_game::{Actor, NPlayer, Random};

use super::graph::{Edge, Graph, NodeId};
use super::{Finding, MctsSettings};
use crate::limits::Budget;
use crate::n_player::rules::{PerPlayer, Rules};
use crate::stats::Stats;

/// A leaf gets edges once it has had this many playouts.
const SAMPLES_A_LEAF: u32 = 2;

pub(super) struct Descent<'s, G: NPlayer> {
    graph: &'s mut Graph<G::Move>,
    root: &'s G,
    game: G,
    rules: Rules,
    settings: MctsSettings,
    random: Random,
    path: Vec<NodeId>,
    /// Whether a leaf has found no room for its edges.
    lacks_edges: bool,
    stats: Stats,
}

impl<'s, G: NPlayer> Descent<'s, G> {
    /// Where history bans moves, what is certain on one path need not be on another.
    const MAY_PROVE: bool = !G::HISTORY_BANS_MOVES;

    pub(super) fn new(
        graph: &'s mut Graph<G::Move>,
        root: &'s G,
        settings: MctsSettings,
        seed: u64,
    ) -> Self {
        Self {
            graph,
            root,
            game: root.clone(),
            rules: Rules::of(root),
            settings,
            random: Random::new(seed),
            path: Vec::with_capacity(256),
            lacks_edges: false,
            stats: Stats::default(),
        }
    }

    /// Plays out until the budget is spent or the root is exact.
    pub(super) fn run(mut self, budget: &Budget) -> Finding {
        let mut meter = budget.meter();
        let mut root = self.prepare_root();
        while !self.graph.nodes[root as usize].is_exact
            && self.rules.fault().is_none()
            && meter.tick().is_ok()
        {
            if self.lacks_edges || self.graph.nodes.len() >= self.graph.most_nodes {
                let Ok(moved) = self.graph.recycle(root, &mut meter) else { break };
                root = moved;
                self.lacks_edges = false;
            }
            self.descend(root);
            while let Some(id) = self.path.pop() {
                self.graph.revalue(id, Self::MAY_PROVE);
            }
        }
        if self.graph.nodes[root as usize].is_exact {
            budget.finish();
        }
        budget.record(&self.stats);
        self.finding(root)
    }

    /// The root's node, with edges unless the game is over. An earlier search may have left it.
    fn prepare_root(&mut self) -> NodeId {
        let moves = self.root.moves();
        let graph = &*self.graph;
        let has_these_moves = |&id: &NodeId| {
            let edges = &graph.edges[graph.nodes[id as usize].edges()];
            !edges.is_empty() && edges.iter().map(|edge| edge.mv).eq(moves.iter().copied())
        };
        let root = graph.find(self.root.key()).filter(has_these_moves).unwrap_or_else(|| {
            self.graph.clear();
            let root = self.graph.add(self.root.key());
            self.sample(root);
            self.game.clone_from(self.root);
            if !moves.is_empty() {
                self.expand(root, &moves);
            }
            root
        });
        // Every move that ends the game is seen now, so that no limit can hide a win in one.
        for at in self.graph.nodes[root as usize].edges() {
            let mv = self.graph.edges[at].mv;
            let undo = self.game.make(mv);
            if !self.game.has_moves() {
                let child = self.follow(at);
                self.sample(child);
            }
            self.game.unmake(mv, undo);
        }
        if !moves.is_empty() && !self.graph.nodes[root as usize].is_exact {
            self.graph.revalue(root, Self::MAY_PROVE);
        }
        root
    }

    #[inline(always)]
    fn descend(&mut self, mut id: NodeId) {
        self.game.clone_from(self.root);
        loop {
            let node = self.graph.nodes[id as usize];
            // A line that comes back to its own path is worth what that position is worth so far.
            if node.is_exact || self.path.contains(&id) {
                return;
            }
            let is_ripe = node.samples >= SAMPLES_A_LEAF;
            if node.edge_count == 0 && !(is_ripe && self.try_to_expand(id)) {
                return self.sample(id);
            }
            let Some(at) = self.choose_edge(id) else { return };
            self.path.push(id);
            self.game.make(self.graph.edges[at].mv);
            id = self.follow(at);
        }
    }

    #[inline(always)]
    fn choose_edge(&mut self, id: NodeId) -> Option<usize> {
        // A move that was legal on the path that made the node may be banned on this one.
        let is_legal = |&mv: &G::Move| !G::HISTORY_BANS_MOVES || self.game.is_legal(mv);
        match self.graph.nodes[id as usize].actor {
            Actor::Player(player) => {
                self.graph.select(id, player, self.settings.exploration, is_legal)
            }
            Actor::Chance => {
                let at = self.graph.roll(id, &mut self.random);
                is_legal(&self.graph.edges[at].mv).then_some(at)
            }
        }
    }

    /// Counts a visit of the edge whose move has just been made, and returns its child.
    #[inline(always)]
    fn follow(&mut self, at: usize) -> NodeId {
        let mut child = self.graph.edges[at].child;
        if child.is_none() && self.settings.transpositions {
            child = self.graph.find(self.game.key());
            self.stats.table.probes += 1;
            self.stats.table.hits += u64::from(child.is_some());
        }
        let child = child.unwrap_or_else(|| self.graph.add(self.game.key()));
        let edge = &mut self.graph.edges[at];
        edge.child = Some(child);
        edge.visits = edge.visits.saturating_add(1);
        child
    }

    #[inline(always)]
    fn try_to_expand(&mut self, id: NodeId) -> bool {
        let moves = self.game.moves();
        // Recycling could not keep a node that took up so much of the graph.
        if moves.is_empty() || moves.len() > self.graph.most_edges / 4 {
            return false;
        }
        self.lacks_edges |= self.graph.edges.len() + moves.len() > self.graph.most_edges;
        if !self.lacks_edges {
            self.expand(id, &moves);
        }
        !self.lacks_edges
    }

    fn expand(&mut self, id: NodeId, moves: &[G::Move]) {
        let actor = self.rules.actor(&self.game);
        let node = &mut self.graph.nodes[id as usize];
        node.actor = actor;
        node.first_edge = self.graph.edges.len() as u32;
        node.edge_count = moves.len() as u32;
        let is_roll = actor == Actor::Chance;
        let total = if is_roll { self.rules.total_weight(&self.game, moves) } else { 1.0 };
        for &mv in moves {
            let weight = if is_roll {
                (self.rules.weight(&self.game, mv) / total) as f32
            } else {
                // Moves of one priority are tried in a random order.
                f32::from(self.game.priority(mv)) + self.random.below(128) as f32 / 128.0
            };
            self.graph.edges.push(Edge { mv, child: None, visits: 0, weight });
        }
    }

    /// Adds a playout from the current position to its leaf, and leaves the game wherever it ends.
    fn sample(&mut self, id: NodeId) {
        self.graph.nodes[id as usize].is_exact = !self.game.has_moves() && Self::MAY_PROVE;
        for _ in 0..self.settings.playout_plies {
            let Some(mv) = self.playout_move() else { break };
            self.game.make(mv);
        }
        let is_over = !self.game.has_moves();
        let mut sample = PerPlayer::default();
        for (player, share) in sample[..self.rules.players].iter_mut().enumerate() {
            let value = self.rules.leaf_value(&self.game, player, is_over);
            *share = ((value - self.rules.least) / (self.rules.most - self.rules.least)) as f32;
        }
        self.graph.add_sample(id, &sample);
    }

    #[inline(always)]
    fn playout_move(&mut self) -> Option<G::Move> {
        if self.game.actor() == Actor::Chance {
            self.random.choose_weighted(&self.game.moves(), |mv| self.game.weight(mv))
        } else {
            self.game.playout_move(&mut self.random)
        }
    }

    fn finding(&self, root: NodeId) -> Finding {
        let graph = &*self.graph;
        let node = graph.nodes[root as usize];
        let mut moves = Vec::new();
        if node.actor != Actor::Chance {
            for edge in &graph.edges[node.edges()] {
                moves.push((edge.visits, graph.values(edge.child.unwrap_or(root)).to_vec()));
            }
        }
        Finding {
            root: (node.visits, graph.values(root).to_vec()),
            is_exact: node.is_exact || node.edge_count == 0,
            proof: (node.is_exact && !moves.is_empty()).then_some(node.proof as usize),
            moves,
            rules: self.rules,
        }
    }
}
