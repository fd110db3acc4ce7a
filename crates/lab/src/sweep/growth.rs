//! Adding salts and positions until the intervals are narrow enough.
//!
//! Stopping as soon as one policy leads would crown many by chance. So these rules look only at
//! how wide the intervals are and at the time, never at who is ahead.

use super::{Save, Sweep};
use crate::design::Design;
use crate::{Findings, LabError};

/// The salts to take whatever they cost, beside independent positions and otherwise.
const LEAST_SALTS: [usize; 2] = [3, 5];
/// A few salts are too often alike by chance, and with few positions nothing else would show that.
const SALTS_TO_TRUST_ALONE: usize = 10;
const MOST_SALTS: usize = 1000;

#[derive(Clone, Copy)]
enum Round {
    Salts(usize),
    Positions(usize),
}

impl Sweep<'_> {
    /// `precision` is a share.
    pub(super) fn grow(
        &self,
        findings: &mut Findings,
        precision: f64,
        save: &mut Save,
    ) -> Result<(), LabError> {
        let name = format!("{}-grown", self.design.id());
        while let Some(round) = self.next_round(findings, precision) {
            match self.add(findings, round) {
                Err(LabError::OutOfTime) => break,
                added => added?,
            }
            save(&name, findings).map_err(LabError::Save)?;
        }
        Ok(())
    }

    fn next_round(&self, findings: &Findings, precision: f64) -> Option<Round> {
        let design = &findings.design;
        let (salts, positions) = (design.salts.len(), design.positions.len());
        let is_independent = design.has_independent_positions();
        if salts < LEAST_SALTS[usize::from(!is_independent)] {
            return Some(Round::Salts(1));
        }
        let (over_salts, over_positions) = findings.widest_reaches();
        let is_trusted = design.has_many_positions() || salts >= SALTS_TO_TRUST_ALONE;
        if is_trusted && over_salts.max(over_positions) <= precision {
            return None;
        }
        let growth = self.affordable_growth();
        let affordable = |count: usize| (count as f64 * growth) as usize;
        let spare_positions = self.positions.len() - positions;
        // An independent position narrows both intervals.
        if spare_positions > 0 && (is_independent || over_positions > over_salts) {
            let more = positions.div_ceil(2).min(spare_positions).min(affordable(positions));
            return (more > 0).then_some(Round::Positions(more));
        }
        // Salts cannot narrow what the positions themselves differ by.
        let would_help = !is_trusted || over_salts > precision;
        let more = salts.div_ceil(4).min(MOST_SALTS.saturating_sub(salts)).min(affordable(salts));
        (would_help && more > 0).then_some(Round::Salts(more))
    }

    /// By what share the work so far can grow in the time that is left.
    fn affordable_growth(&self) -> f64 {
        let spent = self.locked_progress().spent;
        let mut left = self.cpu_time.saturating_sub(spent).as_secs_f64();
        if let Some(time) = self.experiment.time_left() {
            left = left.min(time.as_secs_f64() * self.jobs as f64);
        }
        left / spent.as_secs_f64().max(1e-9)
    }

    fn add(&self, findings: &mut Findings, round: Round) -> Result<(), LabError> {
        let design = findings.design.clone();
        let positions = design.positions.len();
        let (design, games) = match round {
            Round::Salts(count) => {
                let last = design.salts[design.salts.len() - 1];
                let later = (1..).map(|step| last.wrapping_add(step));
                let salts = later.filter(|salt| !design.salts.contains(salt)).take(count).collect();
                self.note_progress(|progress| progress.salts += count);
                (Design { salts, baselines: false, ..design }, 0..positions)
            }
            Round::Positions(count) => {
                let games = positions..positions + count;
                self.note_progress(|progress| progress.positions += count);
                (Design { positions: self.positions[games.clone()].to_vec(), ..design }, games)
            }
        };
        let mut more = Findings::new(design, self.origin.clone());
        self.fill(&mut more, games, &mut |_, _| Ok(()))?;
        match round {
            Round::Salts(_) => findings.join_salts(more),
            Round::Positions(_) => findings.join_positions(more),
        }
        Ok(())
    }
}
