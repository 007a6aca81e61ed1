//! The inputs of each check.

use std::{fs, io};

use grid_core::Piece;

use super::puzzles::{Puzzle, Shapes};
use super::runs::Run;
use super::trial::Trial;
use crate::options::Args;

const LARGE: &str = "large-puzzles";
const LARGE_SIZES: [usize; 5] = [10, 13, 17, 21, 26];
/// The kinds of invalid file that break one rule. A solver that lacks the rule has one finding.
#[rustfmt::skip]
const RULES: [(&str, &[&str]); 8] = [
    ("accepts-no-pieces", &["empty", "only-newline"]),
    ("accepts-characters", &["bad-character", "nul-byte"]),
    ("accepts-box-size", &["short-row", "long-row", "uneven-rows", "trailing-blank", "missing-row", "extra-row", "crlf"]),
    ("accepts-cell-count", &["no-cells", "few-cells", "many-cells", "stray-cell"]),
    ("accepts-loose-cells", &["disjoint", "two-pairs", "diagonal", "wrapped"]),
    ("accepts-separators", &["no-separator", "double-separator", "bad-separator", "leading-empty-line"]),
    ("accepts-file-end", &["trailing-empty-line", "trailing-text", "no-last-newline"]),
    ("accepts-too-many", &["too-many-pieces"]),
];

pub struct Check {
    pub name: String,
    /// What the trials are, for the line of a check that passes.
    pub subject: String,
    /// From the smallest input up.
    pub trials: Vec<Trial>,
    /// Whether its trials are examples of one thing, and together count as one input of a mark.
    pub counts_as_one: bool,
}

/// The plainest puzzle.
pub fn first(name: &str) -> Check {
    Check {
        name: name.into(),
        subject: "solved one piece".into(),
        trials: vec![Trial::Valid(square())],
        counts_as_one: true,
    }
}

pub fn plainly_bad() -> Trial {
    invalid(
        "bad-character",
        "a cell that is neither '.' nor '#'",
        square().text().replace('.', "x"),
    )
}

pub fn bad_input(args: &Args) -> io::Result<Vec<Check>> {
    Ok(wrong_calls(&square())
        .into_iter()
        .chain(invalid_files(args)?)
        .collect())
}

fn square() -> Puzzle {
    Puzzle(vec![Piece::from_picture("##\n##")])
}

fn invalid(kind: &str, description: &str, text: String) -> Trial {
    let rule = RULES.iter().find(|(_, kinds)| kinds.contains(&kind));
    Trial::Invalid {
        text,
        description: description.into(),
        rule: rule.map_or("accepts-invalid", |&(rule, _)| rule),
    }
}

pub fn valid_files(args: &Args, shapes: &Shapes) -> Vec<Check> {
    let random = &mut args.random();
    let places = shapes.every_place(random);
    let mut small = Vec::new();
    for pieces in 2..=8 {
        small.extend((0..6).map(|_| shapes.random(pieces, random)));
        small.extend((pieces <= 5).then(|| shapes.all_alike(pieces, random)));
    }
    // These take long to find.
    let sizes = LARGE_SIZES.iter().filter(|_| args.wants(&[LARGE]));
    let large = Vec::from_iter(sizes.map(|&pieces| shapes.easy(pieces, random)));
    let checks = [
        ("one-piece", "each shape alone", shapes.each_alone()),
        ("small-puzzles", "2 to 8 pieces", small),
        (
            "anywhere-in-box",
            "each shape at each place in its box",
            places,
        ),
        (LARGE, "10 to 26 pieces that need no backtracking", large),
    ];
    let check = |(name, subject, puzzles): (&str, &str, Vec<Puzzle>)| Check {
        name: name.into(),
        subject: subject.into(),
        trials: puzzles.into_iter().map(Trial::Valid).collect(),
        counts_as_one: false,
    };
    checks.map(check).into()
}

fn wrong_calls(puzzle: &Puzzle) -> [Check; 3] {
    let unreadable = |name: &str, path, what: &'static str| Check {
        name: name.into(),
        subject: format!("`error` for {what}"),
        trials: vec![Trial::Unreadable(path, what)],
        counts_as_one: true,
    };
    let usage = Check {
        name: "usage".into(),
        subject: "a usage message for no file, and for two".into(),
        trials: [0, 2]
            .map(|count| Trial::WrongCall(count, puzzle.clone()))
            .into(),
        counts_as_one: true,
    };
    [
        usage,
        unreadable(
            "missing-file",
            "no-such-folder/no-such-file",
            "a file that does not exist",
        ),
        unreadable("folder", ".", "a folder in place of a file"),
    ]
}

/// A check for each kind that mapgen knows.
fn invalid_files(args: &Args) -> io::Result<Vec<Check>> {
    let kinds = Run::ours("mapgen", &["fillit", "--invalid", "list"], "")?.stdout;
    let kinds = Vec::from_iter(kinds.lines().filter_map(|line| line.split_once(' ')));
    let (folder, count) = (tempfile::tempdir()?, kinds.len().to_string());
    let is_wanted = kinds.iter().any(|&(name, _)| args.wants(&[name]));
    let mut files = Vec::new();
    for (batch, pieces) in (0..).zip(["1", "2", "3", "3"]).filter(|_| is_wanted) {
        let seed = (args.seed % (1 << 32) * 4 + batch) * kinds.len() as u64;
        let (seed, out) = (seed.to_string(), folder.path().join(batch.to_string()));
        let recipe = [
            "fillit",
            "--invalid",
            "any",
            "--pieces",
            pieces,
            "--seed",
            &seed,
        ];
        let place = ["--count", &count, "--out", &out.to_string_lossy()];
        let paths = Run::ours("mapgen", &[&recipe[..], &place].concat(), "")?.stdout;
        files.push(
            paths
                .lines()
                .map(fs::read_to_string)
                .collect::<io::Result<Vec<_>>>()?,
        );
    }
    // A batch whose first seed is a multiple of the number of kinds has them in the list's order.
    let check = |(index, (name, description)): (usize, (&str, &str))| {
        let description = description.trim();
        let mut texts = Vec::from_iter(files.iter().filter_map(|batch| batch.get(index).cloned()));
        texts.dedup();
        let trial = |text| invalid(name, description, text);
        Check {
            name: name.into(),
            subject: format!("`error` for {description}"),
            trials: texts.into_iter().map(trial).collect(),
            counts_as_one: true,
        }
    };
    Ok(kinds.into_iter().enumerate().map(check).collect())
}
