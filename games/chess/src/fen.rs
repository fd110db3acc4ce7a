//! Reading and writing FEN, and reading EPD.

use plyward_game::Player;

use crate::bitboard::{END_RANKS, Squares, first, pawn_step, rank_of};
use crate::board::Board;
use crate::piece::{BLACK, WHITE, colour_name};
use crate::{Chess, Piece, Role, Square, Undo};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Why some text is not a playable position.
///
/// ```
/// use plyward_chess::{Chess, FenError};
///
/// let error = Chess::from_fen("8/8/8 w - -").unwrap_err();
/// assert_eq!(error, FenError::RankCount(3));
/// assert_eq!(error.to_string(), "the FEN's board has 3 ranks, not 8");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// The named field is absent.
    #[error("the FEN has no {0}")]
    MissingField(&'static str),
    /// The board has this many ranks.
    #[error("the FEN's board has {0} ranks, not 8")]
    RankCount(usize),
    /// This rank has that many squares.
    #[error("rank {0} of the FEN has {1} squares, not 8")]
    RankLength(u8, usize),
    /// This rank holds a letter that is no piece.
    #[error("rank {0} of the FEN has `{1}`, which is no piece")]
    UnknownPiece(u8, char),
    /// The named field holds this text.
    #[error("`{1}` is not a valid {0}")]
    BadField(&'static str, String),
    /// This side has no king.
    #[error("{} has no king", colour_name(*.0))]
    NoKing(Player),
    /// This side has that many kings.
    #[error("{} has {} kings", colour_name(*.0), .1)]
    ExtraKings(Player, u32),
    /// A pawn stands on the first or last rank.
    #[error("a pawn stands on {0}, on an end rank")]
    PawnOnEndRank(Square),
    /// This side is in check although it has just moved.
    #[error("{} is in check but it is {}'s move", colour_name(*.0), colour_name(!*.0))]
    WaitingSideInCheck(Player),
}

impl Default for Chess {
    fn default() -> Self {
        Self::from_fen(START).expect("the starting position is valid")
    }
}

impl Chess {
    /// Reads a FEN, or an EPD line, of whose operations only `hmvc` and `fmvn` matter.
    ///
    /// The counters may be left out. Castling rights and an en passant square that cannot be
    /// used are dropped. A position need not be reachable, only playable.
    ///
    /// ```
    /// let game = plyward_chess::Chess::from_fen("4k3/8/8/8/8/8/8/4K2R w KQ -").unwrap();
    /// assert_eq!(game.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    /// ```
    pub fn from_fen(text: &str) -> Result<Self, FenError> {
        Self::parse_fen(text, text, false)
    }

    /// Like [`from_fen`](Self::from_fen) for Chess960, with Shredder or X-FEN castling rights.
    pub fn from_fen960(text: &str) -> Result<Self, FenError> {
        Self::parse_fen(text, text, true)
    }

    /// The counters may come from EPD's `operations`.
    pub(crate) fn parse_fen(
        text: &str,
        operations: &str,
        chess960: bool,
    ) -> Result<Self, FenError> {
        let mut fields = text.split(';').next().unwrap_or(text).split_whitespace();
        let mut field = |name| fields.next().ok_or(FenError::MissingField(name));
        let board = parse_board(field("board")?)?;
        let turn = match field("side to move")? {
            "w" | "W" => WHITE,
            "b" | "B" => BLACK,
            other => return Err(FenError::BadField("side to move (w or b)", other.into())),
        };
        validate(&board, turn)?;
        let castling = parse_castling(&board, field("castling field")?, chess960)?;
        let passed = parse_en_passant(&board, turn, field("en passant field")?)?;
        let (clock, move_number) = parse_counters(&Vec::from_iter(fields), operations)?;
        let first_ply = 2 * u64::from(move_number.saturating_sub(1)) + turn as u64;
        let state = Undo { castling, clock: clock.into(), ..Undo::default() };
        let mut game =
            Self { board, state, turn, history: Default::default(), first_ply, chess960 };
        game.state.keys = game.recomputed_keys();
        if let Some(target) = passed {
            game.set_en_passant(target);
        }
        Ok(game)
    }

    /// The position as a FEN, with X-FEN castling rights. It has an en passant square only if
    /// the capture is legal.
    pub fn fen(&self) -> String {
        let ranks = Vec::from_iter((0..8).rev().map(|rank| self.rank_text(rank))).join("/");
        let turn = ['w', 'b'][self.turn as usize];
        let en_passant =
            Squares(self.state.en_passant).next().map_or("-".into(), |at| at.to_string());
        let castling = self.castling_text();
        let clock = self.state.clock;
        format!("{ranks} {turn} {castling} {en_passant} {clock} {}", self.move_number())
    }

    /// The number of the move about to be played, from 1.
    pub fn move_number(&self) -> u64 {
        (self.first_ply + self.history.as_slice().len() as u64) / 2 + 1
    }

    /// A rank's letters, with `.` for an empty square.
    pub(crate) fn rank_letters(&self, rank: u32) -> impl Iterator<Item = char> {
        (0..8)
            .map(move |file| self.piece_at(Square::at(rank * 8 + file)).map_or('.', Piece::letter))
    }

    fn rank_text(&self, rank: u32) -> String {
        let letters = String::from_iter(self.rank_letters(rank));
        (1..=8).rev().fold(letters, |text, run| text.replace(&".".repeat(run), &run.to_string()))
    }

    fn castling_text(&self) -> String {
        let mut text = String::new();
        for owner in [WHITE, BLACK] {
            for (side, is_kingside) in [('K', true), ('Q', false)] {
                let rooks = wing_rooks(&self.board, owner, is_kingside);
                for rook in Squares(rooks & self.state.castling) {
                    let is_outermost = outermost(rooks, is_kingside) == rook.bit();
                    let letter = if is_outermost { side } else { rook.file_letter() };
                    text.push(if owner == WHITE {
                        letter.to_ascii_uppercase()
                    } else {
                        letter.to_ascii_lowercase()
                    });
                }
            }
        }
        if text.is_empty() { "-".into() } else { text }
    }
}

/// A word processor turns a field's lone hyphen into a dash.
fn is_absent(field: &str) -> bool {
    ["-", "–", "—"].contains(&field)
}

fn owner_of(letter: char) -> Player {
    if letter.is_ascii_uppercase() { WHITE } else { BLACK }
}

fn parse_board(text: &str) -> Result<Board, FenError> {
    let ranks = Vec::from_iter(text.split('/'));
    if ranks.len() != 8 {
        return Err(FenError::RankCount(ranks.len()));
    }
    let mut board = Board::EMPTY;
    for (rank, letters) in (0..8u8).rev().zip(ranks) {
        let mut file = 0;
        for letter in letters.chars() {
            if let Some(run @ 1..) = letter.to_digit(10) {
                file += run as usize;
                continue;
            }
            let role = Role::from_letter(letter).ok_or(FenError::UnknownPiece(rank + 1, letter))?;
            if let Some(square) = Square::new(file.min(8) as u8, rank) {
                board.put(Piece { owner: owner_of(letter), role }, square);
            }
            file += 1;
        }
        if file != 8 {
            return Err(FenError::RankLength(rank + 1, file));
        }
    }
    Ok(board)
}

fn validate(board: &Board, turn: Player) -> Result<(), FenError> {
    for owner in [WHITE, BLACK] {
        match board.pieces(owner, Role::King).count_ones() {
            0 => return Err(FenError::NoKing(owner)),
            1 => {}
            kings => return Err(FenError::ExtraKings(owner, kings)),
        }
    }
    if let Some(square) = Squares(board.all(Role::Pawn) & END_RANKS).next() {
        return Err(FenError::PawnOnEndRank(square));
    }
    if board.is_in_check(!turn) { Err(FenError::WaitingSideInCheck(!turn)) } else { Ok(()) }
}

/// The rooks on the home rank to one side of a king that stands on it.
fn wing_rooks(board: &Board, owner: Player, is_kingside: bool) -> u64 {
    let king = board.pieces(owner, Role::King) & rank_of(owner, 0);
    let wing = if is_kingside { !(king.wrapping_sub(1)) } else { king.saturating_sub(1) };
    board.pieces(owner, Role::Rook) & rank_of(owner, 0) & wing
}

fn outermost(rooks: u64, is_kingside: bool) -> u64 {
    match rooks {
        0 => 0,
        _ if is_kingside => 1 << rooks.ilog2(),
        _ => first(rooks).bit(),
    }
}

fn parse_castling(board: &Board, text: &str, chess960: bool) -> Result<u64, FenError> {
    if is_absent(text) {
        return Ok(0);
    }
    let mut rights = 0;
    for letter in text.chars() {
        let owner = owner_of(letter);
        let king = board.king(owner);
        let (is_kingside, named) = match letter.to_ascii_lowercase() {
            'k' => (true, !0),
            'q' => (false, !0),
            file @ 'a'..='h' => (file > king.file_letter(), king.on_file(file as u8 - b'a').bit()),
            _ => return Err(FenError::BadField("castling field", text.into())),
        };
        let wing = wing_rooks(board, owner, is_kingside);
        let corners = if king.file() == 4 { 0x8100_0000_0000_0081 } else { 0 };
        let rook = outermost(wing & named, is_kingside);
        if !chess960 && named != !0 && rook & !corners != 0 {
            // Dropping a right that names its rook would silently misread a Chess960 position.
            return Err(FenError::BadField(
                "castling field without the chess960 option",
                text.into(),
            ));
        }
        if rook != 0 && (chess960 || rook & corners != 0) {
            rights = rights & !wing | rook;
        }
    }
    Ok(rights)
}

/// The square, if a pawn can just have passed over it.
fn parse_en_passant(board: &Board, turn: Player, text: &str) -> Result<Option<Square>, FenError> {
    if is_absent(text) {
        return Ok(None);
    }
    let target =
        Square::named(text).ok_or_else(|| FenError::BadField("en passant square", text.into()))?;
    let is_plausible = target.bit() & rank_of(turn, 5) != 0
        && board.pieces(!turn, Role::Pawn) & target.en_passant_partner().bit() != 0
        && board.occupied() & (target.bit() | target.offset(pawn_step(turn)).bit()) == 0;
    Ok(is_plausible.then_some(target))
}

/// The halfmove clock and the move number, from FEN's `fields` or EPD's operations in `line`.
fn parse_counters(fields: &[&str], line: &str) -> Result<(u16, u32), FenError> {
    fn counter<T: std::str::FromStr>(name: &'static str, text: &str) -> Result<T, FenError> {
        text.parse().map_err(|_| FenError::BadField(name, text.into()))
    }
    let is_opcode = |text: &str| {
        text.len() > 1 && text.starts_with(|letter: char| letter.is_ascii_alphabetic())
    };
    let mut numbers =
        fields.iter().copied().take_while(|text| !is_opcode(text) && !text.starts_with('#'));
    let mut clock = numbers.next();
    let mut move_number = numbers.next();
    // Quoted operands are comments, in which an opcode means nothing.
    for operation in line.split('"').step_by(2).flat_map(|unquoted| unquoted.split(';')) {
        match Vec::from_iter(operation.split_whitespace())[..] {
            [.., "hmvc", value] => clock = Some(value),
            [.., "fmvn", value] => move_number = Some(value),
            _ => {}
        }
    }
    Ok((
        counter("halfmove clock", clock.unwrap_or("0"))?,
        counter("move number", move_number.unwrap_or("1"))?,
    ))
}
