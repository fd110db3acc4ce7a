//! A run that is judged by strength.

use search::Stats;

use super::Experiment;
use crate::design::Design;
use crate::{LabError, Measures};

impl Experiment<'_> {
    /// The games in which the policy of cell `number` has the first move, against each other policy
    /// on a table of the same size. Its games with the second move are in the others' cells.
    pub(super) fn round_robin(
        &self,
        design: &Design,
        number: usize,
        games: &[usize],
    ) -> Result<Measures, LabError> {
        let referee = self.engine.referee.expect("a design for strength has a referee");
        let most_nodes = self.budget.unwrap_or(self.hard_limit);
        let cell = design.cell(number).expect("the baselines play no games");
        let mut subjects = Vec::new();
        for rival in design.rivals(number) {
            subjects.push(self.engine.apparatus.set_up(self.table_of(rival)?, None)?);
        }
        let mut measures = Measures::default();
        for &game in games {
            let mut stats = Stats::default();
            // Against itself it is taken to draw.
            let mut half_points = vec![1; subjects.len()];
            for rival in (0..subjects.len()).filter(|&rival| rival != cell.policy) {
                let [own, other] =
                    subjects.get_disjoint_mut([cell.policy, rival]).expect("two seats");
                own.clear();
                other.clear();
                let mover = &mut |position: &_| {
                    let answer = self.search(&mut **own, position, most_nodes)?;
                    stats += answer.stats;
                    Ok(answer)
                };
                let replier = &mut |position: &_| self.search(&mut **other, position, most_nodes);
                half_points[rival] =
                    referee(self.engine.games.positions(game)[0], [mover, replier])?;
            }
            measures.add_position(stats, 0);
            measures.add_table(&*subjects[cell.policy], games.len());
            measures.half_points.push(half_points);
        }
        Ok(measures)
    }
}
