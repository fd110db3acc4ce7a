//! Making findings longer, by salts or by positions.

use crate::{Baseline, Baselines, Findings, Measures};

impl Findings {
    /// Adds the runs of `more`, which has other salts and is otherwise the same.
    pub(crate) fn join_salts(&mut self, more: Self) {
        let (ours, theirs) = (self.design.salts.len(), more.design.salts.len());
        let salts = ours + theirs;
        let old = std::mem::take(&mut self.runs).into_iter();
        self.runs.extend(old.map(|(cell, run)| (cell / ours * salts + cell % ours, run)));
        let new = more.runs.into_iter();
        self.runs
            .extend(new.map(|(cell, run)| (cell / theirs * salts + ours + cell % theirs, run)));
        self.design.salts.extend(more.design.salts);
    }

    /// Adds to each cell that of `more`, which has other positions and is otherwise the same.
    pub(crate) fn join_positions(&mut self, more: Self) {
        for (run, other) in self.runs.values_mut().zip(more.runs.into_values()) {
            run.measures.append(other.measures);
            if let (Some(shadow), Some(other)) = (&mut run.shadow, other.shadow) {
                shadow.absent_probes += other.absent_probes;
                shadow.false_hits += other.false_hits;
                shadow.searches += other.searches;
                shadow.changed_moves += other.changed_moves;
                shadow.changed_values += other.changed_values;
            }
        }
        if let (Some(baselines), Some(other)) = (&mut self.baselines, more.baselines) {
            baselines.append(other);
        }
        self.design.positions.extend(more.design.positions);
    }
}

impl Baselines {
    fn append(&mut self, other: Self) {
        let share = self.unbounded.measures.share_beside(&other.unbounded.measures);
        let mean = self.working_set as f64 * share + other.working_set as f64 * (1.0 - share);
        self.working_set = mean.round() as usize;
        self.bytes_held = self.bytes_held.max(other.bytes_held);
        self.no_table.append(other.no_table);
        self.unbounded.append(other.unbounded);
    }
}

impl Baseline {
    fn append(&mut self, other: Self) {
        self.complete &= other.complete;
        self.measures.append(other.measures);
    }
}

impl Measures {
    /// The share of the positions of both that these have.
    fn share_beside(&self, other: &Self) -> f64 {
        let ours = self.nodes_by_position.len();
        ours as f64 / (ours + other.nodes_by_position.len()) as f64
    }

    fn append(&mut self, other: Self) {
        let share = self.share_beside(&other);
        self.fullness = self.fullness * share + other.fullness * (1.0 - share);
        self.nodes += other.nodes;
        self.seconds += other.seconds;
        self.probes += other.probes;
        self.hits += other.hits;
        self.cutoffs += other.cutoffs;
        self.move_cutoffs += other.move_cutoffs;
        self.stored_move_cutoffs += other.stored_move_cutoffs;
        self.updates += other.updates;
        self.evictions += other.evictions;
        self.refusals += other.refusals;
        self.unfinished += other.unfinished;
        self.compared += other.compared;
        self.moves_compared += other.moves_compared;
        self.other_values += other.other_values;
        self.nodes_by_position.extend(other.nodes_by_position);
        self.seconds_by_position.extend(other.seconds_by_position);
        self.other_moves_by_position.extend(other.other_moves_by_position);
        self.half_points.extend(other.half_points);
        self.depths.resize(self.depths.len().max(other.depths.len()), 0);
        self.depths.iter_mut().zip(other.depths).for_each(|(ours, theirs)| *ours += theirs);
    }
}
