//! The laws that moves and positions are read back from their text.

use super::property::{Verdict, require};
use crate::check::digest::Map;
use crate::check::erased::Position;
use crate::check::sampling::{Thoroughness, sample};

pub(super) fn move_texts_round_trip(game: &Position, thoroughness: Thoroughness) -> Verdict {
    let moves = game.moves();
    let mut to_read = sample(&moves, thoroughness.slow_calls(moves.len()), game.key());
    let to_write = match thoroughness {
        Thoroughness::Quick => to_read.clone(),
        Thoroughness::Full => moves.to_vec(),
    };
    let mut written = Map::default();
    let mut has_clash = false;
    for mv in to_write {
        let text = game.move_text(&mv);
        require(is_one_word(&text), || {
            format!("the move {mv:?} is written `{text}`, which is not one word")
        })?;
        if let Some(other) = written.insert(text, mv.clone())
            && !has_clash
        {
            // Of two moves with one text, one is sure to be misread.
            to_read.extend([other, mv]);
            has_clash = true;
        }
    }
    for mv in to_read {
        let text = game.move_text(&mv);
        let read = game.parse_move(&text);
        require(read.as_ref() == Ok(&mv), || {
            format!("the move {mv:?} is written `{text}`, which is read as {read:?}")
        })?;
    }
    Ok(())
}

fn is_one_word(text: &str) -> bool {
    !text.is_empty() && !text.contains(|letter: char| letter.is_whitespace() || letter == ',')
}

pub(super) fn position_text_round_trips(game: &Position, thoroughness: Thoroughness) -> Verdict {
    if thoroughness == Thoroughness::Quick {
        return Ok(());
    }
    let Some(text) = game.position_text() else { return Ok(()) };
    match game.is_parsed_from(&text) {
        Ok(true) => Ok(()),
        Ok(false) => Err(format!(
            "the position is written `{text}`, which is read as another; if it depends on an option \
             that the text leaves out, give that in `Notation::options`"
        )),
        Err(error) => Err(format!(
            "the position is written `{text}`, which is refused: {error}; if it depends on an \
             option that the text leaves out, give that in `Notation::options`"
        )),
    }
}
