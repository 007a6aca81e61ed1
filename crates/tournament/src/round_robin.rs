//! An ordinary tournament, in which the bots that are named meet one another.

use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use cli::{Error, Usage};
use launch::{Moment, any_readable};
use league::{Bot, League};
use site::Progress;

use crate::field::{Field, Player};
use crate::pace::Pace;
use crate::say;
use crate::session::Session;

/// How often `--watch` looks at the entrants, unless that takes long.
const GLANCE: Duration = Duration::from_millis(500);
const GLANCE_RATIO: u32 = 20;

/// Runs follow one another for as long as the entrants change.
pub(crate) fn play(session: &mut Session, mut field: Field) -> Result<(), Error> {
    let (contest, stop) = (session.contest, session.interrupts.as_fd());
    loop {
        let mut players = field.gather(&session.log, &session.changed_files, stop)?;
        let mut has_news =
            match contest.check_count(players.len(), session.output.style.sprt.is_some()) {
                Err(Usage(mistake)) if contest.watches => {
                    say(format_args!("waiting for entrants: {mistake}"));
                    false
                }
                checked => checked.map(|()| run(session, &mut field, &mut players))??,
            };
        while contest.watches && !has_news && !session.is_over() {
            session
                .publisher
                .show(session.log.league(), Progress::Live(None));
            let start = Instant::now();
            has_news = field.has_news()
                || players
                    .iter()
                    .any(|player| player.with_monitor(|it| it.is_stale()));
            if !has_news {
                any_readable([stop], Some(Moment::now() + rest_after(start)));
            }
        }
        if !has_news || session.is_over() {
            return Ok(());
        }
    }
}

/// Gives whether the entrants have changed meanwhile.
fn run(session: &mut Session, field: &mut Field, players: &mut [Player]) -> Result<bool, Error> {
    let (contest, bots) = (
        session.contest,
        Vec::from_iter(players.iter().map(|player| &player.bot)),
    );
    session
        .output
        .style
        .check_labels(bots.iter().map(|bot| &*bot.label))
        .map_err(Usage)?;
    if !contest.sources.is_contest && replaces_one(session.log.league(), &bots) {
        return Err(contest.refusal("other bots; only with --roster can one take another's place"));
    }
    let schedule = session.begin(players, contest.games, |_, _| ())?;
    let pace = Pace::of(
        contest
            .games
            .map(|_| schedule.estimate(session.log.league())),
    );
    let (mut has_news, mut next_glance) = (false, Instant::now() + GLANCE);
    let has_changed = session.play(players, &schedule, &pace, || {
        let start = Instant::now();
        if contest.watches && !has_news && start >= next_glance {
            has_news = field.has_news();
            next_glance = Instant::now() + rest_after(start);
        }
        has_news
    })?;
    Ok(has_news || has_changed)
}

fn rest_after(glance: Instant) -> Duration {
    GLANCE.max(GLANCE_RATIO * glance.elapsed())
}

/// Bots that come or go are a league's ordinary life. Both at once, on a command line, is more likely
/// the wrong log.
fn replaces_one(league: &League, bots: &[&Bot]) -> bool {
    let is_same = |a: &Bot, b: &Bot| {
        a.id == b.id
            || a.label == b.label
                && (a.command == b.command || a.frozen.is_some() && b.frozen.is_some())
    };
    let has_gone = |old: &Bot| !bots.iter().any(|bot| is_same(bot, old));
    let is_new = |bot: &&Bot| !league.versions().iter().any(|old| is_same(bot, &old.bot));
    league.field().any(|(_, old)| has_gone(&old.bot)) && bots.iter().any(is_new)
}
