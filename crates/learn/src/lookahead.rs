//! The shallow search of self-play and of Monte-Carlo leaves. It has no table and needs no setting
//! up, which would cost more than its few nodes.
//!
//! It ignores draws by repetition and by a clock, because a network cannot see them coming.

use plyward_game::{Draw, MAX_SCORE, Player, Score, TwoPlayer};

use crate::sums::Sums;

/// The most nodes that the threats and noisy moves after one position may take. An untrained network
/// cuts off few of them.
const MOST_NOISY_NODES: u64 = 64;

pub(crate) struct Lookahead<'s, G: TwoPlayer> {
    sums: &'s mut Sums,
    pub(crate) nodes: u64,
    /// The count of nodes at which the present run of noisy moves is given up.
    last_noisy_node: u64,
    /// The latest move to cause a cutoff, which is tried first.
    killer: Option<G::Move>,
}

/// What a node is searched for.
#[derive(Clone, Copy)]
struct Window {
    alpha: Score,
    beta: Score,
    /// Whether the mover's quiet moves are searched too.
    is_full_width: bool,
}

impl<'s, G: TwoPlayer> Lookahead<'s, G> {
    pub(crate) fn new(sums: &'s mut Sums) -> Self {
        Self { sums, nodes: 0, last_noisy_node: 0, killer: None }
    }

    /// The score for `player` once the position is calm, or at most `floor` if it is no higher.
    /// With `sees_reply`, every move from there is tried as well.
    #[inline]
    pub(crate) fn score(
        &mut self,
        game: &mut G,
        player: Player,
        floor: Score,
        sees_reply: bool,
    ) -> Score {
        self.last_noisy_node = self.nodes + MOST_NOISY_NODES;
        let window = Window { alpha: floor, beta: MAX_SCORE, is_full_width: sees_reply };
        self.search_as(game, player, window)
    }

    #[inline(always)]
    fn search_as(&mut self, game: &mut G, player: Player, window: Window) -> Score {
        let flipped = Window { alpha: -window.beta, beta: -window.alpha, ..window };
        let (sign, window) = if game.mover() == player { (1, window) } else { (-1, flipped) };
        sign * self.search(game, window)
    }

    fn search(&mut self, game: &mut G, window: Window) -> Score {
        self.nodes += 1;
        if game.draw(0) == Some(Draw::Dead) {
            return 0;
        } else if !game.has_moves() {
            return game.result().signum() * MAX_SCORE;
        } else if self.nodes >= self.last_noisy_node {
            return self.sums.evaluate(game);
        }
        let is_threatened = game.is_threatened();
        let mut moves = G::Moves::default();
        let mut best = -MAX_SCORE;
        let tries_all = is_threatened || window.is_full_width;
        if tries_all {
            game.generate(&mut moves);
        } else {
            best = self.sums.evaluate(game);
            if best < window.beta {
                game.generate_noisy(&mut moves);
            }
        }
        let mover = game.mover();
        let first = moves.iter().position(|&mv| Some(mv) == self.killer).unwrap_or(0);
        for place in (first..moves.len()).chain(0..first) {
            let mv = moves[place];
            if !tries_all && !game.exchange_gains(mv, 0) {
                continue;
            }
            // An answer to a threat costs no depth.
            let is_full_width = window.is_full_width && is_threatened;
            let child = Window { alpha: window.alpha.max(best), is_full_width, ..window };
            let is_reply = window.is_full_width && !is_threatened;
            if is_reply {
                self.last_noisy_node = self.nodes + MOST_NOISY_NODES;
            }
            let undo = game.make(mv);
            best = best.max(self.search_as(game, mover, child));
            game.unmake(mv, undo);
            if best >= window.beta {
                self.killer = if is_reply { Some(mv) } else { self.killer };
                break;
            }
        }
        best
    }
}
