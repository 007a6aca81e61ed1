//! How long the threads of this process and its descendants have waited for a core.
//!
//! Linux counts this for each thread. Elsewhere the files are missing, and no thread is found.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// The most threads looked at, so that a bot with thousands cannot slow its referee.
const MOST_THREADS: usize = 256;

/// Each thread's wait since it began, by its id.
pub(crate) type Waits = HashMap<u32, Duration>;

pub(crate) fn waits() -> Waits {
    let mut waits = Waits::new();
    let mut processes = vec!["self".to_owned()];
    let mut room = MOST_THREADS;
    while let Some(process) = processes.pop() {
        let threads = fs::read_dir(format!("/proc/{process}/task"));
        for thread in threads.into_iter().flatten().flatten().take(room) {
            room -= 1;
            let folder = thread.path();
            waits.extend(wait_of(&folder));
            let children = fs::read_to_string(folder.join("children")).unwrap_or_default();
            processes.extend(children.split_whitespace().map(str::to_owned));
        }
    }
    waits
}

/// `schedstat` has the nanoseconds spent running, and then those spent ready to run.
fn wait_of(thread: &Path) -> Option<(u32, Duration)> {
    let id = thread.file_name()?.to_str()?.parse().ok()?;
    let counts = fs::read_to_string(thread.join("schedstat")).ok()?;
    let nanoseconds = counts.split_whitespace().nth(1)?.parse().ok()?;
    Some((id, Duration::from_nanos(nanoseconds)))
}

#[cfg(test)]
mod tests {
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn a_child_is_found_where_the_system_lists_children() {
        let mut child = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let is_listed = ["children", "schedstat"]
            .iter()
            .all(|file| Path::new("/proc/thread-self").join(file).exists());
        assert_eq!(waits().contains_key(&child.id()), is_listed);
        child.wait().unwrap();
    }
}
