//! Wrong calls, and the report as text.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use super::clinic::{Clinic, planted_solver};

#[test]
fn a_wrong_call_exits_with_2() {
    for (arguments, cause) in [
        (&["chess", "cat"][..], "fillit, filler, anfield or bomb"),
        (&["filler"], "<COMMAND>"),
        (&["filler", " "], "the command is empty"),
        (&["filler", "./absent"], "cannot start ./absent"),
        (&["filler", "stdio:cat"], "only for a Bomb bot"),
        (&["filler", "cat", "--robots", "."], "only for anfield"),
        (
            &["anfield", "cat", "--robots", "."],
            "it has none of wall_e",
        ),
        (
            &["bomb", "cat", "--only", "edges"],
            "the checks are connects, ",
        ),
        (&["fillit", "cat", "--csv"], "--csv"),
        (&["fillit", "cat", "--entrants", "."], "--entrants"),
        (
            &["fillit", "--entrants", ".", "--no-sandbox"],
            "it has no hand-ins",
        ),
        (
            &["fillit", "--entrants", ".", "--save", "."],
            "would write into the hand-ins",
        ),
        (&["fillit", "cat", "--time", "NaN"], "a number of seconds"),
    ] {
        // Setting the other checks would be most of this test's work.
        let only = if arguments[0] == "fillit" {
            "answer"
        } else {
            "first-move"
        };
        let output = Clinic::new().checkup(&[arguments, &["--only", only]].concat());
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(stderr.contains(cause), "{arguments:?}: {stderr}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    }
}

#[test]
fn a_programs_words_cannot_drive_the_terminal() {
    let output =
        Clinic::new().checkup(&["filler", r"printf '\033[2Jhello\n'", "--only", "first-move"]);
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        text.starts_with("FAIL  first-move ") && text.contains("hello"),
        "{text}"
    );
    assert!(!text.contains('\x1b'));
}

#[test]
fn a_file_that_the_command_names_is_not_overwritten() {
    let clinic = Clinic::new();
    fs::write(clinic.path("filler-first-move.txt"), "mine\n").unwrap();
    let output = clinic.checkup(&[
        "filler",
        "cat",
        "filler-first-move.txt",
        "--save",
        ".",
        "--only",
        "first-move",
    ]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot save"));
    assert_eq!(
        fs::read(clinic.path("filler-first-move.txt")).unwrap(),
        b"mine\n"
    );
}

fn write_script(clinic: &Clinic, name: &str, text: &str) {
    let path = clinic.path(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn two_programs_are_not_taken_for_one_command() {
    let clinic = Clinic::new();
    for name in ["a/fillit", "b/fillit"] {
        write_script(&clinic, name, "#!/bin/sh\n");
    }
    for programs in [["a/fillit", "b/fillit"], ["a", "b"]] {
        let output = clinic.checkup(&[&["fillit"][..], &programs, &["--only", "answer"]].concat());
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("--entrants"));
    }
    let with_an_interpreter =
        clinic.checkup(&["fillit", "/bin/sh", "a/fillit", "--only", "answer"]);
    assert_eq!(with_an_interpreter.status.code(), Some(1));
}

#[test]
fn a_script_with_crlf_is_named_with_the_cause() {
    let clinic = Clinic::new();
    write_script(&clinic, "bot.sh", "#!/bin/sh\r\necho 0 0\r\n");
    let output = clinic.checkup(&["filler", "./bot.sh", "--only", "first-move"]);
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(
        stderr.contains("./bot.sh") && stderr.contains("CRLF"),
        "{stderr}"
    );
}

#[test]
fn an_earlier_runs_inputs_are_removed() {
    let clinic = Clinic::new();
    let saved = |traits| {
        clinic.checkup(&["fillit", &planted_solver(traits), "--only", "empty,crlf"]);
        fs::read_dir(clinic.path("checkup-failures"))
            .unwrap()
            .count()
    };
    assert_eq!(saved("capital-error"), 2);
    fs::write(clinic.path("checkup-failures/fillit-notes.txt"), "mine").unwrap();
    assert_eq!(saved("right"), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_in_a_session_of_its_own_is_ended() {
    let clinic = Clinic::new();
    let command = "setsid sh -c 'echo $$ > pid; exec sleep 600' & until test -s pid; do sleep 0.01; done; true";
    clinic.checkup(&["fillit", command, "--only", "answer", "--time", "60"]);
    let pid = fs::read_to_string(clinic.path("pid")).unwrap();
    assert!(!fs::exists(format!("/proc/{}", pid.trim())).unwrap());
}
