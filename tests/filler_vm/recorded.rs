//! The same bytes as the two schools' referees.

use std::os::unix::process::CommandExt;
use std::process::Command;

use gridarena_tests::filler_case::{ANFIELD_FOLDER, FOLDER, FillerCase};
use gridarena_tests::program;

fn repeat_all(referee: &str, recordings: &str) {
    let cases = FillerCase::all(recordings);
    assert!(cases.len() > 20);
    for case in cases {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(program(referee));
        command
            .arg0(format!("./{referee}"))
            .current_dir(&folder)
            .args(case.set_up(folder.path()));
        case.check(folder.path(), &command.output().unwrap());
    }
}

#[test]
fn every_run_of_the_ruby_referee_is_repeated() {
    repeat_all("filler_vm", FOLDER);
}

#[test]
fn every_run_of_the_go_engine_is_repeated() {
    repeat_all("game_engine", ANFIELD_FOLDER);
}
