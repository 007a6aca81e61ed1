//! A bracket for a person to read.

use std::fmt::{self, Display, Formatter};

use plain_text::{columns, counted, inert};

use super::{Bracket, Match};

impl Match<'_> {
    /// Whether its bots go on without a game.
    pub fn is_bye(&self) -> bool {
        self.bots.len() <= self.advancing
    }

    /// How it went, beyond its points.
    pub fn remark(&self) -> String {
        let games = counted(self.games.len() as u64, "game", "games");
        match self.tie_break {
            _ if self.is_bye() => "a bye".to_owned(),
            Some(rule) => format!("level after {games}, and decided by {rule}"),
            None if self.games.is_empty() => "to come".to_owned(),
            None => games,
        }
    }
}

impl Bracket<'_> {
    /// It as a line of JSON.
    pub fn json(&self) -> String {
        #[derive(serde::Serialize)]
        struct Versioned<'a> {
            version: u32,
            #[serde(flatten)]
            bracket: &'a Bracket<'a>,
        }
        formats::to_line(&Versioned {
            version: 1,
            bracket: self,
        })
    }
}

impl Display for Bracket<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for it in &self.matches {
            let line = |(place, bot): (usize, &super::Contender)| {
                let mark = if it.is_over && place < it.advancing {
                    '*'
                } else {
                    ' '
                };
                let points = (!it.games.is_empty()).then(|| bot.points.to_string());
                Vec::from_iter(
                    [format!("{mark} {} ({})", inert(bot.label), bot.seed)]
                        .into_iter()
                        .chain(points),
                )
            };
            let lines = Vec::from_iter(it.bots.iter().flatten().enumerate().map(line));
            writeln!(f, "{}: {}\n{}", it.name, it.remark(), columns(&lines))?;
        }
        let mut podium = ["Champion", "Second", "Third"].iter().zip(&self.podium);
        podium.try_for_each(|(place, bot)| writeln!(f, "{place}: {}", inert(bot.label)))
    }
}
