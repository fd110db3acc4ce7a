use plyward_game::TwoPlayer;

use super::graph::Graph;
use super::value::{WON, expected};

/// How a descent weighs a move's value against how little it has been tried.
///
/// ```
/// use search::mcts::{Selection, Settings};
///
/// let settings = Settings::for_game::<plyward_tictactoe::TicTacToe>();
/// assert_eq!(settings.selection, Selection::Uct);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// `value + exploration * sqrt(ln N / n)`, with every move tried once first.
    Uct,
    /// `value + exploration * prior * sqrt(N) / (1 + n)`.
    Puct,
}

/// The settings of a Monte-Carlo search. Values are on a scale from -1 to 1.
///
/// ```
/// use plyward_tictactoe::TicTacToe;
/// use search::{Mcts, mcts::Settings};
///
/// let mut settings = Settings::for_game::<TicTacToe>();
/// settings.exploration = 0.7;
/// let search = Mcts::<TicTacToe>::new(1 << 20)?.settings(settings);
/// # Ok::<(), tt::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The formula.
    pub selection: Selection,
    /// The formula's constant.
    pub exploration: f32,
    /// The value of an untried move under PUCT; `None` for that of its position.
    pub unvisited_value: Option<f32>,
    /// With `Some(k)`, a move also learns from playouts that play it later (RAVE), which never
    /// count for more than `k` visits of its own.
    pub rave: Option<f32>,
    /// Whether paths to one position share a node. Without, the graph is a tree.
    pub transpositions: bool,
    /// Whether certain wins and losses are passed up the graph.
    pub proofs: bool,
    /// How many times a position is evaluated before it gets a node. An evaluator that always
    /// gives the same answer wants 1.
    pub evaluations_per_leaf: u32,
    /// The length of a move's epoch, as a share of its visits so far. A move that is chosen is
    /// followed for that many more playouts before its node chooses again, as in UCB2. Most
    /// playouts then start deep in the graph. With 0, every playout chooses all the way down.
    ///
    /// It is 1/16 by default, and 0 with RAVE. Much above 1, the first moves tried take nearly all
    /// the playouts. A negative share or NaN acts as 0.
    pub epoch: f32,
}

impl Settings {
    /// PUCT with RAVE for a game whose [moves commute](TwoPlayer::MOVES_COMMUTE), else UCT.
    pub fn for_game<G: TwoPlayer>() -> Self {
        let plain = Self {
            selection: Selection::Uct,
            exploration: 1.4,
            unvisited_value: None,
            rave: None,
            transpositions: true,
            proofs: true,
            evaluations_per_leaf: 2,
            epoch: 1.0 / 16.0,
        };
        let rave = Self {
            selection: Selection::Puct,
            exploration: 0.5,
            rave: Some(1500.0),
            evaluations_per_leaf: 4,
            epoch: 0.0,
            ..plain
        };
        if G::MOVES_COMMUTE { rave } else { plain }
    }

    /// About how many bytes a graph needs for `nodes` positions of so many `moves` each.
    ///
    /// ```
    /// let settings = search::mcts::Settings::for_game::<plyward_tictactoe::TicTacToe>();
    /// assert!(settings.graph_bytes(5478, 9) < 2 << 20);
    /// ```
    pub fn graph_bytes(&self, nodes: usize, moves: usize) -> usize {
        Graph::bytes_for(nodes, moves, self.rave.is_some())
    }

    /// The value in the graph of a finished game that is worth `result`.
    #[inline]
    pub(super) fn proven_if_decisive(&self, result: f32) -> f32 {
        let value = expected(result);
        if self.proofs && value.abs() == 1.0 { value * WON } else { value }
    }
}
