//! A match's results, and how they are reported.

use std::collections::HashSet;

use plyward_game::{GameSummary, Player};
use plyward_lab::{Results, Sprt};
use serde_json::json;

use crate::failure::Outcome;
use crate::output::Output;

#[derive(Default)]
pub(super) struct Scoreboard {
    pub(super) results: Results,
    forfeits: u32,
    /// Each game's fingerprint, with the side that the first engine had and its result.
    seen: HashSet<(u64, Player, i32)>,
}

impl Scoreboard {
    /// Adds a game in which the first engine had `side`, and says whether it is a new one.
    pub(super) fn add(&mut self, fingerprint: u64, side: Player, summary: &GameSummary) -> bool {
        let result = summary.winner.map_or(0, |winner| if winner == side { 1 } else { -1 });
        self.forfeits += u32::from(summary.is_forfeit);
        let is_new = self.seen.insert((fingerprint, side, result));
        if is_new {
            self.results.push(result);
        } else {
            self.results.push_replay(result);
        }
        is_new
    }

    pub(super) fn print(&self, names: [&str; 2], sprt: Option<Sprt>, output: &Output) -> Outcome {
        let [wins, draws, losses] = self.results.counts();
        let elo = self.results.elo();
        let distinct = self.results.distinct_games();
        let decision = sprt.map(|test| match test.decision(&self.results) {
            Some(true) => "accepted",
            Some(false) => "rejected",
            None => "undecided",
        });
        // JSON has no infinity, and writes an unbounded end as null.
        let object = json!({
            "wins": wins, "draws": draws, "losses": losses, "distinct_games": distinct,
            "elo": (distinct > 0).then_some(elo.estimate), "elo_low": elo.low, "elo_high": elo.high,
            "forfeits": self.forfeits, "sprt": decision,
        });
        output.result(&object, || {
            let heading = names.join(" against ");
            if distinct == 0 {
                return format!("{heading}: no game was finished");
            }
            let percent = 100.0 * self.results.score();
            let mut lines = vec![
                format!("{heading}: {wins} wins, {draws} draws, {losses} losses ({percent:.1}%)"),
                format!("Elo {:+.0} ({:+.0} to {:+.0})", elo.estimate, elo.low, elo.high),
            ];
            if distinct < wins + draws + losses {
                lines.push(format!(
                    "Only {distinct} games were distinct, and the Elo figures rest on those. \
                    More --opening-plies would give more."
                ));
            }
            lines.extend(decision.map(|decision| format!("The greater difference is {decision}.")));
            lines.join("\n")
        })
    }
}
