//! What may follow a position on its line, and be passed over.

const RESULTS: [&str; 11] =
    ["1-0", "0-1", "1/2-1/2", "1/2", "½-½", "*", "win", "won", "loss", "lost", "draw"];

/// Whether a word is a number, a distance to mate or a game's result, bare or in brackets or quotes.
///
/// ```
/// use plyward_game::text::is_score;
///
/// assert!(["-3", "+0.25", "[1.0]", "#-2", "1/2-1/2", "draw"].into_iter().all(is_score));
/// assert!(!is_score("e4"));
/// ```
pub fn is_score(word: &str) -> bool {
    let bare = word.trim_matches(['(', ')', '[', ']', '"', '%']);
    let number = bare.strip_prefix('#').unwrap_or(bare);
    let signed = number.strip_prefix(['+', '-', '\u{2212}']);
    let unsigned = signed.map_or(number, |rest| rest.strip_prefix('M').unwrap_or(rest));
    let is_number = unsigned.starts_with(|letter: char| letter.is_ascii_digit())
        && unsigned.parse::<f64>().is_ok();
    is_number || RESULTS.iter().any(|result| result.eq_ignore_ascii_case(bare))
}

/// A line before its comment, and the comment without its mark.
///
/// A comment starts at `;`, or at a word that starts with `#`, `//` or a timer's `@` and date. One in
/// braces must end the line.
///
/// ```
/// assert_eq!(plyward_game::text::split_comment("e4 e5 // open"), ("e4 e5", Some("open")));
/// ```
pub fn split_comment(line: &str) -> (&str, Option<&str>) {
    let mut starts_word = true;
    let last_brace = line.rfind('{');
    for (at, letter) in line.char_indices() {
        let after = &line[at + letter.len_utf8()..];
        let comment = match letter {
            ';' => Some(after),
            '#' if starts_word => Some(after),
            '/' if starts_word => after.strip_prefix('/'),
            '@' if starts_word && after.starts_with(char::is_numeric) => Some(after),
            '{' if at > 0 && Some(at) == last_brace => after.trim_end().strip_suffix('}'),
            _ => None,
        };
        if let Some(comment) = comment {
            return (line[..at].trim_end(), Some(comment.trim()));
        }
        starts_word = letter.is_whitespace();
    }
    (line.trim_end(), None)
}

/// Whether `rest`, which follows a position on its line, is nothing but scores and a comment.
///
/// ```
/// use plyward_game::text::is_remark;
///
/// assert!(is_remark(" -1 # a loss"));
/// assert!(!is_remark(" e4 e5"));
/// ```
pub fn is_remark(rest: &str) -> bool {
    let is_separator = |letter: char| letter.is_whitespace() || ",|".contains(letter);
    split_comment(rest).0.split(is_separator).all(|word| word.is_empty() || is_score(word))
}
