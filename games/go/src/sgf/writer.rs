use plyward_game::{Game, GameSummary, Player};

use crate::{Go, GoMove};

fn letter(player: Player) -> char {
    ['B', 'W'][player as usize]
}

fn value(game: &Go, mv: GoMove) -> String {
    let (column, row) = game.board.coordinates(mv.point());
    let letter = |index: u8| char::from(if index < 26 { b'a' + index } else { b'A' + index - 26 });
    if mv == GoMove::PASS { "[]".into() } else { format!("[{}{}]", letter(column), letter(row)) }
}

/// The game from its setup, with `extra` properties in the root.
pub(crate) fn write(game: &Go, extra: &str) -> String {
    let (columns, rows) = game.rules.size();
    let size = if columns == rows { columns.to_string() } else { format!("{columns}:{rows}") };
    let mut text =
        format!("(;GM[1]FF[4]SZ[{size}]KM[{}]RU[{}]{extra}", game.rules.komi(), game.rules.name());
    let mut turn = Player::First;
    if let Some((stones, first_to_move)) = game.history.setup.as_deref() {
        for player in [Player::First, Player::Second] {
            let owned = stones.iter().filter(|stone| stone.1 == player);
            let points = String::from_iter(owned.map(|stone| value(game, GoMove::at(stone.0))));
            if !points.is_empty() {
                text += &format!("A{}{points}", letter(player));
            }
        }
        turn = *first_to_move;
        if turn == Player::Second {
            text += "PL[W]";
        }
    }
    for &(player, mv, _) in &game.history.moves {
        text += &format!(";{}{}", letter(player), value(game, mv));
        turn = !player;
    }
    if turn != game.state.turn {
        text += &format!(";PL[{}]", letter(game.state.turn));
    }
    text + ")"
}

pub(crate) fn summary_properties(finished: &Go, summary: &GameSummary) -> String {
    let escaped = |text: &str| text.replace('\\', r"\\").replace(']', r"\]");
    let result = match summary.winner {
        None => "0".to_owned(),
        Some(winner) if !finished.has_moves() => {
            format!("{}+{}", letter(winner), finished.black_lead().abs())
        }
        Some(winner) => {
            format!("{}+{}", letter(winner), if summary.is_forfeit { 'F' } else { 'R' })
        }
    };
    let [black, white] = summary.names.each_ref().map(|name| escaped(name));
    format!("CA[UTF-8]PB[{black}]PW[{white}]RE[{result}]GC[{}]", escaped(&summary.ending))
}
