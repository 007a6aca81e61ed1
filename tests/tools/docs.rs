//! The commands in the README and the docs run as written, and the docs agree with `--help`.

use std::fs;

use gridarena_tests::{lacks_sandbox, project_file};

use super::desk::Desk;

/// Runs a page's `sh` blocks in order and in one shell, applies its `diff` blocks on the way,
/// and gives what they print.
fn run_page(desk: &Desk, page: &str) -> String {
    let text = fs::read_to_string(project_file(page)).unwrap();
    let mut script = String::from("export HOME=\"$PWD\" PYTHONDONTWRITEBYTECODE=1\n");
    for block in text.split("```").skip(1).step_by(2) {
        match block.split_once('\n') {
            Some(("sh", commands)) => script += commands,
            Some(("diff", change)) => {
                script += &format!("patch -s -p0 -F 0 <<'END'\n{change}END\n")
            }
            _ => {}
        }
    }
    desk.run(&script)
}

#[test]
fn the_tutorial_leads_to_a_rating_and_a_replay() {
    let desk = Desk::new();
    let printed = run_page(&desk, "docs/tutorial.md");
    assert!(printed.contains(" moves\n@mark 7 8\n"), "{printed}");
    assert!(printed.contains("chance to win"), "{printed}");
    assert!(desk.read("bomber/game.html").contains(r#""game":"Bomb""#));
    let report = desk.run("./tournament report filler/filler.jsonl");
    assert!(
        report.contains("No crashes, timeouts, illegal moves or bad replies."),
        "{report}"
    );
}

#[test]
fn the_readme_shows_every_program_at_work() {
    let desk = Desk::new();
    let printed = run_page(&desk, "README.md");
    assert!(printed.starts_with("DDAA\nCDDA\nCCCA\nBBBB\n"), "{printed}");
    assert!(printed.contains("20 games"), "{printed}");
    assert!(desk.read("game.html").contains(r#""game":"Filler""#));
}

#[test]
fn the_reference_pages_run() {
    let tools = ["tournament", "replay", "analysis", "mapgen", "checkup"];
    for page in tools.into_iter().chain(["filler-player", "anfield"]) {
        assert!(!run_page(&Desk::new(), &format!("docs/{page}.md")).is_empty());
    }
}

#[test]
fn the_contests_page_runs() {
    if !lacks_sandbox("the_contests_page_runs") {
        assert!(run_page(&Desk::new(), "docs/contest.md").contains("Champion"));
    }
}

#[test]
fn each_program_has_a_version_and_its_page_has_every_flag_of_its_help() {
    let desk = Desk::new();
    let pages = [
        "fillit",
        "filler",
        "filler-player",
        "bomb-server",
        "bomb-bot",
        "tournament",
        "replay",
        "mapgen",
        "checkup",
    ];
    let programs = [
        "fillit",
        "filler_vm",
        "filler_player",
        "bomb_server",
        "bomb_bot",
        "tournament",
        "replay",
        "mapgen",
        "checkup",
    ];
    for (program, page) in programs.into_iter().zip(pages) {
        let help = desk.run(&format!("./{program} --help"));
        let page = desk.read(&format!("docs/{page}.md"));
        let flags = help.lines().filter_map(|line| {
            line.trim_start()
                .strip_prefix("--")?
                .split([' ', '[', '\t', ','])
                .next()
        });
        let own_flags: Vec<&str> = flags
            .filter(|flag| !["help", "version"].contains(flag))
            .collect();
        assert!(!own_flags.is_empty(), "{program}");
        for flag in own_flags {
            assert!(page.contains(&format!("--{flag}")), "{program}: --{flag}");
        }
        let version = desk.run(&format!("./{program} --version"));
        assert!(version.starts_with(&format!("{program} 0.")), "{version}");
    }
}
