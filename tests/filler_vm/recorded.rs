//! The same bytes as the Ruby referee.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::Command;

use gridarena_tests::filler_case::{FOLDER, FillerCase};
use gridarena_tests::{program, project_file};

#[test]
fn every_recorded_run_is_repeated() {
    let files: Vec<_> = fs::read_dir(project_file(FOLDER)).unwrap().collect();
    assert!(files.len() > 20);
    for file in files {
        let path = file.unwrap().path();
        let case = FillerCase::load(path.file_stem().unwrap().to_str().unwrap());
        let folder = tempfile::tempdir().unwrap();
        let mut referee = Command::new(program("filler_vm"));
        referee
            .arg0("./filler_vm")
            .current_dir(&folder)
            .args(case.set_up(folder.path()));
        case.check(folder.path(), &referee.output().unwrap());
    }
}
