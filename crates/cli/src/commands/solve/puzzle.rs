//! The flags of `solve` that are for puzzles, and a solution as text.

use plyward_game::Fact;
use plyward_runtime::Settings;
use plyward_runtime::results::PuzzleSolution;

use crate::console::{Console, grouped, heading, note};
use crate::failure::Outcome;
use crate::flags::count;
use crate::summary::Tally;

const BOUND_IN_DOUBT: &str = "not proven: the puzzle's lower_bound overestimates, or is_dead, an \
    abstraction or IS_REVERSIBLE is wrong, unless a limit cut their check short; `check` looks for \
    the place";

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Puzzles")]
pub(super) struct PuzzleFlags {
    /// The lower bound to use, for a puzzle that has several
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    /// Accept a solution that costs up to W times the least; with --time, go on to better ones
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    weight: Option<f64>,
    /// The states that a beam keeps at each depth, at first [default: 1000]
    #[arg(long, value_name = "N", value_parser = count)]
    width: Option<usize>,
    /// Search mirror images as one state [default: under auto, if the start is nearly symmetric]
    #[arg(long, conflicts_with = "no_symmetry")]
    symmetry: bool,
    /// Search mirror images apart
    #[arg(long)]
    no_symmetry: bool,
    /// Also count the cheapest solutions
    #[arg(long, conflicts_with = "weight")]
    count_solutions: bool,
}

impl PuzzleFlags {
    pub(super) fn apply(&self, settings: &mut Settings) {
        settings.heuristic.clone_from(&self.heuristic);
        settings.weight = self.weight;
        settings.width = self.width;
        settings.symmetry = (self.symmetry || self.no_symmetry).then_some(self.symmetry);
        settings.count_solutions = self.count_solutions;
    }
}

pub(super) fn print(found: &PuzzleSolution, console: &Console) -> Outcome<Tally> {
    console.require(found.is_good_enough);
    if found.is_bound_in_doubt {
        note(BOUND_IN_DOUBT);
    }
    console.result(found, || text(found))?;
    let length = found.length.filter(|_| found.is_good_enough);
    Ok(Tally { is_open: !found.is_good_enough, effort: found.nodes, length })
}

fn text(found: &PuzzleSolution) -> String {
    let PuzzleSolution { lower, nodes, seconds, .. } = *found;
    let halt = found.stopped.as_deref();
    let verdict = match (&found.solution, found.cost) {
        (Some(moves), Some(cost)) => {
            let price =
                if moves.len() as u64 == cost { String::new() } else { format!(" costing {cost}") };
            let doubt = match found.proven {
                true => String::new(),
                false if found.is_bound_in_doubt => ", perhaps not the cheapest".into(),
                false => format!(", where a solution costs at least {lower}"),
            };
            format!("{} moves{price}{doubt}: {}", moves.len(), moves.join(" "))
        }
        _ => format!("not solved: {}; a solution costs at least {lower}", halt.unwrap_or_default()),
    };
    let effort =
        format!("{}, {} nodes, {seconds:.3} s", found.engines.join(" then "), grouped(nodes));
    let mut text = format!("{}\n  {verdict} ({effort})", heading(&found.position));
    for (name, fact) in &found.facts {
        match fact {
            Fact::Number(number) => text += &format!("\n  {name}: {number}"),
            Fact::Text(words) => text += &format!("\n  {name}: {words}"),
            _ => {}
        }
    }
    if let Some(count) = found.solutions {
        let count = u64::try_from(count).map_or_else(|_| count.to_string(), grouped);
        text += &format!("\n  cheapest solutions: {count}");
    }
    if let (Some(_), Some(halt)) = (found.cost, halt) {
        text += &format!("\n  stopped: {halt}");
    }
    text
}
