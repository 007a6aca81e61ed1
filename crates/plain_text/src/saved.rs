//! What editors and shells do to a file without being asked.

use std::borrow::Cow;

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
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes)?.into(),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes)?.into(),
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

fn from_utf8(bytes: &[u8]) -> Result<&str, EncodingError> {
    str::from_utf8(bytes).map_err(|error| error_after(&bytes[..error.valid_up_to()]))
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, EncodingError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(decoded.map_err(|_| error_after(text.as_bytes()))?);
    }
    if odd_byte.is_empty() {
        Ok(text)
    } else {
        Err(error_after(text.as_bytes()))
    }
}

fn error_after(readable: &[u8]) -> EncodingError {
    let line = readable.split(|&byte| byte == b'\n').count();
    EncodingError { line }
}
