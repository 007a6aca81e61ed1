//! Who has handed in, and under what name.

use std::path::{Path, PathBuf};

use entrant::{Entry, Origin};

/// Each hand-in, with its path. Its name is also fit for a folder, and no other has it.
pub fn list(folder: &Path, ours: &[PathBuf]) -> Result<Vec<(Entry, PathBuf)>, cli::Error> {
    let mut students = Vec::<(Entry, PathBuf)>::new();
    for mut entry in entrant::list(folder, ours)? {
        let Origin::HandIn(path) = entry.origin.clone() else {
            continue;
        };
        // A mark goes under the name that the teacher filed it by, whatever bot.toml says.
        entry.is_named = true;
        // Some disks do not tell `Ada` from `ada`.
        let is_free = |name: &String| {
            let mut taken = students.iter().map(|(other, _)| other.name.to_lowercase());
            !name.is_empty() && taken.all(|other| other != name.to_lowercase())
        };
        let whole = path.file_name().unwrap_or_default().to_string_lossy();
        let numbered = (2..).map(|number| format!("{whole} ({number})"));
        let mut names = [entry.name, whole.to_string()].into_iter().chain(numbered);
        entry.name = names.find(is_free).expect("the numbers never end");
        students.push((entry, path));
    }
    if students.is_empty() {
        let advice = "it has no hand-ins; each is a folder, a .zip or a .tar.gz";
        return Err(cli::at(folder.display(), advice));
    }
    Ok(students)
}
