//! Why a file that exists could not be run. The system's own words for this often mislead.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use rustix::io::Errno;

use crate::command_line::is_executable_file;

/// The `error` from starting `program`, with the cause added if the file is there.
pub(crate) fn explained(error: io::Error, program: &Path) -> io::Error {
    let cause = match error.kind() {
        _ if !program.exists() => return error,
        _ if program.is_dir() => "it is a folder".to_owned(),
        ErrorKind::PermissionDenied | ErrorKind::NotFound if !is_executable_file(program) => {
            let cause = "the file exists, but is not executable (chmod +x makes it so)";
            let denied = ErrorKind::PermissionDenied;
            return io::Error::new(denied, format!("Permission denied: {cause}"));
        }
        ErrorKind::NotFound if program.file_name() == Some(program.as_os_str()) => {
            "the file is in this folder, which is not on PATH".to_owned()
        }
        ErrorKind::NotFound => match interpreter(program) {
            Some(line) => format!("the file exists, but its interpreter {line:?} does not"),
            None => "the file exists, but was built for another system's loader".to_owned(),
        },
        _ if Errno::from_io_error(&error) == Some(Errno::NOEXEC) => {
            "the file exists, but is neither a program for this system nor a script with a `#!` line".to_owned()
        }
        _ => return error,
    };
    io::Error::new(error.kind(), format!("{error}: {cause}"))
}

/// What follows the `#!` of a script, with the CR that Windows may have put after it.
fn interpreter(script: &Path) -> Option<String> {
    let mut start = Vec::new();
    (File::open(script).ok()?.take(256))
        .read_to_end(&mut start)
        .ok()?;
    let line = start
        .strip_prefix(b"#!")?
        .split(|&byte| byte == b'\n')
        .next()?;
    Some(String::from_utf8_lossy(line).into_owned())
}
