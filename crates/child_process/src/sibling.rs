//! Finding the programs that were installed with this one.

use std::fmt::Display;
use std::path::PathBuf;
use std::{env, fs};

/// The program `name` beside the running one, or else just `name`, to be looked up on `PATH`.
pub fn sibling(name: &str) -> PathBuf {
    let own_path = env::current_exe().and_then(fs::canonicalize).ok();
    let beside = own_path.map(|path| path.with_file_name(name));
    beside.filter(|path| path.is_file()).unwrap_or(name.into())
}

/// What to tell a user when the [`sibling`] called `name` cannot be run.
pub fn missing_sibling(name: &str, cause: impl Display) -> String {
    format!(
        "cannot run {name}, which must be beside this program or on PATH: {cause}; \
         get it from gridarena's archive, or with `make install` or `cargo install`"
    )
}
