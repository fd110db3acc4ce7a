/// Why an experiment could not be run, or its results read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// A table could not be made.
    #[error(transparent)]
    Size(#[from] tt::SizeError),
    /// The experiment makes no sense as described.
    #[error("{0}")]
    Design(String),
    /// Stored results are damaged, incomplete, or do not belong together.
    #[error("{0}")]
    Records(String),
    /// A result could not be saved.
    #[error(transparent)]
    Save(std::io::Error),
    /// The [stop flag](crate::Comparison::stop) was raised.
    #[error("the sweep was stopped")]
    Stopped,
    /// The [time](crate::Comparison::time) ran out before the first round of runs was complete.
    #[error("the time ran out before every policy had run at every size")]
    OutOfTime,
}
