//! Findings for people and spreadsheets.

mod csv;
mod html;
mod plot;
mod plots;
mod tables;
mod text;

pub use text::aligned;
