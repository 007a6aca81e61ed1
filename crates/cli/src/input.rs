//! Reading a file, or stdin for `-`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Why an input could not be read whole.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The system refused.
    #[error("{name}: {source}")]
    Io {
        /// The input's [name](input_name).
        name: String,
        /// The system's reason.
        source: io::Error,
    },
    /// The input goes on past its limit.
    #[error("{name}: longer than the limit of {limit} bytes")]
    TooLong {
        /// The input's [name](input_name).
        name: String,
        /// The most bytes allowed.
        limit: usize,
    },
}

/// What to call the input at `path` in a message.
pub fn input_name(path: &Path) -> String {
    if is_stdin(path) {
        "stdin".to_owned()
    } else {
        path.display().to_string()
    }
}

/// Opens the file at `path`, or stdin for `-`.
pub fn open_input(path: &Path) -> Result<Box<dyn Read + Send>, ReadError> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).map_err(|source| refused(path, source))?;
    Ok(Box::new(file))
}

/// Reads the file at `path`, or stdin for `-`. It stops just past `limit` bytes, so that an endless
/// input is refused at once.
pub fn read_input(path: &Path, limit: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    open_input(path)?
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|source| refused(path, source))?;
    if bytes.len() > limit {
        return Err(ReadError::TooLong {
            name: input_name(path),
            limit,
        });
    }
    Ok(bytes)
}

/// Like [`read_input`], for text as an editor has saved it.
pub fn read_text(path: &Path, limit: usize) -> Result<String, ReadError> {
    let bytes = read_input(path, limit)?;
    let text = plain_text::decode(&bytes).map_err(|error| refused(path, io::Error::other(error)));
    Ok(text?.into_owned())
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn refused(path: &Path, source: io::Error) -> ReadError {
    ReadError::Io {
        name: input_name(path),
        source,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_may_reach_its_limit_but_not_pass_it() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "four").unwrap();
        assert_eq!(read_input(file.path(), 4).unwrap(), b"four");
        assert!(matches!(
            read_input(file.path(), 3),
            Err(ReadError::TooLong { .. })
        ));
    }

    #[test]
    fn an_endless_input_is_refused_by_name() {
        let error = read_input(Path::new("/dev/zero"), 10).unwrap_err();
        assert_eq!(
            error.to_string(),
            "/dev/zero: longer than the limit of 10 bytes"
        );
    }
}
