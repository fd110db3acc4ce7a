/// Why a trace could not be read or replayed.
///
/// ```
/// let error = plyward_trace::Recording::new(0).read("search\nprobe,xyz,3\n").unwrap_err();
/// assert_eq!(error.to_string(), "line 2: `xyz` is no key; write it in hex");
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TraceError {
    /// A line is no event.
    #[error("line {number}: {cause}")]
    #[non_exhaustive]
    Line {
        /// Which line, counting from 1.
        number: u64,
        /// What is wrong with it.
        cause: String,
    },
    /// No table has that shape.
    #[error("{0}")]
    Shape(String),
    /// There is no memory for the table.
    #[error(transparent)]
    Memory(#[from] tt::SizeError),
    /// The temporary file failed.
    #[error("cannot keep the trace in a temporary file: {0}; TMPDIR says where that goes")]
    Spool(#[from] std::io::Error),
}
