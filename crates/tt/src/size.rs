use std::fmt;
use std::str::FromStr;

/// A number of bytes, as people write it: `4096`, `64KiB`, `1.5 GiB`, `10MB`.
///
/// `KiB`, `MiB`, `GiB` and `TiB`, or their first letters, are powers of 1024; `kB`, `MB`, `GB`
/// and `TB` are powers of 1000. Case does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ByteSize(pub usize);

/// Why memory of some size cannot be had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The text is not a size.
    #[error("`{0}` is not a size; write one like 4096, 64KiB, 16MiB or 1GiB")]
    Unreadable(String),
    /// Not even one bucket fits.
    #[error("a table of {asked} is too small: it needs at least {least}")]
    #[non_exhaustive]
    TooSmall {
        /// The size asked for.
        asked: ByteSize,
        /// The smallest size that works.
        least: ByteSize,
    },
    /// The machine does not have that much.
    #[error("a table of {asked} is beyond this machine's memory: {available} is available")]
    #[non_exhaustive]
    BeyondMemory {
        /// The size asked for.
        asked: ByteSize,
        /// What could be had.
        available: ByteSize,
    },
    /// The operating system refused.
    #[error("the system refused {asked} of memory for a table: {cause}")]
    #[non_exhaustive]
    Refused {
        /// The size asked for.
        asked: ByteSize,
        /// The system's reason.
        cause: std::io::Error,
    },
}

impl ByteSize {
    /// The memory that this process could still use, where the system says. On Linux that is
    /// within the limits of every control group that it is in, as Slurm and systemd set them.
    ///
    /// It is `None` without the `system` feature, and on WebAssembly.
    pub fn available() -> Option<Self> {
        let bytes = cfg_select! {
            all(feature = "system", not(target_family = "wasm")) => crate::system::available_memory(),
            _ => None::<u64>,
        };
        Some(Self(bytes?.try_into().unwrap_or(usize::MAX)))
    }

    /// Fails if this is less than `least`, or more than the machine has to spare.
    pub fn ensure_usable(self, least: Self) -> Result<(), SizeError> {
        if self < least {
            Err(SizeError::TooSmall { asked: self, least })
        } else {
            self.ensure_available()
        }
    }

    /// Fails if the machine is known not to have this much to spare. The system would grant
    /// such a request and kill the process later, once the memory was used.
    pub(crate) fn ensure_available(self) -> Result<(), SizeError> {
        const TOO_LITTLE_TO_ASK_ABOUT: usize = 16 << 20;
        match (self.0 > TOO_LITTLE_TO_ASK_ABOUT).then(Self::available).flatten() {
            Some(available) if available < self => {
                Err(SizeError::BeyondMemory { asked: self, available })
            }
            _ => Ok(()),
        }
    }
}

impl FromStr for ByteSize {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let size = text.trim().to_ascii_lowercase();
        // The parser wants the whole of a unit, and would take `64k` for 64,000.
        let rest_of_unit = match size.chars().last() {
            Some('b') => "",
            Some('k' | 'm' | 'g' | 't' | 'p' | 'e') => "ib",
            _ => "b",
        };
        let splits_a_byte =
            size.trim_end_matches(['b', ' ']).parse().is_ok_and(|bytes: f64| bytes.fract() != 0.0);
        match format!("{size}{rest_of_unit}").parse() {
            Ok(bytesize::ByteSize(bytes)) if !splits_a_byte => {
                Ok(Self(bytes.try_into().unwrap_or(usize::MAX)))
            }
            _ => Err(SizeError::Unreadable(text.to_owned())),
        }
    }
}

impl fmt::Display for ByteSize {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = (self.0.max(1).ilog2() / 10).min(4);
        let unit = [" bytes", "KiB", "MiB", "GiB", "TiB"][power as usize];
        let amount = self.0 as f64 / 1024f64.powi(power as i32);
        let decimals = if amount.fract() == 0.0 { 0 } else { 2 };
        out.pad(&format!("{amount:.decimals$}{unit}"))
    }
}
