use std::io;

/// How a command ends. The highest that occurred is the exit code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Success,
    /// A check failed, or a limit stopped a proof.
    Unsettled,
    BadInput,
}

/// Why a command, or its work on one position, could not go on.
#[derive(Debug)]
pub(crate) enum Failure {
    BadInput(String),
    /// Standard output cannot be written.
    Output(io::Error),
    /// The user knows already: each cause has been reported, or they have sent a signal.
    Reported,
}

impl std::fmt::Display for Failure {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::BadInput(message) => out.write_str(message),
            Self::Output(cause) => cause.fmt(out),
            Self::Reported => out.write_str("stopped"),
        }
    }
}

impl Failure {
    pub(crate) fn bad_input(message: impl std::fmt::Display) -> Self {
        Self::BadInput(message.to_string())
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::bad_input(error)
    }
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;
