//! Starts real processes, and checks what they are given and that they end.

use std::fs;
use std::io::{PipeReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::{Launch, Moment, Pipes, Process, StartError, command, named_files, shell_word};

fn patiently() -> Moment {
    Moment::now() + Duration::from_secs(60)
}

fn start(line: &str) -> (Process, PipeReader) {
    let mut child = Launch::new(command(line, None), Pipes::Plain)
        .start()
        .unwrap();
    let stdout = child.output.take().unwrap();
    (child, stdout)
}

fn refusal_of(line: impl AsRef<std::ffi::OsStr>) -> String {
    match Launch::new(command(line, None), Pipes::None).start() {
        Err(StartError::Program(cause)) => cause,
        _ => panic!("the program is not blamed"),
    }
}

/// Returns only once every process that holds the pipe is gone.
fn rest(mut stdout: PipeReader) -> String {
    let mut text = String::new();
    stdout.read_to_string(&mut text).unwrap();
    text
}

fn output(line: &str) -> String {
    let (_child, stdout) = start(line);
    rest(stdout)
}

/// Another process writes it: a file open for writing here could leak into a child that another
/// test is starting, and Linux would then refuse to run it.
fn write_file(path: &Path, text: &str, mode: &str) {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", r#"printf %s "$1" > "$0" && chmod "$2" "$0""#])
        .arg(path);
    assert!(shell.args([text, mode]).status().unwrap().success());
}

#[test]
fn a_line_is_split_or_given_to_the_shell() {
    assert_eq!(output(" echo  a\tb "), "a b\n");
    assert_eq!(output("echo 'a  b' | tr a c"), "c  b\n");
    assert_eq!(output("WORD=set printenv WORD"), "set\n");
    assert_eq!(output("exec echo a"), "a\n");
}

#[test]
fn a_script_runs_with_an_odd_path_and_no_first_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mon b\u{f4}t (2)");
    write_file(&path, "echo ran\n", "755");
    assert_eq!(output(path.to_str().unwrap()), "ran\n");
}

#[test]
fn a_missing_program_is_an_error() {
    for line in ["", "  ", "./no-such-bot --flag"] {
        assert!(refusal_of(line).starts_with("No such file"));
    }
}

#[test]
fn finishing_gives_the_status_and_ends_the_group() {
    let (child, stdout) = start("(sleep 60; echo survived) & exit 3");
    assert_eq!(child.finish(patiently()).status.unwrap().code(), Some(3));
    assert_eq!(rest(stdout), "");
}

#[test]
fn a_child_that_outstays_the_deadline_is_killed() {
    let (child, stdout) = start("sleep 60; echo survived");
    assert!(!child.has_exited());
    assert_eq!(child.finish(Moment::now()).status, None);
    assert_eq!(rest(stdout), "");
}

#[test]
fn dropping_ends_a_group_that_ignores_sigterm() {
    let (child, mut stdout) = start("trap '' TERM; (sleep 60; echo survived) & echo; wait");
    stdout.read_exact(&mut [0]).unwrap();
    child.terminate();
    drop(child);
    assert_eq!(rest(stdout), "");
}

#[test]
fn terminating_sends_sigterm() {
    let (child, _stdout) = start("sleep 60");
    child.terminate();
    assert_eq!(
        child.finish(patiently()).status.unwrap().signal(),
        Some(libc::SIGTERM)
    );
}

#[test]
fn a_file_that_exists_and_cannot_run_is_named_as_such() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |name: &str, text, mode| {
        let path = folder.path().join(name);
        write_file(&path, text, mode);
        refusal_of(path)
    };
    assert!(refusal("my bot (2)", "#!/bin/sh\n", "644").contains("exists, but is not executable"));
    assert!(
        refusal("crlf", "#!/bin/sh\r\n", "755").contains(r#"interpreter "/bin/sh\r" does not"#)
    );
    let error = refusal_of(folder.path());
    assert!(error.ends_with("it is a folder"), "{error}");
}

#[test]
fn a_stop_is_not_an_exit() {
    let (child, mut stdout) = start("(sleep 0.1; echo) & kill -STOP $$");
    stdout.read_exact(&mut [0]).unwrap();
    assert!(!child.has_exited());
}

#[test]
fn a_command_names_its_program_and_inputs_but_not_its_outputs() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().display();
    for name in ["bot.py", "my weights", "log"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let names = |line: String| -> Vec<String> {
        let files = named_files(&line).into_iter();
        files
            .map(|file| file.file_name().unwrap().display().to_string())
            .collect()
    };
    assert_eq!(
        names(format!(
            "A=1 sh {root}/bot.py --net='{root}/my weights' {root}/bot.py gone"
        )),
        ["sh", "bot.py", "my weights"]
    );
    assert_eq!(
        names(format!("cd {root} && ./bot.py 2>log"))
            .last()
            .unwrap(),
        "bot.py"
    );
    assert_eq!(
        names(format!("sh {root}/bot.py >> {root}/log; wc < {root}/./log")),
        ["sh", "bot.py"]
    );
}

#[test]
fn the_end_of_stderr_is_kept_however_much_comes() {
    let (child, _stdout) = start("head -c 300000 /dev/zero >&2; printf '\\nlast words\\n\\n' >&2");
    let exit = child.finish(patiently());
    assert_eq!(
        (exit.account.stderr.len(), exit.last_words()),
        (4096, Some("last words"))
    );
}

#[test]
fn the_shell_reads_quoted_words_back() {
    let words = [
        "", "a b", "it's", "$HOME", "*", "#", "~", "é\\", "a=b", "!\"^",
    ];
    let printed = output(&format!(
        r"printf '%s\n' {}",
        words.map(shell_word).join(" ")
    ));
    assert!(printed.lines().eq(words));
}
