use std::fmt;

use crate::Findings;

impl fmt::Display for Findings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut paragraphs = vec![vec![format!("{}: {}", self.title(), self.design.summary())]];
        for verdict in self.verdicts() {
            let rows = self.tables(&verdict).into_iter().flat_map(|table| aligned(&table));
            paragraphs.push(rows.chain([verdict.to_string()]).collect());
        }
        paragraphs.extend(Some(self.conclusions()).filter(|sentences| !sentences.is_empty()));
        // Names may come from a file, which must not steer the terminal.
        let safe = |line: &String| line.replace(char::is_control, " ");
        let paragraphs =
            paragraphs.iter().map(|lines| Vec::from_iter(lines.iter().map(safe)).join("\n"));
        out.write_str(&Vec::from_iter(paragraphs).join("\n\n"))
    }
}

/// Rows of equal length as the lines of a table, laid out as [`Findings`] print theirs: the first
/// column to the left, and the rest to the right.
///
/// ```
/// let rows = [["policy", "nodes"], ["depth", "12"]].map(|row| row.map(String::from).to_vec());
/// assert_eq!(plyward_lab::aligned(&rows), ["policy  nodes", "depth      12"]);
/// ```
pub fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..rows.first().map_or(0, Vec::len)).map(width));
    let lines = rows.iter().map(|row| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            let padding = " ".repeat(width - cell.chars().count());
            if column == 0 { format!("{cell}{padding}") } else { format!("  {padding}{cell}") }
        });
        String::from_iter(cells)
    });
    lines.collect()
}
