//! Games recorded from the two schools' referees.
//!
//! A file has sections, each under a line `@@ TITLE`: `args` (one a line), `given NAME` (a file
//! in the working folder), and what must come of them: `status`, `stdout`, `left NAME`, and
//! `errors` (the lines of stderr that start with `Error: `).

use std::fs;
use std::path::Path;
use std::process::Output;

use crate::project_file;

/// The folder of the Ruby referee's recordings, relative to the workspace's root.
pub const FOLDER: &str = "tests/filler_vm/recorded";
/// The same for 01-edu's engine.
pub const ANFIELD_FOLDER: &str = "tests/filler_vm/recorded_anfield";

/// One run of the referee.
pub struct FillerCase {
    name: String,
    sections: Vec<(String, String)>,
}

impl FillerCase {
    /// Reads the Ruby referee's `NAME.txt`.
    pub fn load(name: &str) -> Self {
        Self::load_from(FOLDER, name)
    }

    /// Reads every recording in `folder`.
    pub fn all(folder: &str) -> Vec<Self> {
        let paths = fs::read_dir(project_file(folder))
            .unwrap()
            .map(|file| file.unwrap().path());
        paths
            .map(|path| Self::load_from(folder, path.file_stem().unwrap().to_str().unwrap()))
            .collect()
    }

    fn load_from(folder: &str, name: &str) -> Self {
        let text = fs::read_to_string(project_file(&format!("{folder}/{name}.txt"))).unwrap();
        let sections = text.split("@@ ").skip(1).map(|section| {
            let (title, body) = section.split_once('\n').expect("a title is a line");
            (title.to_owned(), body.to_owned())
        });
        Self {
            name: name.to_owned(),
            sections: sections.collect(),
        }
    }

    /// Writes the given files into `folder`, and returns the referee's arguments.
    pub fn set_up(&self, folder: &Path) -> Vec<&str> {
        let mut args = Vec::new();
        for (title, body) in &self.sections {
            match title.strip_prefix("given ") {
                Some(name) if body.starts_with("#!") => write_script(&folder.join(name), body),
                Some(name) => fs::write(folder.join(name), body).unwrap(),
                None if title == "args" => args.extend(body.lines()),
                None => {}
            }
        }
        args
    }

    /// Panics unless a run in `folder` did just what was recorded.
    pub fn check(&self, folder: &Path, output: &Output) {
        for (title, expected) in &self.sections {
            let found = match (title.as_str(), title.strip_prefix("left ")) {
                (_, Some(name)) => fs::read_to_string(folder.join(name)).unwrap(),
                ("stdout", _) => String::from_utf8_lossy(&output.stdout).into_owned(),
                ("errors", _) => (String::from_utf8_lossy(&output.stderr).split_inclusive('\n'))
                    .filter(|line| line.starts_with("Error: "))
                    .collect(),
                ("status", _) => format!("{}\n", output.status.code().unwrap_or(-1)),
                _ => continue,
            };
            let lines = found.split('\n').zip(expected.split('\n'));
            for (number, (found, expected)) in (1..).zip(lines) {
                assert_eq!(found, expected, "{}: {title}, line {number}", self.name);
            }
            assert_eq!(
                found.len(),
                expected.len(),
                "{}: length of {title}",
                self.name
            );
        }
    }
}

/// Writes an executable file.
///
/// Another process does it: a file open for writing here could leak into a child that another
/// test is starting, and Linux would then refuse to run it.
pub fn write_script(path: &Path, text: &str) {
    let mut shell = assert_cmd::Command::new("sh");
    shell
        .args(["-c", r#"cat > "$0" && chmod +x "$0""#])
        .arg(path);
    shell.write_stdin(text).assert().success();
}
