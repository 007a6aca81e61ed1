//! Made-up contests for the tests.

use formats::{Account, End, Ending, Game, GameSummary, MoveTimes, PlayerSummary};

use crate::{
    Bot, Digest, Entry, Fixture, Format, Log, Map, Pairing, Plan, Rules, Run, Schedule, Settings,
    Shard, Source,
};

/// A command line.
#[derive(Clone, Debug)]
pub(crate) struct Contest {
    pub settings: Settings,
    pub bots: Vec<Bot>,
    pub games: u64,
    pub shard: Shard,
    pub has_roster: bool,
    /// The commands that cannot start.
    pub broken: Vec<String>,
}

impl Contest {
    /// Filler on two maps, between bots whose commands are their labels.
    pub fn of(labels: &[&str], seats: usize, games: u64) -> Self {
        let map = |name: &str| Map {
            source: Source::File(name.to_owned()),
            content: "O..X\n".to_owned(),
        };
        let game = if seats == 2 { Game::Filler } else { Game::Bomb };
        Self {
            settings: Settings {
                game,
                maps: vec![map("small"), map("large")],
                gauntlet: false,
                format: Format::League,
                seed: 1,
                rules: Rules::default(),
                seats,
            },
            bots: labels.iter().map(|label| Bot::new(label, label)).collect(),
            games,
            shard: Shard::default(),
            has_roster: true,
            broken: Vec::new(),
        }
    }

    pub fn in_shard(&self, shard: &str) -> Self {
        Self {
            shard: shard.parse().unwrap(),
            ..self.clone()
        }
    }

    pub fn begin(&self, log: &mut Log) -> Schedule {
        let (league, mut bots) = (log.league(), self.bots.clone());
        league.identify(&mut bots, |_, _| true);
        let plan = Plan {
            shard: self.shard,
            ..Plan::new(league, &self.settings, bots.len(), Some(self.games))
        };
        let run = Run {
            is_own_work: !self.has_roster,
            ..Run::new(league, &self.settings, bots)
        };
        log.begin(plan, run).unwrap();
        let mended = log
            .league()
            .field()
            .filter(|(_, it)| it.has_failed_to_start && !self.broken.contains(&it.bot.command));
        Schedule::new(
            log.league(),
            &self.settings,
            self.games,
            mended.map(|(id, _)| id).collect(),
        )
    }

    /// Plays those of the games that `log` lacks that `are_played`, and gives them.
    pub fn play_some(
        &self,
        log: &mut Log,
        mut are_played: impl FnMut(&Pairing) -> bool,
    ) -> Vec<Entry> {
        let schedule = self.begin(log);
        let mut entries = Vec::from_iter(
            schedule
                .unplayed()
                .filter(&mut are_played)
                .map(|game| played(&schedule, &game)),
        );
        for entry in &mut entries {
            let seats = entry.fixture.seats.iter().zip(&mut entry.accounts);
            seats
                .filter(|(bot, _)| self.broken.contains(&bot.command))
                .for_each(|(_, it)| it.end = End::CannotStart("no".into()));
            log.add(Box::new(entry.clone())).unwrap();
        }
        log.flush().unwrap();
        entries
    }

    pub fn play(&self, log: &mut Log) -> Vec<Entry> {
        self.play_some(log, |_| true)
    }
}

/// A result that follows from the commands, their seats and the seed.
pub(crate) fn played(schedule: &Schedule, pairing: &Pairing) -> Entry {
    let fixture = schedule.fixture(pairing);
    let result = result_by(&fixture, |seat, bot| {
        Digest::of(&(seat, &bot.command, fixture.seed)).number() % 5
    });
    schedule.entry(
        pairing,
        result,
        vec![Account::default(); fixture.seats.len()],
    )
}

/// The result in which each bot has the `score` for its seat.
pub(crate) fn result_by(fixture: &Fixture, score: impl Fn(usize, &Bot) -> u64) -> GameSummary {
    let scores = Vec::from_iter(
        fixture
            .seats
            .iter()
            .enumerate()
            .map(|(seat, bot)| score(seat, bot)),
    );
    let players = scores.iter().map(|&score| {
        PlayerSummary::new(String::new(), score, Ending::Finished, MoveTimes::default())
    });
    GameSummary::new(
        fixture.game,
        String::new(),
        fixture.seed,
        players.collect(),
        formats::ranks(&scores),
    )
}
