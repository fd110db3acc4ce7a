//! A cap on memory, and its division among the parts of a search.

/// The most bytes that a search, or one part of it, may hold. Division rounds down, so the parts
/// never add up to more than the whole.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MemoryCap(usize);

impl MemoryCap {
    /// For a system that does not say what it has to spare. A 32-bit one, such as a browser's
    /// WebAssembly, has 4 GiB for everything and may grant far less.
    const FALLBACK: usize = if usize::BITS > 32 { u32::MAX as usize } else { 256 << 20 };

    pub(crate) fn new(bytes: usize) -> Self {
        Self(bytes)
    }

    /// The cap that the caller chose, or else half of what the machine has to spare.
    pub(crate) fn chosen_or_default(bytes: Option<usize>) -> Self {
        if let Some(bytes) = bytes {
            return Self(bytes);
        }
        match tt::ByteSize::available() {
            Some(available) => Self(available.0 / 2),
            None => Self(Self::FALLBACK),
        }
    }

    pub(crate) fn bytes(self) -> usize {
        self.0
    }

    /// `parts` out of every `whole` bytes.
    pub(crate) fn share(self, parts: usize, whole: usize) -> Self {
        Self(self.0 / whole * parts)
    }

    /// What is left once `bytes` are set aside.
    pub(crate) fn without(self, bytes: usize) -> Self {
        Self(self.0.saturating_sub(bytes))
    }

    /// How many items of `bytes_each` fit.
    pub(crate) fn capacity(self, bytes_each: usize) -> usize {
        self.0 / bytes_each
    }
}
