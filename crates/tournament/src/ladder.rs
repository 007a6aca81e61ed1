//! `--ladder`: a folder's next version challenges the best so far, and finds its place among our levels.

use std::collections::HashSet;
use std::os::fd::AsFd;
use std::sync::Arc;

use cli::{Error, Usage};
use entrant::{Desk, Entrant, Entry, Origin};
use formats::Digest;
use launch::shell_word;
use league::report::Table;
use league::{Bot, Ladder, League, Standings};
use statistics::Sprt;

use crate::field::{Field, Player};
use crate::pace::Pace;
use crate::say;
use crate::session::Session;

/// The games of a version against each rung near it, and of each rung against the next.
const PLACING_GAMES: u64 = 20;

/// What `--ladder` asks for.
pub(crate) struct Climb {
    pub name: Option<String>,
    pub test: Sprt,
}

impl Climb {
    pub fn play(&self, session: &mut Session, mut field: Field) -> Result<(), Error> {
        let ready = field.ready(
            &session.log,
            &session.changed_files,
            session.interrupts.as_fd(),
        )?;
        let player = ready
            .first()
            .filter(|it| it.bot.frozen.is_some())
            .ok_or(Usage("--ladder needs a folder or an archive".into()))?;
        if let Some(failure) = &player.entrant.failure {
            return Err(player.cannot_start(failure));
        }
        let rungs = rungs(session, &field.desk);
        let climber =
            player
                .entrant
                .started_as(self.identify(session.log.league(), &player.bot, &rungs)?);

        if let Some(holder) = self.holder(session.log.league(), &climber.bot) {
            let holder = field.desk.frozen(holder.clone())?;
            bout(
                session,
                [&climber, &holder],
                session.contest.games.unwrap_or(0),
                Some(self.test),
            )?;
        }
        // The climber comes first, so that one that cannot start is told at once.
        let mut met = HashSet::new();
        while let Some(rung) =
            neighbours(session.log.league(), &climber.bot, &rungs).find(|&rung| met.insert(rung))
        {
            bout(session, [&climber, &rungs[rung]], PLACING_GAMES, None)?;
            for pair in rungs.windows(2) {
                bout(session, [&pair[1], &pair[0]], PLACING_GAMES, None)?;
            }
        }
        Ok(())
    }

    /// `bot` as a version of the ladder: the one with its files, or else the next.
    fn identify(&self, league: &League, bot: &Bot, rungs: &[Entrant]) -> Result<Bot, Error> {
        let known = league
            .field()
            .map(|(_, it)| &it.bot)
            .find(|old| old.frozen == bot.frozen);
        let is_free = |name: &str| {
            league
                .entrant(name)
                .is_none_or(|id| Some(&league.version(id).bot) == known)
                && rungs.iter().all(|rung| rung.bot.label != name)
        };
        let next = || {
            (Ladder::of(league).versions.len() + 1..)
                .map(|number| format!("v{number}"))
                .find(|name| is_free(name))
        };
        let label = self
            .name
            .clone()
            .or(known.map(|old| old.label.clone()))
            .or_else(next)
            .unwrap_or_default();
        if !is_free(&label) {
            return Err(Usage::error(format!(
                "--as: the ladder already has a {label}"
            )));
        }
        match known {
            Some(old) => say(format_args!(
                "{} has not changed since it was frozen as {}",
                bot.label, old.label
            )),
            None => say(format_args!("{} is frozen as {label}", bot.label)),
        }
        Ok(Bot {
            label,
            id: Digest::of(&bot.frozen).text(),
            ..bot.clone()
        })
    }

    /// The version that `climber` has yet to challenge, or to finish with.
    fn holder<'a>(&self, league: &'a League, climber: &Bot) -> Option<&'a Bot> {
        let ladder = Ladder::of(league);
        let holder = match ladder
            .versions
            .iter()
            .find(|it| league.version(it.version).bot.id == climber.id)
        {
            Some(known) => known.against.filter(|_| known.accepted.is_none()),
            None => ladder.best,
        };
        Some(&league.version(league.entrant(holder?)?).bot)
    }
}

/// Our own levels. Each release has its own, since they may play otherwise.
fn rungs(session: &Session, desk: &Desk) -> Vec<Entrant> {
    let game = session.contest.settings.game;
    let program = launch::sibling(game.player());
    let rung = |&(name, flags): &(&str, &str)| {
        let line = format!("{} {flags}", shell_word(&program.to_string_lossy()));
        Entry {
            name: name.to_owned(),
            is_named: true,
            on_stdio: false,
            origin: Origin::Command(line),
        }
    };
    let commands = desk.commands(
        &Vec::from_iter(game.rungs().iter().map(rung)),
        &Default::default(),
    );
    let identified = |(entrant, _): (Entrant, _)| {
        let Bot { label, command, .. } = &entrant.bot;
        let id = Digest::of(&(label, env!("CARGO_PKG_VERSION"))).text();
        entrant.started_as(Bot {
            id,
            ..Bot::new(label, command)
        })
    };
    commands.into_iter().flatten().map(identified).collect()
}

/// The places of the rungs just below and just above `climber`, or of a middle one if it has met none.
fn neighbours(
    league: &League,
    climber: &Bot,
    rungs: &[Entrant],
) -> impl Iterator<Item = usize> + use<> {
    let table = Table::overall(&Standings::of(league));
    let place = |bot: &Bot| {
        table
            .bots
            .iter()
            .position(|row| league.version(row.version).bot.id == bot.id)
    };
    let rated = Vec::from_iter(
        rungs
            .iter()
            .enumerate()
            .filter_map(|(index, rung)| Some((place(&rung.bot)?, index))),
    );
    let found = match place(climber).filter(|_| !rated.is_empty()) {
        Some(own) => [
            rated.iter().filter(|it| it.0 > own).min(),
            rated.iter().filter(|it| it.0 < own).max(),
        ]
        .map(|it| Some(it?.1)),
        None => [Some((rungs.len() - 1) / 2), None],
    };
    found.into_iter().flatten()
}

/// Has two bots play so many `games` in all, unless a `test` decides before.
fn bout(
    session: &mut Session,
    rivals: [&Entrant; 2],
    games: u64,
    test: Option<Sprt>,
) -> Result<(), Error> {
    let league = session.log.league();
    let entered = |it: &Entrant| {
        league
            .entrant(&it.bot.label)
            .filter(|&id| league.version(id).bot.id == it.bot.id)
    };
    let played = entered(rivals[0])
        .zip(entered(rivals[1]))
        .map_or(0, |(a, b)| league.games_between([a, b]).count());
    let games = games.div_ceil(session.contest.settings.maps.len() as u64);
    if played as u64 >= games * session.contest.settings.maps.len() as u64 || session.is_over() {
        return Ok(());
    }
    let mut players = rivals.map(|it| Player::new(it.bot.clone(), Arc::new(it.clone()), None));
    let schedule = session.begin(&mut players, Some(games), |plan, _| plan.sprt = test)?;
    let pace = Pace::of(Some(schedule.estimate(session.log.league())));
    pace.caption(&format!(
        "{} v {}",
        rivals[0].bot.label, rivals[1].bot.label
    ));
    session.play(&players, &schedule, &pace, || false).map(drop)
}
