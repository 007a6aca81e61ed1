//! Finds the workspace's programs and files, for the tests and the benchmarks.

pub mod bomb;
pub mod filler_case;
pub mod fillit_case;
pub mod terminal;
pub mod waiting;

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

/// The path of a file given relative to the workspace's root.
pub fn project_file(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(relative)
}

/// The path of one of the workspace's programs, built in the caller's own profile.
///
/// Cargo builds only a test's own package, so the first call for a program runs the build. A program
/// in the folder that `GRIDARENA_PROGRAMS` names is taken as it is.
pub fn program(name: &str) -> PathBuf {
    static BUILT: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

    let given = env::var_os("GRIDARENA_PROGRAMS").map(|folder| Path::new(&folder).join(name));
    if let Some(path) = given.filter(|path| path.is_file()) {
        return path;
    }
    let caller = env::current_exe().expect("the running test has a path");
    let profile_dir = caller
        .ancestors()
        .nth(2)
        .expect("a test runs from PROFILE/deps");
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    if !built.contains(name) {
        build(name, profile_dir);
        built.insert(name.to_owned());
    }
    profile_dir.join(name)
}

/// One of the workspace's programs, ready to be given arguments and asserted on.
pub fn command(name: &str) -> assert_cmd::Command {
    assert_cmd::Command::new(program(name))
}

fn build(name: &str, profile_dir: &Path) {
    let profile = if profile_dir.ends_with("release") {
        "release"
    } else {
        "dev"
    };
    // With the whole workspace and one test selected, the dependencies have the features that they
    // had for `cargo test`, so that none is compiled again.
    let output = Command::new(env!("CARGO"))
        .args([
            "build",
            "--quiet",
            "--workspace",
            "--bin",
            name,
            "--test",
            "fillit",
            "--profile",
            profile,
        ])
        .arg("--target-dir")
        .arg(
            profile_dir
                .parent()
                .expect("a profile lies in a target folder"),
        )
        .current_dir(project_file("."))
        .output()
        .expect("cargo starts");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "cannot build {name}:\n{errors}");
}
