//! `tournament rerun`: a logged game again, with the builds that played it.

use std::io::{self, Read};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::sync::Arc;

use cli::Error;
use entrant::{Desk, Entry, Origin, Store};
use formats::{GameSummary, Kind, to_line};
use launch::{Interrupts, Spec};
use league::{Bot, League, Map, Played};
use plain_text::{columns, inert};

use crate::field::Player;
use crate::matches::{Match, Trouble};
use crate::results::{self, Output};
use crate::say;

pub(crate) struct Rerun {
    pub log: PathBuf,
    pub number: u64,
    pub record: Option<PathBuf>,
}

impl Rerun {
    pub fn run(&self, output: &Output, interrupts: &Interrupts) -> Result<(), Error> {
        let league = results::read(std::slice::from_ref(&self.log))?;
        let game = league
            .games()
            .iter()
            .rfind(|game| game.number == self.number);
        let game = game.ok_or_else(|| {
            cli::at(
                self.log.display(),
                format!("it has no game {}", self.number),
            )
        })?;
        let fixture = league.fixture(game);
        let map = Map::reopen(&fixture.map, fixture.game)?;
        if !league.had(&map) {
            return Err(cli::at(
                map.source.name(),
                "it has been edited since the game",
            ));
        } else if self
            .record
            .as_ref()
            .is_some_and(|record| cli::would_overwrite(record, &self.log))
        {
            return Err(cli::Usage::error("--record would overwrite the log"));
        }
        let players = self.players(&league, game)?;
        let again = Match {
            fixture,
            map: map.text(),
            players: players.iter().collect(),
            has_forfeits: true,
            stops: &[interrupts.as_fd()],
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
        let is_same_result = game
            .seats
            .iter()
            .map(|seat| (usize::from(seat.rank), seat.score))
            .eq(outcome
                .result
                .ranks
                .iter()
                .copied()
                .zip(outcome.result.players.iter().map(|it| it.score)));
        let records = site::kept_record(&league, game, &self.log).zip(record);
        let verdict = match records.map(|(mut kept, now)| {
            site::first_difference([&mut kept, &mut &now[..]], players.len())
        }) {
            Some(Some(turn)) => format!("it first differs from the kept game on turn {turn}"),
            Some(None) => "it is the same as the kept game, turn for turn".to_owned(),
            None if is_same_result => {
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

    fn players(&self, league: &League, game: &Played) -> Result<Vec<Player>, Error> {
        let fixture = league.fixture(game);
        let ours = Vec::from_iter(
            league
                .kept_in()
                .iter()
                .map(AsRef::as_ref)
                .chain([&*self.log]),
        );
        let mut desk = Desk::new(Kind::Game(fixture.game), Store::beside(&self.log)?, &ours);
        if fixture.rules.sandbox {
            desk.confine(
                &Vec::from_iter(league.run().exposed.iter().map(PathBuf::from)),
                None,
            )?;
        }
        // The other entrants decide what a command's sandbox may show.
        let entry = |bot: &Bot| {
            let Spec { on_stdio, line, .. } = Spec::unlabelled(if bot.frozen.is_some() {
                ""
            } else {
                &bot.command
            });
            Entry {
                name: bot.label.clone(),
                is_named: true,
                on_stdio,
                origin: Origin::Command(line),
            }
        };
        let entries = Vec::from_iter(
            fixture
                .seats
                .iter()
                .chain(league.field().map(|(_, version)| &version.bot))
                .map(entry),
        );
        let mut players = Vec::new();
        for (seat, command) in game
            .seats
            .iter()
            .zip(desk.commands(&entries, league.outputs()))
        {
            let version = league.version(seat.version);
            let entrant = match command.filter(|_| version.bot.frozen.is_none()) {
                Some((entrant, _)) => entrant,
                None if seat.is_forfeit() => {
                    return Err(format!("{} forfeited that game", version.bot.label).into());
                }
                None => desk.frozen(version.bot.clone())?,
            };
            if let Err(file) = entrant::is_still(
                version,
                &entrant.bot,
                league,
                Some(std::time::SystemTime::now()),
            ) {
                say(format_args!(
                    "{}: {file} has changed since; only a folder's versions are kept",
                    version.bot.label
                ));
            }
            let player = Player::new(version.bot.clone(), Arc::new(entrant), None);
            players.push(Player {
                public_name: version.public_name.clone(),
                trial: Some(None).into(),
                ..player
            });
        }
        Ok(players)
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
