//! Go as the searches see it.

use plyward_game::{
    FeatureList, Features, Game, Hashed, Player, Random, Score, Scoring, SmallVec, Superko,
    TwoPlayer,
};
use zobrist::Key;

use crate::bitboard::Grid;
use crate::board::Board;
use crate::point::Point;
use crate::position::{KO_POINTS, TURNS};
use crate::superko::Stones;
use crate::{Go, GoMove, Undo};

impl Hashed for Go {
    #[inline]
    fn key(&self) -> u64 {
        self.key_with(self.board.key())
    }

    fn recomputed_key(&self) -> u64 {
        let stones = self
            .board
            .points()
            .filter_map(|point| Some(Board::stone_key(point, self.board.owner(point)?)));
        self.key_with(stones.fold(Key::EMPTY, |key, stone| key ^ stone))
    }

    fn base_keys(&self) -> Vec<u64> {
        let of_point = |point| {
            let [black, white] =
                [Player::First, Player::Second].map(|owner| Board::stone_key(point, owner));
            [black, white, KO_POINTS.get(zobrist::Below::new(point))].map(Key::bits)
        };
        let no_ko = KO_POINTS.get(zobrist::Below::new(crate::point::NOWHERE)).bits();
        self.board
            .points()
            .flat_map(of_point)
            .chain([no_ko])
            .chain(TURNS.as_slice().iter().copied())
            .collect()
    }

    #[inline(always)]
    fn features(&self) -> Option<&impl Features> {
        Some(self)
    }
}

impl Features for Go {
    #[inline(always)]
    fn list_features(&self, list: &mut FeatureList) {
        for point in self.board.points() {
            list.value(self.board.owner(point));
        }
        list.value(self.state.turn);
        list.value(self.state.passes > 0);
    }
}

impl Game for Go {
    type Move = GoMove;
    type Moves = SmallVec<[GoMove; 362]>;
    type Undo = Undo;
    type Identity = [u64; 12];

    const HISTORY_BANS_MOVES: bool = true;

    /// The pass comes last.
    #[inline]
    fn generate(&self, moves: &mut Self::Moves) {
        if self.has_moves() {
            let turn = self.state.turn;
            let may_repeat = self.may_repeat();
            for point in self.board.points() {
                if self.check_locally_legal(point, turn).is_ok()
                    && !(may_repeat(point) && self.repeated_by(point, turn).is_some())
                {
                    moves.push(GoMove::at(point));
                }
            }
            moves.push(GoMove::PASS);
        }
    }

    #[inline]
    fn make(&mut self, mv: GoMove) -> Undo {
        self.make_move(mv)
    }

    #[inline]
    fn unmake(&mut self, _mv: GoMove, undo: Undo) {
        self.unmake_move(undo);
    }

    /// Exact up to 361 points. A larger board, which only a record can give, is folded into the
    /// same bits by its keys.
    fn identity(&self) -> [u64; 12] {
        let Undo { turn, passes, ko, .. } = self.state;
        let mut words = [0; 12];
        words[11] = (u64::from(ko) << 3 | u64::from(passes) << 1 | turn as u64) << 32;
        for (index, point) in self.board.points().enumerate() {
            if let Some(owner) = self.board.owner(point) {
                words[index / 32 % 12] ^= match index {
                    ..361 => (1 + owner as u64) << (index % 32 * 2),
                    _ => Board::stone_key(point, owner).bits(),
                };
            }
        }
        words
    }

    #[inline]
    fn is_legal(&self, mv: GoMove) -> bool {
        self.has_moves()
            && (mv == GoMove::PASS || self.check_legal(mv.point(), self.state.turn).is_ok())
    }

    #[inline(always)]
    fn has_moves(&self) -> bool {
        self.state.passes < 2
    }

    #[inline]
    fn history(&self) -> Option<&[u64]> {
        Some(self.history.keys.as_slice())
    }

    #[inline]
    fn repetition_key(&self) -> u64 {
        self.superko_key(self.board.key(), self.state.turn)
    }

    #[inline]
    fn for_each_ban(&self, mut visit: impl FnMut(u64)) {
        let turn = self.state.turn;
        let may_repeat = self.may_repeat();
        let points = self.board.empty_points().iter().map(|&point| Point::from(point));
        for point in points.filter(|&point| {
            self.has_moves() && may_repeat(point) && self.check_locally_legal(point, turn).is_ok()
        }) {
            if let Some(key) = self.repeated_by(point, turn) {
                visit(key);
            }
        }
    }
}

impl TwoPlayer for Go {
    const SCORING: Scoring = Scoring::Margin;
    const MOVES_COMMUTE: bool = true;

    #[inline(always)]
    fn mover(&self) -> Player {
        self.state.turn
    }

    #[inline]
    fn result(&self) -> Score {
        self.lead_of(self.state.turn)
    }

    /// What each player keeps by passing from now on, which no history can ban.
    #[inline]
    fn score_bounds(&self) -> (Score, Score) {
        let secured = |player| self.score_by_passing(player, self.secured(player).0);
        (secured(self.state.turn), -secured(!self.state.turn))
    }

    #[inline]
    fn symmetric_key(&self) -> u64 {
        self.least_image().0
    }

    #[inline(always)]
    fn superko(&self) -> Option<impl Superko<GoMove>> {
        Some(Stones { game: self, grid: self.grid()? })
    }

    #[inline]
    fn evaluate(&self) -> Score {
        self.result()
    }

    /// On a small board, the shape after the move.
    #[inline]
    fn proof_priority(&self, mv: GoMove) -> i16 {
        match self.grid().and_then(Grid::narrow) {
            Some(grid) => self.shape_after(grid, mv),
            None => self.priority(mv),
        }
    }

    /// Captures and roomy points first; self-atari and filling an eye after the pass.
    #[inline]
    fn priority(&self, mv: GoMove) -> i16 {
        match mv.point() {
            _ if mv == GoMove::PASS => -1,
            point if self.is_own_eye(point) => -3,
            point if self.self_atari_size(point) > 0 => -2,
            point => {
                (4 * self.stones_in_atari_at(point, (!self.state.turn).into()).min(8)) as i16
                    + self.board.empty_neighbours(point) as i16
            }
        }
    }

    #[inline]
    fn prior(&self, mv: GoMove) -> f32 {
        self.prior_weight(mv.point())
    }

    #[inline(always)]
    fn playout_move(&self, random: &mut Random) -> Option<GoMove> {
        self.heavy_playout_move(random)
    }

    #[inline(always)]
    fn make_in_playout(&mut self, mv: GoMove) {
        self.unrecorded += 1;
        self.apply::<false>(mv);
    }
}
