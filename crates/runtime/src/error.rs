use std::fmt::Display;

/// Why the runtime could not do what it was asked. It prints as a sentence that names the cause.
///
/// ```
/// let error = plyward_runtime::Runtime::builder().build().load("hex").unwrap_err();
/// assert!(error.to_string().starts_with("unknown game `hex`"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Some text, size or position cannot be used.
    #[error("{0}")]
    BadInput(String),
    /// One setting is missing or out of place. A front end may name it in its own way.
    #[error("{name} {complaint}")]
    #[non_exhaustive]
    Setting {
        /// The setting's field in [`Settings`](crate::Settings), or the argument's name.
        name: &'static str,
        /// The rest of the sentence.
        complaint: String,
    },
    /// The stop flag was raised before there was any result.
    #[error("the work was stopped")]
    Stopped,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn bad_input(message: impl Display) -> Self {
        Self::BadInput(message.to_string())
    }

    pub(crate) fn setting(name: &'static str, complaint: impl Display) -> Self {
        Self::Setting { name, complaint: complaint.to_string() }
    }
}

macro_rules! bad_input_from {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self::bad_input(cause)
            }
        }
    )*};
}
bad_input_from!(
    plyward_game::TextError,
    plyward_lab::trace::TraceError,
    plyward_learn::Error,
    search::InexactTable,
    tt::SizeError,
    tt::policy::UnknownPolicy
);

impl From<plyward_lab::LabError> for Error {
    fn from(cause: plyward_lab::LabError) -> Self {
        match cause {
            plyward_lab::LabError::Stopped => Self::Stopped,
            cause => Self::bad_input(cause),
        }
    }
}

/// Fails on the first of `settings` that is given, since they are only for `audience`.
pub(crate) fn only_for(audience: &str, settings: &[(&'static str, bool)]) -> Result<()> {
    match settings.iter().find(|(_, is_given)| *is_given) {
        Some((name, _)) => Err(Error::setting(name, format!("is for {audience} only"))),
        None => Ok(()),
    }
}
