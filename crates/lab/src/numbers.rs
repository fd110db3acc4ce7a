//! Numbers for people.

/// A whole number with its thousands separated.
pub(crate) fn grouped(number: f64) -> String {
    let digits = format!("{:.0}", number.abs()).into_bytes();
    let groups = digits.rchunks(3).rev().map(String::from_utf8_lossy);
    Vec::from_iter(groups).join(",")
}
