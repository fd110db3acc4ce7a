//! Moves for playouts. They obey simple ko but not superko, and fill no eye.

use plyward_game::{ArrayVec, Random};

use crate::point::{Colour, NOWHERE, Point};
use crate::{Go, GoMove, patterns};

type Candidates = ArrayVec<Point, 16>;

impl Go {
    /// A random move that is legal, superko apart, is no suicide and fills none of the mover's
    /// eyes; a pass if there is none. `None` once the game is over.
    ///
    /// ```
    /// use plyward_game::{Game, Random};
    ///
    /// let game = plyward_go::Go::default();
    /// let mv = game.uniform_move(&mut Random::new(1)).unwrap();
    /// assert!(game.is_legal(mv));
    /// ```
    #[inline(always)]
    pub fn uniform_move(&self, random: &mut Random) -> Option<GoMove> {
        self.unless_finished(|| self.any_point(random, |point| self.is_legal_non_eye(point)))
    }

    /// Like `uniform_move`, but answers ataris and urgent shapes first, and avoids self-atari.
    #[inline(always)]
    pub(crate) fn heavy_playout_move(&self, random: &mut Random) -> Option<GoMove> {
        self.unless_finished(|| {
            // Throwing away a few stones may kill a group, so that stays possible.
            let tolerance = if random.below(4) == 0 { 5 } else { 1 };
            let is_playable =
                |point| self.is_legal_non_eye(point) && self.self_atari_size(point) <= tolerance;
            self.local_reply(random).unwrap_or_else(|| self.any_point(random, is_playable))
        })
    }

    /// Playouts may cycle, so overlong ones are passed out.
    #[inline(always)]
    fn unless_finished(&self, choose: impl FnOnce() -> Point) -> Option<GoMove> {
        match self.state.passes {
            2.. => None,
            _ if self.unrecorded > 3 * self.rules.area() => Some(GoMove::PASS),
            _ => Some(GoMove::at(choose())),
        }
    }

    #[inline(always)]
    pub(crate) fn is_legal_non_eye(&self, point: Point) -> bool {
        if self.board.empty_neighbours(point) > 0 {
            return true;
        }
        let turn = self.state.turn;
        let is_eye = self.board.encloses_eye(point, turn);
        let is_suicide = self.board.helpful_sides(point, turn) == 0;
        // Neither can be predicted, so the compiler is kept from giving each a branch of its own.
        !std::hint::black_box(is_eye | is_suicide) && point != usize::from(self.state.ko)
    }

    /// The first acceptable point from a random place in the list of empty ones.
    #[inline(always)]
    pub(crate) fn any_point(&self, random: &mut Random, accept: impl Fn(Point) -> bool) -> Point {
        let points = self.board.empty_points();
        let mut place = random.below(points.len());
        for _ in 0..points.len() {
            if accept(points[place].into()) {
                return points[place].into();
            }
            place = if place + 1 == points.len() { 0 } else { place + 1 };
        }
        NOWHERE
    }

    #[inline(always)]
    pub(crate) fn local_reply(&self, random: &mut Random) -> Option<Point> {
        let last = Point::from(self.state.recent[0]);
        if self.board.owner(last).is_none() || random.below(16) == 0 {
            return None;
        }
        let mut candidates = Candidates::new();
        self.answer_ataris(last, &mut candidates);
        if let Some(point) = self.pick(random, &mut candidates) {
            return Some(point);
        }
        self.attack_two_liberties(last, &mut candidates);
        patterns::around(&self.board, last, |point| candidates.push(point));
        self.pick(random, &mut candidates)
    }

    #[inline(always)]
    fn pick(&self, random: &mut Random, candidates: &mut Candidates) -> Option<Point> {
        while let Some(point) = candidates.swap_pop(random.below(candidates.len())) {
            if self.is_legal_non_eye(point) && self.self_atari_size(point) == 0 {
                return Some(point);
            }
        }
        None
    }

    /// Captures the last stone played, or saves what it has put in atari.
    #[inline(always)]
    fn answer_ataris(&self, last: Point, candidates: &mut Candidates) {
        let board = &self.board;
        let own = Colour::from(self.state.turn);
        let enemy = Colour::from(!self.state.turn);
        let is_in_atari = |at: Point, colour: Colour| {
            (board.colour(at) == colour) & board.liberties(at).is_atari()
        };
        if is_in_atari(last, enemy) {
            candidates.push(board.liberties(last).only());
        }
        for threatened in board.neighbours(last) {
            if is_in_atari(threatened, own) {
                let _ = candidates.try_push(board.liberties(threatened).only());
                for stone in board.chain(threatened) {
                    for attacker in board.neighbours(stone) {
                        if is_in_atari(attacker, enemy) {
                            let _ = candidates.try_push(board.liberties(attacker).only());
                        }
                    }
                }
            }
        }
    }

    /// Takes the liberty through which a chain with two would get out.
    #[inline(always)]
    fn attack_two_liberties(&self, last: Point, candidates: &mut Candidates) {
        if (2..=3).contains(&self.board.liberties(last).count()) {
            let mut liberties = ArrayVec::<Point, 3>::new();
            self.gather_liberties(last, NOWHERE, &mut liberties);
            if liberties.len() == 2 {
                candidates.extend(
                    liberties.into_iter().filter(|&at| self.board.empty_neighbours(at) >= 2),
                );
            }
        }
    }

    /// How likely a move is to be good, relative to the others.
    pub(crate) fn prior_weight(&self, point: Point) -> f32 {
        if point == NOWHERE {
            return if self.state.passes == 1 { 2.0 } else { 0.05 };
        } else if self.is_own_eye(point) {
            return 0.005;
        }
        let (own, enemy) = (self.state.turn.into(), (!self.state.turn).into());
        let (column, row) = self.board.coordinates(point);
        let line =
            column.min(self.rules.columns - 1 - column).min(row).min(self.rules.rows - 1 - row);
        let is_isolated =
            self.board.ring_points(point).iter().all(|&at| self.board.owner(at).is_none());
        let (last_column, last_row) = self.board.coordinates(self.state.recent[0].into());
        let distance = column.abs_diff(last_column).saturating_add(row.abs_diff(last_row));
        let factors = [
            (self.stones_in_atari_at(point, enemy) > 0, 6.0),
            (self.stones_in_atari_at(point, own) > 0, 4.0),
            (self.self_atari_size(point) > 0, 0.08),
            (patterns::matches(&self.board, point), 3.0),
            (is_isolated && line == 0, 0.1),
            (is_isolated && line == 1, 0.4),
            (distance <= 2, 2.0),
            (distance <= 3, 1.5),
        ];
        factors.into_iter().map(|(applies, factor)| if applies { factor } else { 1.0 }).product()
    }
}
