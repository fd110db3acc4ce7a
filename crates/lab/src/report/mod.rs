//! Findings for people and spreadsheets.

mod answer;
#[cfg(feature = "reports")]
mod csv;
#[cfg(feature = "reports")]
mod html;
#[cfg(feature = "reports")]
mod learning_curve;
#[cfg(feature = "reports")]
mod plot;
#[cfg(feature = "reports")]
mod plots;
mod tables;
mod text;

#[cfg(feature = "reports")]
pub use learning_curve::learning_curve;
pub use text::aligned;
