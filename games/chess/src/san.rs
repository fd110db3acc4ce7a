//! Moves as text: standard algebraic notation and UCI coordinates.

use plyward_game::{Game, TextError};

use crate::moves::EN_PASSANT;
use crate::{Chess, ChessMove, Role, Square, castling};

/// What a move's text says about it.
#[derive(Default)]
struct MovePattern {
    role: Option<Role>,
    file: Option<u8>,
    rank: Option<u8>,
    promotion: Option<Role>,
}

impl Chess {
    /// A legal move in UCI coordinates. In Chess960, castling is the king taking its rook.
    pub fn uci(&self, mv: ChessMove) -> String {
        mv.coordinates(self.written_target(mv))
    }

    pub(crate) fn written_target(&self, mv: ChessMove) -> Square {
        if mv.is_castling() && !self.chess960 {
            castling::destinations(mv.from(), mv.to()).0
        } else {
            mv.to()
        }
    }

    /// A legal move in standard algebraic notation.
    ///
    /// ```
    /// use plyward_game::Notation;
    ///
    /// let game = plyward_chess::Chess::default();
    /// let mv = game.parse_move("g1f3").unwrap();
    /// assert_eq!(game.san(mv), "Nf3");
    /// assert_eq!(game.uci(mv), "g1f3");
    /// ```
    pub fn san(&self, mv: ChessMove) -> String {
        let mut after = Self { board: self.board.clone(), history: Default::default(), ..*self };
        after.make(mv);
        let suffix = match (after.is_check(), after.has_moves()) {
            (false, _) => "",
            (true, true) => "+",
            (true, false) => "#",
        };
        if mv.is_castling() {
            return format!("{}{suffix}", if mv.to() > mv.from() { "O-O" } else { "O-O-O" });
        }
        let is_capture = self.victim(mv).is_some() || mv.kind() == EN_PASSANT;
        let mover = match self.board.role_at(mv.from()) {
            Role::Pawn if is_capture => mv.from().file_letter().to_string(),
            Role::Pawn => String::new(),
            role => format!("{}{}", role.letter(), self.disambiguation(mv, role)),
        };
        let promotion = mv.promotion().map_or(String::new(), |role| format!("={}", role.letter()));
        format!("{mover}{}{}{promotion}{suffix}", if is_capture { "x" } else { "" }, mv.to())
    }

    fn disambiguation(&self, mv: ChessMove, role: Role) -> String {
        let from = mv.from();
        let alike =
            self.moves().into_iter().filter(|other| other.to() == mv.to()).map(ChessMove::from);
        let rivals =
            Vec::from_iter(alike.filter(|&at| at != from && self.board.role_at(at) == role));
        if rivals.is_empty() {
            String::new()
        } else if rivals.iter().all(|rival| rival.file() != from.file()) {
            from.file_letter().to_string()
        } else if rivals.iter().all(|rival| rival.rank() != from.rank()) {
            (from.rank() + 1).to_string()
        } else {
            from.to_string()
        }
    }

    /// The legal move that SAN, long algebraic or UCI `text` stands for.
    pub(crate) fn read_move(&self, text: &str) -> Result<ChessMove, TextError> {
        let bare = plain_letters(text);
        let mut moves = self.moves();
        if let Some(is_kingside) = castling_wing(&bare) {
            moves.retain(|mv| mv.is_castling() && (mv.to() > mv.from()) == is_kingside);
        } else if let [from @ b'a'..=b'h', to @ b'a'..=b'h'] = *bare.as_bytes() {
            // Old books give a pawn's capture by its two files.
            let files = |mv: ChessMove| (mv.from().file() + b'a', mv.to().file() + b'a');
            moves.retain(|&mut mv| {
                from != to && files(mv) == (from, to) && self.board.role_at(mv.from()) == Role::Pawn
            });
        } else {
            let (to, pattern) = parse_pattern(&bare).ok_or_else(|| {
                TextError::new(format!("`{text}` is not a move in SAN or UCI notation"))
            })?;
            moves.retain(|&mut mv| self.matches_pattern(mv, to, &pattern));
        }
        match moves[..] {
            [mv] => Ok(mv),
            [] => Err(TextError::new(format!("`{text}` is illegal in {}", self.fen()))),
            _ => {
                let readings = Vec::from_iter(moves.iter().map(|&mv| self.san(mv))).join(" or ");
                Err(TextError::new(format!("`{text}` is ambiguous: it could be {readings}")))
            }
        }
    }

    fn matches_pattern(&self, mv: ChessMove, to: Square, pattern: &MovePattern) -> bool {
        let MovePattern { role, file, rank, promotion } = *pattern;
        let is_coordinates = file.is_some() && rank.is_some();
        let role = role.or((!is_coordinates).then_some(Role::Pawn));
        // `e4` is a push: a pawn's capture names the file that it comes from.
        let file = file.or((role == Some(Role::Pawn)).then_some(to.file()));
        (mv.to() == to || self.written_target(mv) == to)
            && (is_coordinates || !mv.is_castling())
            && mv.promotion() == promotion
            && role.is_none_or(|role| role == self.board.role_at(mv.from()))
            && file.is_none_or(|file| file == mv.from().file())
            && rank.is_none_or(|rank| rank == mv.from().rank())
    }
}

pub(crate) fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

pub(crate) fn is_figurine(letter: char) -> bool {
    ('♔'..='♟').contains(&letter)
}

/// Whether `text` would be a move in some position.
pub(crate) fn looks_like_move(text: &str) -> bool {
    let bare = plain_letters(text);
    castling_wing(&bare).is_some() || parse_pattern(&bare).is_some()
}

/// A move's pieces and squares, without the marks of a capture, a check or an annotator.
fn plain_letters(text: &str) -> String {
    let is_mark = |letter: char| !letter.is_ascii_alphanumeric() && !is_figurine(letter);
    // An `N` after a mark is a novelty, unless that mark is a promotion's.
    let text =
        text.strip_suffix('N').filter(|rest| rest.ends_with(['+', '!', '?'])).unwrap_or(text);
    let text = text.trim_end_matches(|letter: char| is_mark(letter) && !letter.is_alphabetic());
    let suffixes = ["e.p", "ep", "ch", "mate"];
    let text = suffixes.iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(text);
    let plain = |letter: char| match letter {
        'x' | '×' | ':' | '=' | '/' | '(' | '+' | '\u{fe0e}' | '\u{fe0f}' => None,
        _ if is_dash(letter) => None,
        // Unicode has White's six pieces and then Black's, in this order.
        _ if is_figurine(letter) => "KQRBNP".chars().nth((letter as usize - '♔' as usize) % 6),
        _ => Some(letter),
    };
    text.chars().filter_map(plain).collect()
}

/// Whether it is on the king's side, if `text` is castling.
fn castling_wing(text: &str) -> Option<bool> {
    let is_castling =
        (2..=3).contains(&text.len()) && text.chars().all(|mark| "Oo0".contains(mark));
    is_castling.then_some(text.len() == 2)
}

fn parse_pattern(text: &str) -> Option<(Square, MovePattern)> {
    let mut letters = Vec::from_iter(text.chars());
    let mut pattern = MovePattern::default();
    if letters.last()?.is_ascii_alphabetic() {
        pattern.promotion = Some(Role::from_letter(letters.pop()?)?);
    }
    let to = Square::named(&String::from_iter(letters.drain(letters.len().checked_sub(2)?..)))?;
    let mut rest = letters.into_iter().peekable();
    if let Some(letter) = rest.next_if(|letter| "KQRBNPkqrn".contains(*letter)) {
        pattern.role = Some(Role::from_letter(letter)?);
    }
    pattern.file = rest.next_if(|file| ('a'..='h').contains(file)).map(|file| file as u8 - b'a');
    pattern.rank = rest.next_if(|rank| ('1'..='8').contains(rank)).map(|rank| rank as u8 - b'1');
    rest.next().is_none().then_some((to, pattern))
}
