//! The errors for a grid that does not fit its words, and for a place that is off the grid.

use crate::message::Message;

/// The cells of a grid. Called in a constant, it turns a wrong size into a compile error.
pub(super) const fn checked_cells(columns: usize, rows: usize, words: usize) -> usize {
    assert!(columns > 0 && rows > 0, "a grid needs at least one column and one row");
    let cells = columns * rows;
    if cells > 64 * words {
        Message::new("this grid needs a word for every 64 cells: write `CellSet<")
            .number(columns)
            .text(", ")
            .number(rows)
            .text(", ")
            .number(cells.div_ceil(64))
            .text(">`")
            .panic();
    }
    cells
}

/// `what` is a cell, a row or a column.
#[cold]
#[inline(never)]
#[track_caller]
pub(super) const fn off_the_grid(what: &str, number: usize, columns: usize, rows: usize) -> ! {
    Message::new(what)
        .text(" ")
        .number(number)
        .text(" is off the grid of ")
        .number(columns)
        .text(" columns and ")
        .number(rows)
        .text(" rows, where numbers start at 0")
        .panic()
}
