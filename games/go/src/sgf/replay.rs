//! Plays a main line out on a board.

use plyward_game::grid::parse_size;
use plyward_game::{Notation, Options, Player, TextError};

use super::syntax::Node;
use crate::board::{Board, colour_name};
use crate::rules::{LARGEST_RECORDED_SIDE, parse_komi};
use crate::{Go, GoMove, Rules};

fn values<'n>(nodes: &'n [Node], name: &'n str) -> impl Iterator<Item = &'n str> {
    nodes
        .iter()
        .flatten()
        .filter(move |property| property.0 == name)
        .map(|property| property.1.trim())
}

fn rules_of(nodes: &[Node], options: &Options) -> Result<Rules, TextError> {
    let first = |name| values(nodes, name).next().filter(|value| !value.is_empty());
    if let Some(game) = first("GM").filter(|&game| game != "1") {
        return Err(TextError::new(format!("GM[{game}] is not a game of Go")));
    }
    let mut rules =
        Rules { columns: 19, rows: 19, ..Rules::default() }.named(first("RU").unwrap_or(""));
    if let Some(komi) = first("KM")
        && options.text("komi").is_none()
    {
        rules.komi = match komi.parse::<u16>() {
            // The Fox server writes hundredths of a point, or of a stone, which is two points.
            Ok(fox @ 100..) if values(nodes, "AP").any(|program| program.starts_with("foxwq")) => {
                let per_point = if fox % 50 == 0 { 100.0 } else { 50.0 };
                parse_komi(&(f64::from(fox) / per_point).to_string())?
            }
            _ => parse_komi(komi)?,
        };
    }
    let mut rules = rules.with(options)?;
    if let Some(size) = first("SZ") {
        let recorded = parse_size(size, LARGEST_RECORDED_SIDE)?;
        if let Some(asked) = options.text("size")
            && recorded != rules.size()
        {
            return Err(TextError::new(format!(
                "the record has SZ[{size}], but the option is size={asked}"
            )));
        }
        (rules.columns, rules.rows) = recorded;
    }
    Ok(rules)
}

pub(super) fn replay(
    nodes: &[Node],
    options: &Options,
    most_moves: usize,
) -> Result<Go, TextError> {
    let mut game = Go::new(rules_of(nodes, options)?);
    let has_handicap =
        values(nodes, "HA").any(|stones| stones.parse().is_ok_and(|stones: u32| stones >= 2));
    let mut number = 0;
    for (index, node) in nodes.iter().enumerate() {
        let in_node = |error: TextError| error.at(format!("node {}", index + 1));
        if game.set_up(node).map_err(in_node)? && has_handicap && number == 0 {
            game.resume_with(Player::Second);
        }
        // Some programs write `PL` beside a move, for the player of that move.
        if let Some(text) =
            values(&nodes[index..=index], "PL").next().filter(|text| !text.is_empty())
        {
            game.resume_with(
                parse_player(text)
                    .ok_or_else(|| in_node(TextError::new(format!("PL[{text}] is no player"))))?,
            );
        }
        for (name, value) in node.iter().filter(|(name, _)| name == "B" || name == "W") {
            let player = if name == "B" { Player::First } else { Player::Second };
            if number == most_moves {
                game.resume_with(player);
                return Ok(game);
            }
            number += 1;
            game.play_recorded(player, value.trim())
                .map_err(|error| error.at(format!("move {number}")))?;
        }
    }
    Ok(game)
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
        let index = |letter: u8| match letter {
            b'a'..=b'z' => letter - b'a',
            b'A'..=b'Z' => letter - b'A' + 26,
            _ => u8::MAX,
        };
        let (columns, rows) = self.rules.size();
        match *text.as_bytes() {
            [column, row] if index(column) < columns && index(row) < rows => {
                Ok((index(column), index(row)))
            }
            _ => Err(TextError::new(format!(
                "[{text}] is not a point of the {columns}x{rows} board"
            ))),
        }
    }

    fn play_recorded(&mut self, player: Player, text: &str) -> Result<(), TextError> {
        let mv = match self.recorded_coordinates(text) {
            Ok((column, row)) => GoMove::at(self.board.point(column, row)),
            Err(_) if ["", "tt", "pass"].contains(&text) => GoMove::PASS,
            Err(error) => return Err(error),
        };
        self.try_play(player, mv).map_err(|rule| {
            TextError::new(format!(
                "{} {} is illegal: {rule}",
                colour_name(player),
                self.move_text(mv)
            ))
        })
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
            let (from, to) =
                (self.recorded_coordinates(from.trim())?, self.recorded_coordinates(to.trim())?);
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
