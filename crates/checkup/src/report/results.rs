//! What the checks of one program found.

use std::io;
use std::time::Duration;

use formats::Kind;
use serde::Serialize;

use super::lines;
use crate::marks::Credit;

const VERSION: u32 = 1;

pub struct Results {
    pub kind: Kind,
    pub command: String,
    pub took: Duration,
    pub checks: Vec<Check>,
}

#[derive(Serialize)]
pub struct Check {
    pub name: String,
    pub status: Status,
    pub message: String,
    #[serde(flatten)]
    pub evidence: Option<Evidence>,
    #[serde(skip)]
    pub credit: Credit,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pass,
    Warn,
    Skip,
    Fail,
}

#[derive(Serialize)]
pub struct Evidence {
    pub cause: &'static str,
    pub finding: &'static str,
    pub seen: String,
    pub input: Option<String>,
    pub repeat: String,
    pub recheck: String,
}

/// The failures that have one cause.
#[derive(Serialize)]
pub struct Finding<'a> {
    pub finding: &'static str,
    pub message: &'a str,
    pub checks: Vec<&'a str>,
}

#[derive(Serialize)]
struct Document<'a, More> {
    version: u32,
    kind: &'static str,
    command: &'a str,
    passed: bool,
    seconds: f64,
    checks: &'a [Check],
    findings: Vec<Finding<'a>>,
    #[serde(flatten)]
    more: More,
}

impl Check {
    pub fn finding(&self) -> Option<&'static str> {
        self.evidence.as_ref().map(|evidence| evidence.finding)
    }
}

impl Results {
    pub fn passed(&self) -> bool {
        self.checks.iter().all(|check| check.status != Status::Fail)
    }

    pub fn findings(&self) -> Vec<Finding<'_>> {
        let mut findings = Vec::<Finding>::new();
        for check in &self.checks {
            let Some(finding) = check.finding() else {
                continue;
            };
            match findings.iter_mut().find(|it| it.finding == finding) {
                Some(known) => known.checks.push(&check.name),
                None => findings.push(Finding {
                    finding,
                    message: &check.message,
                    checks: vec![&check.name],
                }),
            }
        }
        findings
    }

    /// One line, with the fields of `more` after its own.
    pub fn json(&self, more: impl Serialize) -> io::Result<String> {
        let document = Document {
            version: VERSION,
            kind: self.kind.name(),
            command: &self.command,
            passed: self.passed(),
            seconds: self.took.as_millis() as f64 / 1000.0,
            checks: &self.checks,
            findings: self.findings(),
            more,
        };
        Ok(serde_json::to_string(&document)? + "\n")
    }

    /// The lines that a run of its own would have printed.
    pub fn text(&self) -> String {
        let checks = self.checks.iter().enumerate();
        let each =
            checks.map(|(index, check)| lines::of_check(check, &self.checks[..index], false));
        String::from_iter(each) + &lines::summary(self)
    }
}
