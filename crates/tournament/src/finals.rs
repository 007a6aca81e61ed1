//! `tournament finals`: a knockout among a league's best, and its show.

use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::time::Duration;

use cli::{Error, Usage};
use launch::{Interrupts, Moment, any_readable};
use league::{Bracket, Draw, Format, League, Log, Standings};
use site::{Archive, Progress};

use crate::field::Player;
use crate::matches::Trouble;
use crate::pace::Pace;
use crate::results::{Output, Publisher};
use crate::{logged, say};

/// How often the stage is asked what it has shown.
const GLANCE: Duration = Duration::from_millis(100);
/// How often a game that the machine spoils is tried.
const TRIES: usize = 4;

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
        publisher.publish(log.league())?;
        publisher.start(output, log.league(), None)?;

        let mut pace = Some(Pace::of(None));
        // The organiser's terminal may be on the projector too.
        let (mut is_told, keeps_secret) = (false, is_staged && io::stdout().is_terminal());
        while !interrupts.received() && (is_staged || !is_told) {
            let played = log.league().finals().map_or(0, |it| it.played());
            let on_stage = shown.map(|shown| shown.max(publisher.games_staged()).min(played));
            log.announce(draw.clone(), on_stage, None)?;
            let is_playing = self.play_next(&mut log, &players, publisher.archive(), interrupts)?;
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

    /// One at a time, so that every game has the whole machine. Gives whether there was one to play.
    fn play_next(
        &self,
        log: &mut Log,
        players: &[Player],
        archive: Option<Archive>,
        interrupts: &Interrupts,
    ) -> Result<bool, Error> {
        let league = log.league();
        let Some(next) = bracket(league).next else {
            return Ok(false);
        };
        let (fixture, stops) = (league.fixture_of(&next), [interrupts.as_fd()]);
        let map = logged::map(league, &fixture)?;
        let game = logged::game(fixture, &map, players, &stops);
        let mut trouble = Error::from(
            "the machine is too busy for a fair game; run the same command when it is not",
        );
        for _ in 0..TRIES {
            match game.play_and_keep(archive.as_ref()) {
                Ok(outcome) if outcome.result.starved_ms.is_some() => {}
                Ok(outcome) => {
                    let mut entry = league.final_entry(
                        next.leg,
                        game.fixture,
                        outcome.result,
                        outcome.accounts,
                    );
                    if let Some(Err(error)) = archive
                        .zip(outcome.record)
                        .map(|(archive, draft)| archive.keep(draft?, &mut entry))
                    {
                        say(format_args!(
                            "the site cannot keep game {}: {error}; its result counts",
                            entry.number
                        ));
                    }
                    return log.add_final(entry).map(|()| true);
                }
                Err(Trouble::Stopped) => return Ok(true),
                Err(Trouble::Machine(error) | Trouble::Bot(error)) => trouble = error,
            }
        }
        Err(trouble)
    }
}

fn bracket(league: &League) -> Bracket<'_> {
    Bracket::after(
        league,
        league.finals().expect("they have been announced"),
        usize::MAX,
    )
}
