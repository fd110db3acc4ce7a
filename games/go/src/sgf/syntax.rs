//! Splits a collection into games, and each game's main line into nodes and properties.
//!
//! It keeps a count of open parentheses and does not recurse, so any depth of nesting is fine.

use plyward_game::TextError;

/// An identifier's capitals (`AddBlack` is `AB`), and one value as written.
pub(super) type Property<'t> = (String, &'t str);
pub(super) type Node<'t> = Vec<Property<'t>>;

/// Superko looks at every earlier position, so the time to load grows with the square of this.
const MOST_NODES: usize = 100_000;
/// A value takes far more memory than its text.
const MOST_VALUES: usize = 1_000_000;

/// How far a text has been read.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    at: usize,
    /// The line that offset `counted` is on.
    line: usize,
    counted: usize,
}

impl Cursor {
    pub(super) const START: Self = Self { at: 0, line: 1, counted: 0 };
}

pub(super) fn next_main_line<'t>(
    text: &'t str,
    cursor: &mut Cursor,
) -> Option<Result<Vec<Node<'t>>, TextError>> {
    let mut scanner = Scanner { text, cursor };
    scanner.find_game().then(|| scanner.game())
}

pub(super) fn main_lines(text: &str) -> impl Iterator<Item = Result<Vec<Node<'_>>, TextError>> {
    let mut cursor = Cursor::START;
    std::iter::from_fn(move || next_main_line(text, &mut cursor))
}

struct Scanner<'t, 'p> {
    text: &'t str,
    cursor: &'p mut Cursor,
}

impl<'t> Scanner<'t, '_> {
    fn rest(&self) -> &'t str {
        &self.text[self.cursor.at..]
    }

    /// Skips whatever lies between games, such as a mail header. Some programs leave out the
    /// root's semicolon.
    fn find_game(&mut self) -> bool {
        while let Some(offset) = self.rest().find('(') {
            self.cursor.at += offset + 1;
            let inside = self.rest().trim_start();
            let after_name = inside.trim_start_matches(|letter: char| letter.is_ascii_uppercase());
            if inside.starts_with(';')
                || after_name.len() < inside.len() && after_name.starts_with('[')
            {
                return true;
            }
        }
        false
    }

    fn error(&mut self, cause: &str) -> TextError {
        self.cursor.line += self.text[self.cursor.counted..self.cursor.at].matches('\n').count();
        self.cursor.counted = self.cursor.at;
        TextError::new(format!("line {}: {cause}", self.cursor.line))
    }

    /// Reads to the end of the game even after an error, so that the next game is found.
    fn game(&mut self) -> Result<Vec<Node<'t>>, TextError> {
        let mut nodes: Vec<Node> = Vec::new();
        let mut name = String::new();
        let mut first_error = None;
        let mut depth = 1usize;
        let mut is_main_line = true;
        let mut has_value = true;
        let mut values = 0;
        while depth > 0 {
            let Some(letter) = self.rest().chars().next() else {
                return Err(first_error
                    .unwrap_or_else(|| self.error("the file ends before the game's closing `)`")));
            };
            self.cursor.at += letter.len_utf8();
            let mut problem = None;
            match letter {
                '[' => {
                    let Some(value) = self.value() else {
                        return Err(self.error("a `[` is never closed"));
                    };
                    if name.is_empty() {
                        problem = Some("a value has no property name in capitals".to_owned());
                    }
                    if is_main_line {
                        values += 1;
                        let property = (name.clone(), value);
                        match nodes.last_mut() {
                            Some(node) => node.push(property),
                            None => nodes.push(vec![property]),
                        }
                    }
                    has_value = true;
                }
                '(' | ')' | ';' => {
                    if !has_value {
                        problem = Some(format!("the property `{name}` has no value"));
                    }
                    name.clear();
                    has_value = true;
                    depth = depth + usize::from(letter == '(') - usize::from(letter == ')');
                    is_main_line &= letter != ')';
                    if is_main_line && letter == ';' {
                        nodes.push(Node::new());
                    }
                }
                _ if letter.is_ascii_alphanumeric() || letter == '_' => {
                    if std::mem::take(&mut has_value) {
                        name.clear();
                    }
                    // No real name is long, and each value copies it.
                    if letter.is_ascii_uppercase() && name.len() < 32 {
                        name.push(letter);
                    }
                }
                _ if letter.is_whitespace() || letter == '\u{feff}' => {}
                _ => problem = Some(format!("unexpected `{letter}`")),
            }
            if is_main_line && (nodes.len() > MOST_NODES || values > MOST_VALUES) {
                is_main_line = false;
                problem = Some(format!(
                    "the main line is over the limit of {MOST_NODES} nodes or {MOST_VALUES} values"
                ));
            }
            if first_error.is_none() {
                first_error = problem.map(|problem| self.error(&problem));
            }
        }
        first_error.map_or(Ok(nodes), Err)
    }

    fn value(&mut self) -> Option<&'t str> {
        let rest = self.rest();
        let mut is_escaped = false;
        let end = rest.bytes().position(|byte| {
            let ends = byte == b']' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            ends
        });
        self.cursor.at += end.map_or(rest.len(), |end| end + 1);
        end.map(|end| &rest[..end])
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_backslash_escapes_a_bracket_or_itself() {
        let nodes = |text| super::main_lines(text).next().unwrap().unwrap().len();
        assert_eq!(nodes(r"(;C[\];B[aa];W[bb])"), 2);
        assert_eq!(nodes(r"(;C[\\];B[aa];W[bb])"), 3);
    }
}
