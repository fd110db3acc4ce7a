//! Plays a main line out on a board.

use plyward_game::{Notation, Options, Player, Record, TextError};

use super::game_info::{name_of, rules_of};
use super::syntax::{Node, first_value};
use crate::board::{Board, colour_name};
use crate::{Go, GoMove, Illegal};

/// A record with a move against the ko rule in each node must not bury everything else.
const MOST_WARNINGS: usize = 5;

struct Replay {
    game: Go,
    /// Whether the ko rule was chosen by an option, and so is to be enforced.
    enforces_ko: bool,
    moves_played: usize,
    warnings: Vec<String>,
}

pub(super) fn replay(
    nodes: &[Node],
    options: &Options,
    most_moves: usize,
) -> Result<Record<Go>, TextError> {
    let mut warnings = Vec::new();
    let game = Go::new(rules_of(nodes, options, &mut warnings)?);
    let mut replay =
        Replay { game, enforces_ko: options.text("ko").is_some(), moves_played: 0, warnings };
    replay.run(nodes, most_moves)?;
    let mut record = Record::new(replay.game);
    record.name = name_of(nodes);
    record.warnings = replay.warnings;
    Ok(record)
}

impl Replay {
    fn run(&mut self, nodes: &[Node], most_moves: usize) -> Result<(), TextError> {
        let handicap = first_value(nodes, "HA").and_then(|stones| stones.parse().ok());
        let handicap = handicap.filter(|&stones: &usize| stones >= 2);
        for (index, node) in nodes.iter().enumerate() {
            let in_node = |error: TextError| error.at(format!("node {}", index + 1));
            if self.game.set_up(node).map_err(in_node)?
                && handicap.is_some()
                && self.moves_played == 0
            {
                self.game.resume_with(Player::Second);
            }
            // Some programs write `PL` beside a move, for the player of that move.
            if let Some(text) = first_value(&nodes[index..=index], "PL") {
                let no_player = || in_node(TextError::new(format!("PL[{text}] is no player")));
                self.game.resume_with(parse_player(text).ok_or_else(no_player)?);
            }
            for (name, value) in node.iter().filter(|(name, _)| name == "B" || name == "W") {
                let player = if name == "B" { Player::First } else { Player::Second };
                let number = self.moves_played + 1;
                let at_move = |error: TextError| error.at(format!("move {number}"));
                let mv = self.game.recorded_move(value);
                if let Some(stones) = handicap
                    && (number, player) == (1, Player::Second)
                    && mv != Ok(GoMove::PASS)
                {
                    self.imply_handicap(stones);
                }
                if self.moves_played == most_moves {
                    self.game.resume_with(player);
                    return Ok(());
                }
                self.moves_played = number;
                mv.and_then(|mv| self.play(player, mv)).map_err(at_move)?;
            }
        }
        Ok(())
    }

    /// Some servers and old archives leave out the stones of a fixed handicap.
    fn imply_handicap(&mut self, stones: usize) {
        if self.game.board.empty_points().len() < self.game.rules.area() {
            return;
        }
        let points = self.game.handicap_points(stones);
        let is_placed = points.is_some_and(|points| self.game.place_handicap(&points).is_ok());
        let outcome = match is_placed {
            true => "so they are put on the star points",
            false => "and this board has no fixed handicap of that size",
        };
        self.warnings.push(format!("HA[{stones}] comes without its stones, {outcome}"));
    }

    /// SGF has a recorded move executed, whatever the ko rule says.
    fn play(&mut self, player: Player, mv: GoMove) -> Result<(), TextError> {
        let Err(rule) = self.game.try_play(player, mv) else { return Ok(()) };
        let complaint =
            format!("{} {} is illegal: {rule}", colour_name(player), self.game.move_text(mv));
        let is_executed = matches!(rule, Illegal::Ko | Illegal::Superko(_))
            && !self.enforces_ko
            && self.game.force_play(player, mv).is_ok();
        if !is_executed {
            return Err(TextError::new(complaint));
        } else if self.warnings.len() < MOST_WARNINGS {
            let number = self.moves_played;
            self.warnings.push(format!("move {number}: {complaint}; it is played as recorded"));
        }
        Ok(())
    }
}

fn parse_player(text: &str) -> Option<Player> {
    match text.as_bytes().first()? {
        b'B' | b'b' | b'1' => Some(Player::First),
        b'W' | b'w' | b'2' => Some(Player::Second),
        _ => None,
    }
}

impl Go {
    fn recorded_coordinates(&self, text: &str) -> Result<(u8, u8), TextError> {
        let (columns, rows) = self.rules.size();
        // Capitals go on from `z` on a board that needs them, and old programs use them alone.
        let first_capital = if columns.max(rows) > 26 { 26 } else { 0 };
        let index = |letter: u8| match letter {
            b'a'..=b'z' => letter - b'a',
            b'A'..=b'Z' => letter - b'A' + first_capital,
            _ => u8::MAX,
        };
        // Mail breaks lines anywhere.
        match *text.replace(char::is_whitespace, "").as_bytes() {
            [column, row] if index(column) < columns && index(row) < rows => {
                Ok((index(column), index(row)))
            }
            _ => Err(TextError::new(format!(
                "[{text}] is not a point of the {columns}x{rows} board"
            ))),
        }
    }

    fn recorded_move(&self, text: &str) -> Result<GoMove, TextError> {
        let is_pass = ["", "tt", "pass"].iter().any(|pass| pass.eq_ignore_ascii_case(text.trim()));
        match self.recorded_coordinates(text) {
            Ok((column, row)) => Ok(GoMove::at(self.board.point(column, row))),
            Err(_) if is_pass => Ok(GoMove::PASS),
            Err(error) => Err(error),
        }
    }

    /// Applies a node's setup stones, after which history starts afresh; false if it has none.
    fn set_up(&mut self, node: &Node) -> Result<bool, TextError> {
        let mut stones: Option<Vec<Option<Player>>> = None;
        for (name, value) in node.iter().filter(|(_, value)| !value.trim().is_empty()) {
            let owner = match name.as_str() {
                "AB" => Some(Player::First),
                "AW" => Some(Player::Second),
                "AE" => None,
                _ => continue,
            };
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let (from, to) = (self.recorded_coordinates(from)?, self.recorded_coordinates(to)?);
            let stones = stones.get_or_insert_with(|| {
                self.board.points().map(|point| self.board.owner(point)).collect()
            });
            for row in from.1.min(to.1)..=from.1.max(to.1) {
                let row = &mut stones[usize::from(row) * usize::from(self.rules.columns)..];
                row[from.0.min(to.0).into()..=from.0.max(to.0).into()].fill(owner);
            }
        }
        let Some(stones) = stones else { return Ok(false) };
        self.board = Board::new(self.rules.columns, self.rules.rows);
        for (point, owner) in self.board.points().zip(stones) {
            if let Some(owner) = owner {
                self.board.place(point, owner);
            }
        }
        let has_no_liberty = |&point: &usize| {
            self.board.owner(point).is_some() && self.board.liberties(point).count() == 0
        };
        if let Some(point) = self.board.points().find(has_no_liberty) {
            return Err(TextError::new(format!(
                "the setup leaves {} without a liberty",
                self.move_text(GoMove::at(point))
            )));
        }
        self.restart_history();
        Ok(true)
    }
}
