//! The end of a game as people count it, with the dead stones taken off.

mod ownership;

use plyward_game::Player;

use crate::point::{Colour, Point};
use crate::{Go, GoMove};

/// A chain that is lost in more of the playouts than this is dead.
const DEAD_SHARE: f32 = 0.6;
/// One that is lost in fewer than this is safe.
const SAFE_SHARE: f32 = 0.15;

/// What becomes of a chain of stones.
///
/// ```
/// use plyward_go::{Go, Status};
///
/// assert!(Go::default().count().chains(Status::Dead).is_empty());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It stays on the board.
    Alive,
    /// It could be captured, and is taken off without that.
    Dead,
    /// It lives by sharing liberties that neither side can fill.
    Seki,
}

/// A position as it is counted at the end of a game, from [`Go::count`].
///
/// ```
/// use plyward_game::Notation;
/// use plyward_go::{Go, Status};
///
/// let record = "(;SZ[7]AB[da:dg]AW[ea:eg][aa])";
/// let game = Go::parse_position(record, &Default::default())?;
/// let count = game.count();
/// assert_eq!(count.chains(Status::Dead), [[game.parse_vertex("A7")?]]);
/// assert_eq!((count.area_lead(), count.territory_lead()), (7, 8));
/// # Ok::<(), plyward_game::TextError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Count {
    chains: Vec<(Status, Vec<GoMove>)>,
    area_lead: i32,
    territory_lead: i32,
    is_settled: bool,
}

impl Count {
    /// The chains of this status, each as its stones.
    pub fn chains(&self, status: Status) -> Vec<&[GoMove]> {
        self.chains.iter().filter(|chain| chain.0 == status).map(|chain| &chain.1[..]).collect()
    }

    /// Black's stones and territory less White's, before komi.
    pub fn area_lead(&self) -> i32 {
        self.area_lead
    }

    /// Black's territory and prisoners less White's, before komi. A seki has no territory.
    pub fn territory_lead(&self) -> i32 {
        self.territory_lead
    }

    /// Whether every border is closed, so that only neutral points are left to play.
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }
}

/// Empty points and dead stones that hang together.
struct Region {
    points: Vec<Point>,
    /// The living stones around it.
    border: Vec<Point>,
}

struct Counter<'g> {
    game: &'g Go,
    /// By player and point, how often that player wins the point when it attacks.
    shares: [Vec<f32>; 2],
    /// The chains by their heads.
    dead: Vec<Point>,
}

fn sign(player: Player) -> i32 {
    if player == Player::First { 1 } else { -1 }
}

impl Go {
    /// Judges by playouts which stones are dead, and counts the board without them. The answer
    /// is always the same for one position, and can be wrong where a fight is undecided.
    pub fn count(&self) -> Count {
        let shares =
            [Player::First, Player::Second].map(|attacker| ownership::shares(self, attacker));
        let mut counter = Counter { game: self, shares, dead: Vec::new() };
        counter.find_dead();
        while let Some(invaders) = counter.hopeless_invaders() {
            counter.dead.extend(invaders);
        }
        counter.count()
    }

    /// Black's stones played or set up, less White's.
    fn stones_given(&self) -> i32 {
        let setup = self.history.setup.iter().flat_map(|setup| &setup.0).map(|stone| stone.1);
        let played = self.history.moves.iter().filter(|mv| mv.1 != GoMove::PASS).map(|mv| mv.0);
        setup.chain(played).map(sign).sum()
    }
}

impl Counter<'_> {
    fn heads(&self) -> impl Iterator<Item = (Point, Player)> {
        let board = &self.game.board;
        let stones = board.points().filter_map(|point| Some((point, board.owner(point)?)));
        stones.filter(|&(point, _)| board.head(point) == point)
    }

    fn risk(&self, head: Point) -> f32 {
        let board = &self.game.board;
        let owner = board.owner(head).expect("a chain's head is a stone");
        let lost: f32 = board.chain(head).map(|stone| self.shares[!owner as usize][stone]).sum();
        lost / board.chain_size(head) as f32
    }

    /// The most certain deaths come first, and a chain that touches a dead enemy is what kills it.
    fn find_dead(&mut self) {
        let board = &self.game.board;
        let mut risks =
            Vec::from_iter(self.heads().map(|(head, owner)| (self.risk(head), head, owner)));
        risks.sort_by(|one, other| other.0.total_cmp(&one.0));
        for (_, head, owner) in risks.into_iter().take_while(|chain| chain.0 > DEAD_SHARE) {
            let mut touched = board.chain(head).flat_map(|stone| board.neighbours(stone));
            if !touched.any(|at| board.owner(at) == Some(!owner) && self.living(at).is_none()) {
                self.dead.push(head);
            }
        }
    }

    /// Chains in doubt that alone keep a region from being the territory of safe ones. Playouts
    /// defend a loose territory badly, and so let such invaders live too often.
    fn hopeless_invaders(&self) -> Option<Vec<Point>> {
        let board = &self.game.board;
        self.regions().iter().find_map(|region| {
            if region.points.iter().all(|&point| self.is_dame(point)) {
                return None;
            }
            let mut heads = Vec::from_iter(region.border.iter().map(|&stone| board.head(stone)));
            heads.sort_unstable();
            heads.dedup();
            let (safe, doubtful): (Vec<_>, Vec<_>) =
                heads.into_iter().partition(|&head| self.risk(head) < SAFE_SHARE);
            let holder = board.owner(*safe.first()?);
            let is_clear = safe.iter().all(|&head| board.owner(head) == holder)
                && doubtful.iter().all(|&head| board.owner(head) != holder);
            Some(doubtful).filter(|doubtful| is_clear && !doubtful.is_empty())
        })
    }

    /// Whether a point is empty, and touches living stones of both sides.
    fn is_dame(&self, point: Point) -> bool {
        let board = &self.game.board;
        let touches =
            |player| board.neighbours(point).iter().any(|&at| self.living(at) == Some(player));
        board.is_empty(point) && touches(Player::First) && touches(Player::Second)
    }

    /// The owner of a living stone on `point`.
    fn living(&self, point: Point) -> Option<Player> {
        let board = &self.game.board;
        board.owner(point).filter(|_| !self.dead.contains(&board.head(point)))
    }

    fn regions(&self) -> Vec<Region> {
        let board = &self.game.board;
        let mut is_seen = vec![false; self.shares[0].len()];
        let mut regions = Vec::new();
        for start in board.points().filter(|&point| self.living(point).is_none()) {
            let mut region = Region { points: Vec::new(), border: Vec::new() };
            let mut pending = vec![start];
            while let Some(point) = pending.pop() {
                if self.living(point).is_some() {
                    region.border.push(point);
                } else if board.colour(point) != Colour::Border
                    && !std::mem::replace(&mut is_seen[point], true)
                {
                    region.points.push(point);
                    pending.extend(board.neighbours(point));
                }
            }
            regions.extend(Some(region).filter(|region| !region.points.is_empty()));
        }
        regions
    }

    fn owner(&self, region: &Region) -> Option<Player> {
        let first = self.living(*region.border.first()?);
        first.filter(|_| region.border.iter().all(|&stone| self.living(stone) == first))
    }

    /// Whether neither side could fill a point without putting its own stones in atari.
    fn is_shared_liberty(&self, point: Point) -> bool {
        let mut game = self.game.clone();
        self.game.board.is_empty(point)
            && [Player::First, Player::Second].into_iter().all(|player| {
                game.state.turn = player;
                game.self_atari_size(point) > 1
            })
    }

    fn count(&self) -> Count {
        let board = &self.game.board;
        let (owned, neutral): (Vec<_>, Vec<_>) =
            self.regions().into_iter().partition(|region| self.owner(region).is_some());
        let neutral_points =
            Vec::from_iter(neutral.iter().flat_map(|region| &region.points).copied());
        let shared = neutral_points.iter().filter(|&&point| self.is_shared_liberty(point));
        let around_shared = shared.flat_map(|&point| board.neighbours(point));
        let in_seki = Vec::from_iter(
            around_shared.filter(|&at| self.living(at).is_some()).map(|at| board.head(at)),
        );

        let mut area_lead: i32 =
            board.points().filter_map(|point| self.living(point)).map(sign).sum();
        let mut eyes_in_seki = 0;
        for region in &owned {
            let points = self.owner(region).map_or(0, sign) * region.points.len() as i32;
            area_lead += points;
            if region.border.iter().any(|&stone| in_seki.contains(&board.head(stone))) {
                eyes_in_seki += points;
            }
        }
        let status = |head: Point| match self.living(head) {
            None => Status::Dead,
            Some(_) if in_seki.contains(&head) => Status::Seki,
            Some(_) => Status::Alive,
        };
        Count {
            chains: self
                .heads()
                .map(|(head, _)| (status(head), board.chain(head).map(GoMove::at).collect()))
                .collect(),
            area_lead,
            // Each stone given is either on the board, where only area counts it, or a prisoner.
            territory_lead: area_lead - eyes_in_seki - self.game.stones_given(),
            is_settled: !owned.is_empty()
                && neutral_points.iter().all(|&point| self.is_dame(point)),
        }
    }
}
