//! The categories of each kind, their weights, and what findings cost. docs/marking.md has the same.

use formats::{Game, Kind};

use crate::report::Finding;

/// The name of a category, and of its one check.
pub const BUILDS: &str = "builds";
/// In place of a list of checks: all that no other category has.
const OTHERS: &[&str] = &["*"];

pub struct Scheme {
    pub categories: &'static [Category],
    prices: &'static [Price],
}

pub struct Category {
    pub name: &'static str,
    pub weight: u32,
    pub role: Role,
    /// The least share of it that a finding with no fixed price costs.
    pub least: f64,
    checks: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The job itself.
    Main,
    /// How the job is done, which earns nothing unless it is done.
    Manner,
    /// Something that can be judged by itself.
    Apart,
}

/// A category, and the share of it that each of these findings costs. A finding that names one slip
/// has a fixed share. One that only says that the program fails costs the share that it spoils.
struct Price(&'static str, Option<f64>, &'static [&'static str]);

const fn category(
    name: &'static str,
    weight: u32,
    role: Role,
    least: f64,
    checks: &'static [&'static str],
) -> Category {
    Category {
        name,
        weight,
        role,
        least,
        checks,
    }
}

#[rustfmt::skip]
const FILLIT: Scheme = Scheme {
    categories: &[
        category(BUILDS, 5, Role::Apart, 1.0, &[BUILDS]),
        category("right_answers", 50, Role::Main, 0.2,
            &["answer", "one-piece", "small-puzzles", "anywhere-in-box", "large-puzzles"]),
        category("bad_input", 25, Role::Apart, 0.1, OTHERS),
        category("output", 10, Role::Manner, 0.5, &[]),
        category("speed", 10, Role::Manner, 0.0, &["speed"]),
    ],
    prices: &[
        Price("output", Some(0.5), &["layout", "symbols", "stray-output", "error-text", "error-on-stderr"]),
        Price("right_answers", Some(0.2), &["crash-at-exit"]),
        Price("right_answers", None, &[
            "crash", "hang", "no-output", "refuses-valid", "position-in-box", "unsteady", "not-square", "letters",
            "misshapen", "not-smallest", "wrong-order",
        ]),
    ],
};

#[rustfmt::skip]
const FILLER: Scheme = Scheme {
    categories: &[
        category(BUILDS, 5, Role::Apart, 1.0, &[BUILDS]),
        category("legal_moves", 55, Role::Main, 0.15,
            &["seat-1", "seat-2", "negative-offset", "edges", "hard-to-find", "lower-case"]),
        category("protocol", 25, Role::Manner, 0.2, OTHERS),
        category("speed", 10, Role::Manner, 1.0, &["largest-map"]),
        category("memory", 5, Role::Manner, 1.0, &["memory"]),
    ],
    prices: &[
        // With one of these it loses every game.
        Price("protocol", Some(0.8), &[
            "no-flush", "no-newline", "reads-too-much", "stray-output", "malformed-reply", "swapped", "shifted",
            "wrong-seat",
        ]),
        Price("protocol", Some(0.2), &[
            "own-path", "chunks", "no-legal-move", "several-writes", "ignores-end-of-input", "crash-at-end-of-input",
        ]),
        Price("legal_moves", Some(0.1), &["negative-offset", "overhang", "edge", "lower-case"]),
        Price("legal_moves", Some(0.3), &[
            "trimmed-piece", "size-swapped", "overlap", "covers-opponent", "off-board", "large-map",
        ]),
        Price("legal_moves", None, &[
            "crash", "exits-early", "earlier-turns", "unsteady", "gives-up", "missed-move", "no-overlap",
        ]),
        Price("memory", Some(1.0), &["memory"]),
    ],
};

#[rustfmt::skip]
const BOMB: Scheme = Scheme {
    categories: &[
        category(BUILDS, 5, Role::Apart, 1.0, &[BUILDS]),
        category("plays", 45, Role::Main, 0.2, &["first-answer", "answers-once", "game"]),
        category("protocol", 35, Role::Manner, 0.2, OTHERS),
        category("speed", 15, Role::Manner, 1.0, &["in-time"]),
    ],
    prices: &[
        Price("protocol", Some(0.2), &[
            "needs-stdio", "no-name", "late-name", "skips-states", "answers-twice", "split-message", "joined-messages",
            "ignores-close", "crash-at-close",
        ]),
        Price("protocol", Some(0.4), &[
            "expects-json", "round-end", "dead", "lower-case-command", "unknown-command", "stray-output",
        ]),
        Price("plays", Some(1.0), &["no-commands"]),
        Price("plays", None, &["crash", "exits-early"]),
        Price("speed", Some(1.0), &["too-slow"]),
    ],
};

impl Scheme {
    pub fn of(kind: Kind) -> &'static Self {
        match kind {
            Kind::Fillit => &FILLIT,
            Kind::Game(Game::Filler | Game::Anfield) => &FILLER,
            Kind::Game(Game::Bomb) => &BOMB,
        }
    }

    pub fn category_of(&self, check: &str) -> &Category {
        self.find(|it| it.checks.contains(&check))
            .or_else(|| self.find(|it| it.checks == OTHERS))
            .expect("one category takes the other checks")
    }

    /// Where a finding is paid for, and its share if that is fixed. One that is not listed belongs
    /// with the first check that shows it.
    pub fn price(&self, finding: &Finding) -> (&Category, Option<f64>) {
        let mut listed = self
            .prices
            .iter()
            .filter(|it| it.2.contains(&finding.finding));
        listed
            .find_map(|&Price(name, share, _)| Some((self.find(|it| it.name == name)?, share)))
            .unwrap_or_else(|| (self.category_of(finding.checks[0]), None))
    }

    fn find(&self, test: impl Fn(&Category) -> bool) -> Option<&Category> {
        self.categories.iter().find(|category| test(category))
    }
}

impl Category {
    /// Whether it is judged by what other categories' checks find.
    pub fn has_no_checks(&self) -> bool {
        self.checks.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_has_every_weight_and_price() {
        let page = include_str!("../../../../docs/marking.md");
        for scheme in [FILLIT, FILLER, BOMB] {
            assert_eq!(
                scheme.categories.iter().map(|it| it.weight).sum::<u32>(),
                100
            );
            for Category { name, weight, .. } in scheme.categories {
                assert!(page.contains(&format!("| `{name}` | {weight} |")), "{name}");
            }
            for Price(category, share, findings) in scheme.prices {
                assert!(scheme.find(|it| it.name == *category).is_some());
                let Some(share) = share else { continue };
                let listed = findings.join("`, `");
                let row = format!("| {:.0}% of `{category}` | `{listed}`", 100.0 * share);
                assert!(page.contains(&row), "{row}");
            }
        }
    }
}
