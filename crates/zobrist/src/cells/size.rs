//! The compile-time check that a grid fits its words.

/// The cells of a grid. Called in a constant, it turns a wrong size into a compile error.
pub(super) const fn checked_cells(columns: usize, rows: usize, words: usize) -> usize {
    assert!(columns > 0 && rows > 0, "a grid needs at least one column and one row");
    let cells = columns * rows;
    if cells > 64 * words {
        let message = Message { bytes: [0; _], length: 0 }
            .text("this grid needs a word for every 64 cells: write `CellSet<")
            .number(columns)
            .text(", ")
            .number(rows)
            .text(", ")
            .number(cells.div_ceil(64))
            .text(">`");
        if let Ok(text) = str::from_utf8(message.bytes.split_at(message.length).0) {
            panic!("{}", text);
        }
    }
    cells
}

/// A constant cannot use `format!`.
struct Message {
    bytes: [u8; 128],
    length: usize,
}

impl Message {
    const fn text(mut self, text: &str) -> Self {
        let unused = self.bytes.split_at_mut(self.length).1;
        unused.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        self.length += text.len();
        self
    }

    const fn number(mut self, number: usize) -> Self {
        if number >= 10 {
            self = self.number(number / 10);
        }
        self.bytes[self.length] = b'0' + (number % 10) as u8;
        self.length += 1;
        self
    }
}
