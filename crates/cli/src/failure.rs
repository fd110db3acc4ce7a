use std::io;

/// How a command ends. The highest that occurred is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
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

    /// The console's own failures come back through a subcommand, and must not pass for bad input.
    pub(crate) fn of_subcommand(error: Box<dyn std::error::Error>) -> Self {
        error.downcast().map_or_else(Self::bad_input, |failure| *failure)
    }

    /// The same failure, saying where the bad input was found if that is known.
    pub(crate) fn at(self, place: Option<&str>) -> Self {
        match (self, place) {
            (Self::BadInput(cause), Some(place)) => Self::BadInput(format!("{place}: {cause}")),
            (failure, _) => failure,
        }
    }
}

impl std::error::Error for Failure {}

impl From<plyward_runtime::Error> for Failure {
    fn from(error: plyward_runtime::Error) -> Self {
        match error {
            plyward_runtime::Error::Setting { name, complaint, .. } => {
                Self::bad_input(format!("--{} {complaint}", name.replace('_', "-")))
            }
            plyward_runtime::Error::Stopped => Self::Reported,
            error => Self::bad_input(error),
        }
    }
}

impl From<plyward_lab::LabError> for Failure {
    fn from(error: plyward_lab::LabError) -> Self {
        plyward_runtime::Error::from(error).into()
    }
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;
