//! Why a program could not be started, and whose trouble that is.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use rustix::io::Errno;

use crate::command::is_executable_file;

/// The errors of `exec` that say something of the file. Any other says something of the machine.
#[rustfmt::skip]
const OF_THE_FILE: [Errno; 9] = [
    Errno::NOENT, Errno::ACCESS, Errno::NOEXEC, Errno::NOTDIR, Errno::ISDIR, Errno::LOOP,
    Errno::NAMETOOLONG, Errno::INVAL, Errno::TOOBIG,
];

/// Why a program did not start. Only the first kind may ever become a result.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// The program is missing or cannot be run.
    #[error("{0}")]
    Program(String),
    /// The machine is short of something, or could not make the sandbox.
    #[error(transparent)]
    Machine(#[from] io::Error),
}

impl StartError {
    /// What `error`, from starting `program` in `folder`, comes to.
    pub(crate) fn of(error: io::Error, program: &Path, folder: &Path) -> Self {
        let errno = Errno::from_io_error(&error);
        if errno.is_some_and(|errno| !OF_THE_FILE.contains(&errno)) || !folder.is_dir() {
            return Self::Machine(error);
        }
        // Where the file is there, the system's own words often mislead.
        let file = folder.join(program);
        let cause = match error.kind() {
            _ if !file.exists() || program.as_os_str().is_empty() => return Self::Program(error.to_string()),
            _ if file.is_dir() => "it is a folder".to_owned(),
            ErrorKind::PermissionDenied | ErrorKind::NotFound if !is_executable_file(&file) => {
                let cause = "the file exists, but is not executable (chmod +x makes it so)";
                return Self::Program(format!("Permission denied: {cause}"));
            }
            ErrorKind::NotFound if program.file_name() == Some(program.as_os_str()) => {
                "the file is in this folder, which is not on PATH".to_owned()
            }
            ErrorKind::NotFound => match interpreter(&file) {
                Some(line) if line.ends_with('\r') => format!(
                    "the file exists, but its interpreter {line:?} does not: save it with LF line ends, not CRLF"
                ),
                Some(line) => format!("the file exists, but its interpreter {line:?} does not"),
                None => "the file exists, but was built for another system's loader".to_owned(),
            },
            _ if errno == Some(Errno::NOEXEC) => {
                "the file exists, but is neither a program for this system nor a script with a `#!` line".to_owned()
            }
            _ => return Self::Program(error.to_string()),
        };
        Self::Program(format!("{error}: {cause}"))
    }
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
