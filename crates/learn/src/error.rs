use std::fmt::Display;

/// Why a network cannot be trained or read. It prints as a sentence that names the cause.
///
/// ```
/// use plyward_learn::Network;
///
/// let refusal = Network::<plyward_kalah::Kalah>::from_bytes(b"1. e4", &Default::default());
/// assert!(refusal.unwrap_err().to_string().contains("not a network"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }
}
