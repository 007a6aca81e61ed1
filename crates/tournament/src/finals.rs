//! `tournament finals`: a knockout among a league's best, and its show.

use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::time::Duration;

use cli::{Error, Usage};
use launch::{Interrupts, Moment, any_readable};
use league::{Bracket, Draw, Entry, Fixture, Format, League, Log, Played, Seat, Standings};
use site::{Archive, Progress};

use crate::fairness::play_alone;
use crate::field::Player;
use crate::matches::Trouble;
use crate::pace::Pace;
use crate::results::{Output, Publisher};
use crate::{logged, say};

/// How often the stage is asked what it has shown.
const GLANCE: Duration = Duration::from_millis(100);
const TOO_BUSY: &str =
    "the machine is too busy for a fair game; run the same command when it is not";

pub(crate) struct Finals {
    pub log: PathBuf,
    pub top: usize,
    /// Of a match.
    pub games: u64,
}

impl Finals {
    pub fn run(&self, output: &Output, interrupts: &Interrupts) -> Result<(), Error> {
        let mut log = Log::reopen(&self.log)?;
        if log.league().format() == Format::Tuning {
            return Err(Usage::error("a log of --tune has no finals"));
        }
        let draw = Draw::new(log.league(), self.top, self.games)
            .map_err(|cause| cli::at(self.log.display(), cause))?;
        if let missing @ 1.. = Standings::of(log.league()).missing {
            say(format_args!(
                "warning: the league lacks {missing} of its games, and its places may still change"
            ));
        }
        let players = logged::players(log.league(), &self.log, &draw.versions(log.league()))?;
        let mut publisher = Publisher::open(output, &[&self.log], None)?;
        publisher.claim(log.league(), None)?;
        publisher.gather(log.league(), std::slice::from_ref(&self.log))?;

        let before = log
            .league()
            .finals()
            .filter(|it| it.draw == draw)
            .and_then(|it| it.shown);
        let is_staged = output.address.is_some();
        // A look at the bracket in the terminal is no reason to publish it.
        let shown = if is_staged {
            before.or(Some(0))
        } else {
            before.filter(|_| output.site.is_none())
        };
        log.announce(draw.clone(), shown, output.title.as_deref())?;
        let arena = Arena {
            players,
            archive: publisher.archive(),
            interrupts,
        };
        arena.film_what_is_missing(&mut log)?;
        publisher.publish(log.league())?;
        publisher.start(output, log.league(), None)?;

        let mut pace = Some(Pace::of(None));
        // The organiser's terminal may be on the projector too.
        let (mut is_told, keeps_secret) = (false, is_staged && io::stdout().is_terminal());
        while !interrupts.received() && (is_staged || !is_told) {
            let played = log.league().finals().map_or(0, |it| it.played());
            let on_stage = shown.map(|shown| shown.max(publisher.games_staged()).min(played));
            log.announce(draw.clone(), on_stage, None)?;
            let is_playing = arena.play_next(&mut log)?;
            pace = pace.filter(|_| is_playing).inspect(|pace| pace.bar.inc(1));
            if is_staged || !is_playing {
                publisher.show(log.league(), Progress::Over);
            }
            if !is_playing && !is_told && (!keeps_secret || on_stage == Some(played)) {
                let bracket = bracket(log.league());
                cli::print(if output.json {
                    bracket.json()
                } else {
                    bracket.to_string()
                })?;
                is_told = true;
            } else if !is_playing {
                any_readable([interrupts.as_fd()], Some(Moment::now() + GLANCE));
            }
        }
        if !is_told {
            say("interrupted; run the same command to go on");
        }
        Ok(())
    }
}

/// What the games of the finals are played with. They go one at a time, so that each has the whole machine.
struct Arena<'a> {
    players: Vec<Player>,
    archive: Option<Archive>,
    interrupts: &'a Interrupts,
}

impl Arena<'_> {
    /// Gives whether there was a game to play.
    fn play_next(&self, log: &mut Log) -> Result<bool, Error> {
        let league = log.league();
        let Some(next) = bracket(league).next else {
            return Ok(false);
        };
        if let Some(entry) = self.play(league, next.leg, league.fixture_of(&next), None)? {
            log.add_final(entry)?;
        }
        Ok(true)
    }

    /// Finals that were played without this site have nothing to show, unless their games repeat.
    fn film_what_is_missing(&self, log: &mut Log) -> Result<(), Error> {
        let Some(archive) = &self.archive else {
            return Ok(());
        };
        for index in 0..log.league().finals().map_or(0, |it| it.played()) {
            let league = log.league();
            let next = league
                .finals()
                .and_then(|finals| Bracket::after(league, finals, index).next);
            let Some((leg, game)) = next.and_then(|it| Some((it.leg, it.played?))) else {
                continue;
            };
            if !archive.has(game)
                && !game.seats.iter().any(Seat::is_forfeit)
                && let Some(entry) = self.play(league, leg, league.fixture(game), Some(game))?
            {
                log.add_final(entry)?;
            }
        }
        Ok(())
    }

    /// The line of a game, unless it is stopped or ends otherwise than it did `before`.
    fn play(
        &self,
        league: &League,
        leg: u64,
        fixture: Fixture,
        before: Option<&Played>,
    ) -> Result<Option<Entry>, Error> {
        let (map, stops) = (logged::map(league, &fixture)?, [self.interrupts.as_fd()]);
        let game = logged::game(fixture, &map, &self.players, &stops);
        let outcome = match play_alone(&game, self.archive.as_ref()) {
            Ok(outcome) if outcome.result.starved_ms.is_none() => outcome,
            Ok(_) => return Err(TOO_BUSY.into()),
            Err(Trouble::Stopped) => return Ok(None),
            Err(Trouble::Machine(error) | Trouble::Bot(error)) => return Err(error),
        };
        if let Some(before) = before.filter(|it| !it.has_result(&outcome.result)) {
            say(format_args!(
                "game {} was not kept and does not repeat, so only its result can be shown",
                before.number
            ));
            return Ok(None);
        }
        let mut entry = league.final_entry(leg, game.fixture, outcome.result, outcome.accounts);
        entry.number = before.map_or(entry.number, |it| it.number);
        if let Some(Err(error)) = self
            .archive
            .as_ref()
            .zip(outcome.record)
            .map(|(archive, draft)| archive.keep(draft?, &mut entry))
        {
            say(format_args!(
                "the site cannot keep game {}: {error}; its result counts",
                entry.number
            ));
        }
        Ok(Some(entry))
    }
}

fn bracket(league: &League) -> Bracket<'_> {
    Bracket::after(
        league,
        league.finals().expect("they have been announced"),
        usize::MAX,
    )
}
