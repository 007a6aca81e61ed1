//! The built `fillit`, run as its users run it.

use std::process::{Command, Stdio};
use std::{fs, io};

use assert_cmd::assert::Assert;
use gridarena_tests::fillit_case::FillitCase;
use gridarena_tests::{command, program, project_file};
use predicates::str::{contains, starts_with};

const HOOKS: &str = "###.\n#...\n....\n....\n\n...#\n.###\n....\n....\n";
const HOOKS_ANSWER: &str = "AAA\nA.B\nBBB\n";

fn fillit(args: &[&str], stdin: impl Into<Vec<u8>>) -> Assert {
    command("fillit").args(args).write_stdin(stdin).assert()
}

fn refused(run: Assert) -> Assert {
    run.code(1).stdout("error\n")
}

fn sample(name: &str) -> FillitCase {
    let mut cases = FillitCase::all().into_iter();
    cases.find(|case| case.name == name).unwrap()
}

/// The puzzle that `square` answers: each letter's cells, in a box of their own.
fn puzzle_of(square: &str) -> String {
    let drawing = |letter: char| {
        let rows: Vec<&str> = square.lines().filter(|row| row.contains(letter)).collect();
        let left = rows.iter().filter_map(|row| row.find(letter)).min()?;
        let draw = |row: usize| {
            let marks = rows.get(row).unwrap_or(&"").chars().skip(left).take(4);
            format!(
                "{:.<4}\n",
                String::from_iter(marks.map(|mark| if mark == letter { '#' } else { '.' }))
            )
        };
        Some((0..4).map(draw).collect::<String>())
    };
    ('A'..='Z')
        .map_while(drawing)
        .collect::<Vec<_>>()
        .join("\n")
}

/// `recorded.txt` has answers from a separate solver, for every size and for few shapes and many.
#[test]
fn recorded_answers_are_repeated() {
    let recorded = fs::read_to_string(project_file("tests/fillit/recorded.txt")).unwrap();
    for square in recorded.trim_end().split("\n\n") {
        fillit(&["-"], puzzle_of(square))
            .success()
            .stdout(format!("{square}\n"))
            .stderr("");
    }
}

#[test]
fn samples_give_their_answers() {
    for case in FillitCase::all() {
        command("fillit")
            .arg(case.path)
            .assert()
            .success()
            .stdout(case.answer);
    }
}

#[test]
fn the_number_of_threads_changes_no_answer() {
    let case = sample("slowest-4");
    for threads in ["1", "3", "1000000"] {
        fillit(&["--threads", threads, "-"], fs::read(&case.path).unwrap())
            .success()
            .stdout(case.answer.clone());
    }
    for threads in ["0", "all"] {
        fillit(&["--threads", threads, "-"], "")
            .code(2)
            .stderr(contains(threads));
    }
}

#[test]
fn a_bad_file_is_named_with_its_line_and_cause() {
    refused(fillit(&["-"], HOOKS.replace(".###", ".##x")))
        .stderr("fillit: stdin: line 7: expected '.' or '#', found 'x'\n");
}

#[test]
fn what_cannot_be_read_is_an_error() {
    for path in ["no-such-file", "/", "/dev/null", "/dev/zero"] {
        refused(fillit(&[path], "")).stderr(starts_with(format!("fillit: {path}: ")));
    }
}

#[test]
fn files_as_editors_save_them_need_lenient_and_say_so() {
    let utf16 = format!("\u{feff}{HOOKS}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let saved = [
        HOOKS.replace('\n', "\r\n"),
        HOOKS.replace('\n', " \n"),
        HOOKS.replace("\n\n", "\n"),
        HOOKS.trim_end().to_owned(),
        format!("\u{feff}{HOOKS}"),
        format!("{HOOKS}\n"),
    ];
    for file in saved.map(String::into_bytes).into_iter().chain([utf16]) {
        refused(fillit(&["-"], file.clone())).stderr(contains("--lenient"));
        fillit(&["--lenient", "-"], file)
            .success()
            .stdout(HOOKS_ANSWER)
            .stderr("");
    }
}

#[test]
fn a_wrong_number_of_files_prints_the_help_text() {
    let help = fillit(&["--help"], "")
        .success()
        .stdout(starts_with("usage: fillit"));
    let usage = &help.get_output().stdout;
    for args in [&[][..], &["a", "b"], &["--lenient"]] {
        fillit(args, "").code(2).stdout(usage.clone()).stderr("");
    }
    fillit(&["--fast", "a"], "")
        .code(2)
        .stderr(contains("--fast"));
    fillit(&["--version"], "")
        .success()
        .stdout(starts_with("fillit "));
}

#[test]
fn a_closed_stdout_is_quiet() {
    let (_, closed) = io::pipe().unwrap();
    let mut fillit = Command::new(program("fillit"));
    fillit
        .arg(project_file("maps/fillit/easy.txt"))
        .stdout(closed)
        .stderr(Stdio::piped());
    Assert::new(fillit.output().unwrap()).success().stderr("");
}

/// Runs `script` in a scratch folder, with `fillit` as `$0`.
fn shell(script: &str, stdin: impl Into<Vec<u8>>) -> Assert {
    let folder = tempfile::tempdir().unwrap();
    assert_cmd::Command::new("sh")
        .args(["-c", script])
        .arg(program("fillit"))
        .current_dir(&folder)
        .write_stdin(stdin)
        .assert()
}

#[test]
fn the_cause_is_left_out_only_when_it_would_mix_with_the_output() {
    refused(shell(r#""$0" - 2>&1"#, "x"));
    shell(r#""$0" - >both 2>&1; cat both"#, "x").stdout("error\n");
    shell(r#""$0" - >>both 2>>both; cat both"#, "x").stdout("error\n");
    shell(r#""$0" - >out 2>cause; cat cause"#, "x").stdout(contains("line 1"));
}

/// macOS does not enforce the limit.
#[cfg(target_os = "linux")]
#[test]
fn little_memory_changes_no_answer() {
    // The first must do without its graph. The second has just room for one, and needs it.
    for (name, kib) in [("slowest-1", 25_000), ("slowest-7", 60_000)] {
        let case = sample(name);
        let script = format!(r#"ulimit -v {kib}; exec "$0" -"#);
        shell(&script, fs::read(&case.path).unwrap())
            .success()
            .stdout(case.answer);
    }
}
