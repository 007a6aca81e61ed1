//! Reads through gzip.

use std::io::{self, Cursor, ErrorKind, Read};

use flate2::read::MultiGzDecoder;

const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];

/// What `input` holds if it is gzipped, and otherwise `input` itself.
///
/// An archive that is cut short gives its text as far as that goes, as a plain file would.
pub fn unpacked<'a>(mut input: impl Read + Send + 'a) -> io::Result<Box<dyn Read + Send + 'a>> {
    let mut start = Vec::new();
    input.by_ref().take(2).read_to_end(&mut start)?;
    let is_gzip = start == GZIP_MARK;
    let input = Cursor::new(start).chain(input);
    Ok(if is_gzip {
        Box::new(Gunzip(MultiGzDecoder::new(input)))
    } else {
        Box::new(input)
    })
}

struct Gunzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(0),
            read => read,
        }
    }
}
