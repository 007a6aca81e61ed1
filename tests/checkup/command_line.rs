//! Wrong calls, and the report as text.

use std::fs;

use super::clinic::Clinic;

#[test]
fn a_wrong_call_exits_with_2() {
    for (arguments, cause) in [
        (&["chess", "cat"][..], "filler, anfield, bomb, fillit"),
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
        (&["fillit", "cat", "--time", "NaN"], "a number of seconds"),
    ] {
        let output = Clinic::new().checkup(arguments);
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(stderr.contains(cause), "{arguments:?}: {stderr}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    }
}

#[test]
fn a_programs_words_cannot_drive_the_terminal() {
    let output = Clinic::new().checkup(&["filler", r"printf '\033[2Jhello\n'; cat > /dev/null"]);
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
    let output = clinic.checkup(&["filler", "cat", "filler-first-move.txt", "--save", "."]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot save"));
    assert_eq!(
        fs::read(clinic.path("filler-first-move.txt")).unwrap(),
        b"mine\n"
    );
}
