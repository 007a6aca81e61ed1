//! Writing to stdout and stderr without the panic that `println!` gives on a closed pipe.

use std::env;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

/// Writes `text` to stdout and flushes it. A reader that has left is no error.
pub fn print(text: impl AsRef<[u8]>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    unless_closed(
        stdout
            .write_all(text.as_ref())
            .and_then(|()| stdout.flush()),
    )
}

/// `written`, but with a closed pipe counted as success: the reader has all that it wants.
pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Writes `PROGRAM: MESSAGE` to stderr as one line of inert text, since messages quote their input.
pub fn report(program: &str, message: impl Display) {
    let line = plain_text::inert(format!("{program}: {message}")) + "\n";
    // With stderr gone there is nowhere left to complain.
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Whether the user has left colour on, by not setting `NO_COLOR`.
pub fn colour_allowed() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
