//! Finding the programs that were installed with this one.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs};

/// The running program's path, which holds its successor once `make` has replaced it.
pub(crate) static OWN_PATH: LazyLock<PathBuf> = LazyLock::new(|| {
    let path = env::current_exe().unwrap_or_default();
    let replaced = path
        .to_str()
        .and_then(|path| path.strip_suffix(" (deleted)"));
    replaced.map_or_else(
        || fs::canonicalize(&path).unwrap_or(path.clone()),
        PathBuf::from,
    )
});

/// The program `name` beside the running one, or else just `name`, to be looked up on `PATH`.
pub fn sibling(name: &str) -> PathBuf {
    let beside = OWN_PATH.with_file_name(name);
    if beside.is_file() {
        beside
    } else {
        name.into()
    }
}

/// What to tell a user when the [`sibling`] called `name` cannot be run.
pub fn missing_sibling(name: &str, cause: impl Display) -> String {
    format!(
        "cannot run {name}, which must be beside this program or on PATH: {cause}; \
         get it from gridarena's archive, or with `make install` or `cargo install`"
    )
}
