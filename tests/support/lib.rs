//! Finds the workspace's programs and files, for the tests and the benchmarks.

pub mod bomb;
pub mod filler_case;
pub mod fillit_case;
pub mod terminal;
pub mod waiting;

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// The path of a file given relative to the workspace's root.
pub fn project_file(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(relative)
}

/// The path of one of the workspace's programs, built in the caller's own profile.
///
/// Cargo builds only a test's own package, so the first call builds the others. A program in the
/// folder that `GRIDARENA_PROGRAMS` names is taken as it is.
pub fn program(name: &str) -> PathBuf {
    static BUILT: LazyLock<PathBuf> = LazyLock::new(build);

    let given = env::var_os("GRIDARENA_PROGRAMS").map(|folder| Path::new(&folder).join(name));
    given
        .filter(|path| path.is_file())
        .unwrap_or_else(|| BUILT.join(name))
}

/// Whether the sandbox cannot be had, in which case it says on stderr that `test` is skipped.
/// `.ci/run` installs bubblewrap, so there its absence fails the test.
pub fn lacks_sandbox(test: &str) -> bool {
    let trial = Command::new("bwrap")
        .args(["--unshare-all", "--ro-bind", "/", "/", "true"])
        .output();
    let lacks = !trial.is_ok_and(|it| it.status.success());
    if lacks {
        assert!(
            env::var_os("CI").is_none() || !cfg!(target_os = "linux"),
            "bubblewrap does not work"
        );
        // Unlike `eprintln!`, this gets past the harness.
        let _ = writeln!(
            io::stderr(),
            "skipped {test}: it needs a working bubblewrap"
        );
    }
    lacks
}

/// One of the workspace's programs, ready to be given arguments and asserted on.
pub fn command(name: &str) -> assert_cmd::Command {
    assert_cmd::Command::new(program(name))
}

/// Builds every program, and gives their folder.
fn build() -> PathBuf {
    let caller = env::current_exe().expect("the running test has a path");
    let folder = caller
        .ancestors()
        .nth(2)
        .expect("a test runs from PROFILE/deps");
    let profile = if folder.ends_with("release") {
        "release"
    } else {
        "dev"
    };
    // With the whole workspace and a test selected, the dependencies have the features that they had
    // for `cargo test`, so that none is compiled again.
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "build",
        "--quiet",
        "--workspace",
        "--bins",
        "--test",
        "programs",
        "--profile",
        profile,
    ]);
    cargo.arg("--target-dir").arg(folder.with_file_name(""));
    let output = cargo
        .current_dir(project_file("."))
        .output()
        .expect("cargo starts");
    assert!(
        output.status.success(),
        "cannot build the programs:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    folder.to_owned()
}
