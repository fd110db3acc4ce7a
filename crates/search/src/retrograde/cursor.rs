//! Revisiting listed states. A game need not be able to rebuild a state from its identity, so the
//! moves that first reached it are played again.

use plyward_game::Game;

use super::listing::Arrival;

/// Copies of the states of one layer, from which every later state can be reached.
pub(super) struct Anchors<G> {
    /// The number of the first.
    pub(super) first: usize,
    pub(super) games: Vec<G>,
}

/// A state on the way from an anchor to the cursor.
struct Step<G: Game> {
    state: usize,
    moves: G::Moves,
    /// How to go back to the step before.
    way_back: Option<(G::Move, G::Undo)>,
}

/// A game that goes from one state to another by their common ancestor.
pub(super) struct Cursor<'c, G: Game> {
    anchors: &'c Anchors<G>,
    tree: &'c [Arrival],
    game: G,
    path: Vec<Step<G>>,
    descent: Vec<usize>,
}

impl<'c, G: Game> Cursor<'c, G> {
    pub(super) fn new(anchors: &'c Anchors<G>, tree: &'c [Arrival]) -> Self {
        let game = anchors.games[0].clone();
        Self { anchors, tree, game, path: Vec::new(), descent: Vec::new() }
    }

    /// The game at `state`, which must be left as it is found, and its moves.
    pub(super) fn go_to(&mut self, mut state: usize) -> (&mut G, &[G::Move]) {
        // A parent has a lower number than its children.
        loop {
            if let Some(step) = self.path.pop_if(|step| step.state > state) {
                if let Some((mv, undo)) = step.way_back {
                    self.game.unmake(mv, undo);
                }
            } else if self.path.last().is_some_and(|step| step.state == state) {
                break;
            } else if let Some(anchor) = self.anchors.games.get(state - self.anchors.first) {
                self.game.clone_from(anchor);
                self.path.clear();
                self.descent.push(state);
                break;
            } else {
                self.descent.push(state);
                state = self.tree[state].parent as usize;
            }
        }
        while let Some(state) = self.descent.pop() {
            let mv = self.path.last().map(|parent| parent.moves[self.tree[state].place as usize]);
            let way_back = mv.map(|mv| (mv, self.game.make(mv)));
            self.path.push(Step { state, moves: self.game.moves(), way_back });
        }
        (&mut self.game, self.path.last().map_or(&[], |step| &step.moves))
    }
}
