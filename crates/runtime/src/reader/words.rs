//! The parts of a line that can be told without knowing the game.

/// What may stand between a position and the numbers around it.
pub(super) fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || ",|".contains(letter)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}

pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// What may end the number of a line.
pub(super) const NUMBER_MARKS: [char; 3] = ['.', ')', ':'];

/// A number at the start of a line.
#[derive(Clone, Copy)]
pub(super) struct Numbered<'l> {
    pub(super) number: &'l str,
    /// Whether a `.`, `)` or `:` follows it, and not just a gap.
    pub(super) is_marked: bool,
    /// Whether a comma does.
    pub(super) has_comma: bool,
    pub(super) rest: &'l str,
}

pub(super) fn numbered(line: &str) -> Option<Numbered<'_>> {
    let (number, after) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let unmarked = after.strip_prefix(NUMBER_MARKS);
    let rest = unmarked.unwrap_or(after);
    let stands_apart =
        rest.starts_with(is_gap) || unmarked.is_some() && rest.starts_with(char::is_alphabetic);
    let rest = rest.trim_start_matches(is_gap);
    (!number.is_empty() && stands_apart && !rest.is_empty()).then_some(Numbered {
        number,
        is_marked: unmarked.is_some(),
        has_comma: after.starts_with(','),
        rest,
    })
}

/// `text` before its last word, and that word, if there are two or more.
pub(super) fn split_last_word(text: &str) -> Option<(&str, &str)> {
    let (before, last) = text.trim_end_matches(is_gap).rsplit_once(is_gap)?;
    Some((before.trim_end_matches(is_gap), last)).filter(|(before, _)| !before.is_empty())
}

/// A word with each run of digits as `9` and each run of letters as `a`, so that `12-3` is like `4-5`.
pub(super) fn shape(word: &str) -> Vec<char> {
    let kind = |letter: char| match letter {
        _ if letter.is_ascii_digit() => '9',
        _ if letter.is_alphabetic() => 'a',
        _ => letter,
    };
    let mut shape = Vec::from_iter(word.chars().map(kind));
    shape.dedup();
    shape
}

/// Whether a trimmed line is blank, a comment, the fence around text that was pasted, or the hint
/// that tells a spreadsheet the separator.
pub(super) fn is_comment(line: &str) -> bool {
    const SPREADSHEET_ERRORS: [&str; 6] =
        ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
    let starts_with = |start: &&str| line.starts_with(start);
    line.is_empty()
        || ["#", ";", "//", "```", "sep="].iter().any(starts_with)
            && !SPREADSHEET_ERRORS.iter().any(starts_with)
}

/// The digits of a whole number that a spreadsheet has written as `4453.0` or `4.453E+03`, or
/// `Some(None)` if some of them are lost. `None` for any other word.
pub(super) fn digits_of_float(word: &str) -> Option<Option<String>> {
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (whole, fraction) = mantissa
        .split_once('.')
        .filter(|(whole, fraction)| is_digits(whole) && is_digits(fraction))?;
    let fraction = fraction.trim_end_matches('0');
    let digits = format!("{whole}{fraction}");
    let missing = exponent.parse::<usize>().ok()?.checked_sub(fraction.len())?;
    // A float is printed with up to 17 digits, of which 15 are sure.
    Some((missing == 0 && !(16..=17).contains(&digits.len())).then_some(digits))
}
