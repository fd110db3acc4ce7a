//! What has been played, for superko, for unmaking and for records.

use std::sync::Arc;

use plyward_game::{ArrayVec, Placement, Player, Points};
use zobrist::{Key, KeyHistory};

use crate::board::Board;
use crate::point::Point;
use crate::{Go, GoMove, KoRule, Rules, Undo};

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// Who played what, and how many `changes` there were before it.
    pub(crate) moves: Vec<(Player, GoMove, usize)>,
    /// Each stone that has come or gone.
    pub(crate) changes: Vec<(u16, Player)>,
    /// The distinct earlier positions that superko bans, by their repetition keys.
    pub(crate) keys: KeyHistory,
    /// For each of those, the number of moves before it.
    plies: Vec<usize>,
    /// For each of those, its stones, if the board has a [grid](Go::grid).
    pub(crate) placements: Vec<Placement>,
    /// Each player's stones after the last of `moves`, on such a board.
    pub(crate) stones: [Points; 2],
    /// The stones before the first move, and who was to move.
    pub(crate) setup: Option<Arc<Setup>>,
}

type Setup = (Vec<(Point, Player)>, Player);

impl History {
    /// Like `clone_from`, without allocating.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.moves.clone_from(&source.moves);
        self.changes.clone_from(&source.changes);
        self.keys.clone_from(&source.keys);
        self.plies.clone_from(&source.plies);
        self.placements.clone_from(&source.placements);
        self.stones = source.stones;
        if self.setup.as_ref().map(Arc::as_ptr) != source.setup.as_ref().map(Arc::as_ptr) {
            self.setup.clone_from(&source.setup);
        }
    }
}

impl Go {
    /// Makes the present position the one from which history counts.
    pub(crate) fn restart_history(&mut self) {
        let stones =
            self.board.points().filter_map(|point| Some((point, self.board.owner(point)?)));
        self.history = History {
            setup: Some((stones.collect(), self.state.turn).into()),
            ..History::default()
        };
        self.state = Undo { turn: self.state.turn, ..Undo::default() };
        if let Some(grid) = self.grid() {
            for point in self.board.points() {
                if let Some(owner) = self.board.owner(point) {
                    self.history.stones[owner as usize] |= grid.only(point);
                }
            }
        }
    }

    /// Takes back the last move since the setup, if there is one, by playing the others again.
    ///
    /// ```
    /// use plyward_game::Notation;
    ///
    /// let mut game = plyward_go::Go::default();
    /// game.play_text("E5").unwrap();
    /// assert_eq!(game.take_back(), game.parse_vertex("E5").ok());
    /// assert_eq!(game.take_back(), None);
    /// ```
    pub fn take_back(&mut self) -> Option<GoMove> {
        let &(last_player, last, _) = self.history.moves.last()?;
        *self = self.replayed(self.rules, self.history.moves.len() - 1);
        self.resume_with(last_player);
        Some(last)
    }

    /// The setup and the first `plies` moves, under `rules`.
    pub(crate) fn replayed(&self, rules: Rules, plies: usize) -> Self {
        let mut game = Self::new(rules);
        if let Some((stones, turn)) = self.history.setup.as_deref() {
            for &(point, owner) in stones {
                game.board.place(point, owner);
            }
            game.resume_with(*turn);
        }
        // A suicide that was forced must take its stones off again.
        game.rules.allows_suicide = true;
        for &(player, mv, _) in &self.history.moves[..plies] {
            game.resume_with(player);
            game.make_move(mv);
        }
        game.rules = rules;
        game
    }

    #[inline(always)]
    pub(crate) fn superko_key(&self, stones: Key, turn: Player) -> u64 {
        stones.bits() ^ u64::from(self.rules.ko == KoRule::Situational && turn == Player::Second)
    }

    #[inline]
    pub(crate) fn make_move(&mut self, mv: GoMove) -> Undo {
        let undo = self.state;
        // Under positional superko a pass leads to the same position, which is recorded later.
        if self.rules.ko == KoRule::Situational
            || self.rules.ko == KoRule::Positional && mv != GoMove::PASS
        {
            self.history.keys.push(self.superko_key(self.board.key(), undo.turn));
            self.history.plies.push(self.history.moves.len());
            if self.grid().is_some() {
                self.history.placements.push(self.placement());
            }
        }
        let first_change = self.history.changes.len();
        self.history.moves.push((undo.turn, mv, first_change));
        self.apply::<true>(mv);
        self.toggle_stones(first_change);
        undo
    }

    /// Makes or takes back the changes from `first` on, in the sets of stones.
    #[inline(always)]
    fn toggle_stones(&mut self, first: usize) {
        if let Some(grid) = self.grid() {
            for &(point, owner) in &self.history.changes[first..] {
                self.history.stones[owner as usize] ^= grid.only(point.into());
            }
        }
    }

    #[inline]
    pub(crate) fn unmake_move(&mut self, undo: Undo) {
        let Some((_, mv, first_change)) = self.history.moves.pop() else { return };
        self.toggle_stones(first_change);
        let history = &mut self.history;
        if history.plies.pop_if(|&mut ply| ply == history.moves.len()).is_some() {
            history.keys.pop();
            history.placements.pop();
        }
        for (point, owner) in history.changes.drain(first_change..).skip(1) {
            self.board.place(point.into(), owner);
        }
        self.board.remove_stone(mv.point());
        self.state = undo;
    }

    /// The chains that a locally legal move would remove, each by one stone, and whether the new
    /// stone would go with them.
    #[inline(always)]
    fn captured_chains(&self, point: Point, player: Player) -> (ArrayVec<Point, 4>, bool) {
        let is_suicide = self.rules.allows_suicide && !self.would_have_liberty(point, player);
        let loser = if is_suicide { player } else { !player };
        let mut heads = ArrayVec::new();
        for neighbour in self.board.neighbours(point) {
            let head = self.board.head(neighbour);
            if self.board.colour(neighbour) == loser.into()
                && self.board.liberties(head).is_atari()
                && !heads.contains(&head)
            {
                heads.push(head);
            }
        }
        (heads, is_suicide)
    }

    /// Calls `visit` with each stone that a locally legal move would add or remove.
    #[inline(always)]
    fn for_each_change(&self, point: Point, player: Player, mut visit: impl FnMut(Point, Player)) {
        let (chains, is_suicide) = self.captured_chains(point, player);
        if !is_suicide {
            visit(point, player);
        }
        for head in chains {
            self.board
                .chain(head)
                .for_each(|stone| visit(stone, if is_suicide { player } else { !player }));
        }
    }

    /// A quick test that clears most of the mover's points of superko: a stone that stays on the
    /// board can bring back only a position that had it.
    #[inline(always)]
    pub(crate) fn may_repeat(&self) -> impl Fn(Point) -> bool + use<> {
        let earlier = self.history.placements.iter();
        let played = earlier.fold(0, |all, placement| all | placement.stones(self.state.turn));
        let grid = self.grid().filter(|_| !self.rules.allows_suicide);
        move |point| grid.is_none_or(|grid| played & grid.only(point) != 0)
    }

    /// The repetition key of the earlier position that a locally legal move would bring back.
    #[inline(always)]
    pub(crate) fn repeated_by(&self, point: Point, player: Player) -> Option<u64> {
        let keys = self.history.keys.as_slice();
        if keys.is_empty() {
            return None;
        }
        let mut stones = self.board.key();
        self.for_each_change(point, player, |stone, owner| {
            stones ^= Board::stone_key(stone, owner)
        });
        let key = self.superko_key(stones, !player);
        let is_confirmed = |(&earlier, &ply): (&u64, &usize)| {
            earlier == key && self.would_restore(ply, point, player)
        };
        (keys.contains(&key) && keys.iter().zip(&self.history.plies).any(is_confirmed))
            .then_some(key)
    }

    /// Whether the move brings back the very stones of `ply`: every change since must cancel.
    #[cold]
    fn would_restore(&self, ply: usize, point: Point, player: Player) -> bool {
        let mut changed = [0u64; 4096 * 2 / 64];
        let mut toggle = |point: Point, owner: Player| {
            changed[point / 32] ^= 1 << (point % 32 * 2 + owner as usize)
        };
        let (_, _, first_change) = self.history.moves[ply];
        for &(stone, owner) in &self.history.changes[first_change..] {
            toggle(stone.into(), owner);
        }
        self.for_each_change(point, player, toggle);
        changed.iter().all(|&word| word == 0)
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use std::cell::Cell;

    use plyward_game::{Game, Notation, Random};

    use crate::Go;

    thread_local!(pub(crate) static KEYS_COLLIDE: Cell<bool> = const { Cell::new(false) });

    #[test]
    fn boards_that_share_a_key_cause_no_false_superko() {
        let legal_moves = |options: &str, collide: bool| {
            KEYS_COLLIDE.set(collide);
            let mut game = Go::start(&options.parse().unwrap()).unwrap();
            let mut random = Random::new(1);
            let play = |_| {
                let moves = game.moves();
                game.make(random.choose(&moves[..moves.len().checked_sub(1)?])?);
                assert!(!collide || game.board.key().bits() == 0);
                Some(moves)
            };
            Vec::from_iter((0..300).map_while(play))
        };
        for options in ["size=4", "size=3,ko=situational", "size=4x3,suicide=yes"] {
            assert_eq!(legal_moves(options, true), legal_moves(options, false));
        }
    }
}
