//! What a record says of its game as a whole: the rules, the komi and a name.

use plyward_game::grid::parse_size;
use plyward_game::{Options, TextError};

use super::syntax::{Node, first_value, values};
use crate::Rules;
use crate::rules::{LARGEST_RECORDED_SIDE, QUARTERS, is_chinese, parse_komi, spelt_ko_rule};

pub(super) fn rules_of(
    nodes: &[Node],
    options: &Options,
    warnings: &mut Vec<String>,
) -> Result<Rules, TextError> {
    if let Some(game) = first_value(nodes, "GM").filter(|&game| game != "1") {
        return Err(TextError::new(format!("GM[{game}] is not a game of Go")));
    }
    let rules_name = first_value(nodes, "RU").unwrap_or("");
    let mut rules = Rules { columns: 19, rows: 19, ..Rules::default() }.named(rules_name);
    if let Some(text) = first_value(nodes, "KM")
        && options.text("komi").is_none()
    {
        let written = parse_komi(&text.replace('½', ".5"))?;
        let is_from_fox = values(nodes, "AP").any(|program| program.starts_with("foxwq"));
        rules.komi = komi_meant(written, rules_name, is_from_fox);
        if rules.komi != written && !is_from_fox {
            warnings.push(format!("KM[{text}] is read as a komi of {} points", rules.komi()));
        }
    }
    let has_handicap = first_value(nodes, "HA").is_some_and(|stones| !["0", "1"].contains(&stones));
    if has_handicap && first_value(nodes, "KM").is_none() && options.text("komi").is_none() {
        let komi = rules.komi();
        warnings.push(format!(
            "this handicap game has no KM, so its komi is {komi} unless `komi` is given"
        ));
    }
    let mut rules = rules.with(options)?;
    if let Some(size) = first_value(nodes, "SZ") {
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

/// Servers write komi in hundredths, and Chinese records in stones, which are worth two points
/// each. Both arguments and result are in quarter points.
fn komi_meant(written: i32, rules_name: &str, is_from_fox: bool) -> i32 {
    // Only programs that mean every number as it stands spell their rules out, this one among them.
    if spelt_ko_rule(rules_name).is_some() {
        return written;
    }
    let points = written.abs() / QUARTERS;
    // Elsewhere, a round number that fits the board may be meant, as in a game of "kill all".
    let is_in_hundredths = written % (25 * QUARTERS) == 0
        && (is_from_fox || points > 19 * 19 || points > 200 && points % 50 == 25);
    let komi = if is_in_hundredths { written / 100 } else { written };
    let is_usual_in_stones = (2 * QUARTERS..4 * QUARTERS).contains(&komi);
    let is_in_stones = match komi % 2 != 0 {
        true => is_in_hundredths || is_usual_in_stones || is_chinese(rules_name),
        false => is_in_hundredths && is_usual_in_stones && is_chinese(rules_name),
    };
    if is_in_stones && komi.abs() < 100 * QUARTERS { 2 * komi } else { komi }
}

/// The game's own name, or else its players'.
pub(super) fn name_of(nodes: &[Node]) -> Option<String> {
    let text = |name| first_value(nodes, name).map(simple_text);
    text("GN").or_else(|| match (text("PB"), text("PW")) {
        (Some(black), Some(white)) => Some(format!("{black} - {white}")),
        (black, white) => black.or(white),
    })
}

/// A value without its escapes, on one line.
fn simple_text(value: &str) -> String {
    let parts = value.split(r"\\").map(|part| part.replace("\\\n", "").replace('\\', ""));
    Vec::from_iter(parts).join("\\").replace(char::is_whitespace, " ")
}
