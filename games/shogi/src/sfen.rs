//! SFEN: the board, the side to move, the pieces in hand and the number of the move.

use plyward_game::{Player, TextError};

use crate::board::Board;
use crate::piece::Role::{self, *};
use crate::piece::{BLACK, WHITE};
use crate::position::{Hand, Shogi};
use crate::square::Square;
use crate::validation::validate;

const START: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
const HAND_ORDER: [Role; 7] = [Rook, Bishop, Gold, Silver, Knight, Lance, Pawn];

impl Default for Shogi {
    fn default() -> Self {
        Self::from_sfen(START).expect("the start is valid")
    }
}

impl Shogi {
    /// Reads an SFEN, whose move number may be left out. Either side may lack a king, as in a mating
    /// problem. A position that the rules forbid is refused with its cause.
    ///
    /// ```
    /// use plyward_shogi::Shogi;
    ///
    /// assert!(Shogi::from_sfen("4k4/9/4P4/9/9/9/9/9/9 b G2r").is_ok());
    /// let error = Shogi::from_sfen("4k4/9/4P4/4P4/9/9/9/9/9 b -").unwrap_err();
    /// assert_eq!(error.to_string(), "Black has two pawns on file 5 (nifu)");
    /// ```
    pub fn from_sfen(sfen: &str) -> Result<Self, TextError> {
        let (board, turn, hands, number) = match Vec::from_iter(sfen.split_whitespace())[..] {
            [board, turn, hands] => (board, turn, hands, "1"),
            [board, turn, hands, number] => (board, turn, hands, number),
            _ => {
                return Err(TextError::new(format!(
                    "`{}` is no SFEN, which has a board, `b` or `w`, the pieces in hand or `-`, \
                     and perhaps a move number",
                    sfen.trim()
                )));
            }
        };
        let board = parse_board(board)?;
        let turn = match turn {
            "b" | "B" => BLACK,
            "w" | "W" => WHITE,
            _ => return Err(TextError::new(format!("the side to move is b or w, not `{turn}`"))),
        };
        let hands = parse_hands(hands).map_err(|error| error.at("the pieces in hand"))?;
        let number =
            number.parse().map_err(|_| TextError::new(format!("`{number}` is no move number")))?;
        validate(&board, &hands, turn)?;
        Ok(Self::new(board, hands, turn, number))
    }

    /// The position as an SFEN.
    ///
    /// ```
    /// use plyward_game::Notation;
    ///
    /// let mut game = plyward_shogi::Shogi::default();
    /// game.play_text("7g7f 3c3d 8h2b+")?;
    /// assert!(game.sfen().ends_with("/7R1/LNSGKGSNL w B 4"));
    /// # Ok::<(), plyward_game::TextError>(())
    /// ```
    pub fn sfen(&self) -> String {
        let board = Vec::from_iter((0..9).map(|rank| self.rank_text(rank))).join("/");
        let turn = ["b", "w"][self.turn as usize];
        let hands = self.hand_text(BLACK) + &self.hand_text(WHITE);
        let hands = if hands.is_empty() { "-" } else { &hands };
        format!("{board} {turn} {hands} {}", self.move_number())
    }

    /// The texts of a rank's squares, from file 9 to file 1.
    pub(crate) fn pieces_of_rank(&self, rank: usize) -> impl Iterator<Item = Option<String>> {
        let pieces = (0..9).rev().map(move |file| self.board.piece_at(Square::at(file, rank)));
        pieces.map(|piece| piece.map(|(owner, role)| role.text(owner)))
    }

    fn rank_text(&self, rank: usize) -> String {
        let pieces = Vec::from_iter(self.pieces_of_rank(rank));
        let runs = pieces.chunk_by(|one, next| one.is_none() && next.is_none());
        runs.map(|run| run[0].clone().unwrap_or_else(|| run.len().to_string())).collect()
    }

    pub(crate) fn hand_text(&self, owner: Player) -> String {
        String::from_iter(HAND_ORDER.map(|role| match self.held(owner, role) {
            0 => String::new(),
            1 => role.text(owner),
            count => format!("{count}{}", role.text(owner)),
        }))
    }
}

fn parse_board(text: &str) -> Result<Board, TextError> {
    let ranks = Vec::from_iter(text.split('/'));
    if ranks.len() != 9 {
        return Err(TextError::new(format!("the board needs 9 ranks, and has {}", ranks.len())));
    }
    let mut board = Board::EMPTY;
    for (rank, (text, name)) in ranks.into_iter().zip('a'..).enumerate() {
        let pieces = parse_rank(text).map_err(|error| error.at(format!("rank {name}")))?;
        for (file, piece) in pieces.into_iter().rev().enumerate() {
            if let Some((owner, role)) = piece {
                board.put(owner, role, Square::at(file, rank));
            }
        }
    }
    Ok(board)
}

/// From file 9 to file 1.
fn parse_rank(text: &str) -> Result<[Option<(Player, Role)>; 9], TextError> {
    let mut squares = Vec::new();
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '1'..='9' => squares.extend(('1'..=letter).map(|_| None)),
            '+' => match letters.next().and_then(Role::of_letter) {
                Some((owner, role)) if role.can_promote() => {
                    squares.push(Some((owner, role.promoted())));
                }
                _ => return Err(TextError::new("`+` must come before a piece that can promote")),
            },
            _ => squares.push(Some(parse_piece(letter)?)),
        }
    }
    let count = squares.len();
    squares.try_into().map_err(|_| TextError::new(format!("`{text}` has {count} squares, not 9")))
}

fn parse_piece(letter: char) -> Result<(Player, Role), TextError> {
    Role::of_letter(letter).ok_or_else(|| TextError::new(format!("`{letter}` is no piece")))
}

/// In any order, each after its count unless that is 1.
fn parse_hands(text: &str) -> Result<[Hand; 2], TextError> {
    let mut hands = [Hand::default(); 2];
    if text == "-" {
        return Ok(hands);
    }
    for item in text.split_inclusive(|letter: char| !letter.is_ascii_digit()) {
        let letter = item.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let digits = &item[..item.len() - letter.len()];
        let Some(letter) = letter.chars().next() else {
            return Err(TextError::new(format!("no piece follows `{digits}`; write `-` for none")));
        };
        let (owner, role) = match letter {
            '+' => return Err(TextError::new("a piece in hand cannot be promoted")),
            'K' | 'k' => return Err(TextError::new("a king cannot be in hand")),
            _ => parse_piece(letter)?,
        };
        let count = if digits.is_empty() { Some(1) } else { digits.parse::<u8>().ok() };
        let held = &mut hands[owner as usize][role as usize];
        *held = count.and_then(|count| held.checked_add(count)).ok_or_else(|| {
            TextError::new(format!("a set has only {} {}s", role.in_set(), role.name()))
        })?;
    }
    Ok(hands)
}
