//! Made-up settings and games for the tests.

use result_line::{Ending, GameSummary, MoveTimes, PlayerSummary};

use crate::bot::Bot;
use crate::fixture::Fixture;
use crate::games::Game;
use crate::log::{Entry, Plan};
use crate::map::{Map, Source};
use crate::rules::Rules;
use crate::settings::Settings;
use crate::shard::Shard;

/// Filler on two maps, between bots whose commands are their labels.
pub(crate) fn settings(labels: &[&str]) -> Settings {
    let map = |name: &str| Map {
        source: Source::File(name.to_owned()),
        content: "O..X\n".to_owned(),
    };
    Settings {
        game: Game::named("filler").unwrap(),
        maps: vec![map("small"), map("large")],
        bots: labels.iter().map(|label| Bot::new(label, label)).collect(),
        has_roster: false,
        gauntlet: false,
        seed: 1,
        rules: Rules::default(),
        seats: 2,
    }
}

pub(crate) fn plan() -> Plan {
    Plan {
        league: String::new(),
        follows: None,
        started: 0,
        games: 0,
        each: None,
        shard: Shard::default(),
        sprt: None,
        all_meet: false,
        crowded: false,
    }
}

pub(crate) fn entry(number: u64, labels: &[&str], ranks: &[usize]) -> Entry {
    let settings = settings(labels);
    let fixture = Fixture {
        game: settings.game,
        map: settings.maps[0].source.clone(),
        seed: number as u32 / 2,
        seats: settings.bots,
        rules: settings.rules,
    };
    played("", number, fixture, ranks)
}

pub(crate) fn played(tournament: &str, number: u64, fixture: Fixture, ranks: &[usize]) -> Entry {
    let player = PlayerSummary::new(String::new(), 0, Ending::Finished, MoveTimes::default());
    let (kind, players) = (fixture.game.kind, vec![player; ranks.len()]);
    let result = GameSummary::new(kind, String::new(), fixture.seed, players, ranks.into());
    Entry::new(tournament, number, fixture, result)
}
