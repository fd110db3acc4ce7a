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
pub(super) struct Place {
    at: usize,
    /// The line that offset `counted` is on.
    line: usize,
    counted: usize,
}

impl Place {
    pub(super) const START: Self = Self { at: 0, line: 1, counted: 0 };
}

pub(super) fn next_main_line<'t>(
    text: &'t str,
    place: &mut Place,
) -> Option<Result<Vec<Node<'t>>, TextError>> {
    let mut scanner = Scanner { text, place };
    scanner.find_game().then(|| scanner.game())
}

pub(super) fn main_lines(text: &str) -> impl Iterator<Item = Result<Vec<Node<'_>>, TextError>> {
    let mut place = Place::START;
    std::iter::from_fn(move || next_main_line(text, &mut place))
}

struct Scanner<'t, 'p> {
    text: &'t str,
    place: &'p mut Place,
}

impl<'t> Scanner<'t, '_> {
    fn rest(&self) -> &'t str {
        &self.text[self.place.at..]
    }

    /// Skips whatever lies between games, such as a mail header. Some programs leave out the
    /// root's semicolon.
    fn find_game(&mut self) -> bool {
        while let Some(offset) = self.rest().find('(') {
            self.place.at += offset + 1;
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
        self.place.line += self.text[self.place.counted..self.place.at].matches('\n').count();
        self.place.counted = self.place.at;
        TextError::new(format!("line {}: {cause}", self.place.line))
    }

    /// Reads to the end of the game even after a fault, so that the next game is found.
    fn game(&mut self) -> Result<Vec<Node<'t>>, TextError> {
        let (mut nodes, mut name, mut fault): (Vec<Node>, _, _) = (Vec::new(), String::new(), None);
        let (mut open, mut is_main_line, mut has_value) = (1usize, true, true);
        let mut values = 0;
        while open > 0 {
            let Some(letter) = self.rest().chars().next() else {
                return Err(fault
                    .unwrap_or_else(|| self.error("the file ends before the game's closing `)`")));
            };
            self.place.at += letter.len_utf8();
            let mut complaint = None;
            match letter {
                '[' => {
                    let Some(value) = self.value() else {
                        return Err(self.error("a `[` is never closed"));
                    };
                    complaint = name
                        .is_empty()
                        .then(|| "a value has no property name in capitals".to_owned());
                    if is_main_line {
                        values += 1;
                        nodes.extend(nodes.is_empty().then(Node::new));
                        nodes
                            .last_mut()
                            .into_iter()
                            .for_each(|node| node.push((name.clone(), value)));
                    }
                    has_value = true;
                }
                '(' | ')' | ';' => {
                    complaint = (!has_value).then(|| format!("the property `{name}` has no value"));
                    (name, has_value) = (String::new(), true);
                    open = open + usize::from(letter == '(') - usize::from(letter == ')');
                    is_main_line &= letter != ')';
                    nodes.extend((is_main_line && letter == ';').then(Node::new));
                }
                _ if letter.is_ascii_alphanumeric() || letter == '_' => {
                    if std::mem::take(&mut has_value) {
                        name.clear();
                    }
                    // No real name is long, and each value copies it.
                    name.extend(
                        Some(letter)
                            .filter(|letter| letter.is_ascii_uppercase() && name.len() < 32),
                    );
                }
                _ if letter.is_whitespace() || letter == '\u{feff}' => {}
                _ => complaint = Some(format!("unexpected `{letter}`")),
            }
            if is_main_line && (nodes.len() > MOST_NODES || values > MOST_VALUES) {
                is_main_line = false;
                complaint = Some(format!(
                    "the main line is over the limit of {MOST_NODES} nodes or {MOST_VALUES} values"
                ));
            }
            if fault.is_none() {
                fault = complaint.map(|complaint| self.error(&complaint));
            }
        }
        fault.map_or(Ok(nodes), Err)
    }

    fn value(&mut self) -> Option<&'t str> {
        let (rest, mut is_escaped) = (self.rest(), false);
        let end = rest.bytes().position(|byte| {
            let ends = byte == b']' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            ends
        });
        self.place.at += end.map_or(rest.len(), |end| end + 1);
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
