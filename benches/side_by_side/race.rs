//! Interleaved timing of two sides that must agree on the answer.

use std::fmt::Debug;
use std::path::PathBuf;
use std::time::Instant;

pub const HEADING: &str =
    "| Work | Peer | Ours, s | Peer's, s | Times as fast: median (range) |\n|---|---|---|---|---|";

pub struct Runner {
    pub rounds: u32,
    data: PathBuf,
    pub python: PathBuf,
}

/// An answer, and the seconds that it took.
pub type Timed<A> = (A, f64);

pub fn timed<A>(work: impl FnOnce() -> A) -> Timed<A> {
    let started = Instant::now();
    let answer = std::hint::black_box(work());
    (answer, started.elapsed().as_secs_f64())
}

/// The answer for each of `items`, and the sum of the times.
pub fn total<T, A>(items: &[T], work: impl FnMut(&T) -> Timed<A>) -> Timed<Vec<A>> {
    let (answers, times): (Vec<A>, Vec<f64>) = items.iter().map(work).unzip();
    (answers, times.iter().sum())
}

pub fn median(samples: &mut [f64]) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

impl Runner {
    pub fn new(rounds: u32, data: PathBuf, python: PathBuf) -> Self {
        Self { rounds, data, python }
    }

    /// The text of a file of the public data.
    pub fn read(&self, name: &str) -> String {
        let path = self.data.join(name);
        std::fs::read_to_string(&path)
            .unwrap_or_else(|cause| panic!("{}: {cause}; see --data", path.display()))
    }

    /// Prints a row. The sides take turns to go first, so that drift favours neither.
    pub fn race<A: PartialEq + Debug>(
        &self,
        work: &str,
        peer: &str,
        mut ours: impl FnMut() -> Timed<A>,
        mut theirs: impl FnMut() -> Timed<A>,
    ) {
        let [mut our_times, mut their_times, mut ratios]: [Vec<f64>; 3] = Default::default();
        for round in 0..self.rounds {
            let early = (round % 2 == 1).then(&mut theirs);
            let (our_answer, our_time) = ours();
            let (their_answer, their_time) = early.unwrap_or_else(&mut theirs);
            assert_eq!(our_answer, their_answer, "{work}: {peer} disagrees");
            our_times.push(our_time);
            their_times.push(their_time);
            ratios.push(their_time / our_time);
        }
        let [our_time, their_time, ratio] =
            [&mut our_times, &mut their_times, &mut ratios].map(|samples| median(samples));
        let (low, high) = (ratios[0], ratios[ratios.len() - 1]);
        println!(
            "| {work} | {peer} | {our_time:.3} | {their_time:.3} | {ratio:.2} ({low:.2} to {high:.2}) |"
        );
    }
}
