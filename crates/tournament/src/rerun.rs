//! `tournament rerun`: a logged game again, with the builds that played it.

use std::io::{self, Read};
use std::os::fd::AsFd;
use std::path::PathBuf;

use cli::Error;
use formats::{GameSummary, to_line};
use launch::Interrupts;
use league::Seat;
use plain_text::{columns, inert};

use crate::field::Player;
use crate::matches::{Match, Trouble};
use crate::results::{self, Output};
use crate::{logged, say};

pub(crate) struct Rerun {
    pub log: PathBuf,
    pub number: u64,
    pub record: Option<PathBuf>,
}

impl Rerun {
    pub fn run(&self, output: &Output, interrupts: &Interrupts) -> Result<(), Error> {
        let league = results::read(std::slice::from_ref(&self.log))?;
        let game = league
            .games_and_finals()
            .rfind(|game| game.number == self.number);
        let game = game.ok_or_else(|| {
            cli::at(
                self.log.display(),
                format!("it has no game {}", self.number),
            )
        })?;
        let fixture = league.fixture(game);
        let map = logged::map(&league, &fixture)?;
        if self
            .record
            .as_ref()
            .is_some_and(|record| cli::would_overwrite(record, &self.log))
        {
            return Err(cli::Usage::error("--record would overwrite the log"));
        }
        let is_unbuilt =
            |seat: &&Seat| seat.is_forfeit() && league.version(seat.version).bot.command.is_empty();
        if let Some(seat) = game.seats.iter().find(is_unbuilt) {
            return Err(format!(
                "{} forfeited that game, since it has no build",
                league.version(seat.version).bot.label
            )
            .into());
        }
        let players = logged::players(
            &league,
            &self.log,
            &Vec::from_iter(game.seats.iter().map(|seat| seat.version)),
        )?;
        let stops = [interrupts.as_fd()];
        let again = Match {
            hides_stderr: false,
            ..logged::game(fixture, &map, &players, &stops)
        };
        let outcome = match again.play(Some(|record: &mut dyn Read, _| read_all(record))) {
            Ok(outcome) => outcome,
            Err(Trouble::Stopped) => return Ok(()),
            Err(Trouble::Machine(error) | Trouble::Bot(error)) => return Err(error),
        };
        let record = outcome.record.transpose()?;
        if let (Some(path), Some(record)) = (&self.record, &record) {
            std::fs::write(path, record).map_err(|error| cli::at(path.display(), error))?;
        }
        let records = site::kept_record(&league, game, &self.log).zip(record);
        let verdict = match records.map(|(mut kept, now)| {
            site::first_difference([&mut kept, &mut &now[..]], players.len())
        }) {
            Some(Some(turn)) => format!("it first differs from the kept game on turn {turn}"),
            Some(None) => "it is the same as the kept game, turn for turn".to_owned(),
            None if game.has_result(&outcome.result) => {
                "its result is the logged one; no game was kept to compare its turns with"
                    .to_owned()
            }
            None => {
                "its result differs from the logged one; no game was kept to compare its turns with"
                    .to_owned()
            }
        };
        if output.json {
            say(verdict);
            return Ok(cli::print(to_line(&outcome.result))?);
        }
        Ok(cli::print(format!(
            "game {} on {}: {verdict}\n{}",
            self.number,
            inert(map.source.name()),
            describe(&players, &outcome.result)
        ))?)
    }
}

fn read_all(record: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    record.read_to_end(&mut bytes).map(|_| bytes)
}

fn describe(players: &[Player], result: &GameSummary) -> String {
    let row = |(seat, player): (usize, &Player)| {
        vec![
            inert(&player.bot.label),
            (result.ranks[seat] + 1).to_string(),
            result.players[seat].score.to_string(),
        ]
    };
    let rows = [["bot", "place", "score"].map(String::from).into()]
        .into_iter()
        .chain(players.iter().enumerate().map(row));
    columns(&Vec::from_iter(rows))
        + &String::from_iter(result.errors.iter().map(|error| inert(error) + "\n"))
}
