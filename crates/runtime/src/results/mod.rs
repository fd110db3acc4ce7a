//! What the commands give. Each serialises to the object that the command line's `--json` prints,
//! and the command that gives it has an example.

mod audit;
mod check;
mod generation;
mod matches;
mod points;
mod replayed;
mod searches;
mod shown;

pub use audit::{Audited, BitsNeeded, KeySlice};
pub use check::{BrokenLaw, Checked};
pub use generation::Generation;
pub use matches::{MatchGame, MatchScore, MatchShares};
pub use points::Points;
pub use replayed::Replayed;
pub use searches::{Analysis, Counted, ExpectedValues, GameValue, Leaves, PuzzleSolution, Solved};
pub use shown::Shown;
