//! The one place where bytes become text.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::TextError;

const BLOCK_BYTES: u64 = 1 << 16;

/// A whole file as text, as a [`Decoder`] gives it.
///
/// ```
/// assert_eq!(plyward_game::text::decode(b"\xff\xfee\04\0\r\0\n\0")?, "e4\n");
/// # Ok::<(), plyward_game::TextError>(())
/// ```
pub fn decode(file: &[u8]) -> Result<String, TextError> {
    Decoder::new(file).collect()
}

/// A stream in any common encoding as pieces of text, with `\n` for every kind of line end.
///
/// A byte-order mark settles the encoding. Otherwise it is detected from the first 64 KiB that are
/// not plain ASCII. UTF-16 without a mark is an error, and nothing follows an error.
///
/// ```
/// use plyward_game::text::Decoder;
///
/// let text: Result<String, _> = Decoder::new(&b"\x8c\xe9"[..]).hint(b"Shift_JIS").collect();
/// assert_eq!(text?, "碁");
/// # Ok::<(), plyward_game::TextError>(())
/// ```
pub struct Decoder<R> {
    /// `None` after the end or an error.
    input: Option<R>,
    hint: Option<&'static Encoding>,
    /// `None` for as long as the text is ASCII, which reads alike in every candidate.
    decoder: Option<encoding_rs::Decoder>,
    is_after_carriage_return: bool,
}

impl<R: Read> Decoder<R> {
    /// Reads from `input`, which needs no buffer.
    pub fn new(input: R) -> Self {
        Self { input: Some(input), hint: None, decoder: None, is_after_carriage_return: false }
    }

    /// Names the encoding that the file declares. It holds unless the text is valid UTF-8, since
    /// editors convert a file and leave its declaration as it was.
    #[must_use]
    pub fn hint(self, label: &[u8]) -> Self {
        Self { hint: Encoding::for_label(label).map(Encoding::output_encoding), ..self }
    }
}

impl<R> Decoder<R> {
    fn text_of(&mut self, block: &[u8], is_last: bool) -> String {
        if self.decoder.is_none() && Encoding::iso_2022_jp_ascii_valid_up_to(block) < block.len() {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
            detector.feed(block, is_last);
            let guess = detector.guess(None, Utf8Detection::Allow);
            self.decoder =
                Some(self.hint.filter(|_| guess != UTF_8).unwrap_or(guess).new_decoder());
        }
        let Some(decoder) = &mut self.decoder else {
            return String::from_utf8_lossy(block).into_owned();
        };
        let room = decoder.max_utf8_buffer_length(block.len()).expect("a block is small");
        let mut text = String::with_capacity(room);
        let _ = decoder.decode_to_string(block, &mut text, is_last);
        text
    }

    fn tidied(&mut self, text: &str) -> Result<String, TextError> {
        let is_spaced_by_nuls = |bytes: &[u8]| matches!(bytes, [0, 1..=255, 0]);
        if text.contains('\0') && text.as_bytes().windows(3).any(is_spaced_by_nuls) {
            return Err(TextError::new(
                "it is UTF-16 without a byte-order mark, or not text at all; save it as UTF-8",
            ));
        }
        let is_split_line_end = self.is_after_carriage_return && text.starts_with('\n');
        self.is_after_carriage_return = text.ends_with('\r');
        let text = text[usize::from(is_split_line_end)..].replace("\r\n", "\n").replace('\r', "\n");
        // Marks turn up in the middle of files that were joined, and DOS ends a file with ^Z.
        Ok(text.replace(['\u{feff}', '\u{1a}'], ""))
    }
}

impl<R: Read> Iterator for Decoder<R> {
    type Item = Result<String, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut input = self.input.take()?;
        let mut block = Vec::new();
        if let Err(cause) = input.by_ref().take(BLOCK_BYTES).read_to_end(&mut block) {
            return Some(Err(TextError::new(format!("cannot read on: {cause}"))));
        }
        let is_last = (block.len() as u64) < BLOCK_BYTES;
        let text = self.text_of(&block, is_last);
        let text = self.tidied(&text);
        self.input = (!is_last && text.is_ok()).then_some(input);
        Some(text)
    }
}

impl<R> std::fmt::Debug for Decoder<R> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Decoder").field("hint", &self.hint).finish_non_exhaustive()
    }
}
