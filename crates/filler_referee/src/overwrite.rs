//! Keeping an output off the files that the game needs.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// An output that would destroy another file of the game.
#[derive(Debug, thiserror::Error)]
#[error("{} would be written over {}, which the game needs", output.display(), cli::input_name(input))]
pub struct Overwrite {
    output: PathBuf,
    input: PathBuf,
}

/// Refuses an `output` that is one of `files`, or a file that one of the players' `commands` names.
pub fn check_output(output: &Path, files: &[&Path], commands: &[&OsStr]) -> Result<(), Overwrite> {
    let named = (commands.iter()).flat_map(|line| {
        // The command may be a path that is not UTF-8.
        let files = launch::named_files(&line.to_string_lossy());
        files.into_iter().chain([line.into()])
    });
    let mut inputs = files.iter().map(PathBuf::from).chain(named);
    match inputs.find(|input| cli::would_overwrite(output, input)) {
        None => Ok(()),
        Some(input) => Err(Overwrite {
            output: output.to_owned(),
            input,
        }),
    }
}
