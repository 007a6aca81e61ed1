//! What editors and shells do to a file without being asked.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// A file that is neither UTF-8 nor UTF-16 with a byte-order mark.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: the text is not UTF-8")]
pub struct EncodingError {
    /// The first line that cannot be read, counted from 1.
    pub line: usize,
}

/// A line that is not blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// Its number in the file, counted from 1.
    pub number: usize,
    /// Its text, without the line end or trailing blanks.
    pub text: &'a str,
}

/// A file's text, without a byte-order mark and with `\n` for every line end.
///
/// It takes UTF-16 too, which is what `>` writes in Windows PowerShell.
///
/// ```
/// assert_eq!(plain_text::decode(b"\xEF\xBB\xBFa\r\nb").unwrap(), "a\nb");
/// ```
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, EncodingError> {
    let text = match bytes {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => io::read_to_string(as_utf8(bytes))
            .unwrap_or_default()
            .into(),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => Cow::Borrowed(from_utf8(rest)?),
    };
    if !text.contains('\r') {
        return Ok(text);
    }
    // A CRLF file that was converted twice ends its lines in CR CR LF.
    let lines: Vec<&str> = text
        .split('\n')
        .map(|line| line.trim_end_matches('\r'))
        .collect();
    Ok(lines.join("\n").replace('\r', "\n").into())
}

/// The lines of [decoded](decode) text that are not blank.
///
/// ```
/// let found: Vec<_> = plain_text::lines("a \n\nb").map(|l| (l.number, l.text)).collect();
/// assert_eq!(found, [(1, "a"), (3, "b")]);
/// ```
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..)
        .zip(text.lines())
        .map(|(number, text)| Line {
            number,
            text: text.trim_end(),
        })
        .filter(|line| !line.text.is_empty())
}

/// For an input that is too long to hold, or is still being written: `input` without its byte-order
/// mark, and as UTF-8 if that mark is UTF-16's. Other bytes pass unchanged.
pub fn as_utf8<R: Read>(input: R) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input)
}

fn from_utf8(bytes: &[u8]) -> Result<&str, EncodingError> {
    str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()]
            .split(|&byte| byte == b'\n')
            .count();
        EncodingError { line }
    })
}
