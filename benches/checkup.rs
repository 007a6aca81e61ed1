//! How long `checkup fillit --entrants` takes to build and mark a class of 30, confined.
//!
//! Each hand-in is the tests' backtracking solver in C, with a Makefile, and most have a slip.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use gridarena_tests::{program, project_file};
use launch::cores;

const STUDENTS: usize = 30;
#[rustfmt::skip]
const TRAITS: [&str; 15] = [
    "right", "capital-error", "starts-at-4", "pairs", "right", "unmoved", "only-25", "debug", "right",
    "columns-first", "trailing-line", "no-open-check", "error-on-stderr", "slow", "hangs",
];

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let source = fs::read_to_string(project_file("tests/checkup/solver.c")).unwrap();
    for (number, traits) in (1..=STUDENTS).zip(TRAITS.iter().cycle()) {
        let hand_in = folder.path().join(format!("in/{number:02}-{traits}"));
        fs::create_dir_all(&hand_in).unwrap();
        for (name, text) in [
            // Equal hand-ins would be built only once.
            ("fillit.c", format!("/* Student {number} */\n{source}")),
            ("Makefile", "fillit: fillit.c\n".to_owned()),
            ("bot.toml", format!("run = './fillit {traits}'\n")),
        ] {
            fs::write(hand_in.join(name), text).unwrap();
        }
    }
    // These must be built too, though no command below names them.
    let [checkup, ..] = ["checkup", "fillit", "mapgen"].map(program);
    let start = Instant::now();
    let marks = Command::new(checkup)
        .args(["fillit", "--entrants", "in"])
        // Only Linux has the sandbox.
        .args((!cfg!(target_os = "linux")).then_some("--no-sandbox"))
        .current_dir(&folder)
        .stderr(Stdio::inherit())
        .output()
        .unwrap();
    assert!(marks.status.success());
    println!(
        "{}\n{STUDENTS} solvers on {} cores: {:.0} s by the wall clock",
        String::from_utf8_lossy(&marks.stdout),
        cores(),
        start.elapsed().as_secs_f64(),
    );
}
