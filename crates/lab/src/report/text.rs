use std::fmt;

use crate::Findings;

impl Findings {
    /// The answer in a few lines: `depth` against `always`, the policies that tie for best, what to
    /// use and how much memory, and what was done to find that out.
    pub fn answer(&self) -> String {
        let verdicts = self.verdicts();
        let mut paragraphs = Vec::new();
        for (number, section) in self.sections(&verdicts).into_iter().enumerate() {
            let lead = if number == 0 {
                format!("{}: {}", self.title(), section.lead)
            } else {
                section.lead
            };
            let width = section.by_size.iter().map(|(size, _)| size.len()).max().unwrap_or(0);
            let lines =
                section.by_size.iter().map(|(size, text)| format!("  {size:width$}  {text}"));
            paragraphs.push([lead].into_iter().chain(lines).collect());
        }
        paragraphs.extend([self.advice(), self.caveats(&verdicts)]);
        joined(&paragraphs)
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdicts = self.verdicts();
        let tables = verdicts.iter().flat_map(|verdict| self.tables(verdict));
        let paragraphs = tables
            .map(|table| aligned(&table))
            .chain([self.baseline_sentences(), Vec::from_iter(self.how_to_repeat())]);
        let details = joined(&Vec::from_iter(paragraphs));
        out.write_str(format!("{}\n\n{details}", self.answer()).trim_end())
    }
}

fn joined(paragraphs: &[Vec<String>]) -> String {
    // Names may come from a file, which must not steer the terminal.
    let safe = |line: &String| line.replace(char::is_control, " ");
    let paragraphs = paragraphs.iter().filter(|lines| !lines.is_empty());
    let paragraphs = paragraphs.map(|lines| Vec::from_iter(lines.iter().map(safe)).join("\n"));
    Vec::from_iter(paragraphs).join("\n\n")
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
