//! Keeping the user's folders out of text that others will see.

use std::env;
use std::path::PathBuf;
use std::sync::LazyLock;

/// Each with what stands for it.
static FOLDERS: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
    let folders = [
        (env::current_dir().ok(), "."),
        (env::var_os("HOME").map(PathBuf::from), "~"),
    ];
    let named = folders
        .into_iter()
        .filter_map(|(folder, short)| Some((folder?.to_str()?.to_owned(), short)));
    named.filter(|(folder, _)| folder.len() > 1).collect()
});

/// `text` with `.` for the current folder and `~` for home. A traceback would give them away.
pub fn without_folders(text: &str) -> String {
    FOLDERS
        .iter()
        .fold(text.to_owned(), |text, (folder, short)| {
            text.replace(folder, short)
        })
}
