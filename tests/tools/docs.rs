//! The commands in the tools' pages run as written.

use std::fs;

use gridarena_tests::project_file;

use crate::desk::Desk;

/// Runs a page's `sh` blocks in order, and gives what they print.
fn run_page(desk: &Desk, page: &str) -> String {
    let text = fs::read_to_string(project_file(page)).unwrap();
    let blocks = text.split("```sh\n").skip(1);
    blocks
        .map(|block| desk.run(block.split("```").next().unwrap()))
        .collect()
}

#[test]
fn the_tutorial_leads_to_a_rating_and_a_replay() {
    let desk = Desk::new();
    let printed = run_page(&desk, "docs/tutorial.md");
    assert!(printed.contains("H1 accepted: second is above +0 Elo"));
    assert!(desk.read("game.html").contains(r#""game":"Filler""#));
    assert!(desk.read("bomb.html").contains(r#""game":"Bomb""#));
    for log in ["games.jsonl", "filler.jsonl", "bomb.jsonl"] {
        let report = desk.run(&format!("./tournament report {log}"));
        assert!(
            report.contains("No crashes, timeouts, illegal moves or bad replies."),
            "{report}"
        );
    }
}

#[test]
fn the_example_bots_have_thirty_lines() {
    for game in ["filler", "bomb"] {
        let path = project_file(&format!("docs/examples/first_{game}_bot.rs"));
        assert_eq!(fs::read_to_string(path).unwrap().lines().count(), 30);
    }
}

#[test]
fn each_reference_page_runs_and_has_every_flag_of_its_help() {
    let desk = Desk::new();
    for tool in ["tournament", "replay", "mapgen"] {
        let page = format!("docs/{tool}.md");
        assert!(!run_page(&desk, &page).is_empty());
        let (help, page) = (desk.run(&format!("./{tool} --help")), desk.read(&page));
        let flags = help
            .lines()
            .filter_map(|line| line.strip_prefix("  --")?.split([' ', '[']).next());
        for flag in flags {
            assert!(page.contains(&format!("`--{flag}")), "{tool}: --{flag}");
        }
        assert!(
            desk.run(&format!("./{tool} --version"))
                .starts_with(&format!("{tool} 0."))
        );
    }
}
