//! The state of a game, and the legality, making and unmaking of moves.

use plyward_game::{Move, Player, Points};
use zobrist::{Below, Key, keys};

use crate::Rules;
use crate::bitboard::Grid;
use crate::board::Board;
use crate::history::History;
use crate::point::{NOWHERE, Point};
use crate::symmetry::Symmetries;

keys!(pub(crate) static KO_POINTS: Below<4096> = "plyward/go/ko");
keys!(pub(crate) static TURNS: (Below<3>, Player) = "plyward/go/passes-and-turn");

/// A stone on a point, or a pass.
///
/// ```
/// use plyward_game::Notation;
/// use plyward_go::{Go, GoMove};
///
/// let game = Go::default();
/// assert_eq!(game.move_text(game.point(4, 4).unwrap()), "E5");
/// assert_eq!(game.move_text(GoMove::PASS), "pass");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GoMove(pub(crate) u16);

impl GoMove {
    /// The pass.
    pub const PASS: Self = Self(NOWHERE as u16);

    #[inline(always)]
    pub(crate) fn at(point: Point) -> Self {
        Self(point as u16)
    }

    #[inline(always)]
    pub(crate) fn point(self) -> Point {
        self.0.into()
    }
}

impl Move for GoMove {
    #[inline(always)]
    fn encode(self) -> u16 {
        self.0
    }

    #[inline(always)]
    fn decode(code: u16) -> Option<Self> {
        (code < 4096).then_some(Self(code))
    }
}

/// The rule that a move breaks.
///
/// ```
/// use plyward_game::{Notation, Player};
/// use plyward_go::{Go, Illegal};
///
/// let mut game = Go::default();
/// game.play_text("A2 pass B1").unwrap();
/// let corner = game.parse_vertex("A1").unwrap();
/// assert_eq!(game.try_play(Player::Second, corner), Err(Illegal::Suicide));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The point holds a stone, or is not on this board.
    #[error("the point is occupied")]
    Occupied,
    /// The move would capture its own stones.
    #[error("it is suicide")]
    Suicide,
    /// The move retakes a ko at once.
    #[error("it retakes a ko")]
    Ko,
    /// The move repeats an earlier position.
    #[error("it repeats a position, which {} superko forbids", .0.name())]
    Superko(crate::KoRule),
}

/// What a move changes besides the stones.
///
/// ```
/// use plyward_game::Game;
///
/// let mut game = plyward_go::Go::default();
/// let mv = game.point(4, 4).unwrap();
/// let undo = game.make(mv);
/// game.unmake(mv, undo);
/// assert_eq!(game.stone(mv), None);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Undo {
    pub(crate) turn: Player,
    /// How many passes in a row have just been played, up to 2.
    pub(crate) passes: u8,
    /// Where the mover may not retake.
    pub(crate) ko: u16,
    /// The last two moves' points, the later first, for playouts to answer.
    pub(crate) recent: [u16; 2],
}

/// A Go position with its rules and history.
///
/// ```
/// use plyward_game::Player;
/// use plyward_go::{Go, Rules};
///
/// let mut game = Go::new(Rules::default());
/// let centre = game.parse_vertex("E5").unwrap();
/// game.try_play(Player::First, centre).unwrap();
/// assert_eq!(game.stone(centre), Some(Player::First));
/// ```
#[derive(Debug)]
pub struct Go {
    pub(crate) board: Board,
    pub(crate) history: History,
    pub(crate) state: Undo,
    pub(crate) rules: Rules,
    rules_key: u64,
    grid: Option<Grid<Points>>,
    pub(crate) symmetries: Symmetries,
    /// Moves made in a playout, which the history leaves out.
    pub(crate) unrecorded: usize,
}

impl Clone for Go {
    fn clone(&self) -> Self {
        Self {
            board: self.board.clone(),
            history: self.history.clone(),
            symmetries: self.symmetries.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.board.clone_from(&source.board);
        self.history.copy_from(&source.history);
        self.state = source.state;
        self.rules = source.rules;
        self.rules_key = source.rules_key;
        self.grid = source.grid;
        self.symmetries.copy_from(&source.symmetries);
        self.unrecorded = source.unrecorded;
    }
}

impl Default for Go {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}

impl Go {
    /// An empty board with Black to move.
    pub fn new(rules: Rules) -> Self {
        let board = Board::new(rules.columns, rules.rows);
        let state = Undo::default();
        let mut game = Self {
            board,
            history: History::default(),
            state,
            rules,
            rules_key: rules.key(),
            grid: Grid::of(rules),
            symmetries: Symmetries::default(),
            unrecorded: 0,
        };
        game.restart_history();
        game
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Changes the komi, which may be done at any time.
    pub fn set_komi(&mut self, komi: &str) -> Result<(), plyward_game::TextError> {
        self.rules.komi = crate::rules::parse_komi(komi)?;
        self.rules_key = self.rules.key();
        Ok(())
    }

    /// Takes the ko and suicide rules and the komi of `rules` from now on. The board keeps its size.
    pub fn set_rules(&mut self, rules: Rules) {
        let rules = Rules { columns: self.rules.columns, rows: self.rules.rows, ..rules };
        let Undo { turn, .. } = self.state;
        // Which positions the history holds depends on the ko rule.
        *self = self.replayed(rules, self.history.moves.len());
        if turn != self.state.turn {
            self.resume_with(turn);
        }
    }

    /// The move on a column from the left and a row from the top, if that is on the board.
    pub fn point(&self, column: u8, row: u8) -> Option<GoMove> {
        (column < self.rules.columns && row < self.rules.rows)
            .then(|| GoMove::at(self.board.point(column, row)))
    }

    /// Whose stone is on a move's point.
    pub fn stone(&self, at: GoMove) -> Option<Player> {
        self.board
            .points()
            .find(|&point| point == at.point())
            .and_then(|point| self.board.owner(point))
    }

    /// Makes it `player`'s turn in a game that is not over, as records and GTP may at any time.
    pub fn resume_with(&mut self, player: Player) {
        if player != self.state.turn {
            self.state = Undo { turn: player, ko: 0, passes: 0, ..self.state };
        }
        self.state.passes %= 2;
        if self.history.moves.is_empty() {
            self.restart_history();
        }
    }

    /// Plays for `player`, whoever's turn it is and even after two passes. An illegal move
    /// changes nothing.
    pub fn try_play(&mut self, player: Player, mv: GoMove) -> Result<(), Illegal> {
        if mv != GoMove::PASS {
            self.check_legal(mv.point(), player)?;
        }
        self.resume_with(player);
        self.make_move(mv);
        Ok(())
    }

    /// Like [`try_play`](Self::try_play), for a move that someone else has refereed: it may retake
    /// a ko, repeat a position, or be the suicide of two stones or more.
    ///
    /// ```
    /// use plyward_game::{Notation, Player};
    ///
    /// let mut game = plyward_go::Go::default();
    /// game.play_text("B1 C1 A2 D2 B3 C3 C2 B2").unwrap();
    /// let ko = game.parse_vertex("C2").unwrap();
    /// assert!(game.try_play(Player::First, ko).is_err());
    /// assert!(game.force_play(Player::First, ko).is_ok());
    /// ```
    pub fn force_play(&mut self, player: Player, mv: GoMove) -> Result<(), Illegal> {
        let allows_suicide = std::mem::replace(&mut self.rules.allows_suicide, true);
        let played = match self.try_play(player, mv) {
            Err(Illegal::Ko | Illegal::Superko(_)) => {
                self.resume_with(player);
                self.make_move(mv);
                Ok(())
            }
            played => played,
        };
        self.rules.allows_suicide = allows_suicide;
        played
    }

    /// The board as a set of points, if it fits one and the history's sets of stones are current.
    #[inline(always)]
    pub(crate) fn grid(&self) -> Option<Grid<Points>> {
        self.grid.filter(|_| self.unrecorded == 0)
    }

    #[inline(always)]
    pub(crate) fn key_with(&self, stones: Key) -> u64 {
        let Undo { turn, passes, ko, .. } = self.state;
        let rest = KO_POINTS.get(Below::new(usize::from(ko) & 4095))
            ^ TURNS.get((Below::new(passes.min(2).into()), turn));
        (stones ^ rest).bits() ^ self.rules_key
    }

    /// Whether a stone of `player`'s on an empty point would have a liberty.
    #[inline(always)]
    pub(crate) fn would_have_liberty(&self, point: Point, player: Player) -> bool {
        self.board.empty_neighbours(point) > 0 || self.board.helpful_sides(point, player) != 0
    }

    /// Every rule but superko.
    #[inline(always)]
    pub(crate) fn check_locally_legal(&self, point: Point, player: Player) -> Result<(), Illegal> {
        let has_friend = || {
            self.board.neighbours(point).into_iter().any(|at| self.board.owner(at) == Some(player))
        };
        if !self.board.is_empty(point) {
            Err(Illegal::Occupied)
        } else if point == usize::from(self.state.ko) && player == self.state.turn {
            Err(Illegal::Ko)
        } else if self.would_have_liberty(point, player)
            || self.rules.allows_suicide && has_friend()
        {
            Ok(())
        } else {
            Err(Illegal::Suicide)
        }
    }

    #[inline]
    pub(crate) fn check_legal(&self, point: Point, player: Player) -> Result<(), Illegal> {
        self.check_locally_legal(point, player)?;
        self.repeated_by(point, player).map_or(Ok(()), |_| Err(Illegal::Superko(self.rules.ko)))
    }

    /// Plays a legal move, and logs the stones that it changes if `RECORD`.
    #[inline(always)]
    pub(crate) fn apply<const RECORD: bool>(&mut self, mv: GoMove) {
        let point = mv.point();
        let player = self.state.turn;
        let passes = if point == NOWHERE { self.state.passes + 1 } else { 0 };
        self.state = Undo { turn: !player, passes, ko: 0, recent: [mv.0, self.state.recent[0]] };
        if point == NOWHERE {
            return;
        }
        let was_enclosed = self.board.empty_neighbours(point) == 0;
        let mut dead = self.board.place(point, player);
        if RECORD {
            self.history.changes.push((mv.0, player));
        }
        if dead != 0 {
            let neighbours = self.board.neighbours(point);
            let mut captured = 0;
            let mut last = NOWHERE;
            while dead != 0 {
                last = neighbours[dead.trailing_zeros() as usize & 3];
                captured += self.capture::<RECORD>(last, !player);
                dead &= dead - 1;
            }
            let is_ko = was_enclosed & (captured == 1) & (self.board.chain_size(point) == 1);
            self.state.ko = last as u16 * u16::from(is_ko);
        } else if self.rules.allows_suicide && self.board.liberties(point).count() == 0 {
            self.capture::<RECORD>(point, player);
        }
    }

    #[inline(always)]
    fn capture<const RECORD: bool>(&mut self, stone: Point, owner: Player) -> usize {
        let points = self.board.capture(stone, owner);
        if RECORD {
            self.history.changes.extend(points.iter().map(|&point| (point, owner)));
        }
        points.len()
    }
}
