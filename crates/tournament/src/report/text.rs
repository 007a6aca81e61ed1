//! A report for a person to read.

use std::fmt::{self, Display, Formatter};

use plain_text::inert;
use result_line::Ending;

use super::{Loss, Report, Row, Table, Verdict};
use crate::stats::{Hypothesis, Sprt};

const HEADINGS: [&str; 9] = [
    "bot",
    "wins",
    "draws",
    "losses",
    "share",
    "Elo",
    "95% interval",
    "ms/move",
    "slowest",
];

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.overall.games == 0 {
            return writeln!(f, "No games.");
        }
        for table in &self.maps {
            writeln!(f, "{table}")?;
        }
        if self.maps.len() > 1 {
            writeln!(f, "{}", self.overall)?;
        }
        let faults: Vec<_> = self.overall.bots.iter().filter_map(faults).collect();
        if faults.is_empty() {
            writeln!(f, "No crashes, timeouts, illegal moves or bad replies.")?;
        }
        faults.iter().try_for_each(|line| writeln!(f, "{line}"))?;
        self.sprt
            .iter()
            .try_for_each(|verdict| write!(f, "\n{verdict}"))?;
        self.losses
            .iter()
            .try_for_each(|loss| write!(f, "\n{loss}"))
    }
}

impl Display for Table<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let title = inert(self.map.unwrap_or("overall"));
        writeln!(f, "{title}: {}", counted(self.games, "game", "games"))?;
        let mut lines = vec![HEADINGS.map(String::from)];
        lines.extend(self.bots.iter().map(cells));
        let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max();
        let widths: [usize; HEADINGS.len()] = std::array::from_fn(|i| width(i).unwrap_or(0));
        for line in &lines {
            // The formatter's own padding panics at a width that a long label can reach.
            let padding = |i: usize| " ".repeat(widths[i] - line[i].chars().count());
            write!(f, "{}{}", line[0], padding(0))?;
            (1..line.len()).try_for_each(|i| write!(f, "  {}{}", padding(i), line[i]))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

fn cells(row: &Row) -> [String; HEADINGS.len()] {
    let unknown = || "-".to_owned();
    let time = |ms: f64| {
        if row.times.moves == 0 {
            unknown()
        } else {
            format!("{ms:.2}")
        }
    };
    [
        inert(row.label),
        row.wins.to_string(),
        row.draws.to_string(),
        row.losses.to_string(),
        format!("{:.1}%", 100.0 * row.share),
        row.elo.map_or_else(unknown, |elo| signed(elo.estimate)),
        row.elo.map_or_else(unknown, |elo| {
            format!("{} to {}", signed(elo.low), signed(elo.high))
        }),
        time(row.times.mean_ms),
        time(row.times.slowest_ms),
    ]
}

fn signed(elo: f64) -> String {
    if elo.round() == 0.0 {
        "0".to_owned()
    } else {
        format!("{:+}", elo.round())
    }
}

fn faults(row: &Row) -> Option<String> {
    let kinds = [
        (row.crashes, "crash", "crashes"),
        (row.timeouts, "timeout", "timeouts"),
        (row.illegal_moves, "illegal move", "illegal moves"),
        (row.bad_replies, "bad reply", "bad replies"),
    ];
    let counts = kinds.map(|(count, one, many)| counted(count, one, many));
    let has_any = kinds.iter().any(|&(count, ..)| count > 0);
    has_any.then(|| format!("{}: {}", inert(row.label), counts.join(", ")))
}

fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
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
        let remark = format!("# game {number} on {map}: {loser} lost to {winner}{how}");
        writeln!(f, "{}\n{}", inert(remark), inert(&self.command))
    }
}
