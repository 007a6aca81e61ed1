//! The files that a bot is made of, as far as its command tells.

use std::env;
use std::path::{Path, PathBuf};

use crate::command::{is_executable_file, on_path};

/// What parts two words in a shell, and a flag or a variable from its value.
const SEPARATORS: &str = " \t\n;&|()='\"`:";

/// The regular files among the [`named_paths`].
pub fn named_files(line: &str) -> Vec<PathBuf> {
    let paths = named_paths(line).into_iter();
    paths.filter(|path| path.is_file()).collect()
}

/// The files and folders that the command `line` names, each once: its program, which may be on
/// `PATH`, and any argument such as a script. Files that it redirects output to are left out.
pub fn named_paths(line: &str) -> Vec<PathBuf> {
    if is_executable_file(Path::new(line)) {
        return vec![line.into()];
    }
    let mut paths = mentioned_paths(line);
    paths.retain(|path| path.is_file() || path.is_dir());
    paths
}

/// The same with every other word of `line`, which may name a file that is not there yet.
pub fn mentioned_paths(line: &str) -> Vec<PathBuf> {
    let (line, outputs) = split_off_outputs(line);
    let quoted = shlex::split(&line).unwrap_or_default();
    let values = quoted
        .iter()
        .map(|word| word.rsplit_once('=').map_or(&**word, |(_, value)| value));
    let words = line.split(|c| SEPARATORS.contains(c) || c == '<');
    // After `cd`, the files that follow are in that folder.
    let folder = words.clone().skip_while(|&word| word != "cd").nth(1);
    let locate = |word: &str| {
        let path = expand_home(word);
        let moved = folder.map(|folder| expand_home(folder).join(&path));
        moved.filter(|moved| moved.exists()).unwrap_or(path)
    };
    let arguments = words
        .chain(values)
        .filter(|word| !word.is_empty())
        .map(locate);
    let outputs: Vec<PathBuf> = outputs.into_iter().map(locate).collect();
    let is_output = |file: &Path| outputs.iter().any(|output| is_same_file(output, file));
    let program = line.split_whitespace().find(|word| !word.contains('='));
    let program = program.and_then(|name| on_path(name.as_ref()));
    let mut files = Vec::new();
    for file in program.into_iter().chain(arguments) {
        if !files.contains(&file) && !is_output(&file) {
            files.push(file);
        }
    }
    files
}

/// The path that `line` comes to, if a shell would read it as one word.
pub fn lone_word(line: &str) -> Option<PathBuf> {
    let [word] = <[String; 1]>::try_from(shlex::split(line)?).ok()?;
    Some(expand_home(&word))
}

/// The line without its redirections of output, and the files that they name.
fn split_off_outputs(line: &str) -> (String, Vec<&str>) {
    let mut parts = line.split('>');
    let mut kept = parts.next().unwrap_or_default().to_owned();
    let mut outputs = Vec::new();
    for part in parts.map(str::trim_start) {
        let end = part.find([' ', '\t', '\n', ';', '|', '&', ')']);
        let (output, rest) = part.split_at(end.unwrap_or(part.len()));
        outputs.push(output.trim_matches(['\'', '"']));
        kept.push_str(rest);
    }
    (kept, outputs)
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    (one.canonicalize()).is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn expand_home(word: &str) -> PathBuf {
    let below_home = word.strip_prefix("~/").or(word.strip_prefix("$HOME/"));
    match (below_home, env::var_os("HOME")) {
        (Some(below), Some(home)) => Path::new(&home).join(below),
        _ => word.into(),
    }
}
