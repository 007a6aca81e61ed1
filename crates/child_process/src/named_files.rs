//! The files that a bot is made of, as far as its command tells.

use std::env;
use std::path::{Path, PathBuf};

use crate::command_line::is_executable_file;

/// What parts two words in a shell, and a flag or a variable from its value.
const SEPARATORS: &str = " \t\n;&|()='\"`:";

/// The regular files that the command `line` names, each once: its program, which may be on `PATH`,
/// and any argument such as a script. Files that it redirects output to are left out.
///
/// ```
/// let files = child_process::named_files("sh -e Cargo.toml missing.txt > src/lib.rs");
/// assert!(files[0].ends_with("bin/sh"));
/// assert_eq!(files[1..], [std::path::Path::new("Cargo.toml")]);
/// ```
pub fn named_files(line: &str) -> Vec<PathBuf> {
    if is_executable_file(Path::new(line)) {
        return vec![line.into()];
    }
    let line = without_output_files(line);
    let quoted = ['\'', '"'].map(|quote| line.split(quote).skip(1).step_by(2));
    let words = line.split(|c| SEPARATORS.contains(c) || c == '<');
    // After `cd`, the files that follow are in that folder.
    let folder = words.clone().skip_while(|&word| word != "cd").nth(1);
    let arguments = words.chain(quoted.into_iter().flatten()).map(|word| {
        let path = expand_home(word);
        let moved = folder.map(|folder| expand_home(folder).join(&path));
        moved.filter(|moved| moved.is_file()).unwrap_or(path)
    });
    let program = line.split_whitespace().find(|word| !word.contains('='));
    let mut files = Vec::new();
    for file in program.and_then(on_path).into_iter().chain(arguments) {
        if file.is_file() && !files.contains(&file) {
            files.push(file);
        }
    }
    files
}

fn without_output_files(line: &str) -> String {
    let mut parts = line.split('>');
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let after_file = part.trim_start().find([' ', '\t', ';', '|', '&']);
        kept.push_str(after_file.map_or("", |end| &part.trim_start()[end..]));
    }
    kept
}

fn expand_home(word: &str) -> PathBuf {
    let below_home = word.strip_prefix("~/").or(word.strip_prefix("$HOME/"));
    match (below_home, env::var_os("HOME")) {
        (Some(below), Some(home)) => Path::new(&home).join(below),
        _ => word.into(),
    }
}

fn on_path(program: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").filter(|_| !program.contains('/'))?;
    let mut candidates = env::split_paths(&path).map(|folder| folder.join(program));
    candidates.find(|file| is_executable_file(file))
}
