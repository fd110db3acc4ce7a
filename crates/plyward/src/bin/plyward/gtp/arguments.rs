//! The arguments of GTP's commands.

use plyward::game::Player;

use super::Answer;
use super::clock::{Clock, Overtime};

pub fn player(text: &str) -> Answer<Player> {
    match text.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Player::First),
        "w" | "white" => Ok(Player::Second),
        _ => Err(format!("syntax error: `{text}` is no colour").into()),
    }
}

pub fn number(text: &str) -> Answer<u32> {
    text.parse().map_err(|_| format!("syntax error: `{text}` is not a whole number").into())
}

/// Some controllers write a decimal comma.
pub fn float(text: &str) -> Answer<f64> {
    let number = text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or(format!("syntax error: `{text}` is not a number").into())
}

/// A time that has run out may be negative.
pub fn seconds(text: &str) -> Answer<f64> {
    Ok(float(text)?.clamp(0.0, 1e9))
}

/// Stones or periods, which may be negative too once the time has run out.
pub fn count(text: &str) -> Answer<u32> {
    Ok(float(text)? as u32)
}

/// The clock that `kgs-time_settings` describes.
pub fn time_system(arguments: &[&str]) -> Answer<Option<Clock>> {
    let (main, overtime) = match arguments {
        ["none", ..] => return Ok(None),
        ["absolute", main, ..] => (main, Overtime::None),
        ["canadian", main, period, stones] => {
            (main, Overtime::Canadian { period: seconds(period)?, stones: count(stones)? })
        }
        ["byoyomi", main, period, periods] => match (seconds(period)?, count(periods)?) {
            (_, 0) => (main, Overtime::None),
            (period, _) => (main, Overtime::Japanese { period }),
        },
        _ => {
            return Err("syntax error: expected none, absolute TIME, byoyomi TIME PERIOD PERIODS \
                        or canadian TIME PERIOD STONES"
                .into());
        }
    };
    Ok(Clock::new(seconds(main)?, overtime))
}
