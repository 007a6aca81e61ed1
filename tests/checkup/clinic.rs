//! Runs checkup in a scratch folder, and reads its report.

use std::collections::BTreeSet;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use gridarena_tests::{program, project_file};
use serde_json::Value;
use tempfile::TempDir;

/// With time to spare, so that a slow machine changes nothing.
pub const UNHURRIED: &[&str] = &["--time", "60", "--budget", "600", "--tick-ms", "1000"];
/// For a fault that shows as silence, which takes the whole time to see. A busy machine stretches it.
pub const IMPATIENT: &[&str] = &["--time", "1", "--budget", "600"];

/// The interpreter itself, since a version manager's shim takes longer than a whole run.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let asked = Command::new("python3")
        .args(["-c", "import sys; print(sys.executable)"])
        .output();
    String::from_utf8(asked.expect("the tests need python3").stdout)
        .unwrap()
        .trim()
        .into()
});

/// The command for one of the scripts beside this file.
pub fn planted(script: &str, traits: &str) -> String {
    let path = project_file("tests/checkup").join(script);
    format!("{} -IS {} {traits}", word(Path::new(&*PYTHON)), word(&path))
}

/// The command for `solver.c`, which is compiled once for each version of it.
pub fn planted_solver(traits: &str) -> String {
    static SOLVER: LazyLock<PathBuf> = LazyLock::new(|| {
        let source = project_file("tests/checkup/solver.c");
        let version =
            BuildHasherDefault::<DefaultHasher>::new().hash_one(fs::read(&source).unwrap());
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let solver = folder.join(format!("solver-{version:x}"));
        if !solver.exists() {
            let draft = folder.join(format!("solver-draft-{}", std::process::id()));
            let compiled = Command::new("cc")
                .args(["-O1", "-o"])
                .args([&draft, &source])
                .status();
            assert!(compiled.expect("the tests need cc").success());
            fs::rename(draft, &solver).unwrap();
        }
        solver
    });
    format!("{} {traits}", word(&SOLVER))
}

/// The command for one of our programs.
pub fn ours(name: &str, flags: &str) -> String {
    format!("{} {flags}", word(&program(name)))
}

/// In quotes only if it needs them, since they put a shell before every run.
fn word(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = |c: char| c.is_alphanumeric() || "/._-".contains(c);
    if text.chars().all(is_plain) {
        text
    } else {
        format!("'{text}'")
    }
}

pub struct Clinic(TempDir);

pub struct Report {
    pub checks: Vec<Value>,
    clinic: Clinic,
}

impl Clinic {
    pub fn new() -> Self {
        for helper in ["fillit", "mapgen", "game_engine"] {
            program(helper);
        }
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn checkup(&self, arguments: &[&str]) -> Output {
        Command::new(program("checkup"))
            .args(arguments)
            .current_dir(&self.0)
            .output()
            .unwrap()
    }

    #[track_caller]
    pub fn examine(self, kind: &str, command: &str, flags: &[&str]) -> Report {
        let output = self.checkup(&[&[kind, command, "--json"], flags].concat());
        let stderr = String::from_utf8_lossy(&output.stderr);
        let is_progress = |line: &str| line.contains(" games: audit-");
        assert!(stderr.lines().all(is_progress), "{stderr}");
        let document: Value = serde_json::from_slice(&output.stdout).unwrap();
        let report = Report {
            checks: document["checks"].as_array().unwrap().clone(),
            clinic: self,
        };
        let passed = report.causes().is_empty();
        assert_eq!(
            (&document["passed"], output.status.code()),
            (&passed.into(), Some((!passed).into()))
        );
        report
    }
}

#[track_caller]
pub fn examine(kind: &str, command: &str, flags: &[&str]) -> Report {
    Clinic::new().examine(kind, command, flags)
}

impl Report {
    pub fn check(&self, name: &str) -> &Value {
        self.checks
            .iter()
            .find(|check| check["name"] == name)
            .expect("the check ran")
    }

    /// The input that was saved for a check.
    pub fn input(&self, name: &str) -> String {
        fs::read_to_string(
            self.clinic
                .path(self.check(name)["input"].as_str().unwrap()),
        )
        .unwrap()
    }

    /// The stdout of a check's `repeat` or `recheck` command.
    pub fn run(&self, name: &str, command: &str) -> String {
        let line = self.check(name)[command].as_str().unwrap();
        let output = Command::new("sh")
            .args(["-c", line])
            .current_dir(&self.clinic.0)
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    }

    #[track_caller]
    pub fn assert_passes(&self) {
        let is_fine = |check: &Value| check["status"] == "pass" || check["status"] == "warn";
        assert!(self.checks.iter().all(is_fine), "{:#?}", self.checks);
    }

    /// Checks that this cause is named, and no other.
    #[track_caller]
    pub fn assert_blames(&self, cause: &str) {
        let failures = Vec::from_iter(self.checks.iter().filter(|check| check["status"] == "fail"));
        assert_eq!(self.causes(), [cause].into(), "{failures:#?}");
    }

    fn causes(&self) -> BTreeSet<&str> {
        self.checks
            .iter()
            .filter_map(|check| check["cause"].as_str())
            .collect()
    }
}
