//! Go as the prover sees it: sets of stones, their mirror images, and what they secure.

use plyward_game::{Placement, Player, Points, Score, Superko};

use crate::bitboard::{Bits, Grid};
use crate::life::{Claim, Side};
use crate::rules::QUARTERS;
use crate::{Go, GoMove, KoRule, symmetry};

/// A position whose board fits a set of points.
pub(crate) struct Stones<'g> {
    pub(crate) game: &'g Go,
    pub(crate) grid: Grid<Points>,
}

impl Superko<GoMove> for Stones<'_> {
    #[inline(always)]
    fn placement(&self) -> Placement {
        self.game.placement()
    }

    #[inline(always)]
    fn earlier(&self) -> &[Placement] {
        &self.game.history.placements
    }

    #[inline]
    fn guarantee(&self, player: Player) -> Option<(Score, Points)> {
        let game = self.game;
        let (lead_by_passing, claim) = game.secured(player);
        let by_passing = game.score_by_passing(player, lead_by_passing);
        if let Some(claim) = claim {
            let mut by_extending = game.score_of_lead(player, claim.lead);
            if game.state.passes == 1 && game.state.turn != player {
                // The opponent can end the game before another stone is played.
                by_extending = by_extending.min(game.lead_of(player));
            }
            if by_extending > by_passing && !self.may_ban_extension(player, &claim) {
                return Some((by_extending, claim.stones));
            }
        }
        Some((by_passing, 0))
    }

    #[inline(always)]
    fn orientation(&self) -> Option<(u64, u8)> {
        Some(self.game.least_image())
    }

    #[inline(always)]
    fn inverse(&self, symmetry: u8) -> u8 {
        symmetry::inverse(symmetry)
    }

    #[inline]
    fn image(&self, points: Points, symmetry: u8) -> Points {
        let on_board = self.grid.points(points & self.grid.all);
        on_board.fold(0, |image, point| image | self.grid.only(self.game.image_of(point, symmetry)))
    }

    #[inline]
    fn image_of_move(&self, mv: GoMove, symmetry: u8) -> GoMove {
        GoMove::at(self.game.image_of(mv.point(), symmetry))
    }
}

impl Stones<'_> {
    /// Whether `player` has had all the living stones before, and one of their extensions.
    fn may_ban_extension(&self, player: Player, claim: &Claim) -> bool {
        let mut earlier = self.earlier().iter().map(|placement| placement.stones(player));
        earlier
            .any(|stones| stones & claim.stones == claim.stones && stones & claim.extensions != 0)
    }
}

/// The one copy of this code, which also orders moves.
pub(crate) fn secured_on_small_board(side: &Side<u64>) -> (Option<i32>, Option<Claim>) {
    plyward_game::cpu::dispatch(
        #[inline(always)]
        || side.secured(),
    )
}

impl Go {
    #[inline(always)]
    pub(crate) fn placement(&self) -> Placement {
        let mover = (self.rules.ko == KoRule::Situational).then_some(self.state.turn);
        Placement::new(self.history.stones, mover)
    }

    /// What `player` can secure after any history, by passing from now on.
    #[inline]
    pub(crate) fn score_by_passing(&self, player: Player, lead: Option<i32>) -> Score {
        if self.state.passes == 1 && self.state.turn == player {
            return self.lead_of(player);
        }
        let nothing = -(self.rules.area() as i32);
        self.score_of_lead(player, lead.unwrap_or(nothing))
    }

    #[inline(always)]
    fn score_of_lead(&self, player: Player, points: i32) -> Score {
        QUARTERS * points + if player == Player::First { -self.rules.komi } else { self.rules.komi }
    }

    /// As [`Side::secured`], if the board is small enough.
    pub(crate) fn secured(&self, player: Player) -> (Option<i32>, Option<Claim>) {
        // The opponent could then play for ever, by suicide, and such a game has no score.
        let may_be_endless = self.rules.ko == KoRule::Simple && self.rules.allows_suicide;
        let Some(grid) = self.grid().filter(|_| !may_be_endless) else { return (None, None) };
        match grid.narrow() {
            Some(narrow) => secured_on_small_board(&self.side(narrow, player)),
            None => self.side(grid, player).secured(),
        }
    }

    #[inline(always)]
    fn side<B: Bits>(&self, grid: Grid<B>, player: Player) -> Side<B> {
        let [black, white] = self.history.stones;
        Side {
            grid,
            own: B::truncated(self.history.stones[player as usize]),
            empty: grid.all & !B::truncated(black | white),
            is_to_move: self.state.turn == player,
            has_ko: self.state.ko != 0,
            allows_suicide: self.rules.allows_suicide,
        }
    }
}
