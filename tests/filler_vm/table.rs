//! A scratch folder to play games in.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Output;

use gridarena_tests::{program, project_file};
use serde_json::Value;
use tempfile::TempDir;

pub const GOOD: &str = "./bad_bot filler play";

pub fn bad(script: &str) -> String {
    format!("./bad_bot filler {script}")
}

/// Holds `map`, `bad_bot` and a referee.
pub struct Table {
    folder: TempDir,
    pub referee: &'static str,
}

impl Table {
    pub fn new() -> Self {
        Self::with_map(fs::read(project_file("maps/filler/map00")).unwrap())
    }

    /// With `game_engine`, which is told to take its players as commands.
    pub fn anfield() -> Self {
        Self::with(
            "game_engine",
            fs::read(project_file("maps/anfield/map00")).unwrap(),
        )
    }

    pub fn of_both_schools() -> [Self; 2] {
        [Self::new(), Self::anfield()]
    }

    pub fn with_map(map: impl AsRef<[u8]>) -> Self {
        Self::with("filler_vm", map)
    }

    pub fn with(referee: &'static str, map: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let table = Self { folder, referee };
        fs::write(table.path("map"), map).unwrap();
        for name in ["bad_bot", referee] {
            symlink(program(name), table.path(name)).unwrap();
        }
        table
    }

    /// The largest board, whose text is many times what a pipe holds.
    pub fn huge() -> Self {
        let mut rows = vec![".".repeat(1000); 1000];
        rows[400].replace_range(400..401, "O");
        rows[600].replace_range(600..601, "X");
        Self::with_map(rows.join("\n"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The referee on `map`, with seed 1 and a time limit that only a hang can reach.
    pub fn referee(&self, args: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(self.path(self.referee));
        command
            .current_dir(&self.folder)
            .args(["-f", "map", "-s", "1", "-t", "80"])
            .args((self.referee == "game_engine").then_some("--commands"))
            .args(args);
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.run_with_stdin(args, "")
    }

    pub fn run_with_stdin(&self, args: &[&str], stdin: &str) -> Run {
        let mut command = assert_cmd::Command::from_std(self.referee(args));
        Run::from(command.write_stdin(stdin).output().unwrap())
    }

    pub fn shell(&self, script: &str) -> Run {
        let mut shell = std::process::Command::new("sh");
        Run::from(
            shell
                .current_dir(&self.folder)
                .args(["-c", script])
                .output()
                .unwrap(),
        )
    }
}

pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    /// Players share the referee's stderr, so it ends only when the last of them has.
    fn from(output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(
            !stderr.contains("survived") && !stderr.contains("panicked"),
            "{stderr}"
        );
        Self {
            status: output.status.code(),
            stdout,
            stderr,
        }
    }
}

impl Run {
    pub fn json(&self) -> Value {
        assert_eq!(self.stdout.lines().count(), 1, "{}", self.stdout);
        serde_json::from_str(&self.stdout).unwrap()
    }
}
