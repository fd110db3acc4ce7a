//! Text as people save it, for the readers of positions and of record files.

#[cfg(feature = "encodings")]
mod decoder;
mod remarks;

#[cfg(feature = "encodings")]
pub use decoder::{Decoder, decode};
pub use remarks::{is_remark, is_score, split_comment};
