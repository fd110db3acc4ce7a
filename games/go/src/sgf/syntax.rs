//! Splits a collection into games, and each game's main line into nodes and properties.
//!
//! It keeps a count of open parentheses and does not recurse, so any depth of nesting is fine.

use plyward_game::TextError;

/// An identifier's capitals (`AddBlack` is `AB`), and one value as written.
pub(super) type Property<'t> = (String, &'t str);
pub(super) type Node<'t> = Vec<Property<'t>>;

pub(super) fn values<'n>(nodes: &'n [Node], name: &'n str) -> impl Iterator<Item = &'n str> {
    let properties = nodes.iter().flatten();
    properties.filter(move |property| property.0 == name).map(|property| property.1.trim())
}

/// The first value of the property `name`, unless that is empty.
pub(super) fn first_value<'n>(nodes: &'n [Node], name: &'n str) -> Option<&'n str> {
    values(nodes, name).next().filter(|value| !value.is_empty())
}

/// Superko looks at every earlier position, so the time to load grows with the square of this.
const MOST_NODES: usize = 100_000;
/// A value takes far more memory than its text.
const MOST_VALUES: usize = 1_000_000;

/// How far a text has been read.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub(super) at: usize,
    /// Where the last game that was found starts.
    pub(super) game_start: usize,
    /// The line that offset `counted` is on.
    line: usize,
    counted: usize,
}

impl Cursor {
    pub(super) const START: Self = Self { at: 0, game_start: 0, line: 1, counted: 0 };
}

pub(super) fn next_main_line<'t>(
    text: &'t str,
    cursor: &mut Cursor,
) -> Option<Result<Vec<Node<'t>>, TextError>> {
    let mut scanner = Scanner { text, cursor };
    scanner.find_game().then(|| scanner.game())
}

pub(super) fn has_game(text: &str) -> bool {
    Scanner { text, cursor: &mut { Cursor::START } }.find_game()
}

/// The text between the cursor and the next game, or the end.
pub(super) fn text_before_game(text: &str, mut cursor: Cursor) -> &str {
    let start = cursor.at;
    let has_next = Scanner { text, cursor: &mut cursor }.find_game();
    &text[start..if has_next { cursor.game_start } else { text.len() }]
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
                self.cursor.game_start = self.cursor.at - 1;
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
                    } else if let Some(hidden) = swallowed_property(value) {
                        problem = Some(format!(
                            "`{name}` runs on into `{hidden}`, so the encoding is misread; name \
                             the right one in `CA`, or save the file as UTF-8"
                        ));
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
                // A record that was cut out of a server's JSON keeps its line ends as escapes.
                '\\' if self.rest().starts_with(['r', 'n']) => self.cursor.at += 1,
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
        let mut open_brackets = 0usize;
        let end = rest.bytes().enumerate().position(|(at, byte)| {
            let is_bare = !std::mem::take(&mut is_escaped);
            match byte {
                b'\\' => is_escaped = is_bare,
                b'[' => open_brackets += 1,
                // Old servers do not escape the rank in a comment's `name [3k]: hello`.
                b']' if is_bare && (open_brackets == 0 || can_follow_value(&rest[at + 1..])) => {
                    return true;
                }
                b']' => open_brackets = open_brackets.saturating_sub(1),
                _ => {}
            }
            false
        });
        self.cursor.at += end.map_or(rest.len(), |end| end + 1);
        end.map(|end| &rest[..end])
    }
}

fn can_follow_value(text: &str) -> bool {
    let text = text.trim_start();
    let after_name = text.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric());
    text.is_empty()
        || text.starts_with([';', '(', ')', '\\'])
        || after_name.trim_start().starts_with('[')
}

/// The start of a property that `value` ends in, right after a character that is not ASCII. The
/// wrong encoding has then taken a `]` for a part of that character, or a part of it for a `\`.
fn swallowed_property(value: &str) -> Option<&str> {
    let (before, inside) = value.rsplit_once('[')?;
    let before_name = before.trim_end_matches(|letter: char| letter.is_ascii_uppercase());
    let name = &before[before_name.len()..];
    let is_structure = |letter: char| letter.is_ascii_whitespace() || ";()".contains(letter);
    let text = before_name.trim_end_matches(is_structure);
    let follows_character =
        text.strip_suffix("\\]").unwrap_or(text).ends_with(|last: char| !last.is_ascii());
    (follows_character && (1..=2).contains(&name.len()) && !inside.contains(']')).then_some(name)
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
