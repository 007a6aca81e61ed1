//! A student's folder: the mark, the findings and the inputs that show them.

use std::path::PathBuf;
use std::{fs, io};

use formats::Kind;
use plain_text::{columns, inert};

use super::Marked;
use crate::report::{Status, THE_REST};

const TEXT: &str = "report.txt";
const JSON: &str = "report.json";

pub struct Feedback {
    pub folder: PathBuf,
}

impl Feedback {
    /// The folder, without the inputs of an earlier run. A teacher's own notes in it stay.
    pub fn emptied(folder: PathBuf, kind: Kind) -> Result<Self, cli::Error> {
        let start = format!("{}-", kind.name());
        let empty = || -> io::Result<()> {
            fs::create_dir_all(&folder)?;
            for entry in fs::read_dir(&folder)? {
                let name = entry?.file_name().to_string_lossy().into_owned();
                if name.starts_with(&start) && name.ends_with(".txt") {
                    fs::remove_file(folder.join(name))?;
                }
            }
            Ok(())
        };
        empty().map_err(|error| cli::at(folder.display(), error))?;
        Ok(Self { folder })
    }

    pub fn write(&self, marked: &Marked) -> Result<(), cli::Error> {
        for (name, content) in [(TEXT, text(marked)), (JSON, marked.results.json(marked)?)] {
            let path = self.folder.join(name);
            cli::write_whole(&path, content).map_err(|error| cli::at(path.display(), error))?;
        }
        Ok(())
    }
}

fn text(
    Marked {
        name,
        mark,
        results,
    }: &Marked,
) -> String {
    let mut rows = vec![["category", "weight", "earned"].map(String::from).into()];
    rows.extend(mark.categories.iter().filter_map(|part| {
        let earned = format!("{}%", part.percent?);
        Some(vec![part.name.into(), part.weight.to_string(), earned])
    }));
    let mut text = format!(
        "{}: {} of 100\n\n{}\n",
        inert(name),
        mark.score,
        columns(&rows)
    );
    for (finding, cost) in results.findings().iter().zip(&mark.costs) {
        text += &format!(
            "* {}\n  See `{}` below. This costs {:.0}% of {}.\n\n",
            inert(finding.message.lines().next().unwrap_or_default()),
            finding.checks[0],
            100.0 * cost.share,
            cost.category,
        );
    }
    for check in results
        .checks
        .iter()
        .filter(|it| it.credit.missed > 0.0 && it.name != THE_REST)
    {
        text += &format!(
            "* {:.0}% of `{}` earned nothing, since it {}.\n\n",
            100.0 * check.credit.missed / check.credit.inputs,
            check.name,
            if check.status == Status::Skip {
                "could not be judged"
            } else {
                "took too long"
            },
        );
    }
    text += &results.text();
    if !results.passed() {
        text +=
            "The inputs lie beside this report. Run a `repeat` command in your hand-in's folder.\n";
    }
    text
}
