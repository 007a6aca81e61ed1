//! The bots of a log, made ready to play again as they did.

use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use cli::Error;
use entrant::{Desk, Entry, Origin, Store};
use formats::Kind;
use launch::Spec;
use league::{Bot, Fixture, League, Map, VersionId};

use crate::field::Player;
use crate::matches::Match;
use crate::say;

/// The players for `versions` of the `league` in `log`, with its frozen builds and its sandbox.
pub(crate) fn players(
    league: &League,
    log: &Path,
    versions: &[VersionId],
) -> Result<Vec<Player>, Error> {
    let sample = league.sample().ok_or("it has no game")?;
    let sites = league
        .kept_in()
        .iter()
        .filter_map(|games| Path::new(games).parent());
    let ours = Vec::from_iter(
        sites
            .filter(|site| !matches!(site.to_str(), Some("" | ".")))
            .chain([log]),
    );
    let mut desk = Desk::new(Kind::Game(sample.game), Store::beside(log)?, &ours);
    if sample.rules.sandbox {
        desk.confine(
            &Vec::from_iter(league.run().exposed.iter().map(PathBuf::from)),
            None,
        )?;
    }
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
    // The other entrants decide what a command's sandbox may show.
    let all = versions
        .iter()
        .copied()
        .chain(league.field().map(|(id, _)| id));
    let commands = desk.commands(
        &Vec::from_iter(all.map(|id| entry(&league.version(id).bot))),
        league.outputs(),
    );

    let mut players = Vec::new();
    for (version, command) in versions.iter().map(|&id| league.version(id)).zip(commands) {
        let entrant = match command.filter(|_| version.bot.frozen.is_none()) {
            Some((entrant, _)) => entrant,
            None => desk.frozen(version.bot.clone())?,
        };
        if let Err(file) = entrant::is_still(version, &entrant.bot, league, Some(SystemTime::now()))
        {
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

/// The map of `fixture`, if it is as it was.
pub(crate) fn map(league: &League, fixture: &Fixture) -> Result<Map, Error> {
    let map = Map::reopen(&fixture.map, fixture.game)?;
    match league.had(&map) {
        true => Ok(map),
        false => Err(cli::at(
            map.source.name(),
            "it has been edited since the league",
        )),
    }
}

/// The match for `fixture`, whose bots are among `players`.
pub(crate) fn game<'a>(
    fixture: Fixture,
    map: &'a Map,
    players: &'a [Player],
    stops: &'a [BorrowedFd<'a>],
) -> Match<'a> {
    let seated = fixture
        .seats
        .iter()
        .filter_map(|bot| players.iter().find(|player| player.bot.id == bot.id));
    Match {
        players: seated.collect(),
        fixture,
        map: map.text(),
        has_forfeits: true,
        hides_stderr: true,
        stops,
    }
}
