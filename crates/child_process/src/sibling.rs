//! Finding the programs that were installed with this one.

use std::path::PathBuf;
use std::{env, fs};

/// The program `name` beside the running one, or else just `name`, to be looked up on `PATH`.
pub fn sibling(name: &str) -> PathBuf {
    let own_path = env::current_exe().and_then(fs::canonicalize).ok();
    let beside = own_path.map(|path| path.with_file_name(name));
    beside.filter(|path| path.is_file()).unwrap_or(name.into())
}
