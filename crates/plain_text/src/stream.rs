//! [`decode`](crate::decode) for an input that is too long to hold, or is still being written.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

/// `input` without its byte-order mark, and as UTF-8 if that mark is UTF-16's.
///
/// Other bytes pass unchanged, and none waits for later ones.
///
/// ```
/// let text = plain_text::as_utf8(&b"\xFF\xFEa\0\xE9\0"[..])?;
/// assert_eq!(std::io::read_to_string(text)?, "aé");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn as_utf8<'a>(mut input: impl Read + Send + 'a) -> io::Result<Box<dyn Read + Send + 'a>> {
    let mut start = Vec::new();
    input.by_ref().take(3).read_to_end(&mut start)?;
    let (mark, unit): (_, Option<Unit>) = match start[..] {
        [0xFF, 0xFE, ..] => (2, Some(u16::from_le_bytes)),
        [0xFE, 0xFF, ..] => (2, Some(u16::from_be_bytes)),
        [0xEF, 0xBB, 0xBF] => (3, None),
        _ => (0, None),
    };
    let input = Cursor::new(start.split_off(mark)).chain(input);
    Ok(match unit {
        None => Box::new(input),
        Some(unit) => Box::new(Utf16 {
            input: BufReader::new(input),
            unit,
            undecoded: Vec::new(),
            decoded: Cursor::default(),
        }),
    })
}

type Unit = fn([u8; 2]) -> u16;

struct Utf16<R> {
    input: BufReader<R>,
    unit: Unit,
    /// The start of a character. At the end of the input it is dropped, as a torn line would be.
    undecoded: Vec<u8>,
    decoded: Cursor<Vec<u8>>,
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty() {
            let fresh = match self.input.fill_buf() {
                Ok([]) => return Ok(0),
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                fresh => fresh?,
            };
            self.undecoded.extend(fresh);
            let count = fresh.len();
            self.input.consume(count);
            let mut units: Vec<u16> = (self.undecoded.as_chunks().0.iter())
                .map(|&pair| (self.unit)(pair))
                .collect();
            units.pop_if(|high_surrogate| (0xD800..0xDC00).contains(high_surrogate));
            self.undecoded.drain(..2 * units.len());
            self.decoded = Cursor::new(String::from_utf16_lossy(&units).into_bytes());
        }
        self.decoded.read(buffer)
    }
}
