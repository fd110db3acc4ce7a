//! How the game is to be counted: the komi, and the rules that a server has named.

use plyward::game::Notation;
use plyward::games::go::{Count, Go, Status};

use super::Answer;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RuleSet {
    Japanese,
    Chinese,
    Aga,
    NewZealand,
}

impl RuleSet {
    pub fn named(name: &str) -> Answer<Self> {
        match name.to_ascii_lowercase().as_str() {
            "japanese" | "korean" => Ok(Self::Japanese),
            "chinese" => Ok(Self::Chinese),
            "aga" => Ok(Self::Aga),
            "new_zealand" | "nz" => Ok(Self::NewZealand),
            _ => Err(format!(
                "unknown rules `{name}`; expected japanese, chinese, aga or new_zealand"
            )
            .into()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Scoring {
    pub komi: f64,
    /// Without one, the count is by area and a handicap costs nothing.
    pub rule_set: Option<RuleSet>,
}

/// Gives `game` the komi nearest to `komi` that it can hold, and under which the same side wins.
pub fn set_komi(game: &mut Go, komi: f64) {
    let held = if (4.0 * komi).fract() == 0.0 { komi } else { komi.floor() + 0.5 };
    game.set_komi(&held.clamp(-1000.0, 1000.0).to_string()).expect("quarter points are a komi");
}

impl Scoring {
    /// What White is given in a count by area. Territory scoring does not count handicap stones,
    /// and most area rules make up for them.
    pub fn area_komi(self, game: &Go) -> f64 {
        let compensation = match self.rule_set {
            Some(RuleSet::Japanese | RuleSet::Chinese) => game.handicap(),
            Some(RuleSet::Aga) => game.handicap().saturating_sub(1),
            Some(RuleSet::NewZealand) | None => 0,
        };
        self.komi + compensation as f64
    }

    pub fn black_lead(self, game: &Go, count: &Count) -> f64 {
        match self.rule_set {
            Some(RuleSet::Japanese) => f64::from(count.territory_lead()) - self.komi,
            _ => f64::from(count.area_lead()) - self.area_komi(game),
        }
    }

    pub fn final_score(self, game: &Go) -> String {
        let lead = self.black_lead(game, &game.count());
        // Binary fractions would show 7 less 6.3 as 0.7000000000000002.
        match format!("{:.6}", lead.abs()).trim_end_matches('0').trim_end_matches('.') {
            "0" => "0".into(),
            margin => format!("{}+{margin}", if lead > 0.0 { 'B' } else { 'W' }),
        }
    }
}

/// A line for each chain of this status.
pub fn final_status_list(game: &Go, status: &str) -> Answer {
    let status = match status.to_ascii_lowercase().as_str() {
        "alive" => Status::Alive,
        "dead" => Status::Dead,
        "seki" => Status::Seki,
        _ => return Err(format!("syntax error: `{status}` is not alive, dead or seki").into()),
    };
    let count = game.count();
    let lines = count
        .chains(status)
        .into_iter()
        .map(|stones| Vec::from_iter(stones.iter().map(|&stone| game.move_text(stone))).join(" "));
    Ok(Vec::from_iter(lines).join("\n"))
}
