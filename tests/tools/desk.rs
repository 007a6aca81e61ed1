//! A scratch folder that looks like a checkout after `make`.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::{Child, Command};

use gridarena_tests::{program, project_file};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

const PROGRAMS: [&str; 11] = [
    "bad_bot",
    "bomb_bot",
    "bomb_server",
    "checkup",
    "filler_player",
    "filler_vm",
    "fillit",
    "game_engine",
    "mapgen",
    "replay",
    "tournament",
];

pub struct Desk(TempDir);

/// Dropping it is Ctrl-C.
pub struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = kill_process(Pid::from_child(&self.0), Signal::TERM);
        let _ = self.0.wait();
    }
}

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        for name in PROGRAMS {
            symlink(program(name), desk.path(name)).unwrap();
        }
        for folder in ["docs", "maps"] {
            symlink(project_file(folder), desk.path(folder)).unwrap();
        }
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).with_file_name("")).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn shell(&self, script: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.current_dir(&self.0).args(["-ec", script]);
        shell
    }

    /// Starts a script that serves or watches. Its stderr goes to the file `said`.
    pub fn start(&self, script: &str) -> Running {
        self.run(": > said; : > printed");
        Running(
            self.shell(&format!("exec {script} 2> said > printed"))
                .spawn()
                .unwrap(),
        )
    }

    /// The stdout of a script that must succeed.
    #[track_caller]
    pub fn run(&self, script: &str) -> String {
        let output = self.shell(script).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() && !stderr.contains("panicked"),
            "{script}\n{stderr}"
        );
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, script: &str) -> Value {
        serde_json::from_str(&self.run(script)).unwrap()
    }

    /// Checks that a script prints nothing, ends with `status` and names `cause` on stderr.
    #[track_caller]
    pub fn assert_refuses(&self, script: &str, status: i32, cause: &str) {
        let output = self.shell(script).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(stderr.contains(cause), "{script}\n{stderr}");
        assert_eq!(
            (output.status.code(), &output.stdout[..]),
            (Some(status), &b""[..]),
            "{script}"
        );
    }
}
