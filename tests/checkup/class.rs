//! Marking a folder of hand-ins.

use std::fs;
use std::process::Output;

use gridarena_tests::{lacks_sandbox, project_file};
use serde_json::Value;

use super::clinic::{Clinic, planted, planted_solver};

/// Enough of fillit's checks to touch each category but speed, whose marks depend on the machine.
const SOME_CHECKS: &str = "one-piece,anywhere-in-box,empty,disjoint,two-pairs,crlf";

impl Clinic {
    fn hand_in(&self, name: &str, files: &[(&str, &str)]) {
        let folder = self.path("in").join(name);
        fs::create_dir_all(&folder).unwrap();
        for (file, text) in files {
            fs::write(folder.join(file), text).unwrap();
        }
    }

    fn hand_in_running(&self, name: &str, command: &str) {
        self.hand_in(name, &[("bot.toml", &format!("run = {command:?}\n"))]);
    }

    #[track_caller]
    fn mark(&self, kind: &str, flags: &[&str]) -> String {
        let usual = [
            kind,
            "--entrants",
            "in",
            "--no-sandbox",
            "--time",
            "60",
            "--budget",
            "600",
        ];
        let Output {
            status,
            stdout,
            stderr,
        } = self.checkup(&[&usual, flags].concat());
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    /// Each student's score and findings.
    #[track_caller]
    fn scores(&self, kind: &str, flags: &[&str]) -> Vec<String> {
        let row = |line: &str| {
            let row: Value = serde_json::from_str(line).unwrap();
            let findings = row["findings"].as_array().unwrap().iter();
            let findings = findings.map(|it| format!(" {}", it["finding"].as_str().unwrap()));
            format!("{}{}", row["score"], String::from_iter(findings))
        };
        self.mark(kind, &[flags, &["--json"]].concat())
            .lines()
            .map(row)
            .collect()
    }

    fn feedback(&self, file: &str) -> String {
        fs::read_to_string(self.path("checkup-feedback").join(file)).unwrap()
    }
}

#[test]
fn one_slip_costs_once_and_doing_nothing_earns_next_to_nothing() {
    let clinic = Clinic::new();
    for traits in [
        "capital-error",
        "debug",
        "loose",
        "only-reads",
        "right",
        "starts-at-4",
    ] {
        clinic.hand_in_running(traits, &planted_solver(traits));
    }
    clinic.hand_in_running("=1+1", "echo error #");
    clinic.hand_in_running("Zoë", "true");
    clinic.hand_in_running("absent", "./absent");
    assert_eq!(
        clinic.mark("fillit", &["--only", SOME_CHECKS, "--csv"]),
        "\u{feff}name,builds,right_answers,bad_input,output,speed,score
'=1+1,100,0,0,0,0,5
Zoë,100,0,0,0,0,5
absent,0,0,0,0,0,0
capital-error,100,100,100,50,,94
debug,100,100,100,50,,94
loose,100,100,50,100,,86
only-reads,100,0,100,0,,33
right,100,100,100,100,,100
starts-at-4,100,71,100,100,,84
"
    );
    let report = clinic.feedback("capital-error/report.txt");
    assert!(report.starts_with("capital-error: 94 of 100\n"), "{report}");
    assert!(report.contains("\n1 finding: 4 failed, "), "{report}");
    assert_eq!(report.matches("FAIL").count(), 1, "{report}");
}

#[test]
fn feedback_has_the_same_inputs_and_nothing_of_anyone_elses() {
    let clinic = Clinic::new();
    clinic.hand_in_running("ada", &planted_solver("pairs"));
    clinic.hand_in_running("grace", &planted_solver("loose"));
    clinic.hand_in(
        "linus",
        &[("Makefile", "all:\n\t@echo 'no such\x1b header'; exit 1\n")],
    );
    let flags = ["--only", "two-pairs", "--seed", "7"];
    let table = clinic.mark("fillit", &flags);
    assert!(
        table.starts_with("name ") && table.contains("\nlinus "),
        "{table}"
    );
    let input = "fillit-two-pairs.txt";
    assert_eq!(
        clinic.feedback(&format!("ada/{input}")),
        clinic.feedback(&format!("grace/{input}"))
    );
    let report = clinic.feedback("ada/report.txt") + &clinic.feedback("ada/report.json");
    assert!(
        report.contains("checkup fillit . --seed 7 --time 60 --budget 600 --only two-pairs"),
        "{report}"
    );
    assert!(
        !report.contains("grace") && !report.contains("linus"),
        "{report}"
    );
    assert!(
        clinic
            .feedback("linus/report.txt")
            .contains("no such? header")
    );

    clinic.hand_in_running("ada", &planted_solver("right"));
    clinic.mark("fillit", &flags);
    assert!(!clinic.path("checkup-feedback/ada").join(input).exists());
}

#[test]
fn hand_ins_are_built_and_checked_confined() {
    if lacks_sandbox("hand_ins_are_built_and_checked_confined") {
        return;
    }
    let clinic = Clinic::new();
    let source = fs::read_to_string(project_file("tests/checkup/solver.c")).unwrap();
    fs::write(clinic.path("secret"), "").unwrap();
    let is_confined = format!("test ! -e {}", clinic.path("secret").display());
    let manifest = format!(
        "name = 'Other'\nbuild = '{is_confined} && cc solver.c -o s'\nrun = '{is_confined} && ./s opens-to-write'\n"
    );
    clinic.hand_in("ada", &[("solver.c", &source), ("bot.toml", &manifest)]);
    let output = clinic.checkup(&["fillit", "--entrants", "in", "--only", "empty", "--csv"]);
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(
        stdout.ends_with("\nada,100,100,100,100,,100\n"),
        "{stdout}{stderr}"
    );
}

#[test]
fn a_players_slip_in_its_first_move_does_not_stop_the_marking() {
    let clinic = Clinic::new();
    for traits in ["debug swapped", "no-negatives", "swapped"] {
        clinic.hand_in_running(traits, &planted("player.py", traits));
    }
    clinic.hand_in_running("true", "true");
    assert_eq!(
        clinic.scores("filler", &["--only", "seat-2,negative-offset"]),
        [
            "71 stray-output swapped",
            "94 negative-offset",
            "76 swapped",
            "5 exits-early"
        ]
    );
}

#[test]
fn a_bomb_bots_slip_costs_once() {
    let clinic = Clinic::new();
    for traits in ["leaves-at-round-end", "stdio-only", "twice"] {
        clinic.hand_in_running(traits, &planted("bomber.py", traits));
    }
    clinic.hand_in("yes", &[("bot.toml", "run = 'yes WAIT'\nstdio = true\n")]);
    assert_eq!(
        clinic.scores("bomb", &["--only", "round-end,dead", "--port", "0"]),
        [
            "84 round-end",
            "92 needs-stdio",
            "92 answers-twice",
            "5 no-commands"
        ]
    );
}

#[test]
fn two_hand_ins_of_one_name_are_told_apart() {
    let clinic = Clinic::new();
    clinic.hand_in_running("ada", "true");
    fs::write(clinic.path("in/ada.zip"), "no archive").unwrap();
    let marks = clinic.mark("fillit", &["--only", "empty", "--csv"]);
    assert!(
        marks.ends_with("\nada,100,0,0,0,0,5\nada.zip,0,0,0,0,0,0\n"),
        "{marks}"
    );
}
