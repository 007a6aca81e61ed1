//! A report for a person to read.

use std::fmt::{self, Display, Formatter};

use formats::Ending;
use plain_text::{columns, counted, inert, without_colours};
use statistics::{Hypothesis, Rating, Sprt};

use super::listing::{Incident, Loss};
use super::table::{Row, Table};
use super::words::signed;
use super::{Report, Verdict};

/// A wider cross-table is of no use in a terminal.
const MOST_CROSSED: usize = 40;
const QUOTED_LINES: usize = 5;
const QUOTED_OF_BUILD: usize = 20;

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.overall.games == 0 && self.tuned.is_none() {
            writeln!(f, "No games.")?;
        } else if self.overall.games > 0 {
            self.write_tables(f)?;
            self.write_faults(f)?;
            self.write_private_pages(f)?;
        }
        for warning in &self.warnings {
            writeln!(f, "Warning: {}", inert(warning))?;
        }
        for advice in &self.advice {
            writeln!(f, "Note: {}", inert(advice))?;
        }
        let ladder = self.ladder.iter().map(|ladder| ladder as &dyn Display);
        let tuned = self.tuned.iter().map(|tuned| tuned as &dyn Display);
        let verdicts = self
            .sprt
            .iter()
            .map(|verdict| verdict as &dyn Display)
            .chain(ladder)
            .chain(tuned);
        let losses = self.losses.iter().map(|loss| loss as &dyn Display);
        let faults = self.faults.iter().map(|fault| fault as &dyn Display);
        let mut paragraphs = verdicts.chain(losses).chain(faults);
        paragraphs.try_for_each(|paragraph| write!(f, "\n{paragraph}"))
    }
}

impl Report<'_> {
    fn write_tables(&self, f: &mut Formatter) -> fmt::Result {
        for table in &self.maps {
            writeln!(f, "{table}")?;
        }
        if self.maps.len() > 1 {
            writeln!(f, "{}", self.overall)?;
        }
        let rows = &self.overall.bots;
        match rows.len() {
            ..=2 => {}
            3..=MOST_CROSSED => writeln!(f, "{}", cross_table(&self.overall))?,
            _ => writeln!(f, "--json and --site have the head-to-head table.\n")?,
        }
        let usage = |row: &Row| {
            let (cpu, peak) = (row.cpu_ms?, row.peak_mb?);
            Some(vec![
                inert(row.label),
                format!("{cpu:.0}"),
                format!("{peak:.1}"),
            ])
        };
        let mut lines = vec![headings(&["resources", "CPU ms/game", "peak MB"])];
        lines.extend(rows.iter().filter_map(usage));
        if lines.len() > 1 {
            writeln!(f, "{}", columns(&lines))?;
        }
        Ok(())
    }

    fn write_private_pages(&self, f: &mut Formatter) -> fmt::Result {
        let page = |row: &Row| Some(vec![inert(row.label), row.private_page.clone()?]);
        let pages = Vec::from_iter(self.overall.bots.iter().filter_map(page));
        if !pages.is_empty() {
            write!(
                f,
                "\nGive each entrant its private page of the site, which has its stderr:\n{}",
                columns(&pages)
            )?;
        }
        Ok(())
    }

    fn write_faults(&self, f: &mut Formatter) -> fmt::Result {
        let mut is_clean = true;
        for row in &self.overall.bots {
            let Some(first) = &row.first_fault else {
                continue;
            };
            is_clean = false;
            writeln!(f, "{}: {}", inert(row.label), row.faults.in_full())?;
            writeln!(f, "  first in {}", inert(first.in_brief()))?;
            if let Some(crash) = &row.last_words {
                let (number, lines) = (crash.number, Vec::from_iter(crash.stderr.lines()));
                let shown = if row.has_only_forfeits() {
                    QUOTED_OF_BUILD
                } else {
                    QUOTED_LINES
                };
                writeln!(f, "  the end of its stderr in game {number}:")?;
                for line in &lines[lines.len().saturating_sub(shown)..] {
                    writeln!(f, "  | {}", without_colours(line))?;
                }
            }
        }
        if is_clean {
            writeln!(f, "No crashes, timeouts, illegal moves or bad replies.")
        } else if self.faults.is_empty() {
            writeln!(f, "--faults lists every game with a fault.")
        } else {
            Ok(())
        }
    }
}

impl Display for Table<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let title = inert(self.map.unwrap_or("overall"));
        writeln!(f, "{title}: {}", counted(self.games, "game", "games"))?;
        let is_match = self.bots.len() == 2;
        let measure = if is_match { "Elo" } else { "rating" };
        let mut lines = vec![headings(&[
            "bot",
            "wins",
            "draws",
            "losses",
            "share",
            measure,
            "95% interval",
            "ms/move",
            "slowest",
        ])];

        lines.extend(self.bots.iter().map(|row| cells(row, self.strength(row))));
        // The place comes last, so that scripts find the other columns where they have always been.
        lines[0].push("place".to_owned());
        lines[1..]
            .iter_mut()
            .zip(&self.bots)
            .for_each(|(line, row)| line.push(row.place.to_string()));
        write!(f, "{}\n{}", columns(&lines), by_seat(self))
    }
}

fn by_seat(table: &Table) -> String {
    let seats = table
        .bots
        .iter()
        .map(|row| row.by_seat.len())
        .max()
        .unwrap_or(0);
    let mut lines = vec![headings(&["won-drawn-lost in seat"])];
    lines[0].extend((1..=seats).map(|seat| seat.to_string()));
    for row in &table.bots {
        let records = row
            .by_seat
            .iter()
            .map(|it| format!("{}-{}-{}", it.wins, it.draws, it.losses));
        lines.push([inert(row.label)].into_iter().chain(records).collect());
    }
    columns(&lines)
}

fn cells(row: &Row, strength: Option<Rating>) -> Vec<String> {
    let unknown = || "-".to_owned();
    let time = |ms: f64| match row.times.moves {
        0 => unknown(),
        _ => format!("{ms:.2}"),
    };
    let interval = |rating: Rating| format!("{} to {}", signed(rating.low), signed(rating.high));
    vec![
        inert(row.label),
        row.record.wins.to_string(),
        row.record.draws.to_string(),
        row.record.losses.to_string(),
        format!("{:.1}%", 100.0 * row.share),
        strength.map_or_else(unknown, |rating| signed(rating.estimate)),
        strength.map_or_else(unknown, interval),
        time(row.times.mean_ms),
        time(row.times.slowest_ms),
    ]
}

fn cross_table(table: &Table) -> String {
    let places = 0..table.bots.len();
    let mut lines = vec![headings(&["head to head"])];
    lines[0].extend(places.clone().map(|place| (place + 1).to_string()));
    for (bot, row) in table.bots.iter().enumerate() {
        let share = |rival| table.head_to_head.between(bot, rival).share();
        let cell = |rival| share(rival).map_or("-".into(), |s| format!("{:.0}%", 100.0 * s));
        let name = format!("{} {}", bot + 1, inert(row.label));
        lines.push([name].into_iter().chain(places.clone().map(cell)).collect());
    }
    columns(&lines)
}

fn headings(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

impl Display for Verdict<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Sprt { elo0, elo1 } = self.test;
        let (bot, pairs) = (inert(self.bot), counted(self.pairs, "pair", "pairs"));
        writeln!(
            f,
            "SPRT: LLR {:+.2} of ±{:.2} after {pairs}.",
            self.llr,
            Sprt::bound()
        )?;
        match self.accepted {
            Some(Hypothesis::H1) => writeln!(f, "H1 accepted: {bot} is above {elo0:+} Elo."),
            Some(Hypothesis::H0) => writeln!(f, "H0 accepted: {bot} is below {elo1:+} Elo."),
            None => writeln!(
                f,
                "Undecided between {elo0:+} and {elo1:+} Elo: play more games."
            ),
        }
    }
}

impl Display for Loss<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self {
            number,
            map,
            loser,
            winner,
            ..
        } = self;
        let how = match self.ended {
            Ending::Finished | Ending::Stopped => "",
            Ending::Crashed => ", and crashed",
            Ending::Timeout => ", and timed out",
            Ending::IllegalMove => ", with an illegal move",
            Ending::BadReply => ", with a bad reply",
        };
        let to = winner.map_or(String::new(), |winner| format!(" to {winner}"));
        let remark = format!("# game {number} on {map}: {loser} lost{to}{how}");
        writeln!(f, "{}\n{}", inert(remark), inert(&self.command))
    }
}

impl Display for Incident<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let remark = format!("# {}", self.in_brief());
        let command = self.command.as_deref().unwrap_or_default();
        writeln!(f, "{}\n{}", inert(remark), inert(command))
    }
}
