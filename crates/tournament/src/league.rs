//! Which of a log's games count: those of today's entrants, each once.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use statistics::{Pairs, Sprt};

use crate::bot::Bot;
use crate::log::{Entry, Line, Notice, Plan};
use crate::shard::Shard;

/// The entrants, by label.
#[derive(Default)]
pub(crate) struct Field(HashMap<String, Bot>);

impl Field {
    pub fn of(bots: &[Bot]) -> Self {
        let mut field = Self::default();
        bots.iter().for_each(|bot| field.enter(bot));
        field
    }

    /// The entrants as the last of `lines` leaves them.
    pub fn after(lines: &[Line]) -> Self {
        let mut field = Self::default();
        for line in lines {
            match line {
                Line::Game(entry) => entry.fixture.seats.iter().for_each(|bot| field.enter(bot)),
                Line::Notice(notice) => {
                    field.0.retain(|label, _| !notice.withdrawn.contains(label));
                    notice.restored.iter().for_each(|bot| field.enter(bot));
                }
            }
        }
        field
    }

    pub fn get(&self, label: &str) -> Option<&Bot> {
        self.0.get(label)
    }

    /// What a reader who knows this field must be told of `bots`. Only one that `is_done`,
    /// with games in the log and none to come, can have changed without a game to show it.
    pub fn notice_of(
        &self,
        bots: &[Bot],
        is_done: impl Fn(&Bot) -> bool,
        plan: &Plan,
    ) -> Option<Notice> {
        let has_left = |label: &&String| !bots.iter().any(|bot| bot.label == **label);
        let withdrawn = BTreeSet::from_iter(self.0.keys().filter(has_left).cloned());
        let is_known = |bot: &Bot| self.get(&bot.label).is_some_and(|old| old.is_still(bot));
        let restored = bots.iter().filter(|bot| !is_known(bot) && is_done(bot));
        let restored = Vec::from_iter(restored.cloned());
        (!withdrawn.is_empty() || !restored.is_empty())
            .then(|| Notice::new(Vec::from_iter(withdrawn), restored, plan.clone()))
    }

    fn enter(&mut self, bot: &Bot) {
        if self.get(&bot.label) != Some(bot) {
            self.0.insert(bot.label.clone(), bot.clone());
        }
    }

    fn still_has(&self, entry: &Entry, seat: usize) -> bool {
        let old = &entry.fixture.seats[seat];
        // What a bot that could not start lacked may be a file that it had no digest for.
        let is_same = |bot: &Bot| old.is_still(bot) && (!entry.is_forfeit(seat) || old == bot);
        self.get(&old.label).is_some_and(is_same)
    }
}

/// The games that a report is made of.
#[derive(Default)]
pub(crate) struct League {
    /// In the order of their numbers.
    pub games: Vec<Entry>,
    /// Games that were planned and not played.
    pub missing: u64,
    /// The shards that have no game at all.
    pub absent_shards: Vec<Shard>,
    /// Games that no longer count, since their bots were withdrawn or rebuilt.
    pub set_aside: u64,
    /// The bot that a sequential test is about, or `None` if all meet all.
    pub first_bot: Option<String>,
}

impl League {
    /// The games among `lines` that at least two of `field` played in.
    pub fn of(mut lines: Vec<Line>, field: &Field) -> Self {
        infer_builds(&mut lines);
        let mut league = Self::default();
        for line in lines {
            let Line::Game(mut entry) = line else {
                continue;
            };
            let seats = 0..entry.fixture.seats.len();
            entry.retired = seats.filter(|&s| !field.still_has(&entry, s)).collect();
            if entry.seats().count() >= 2 {
                league.games.push(*entry);
            } else {
                league.set_aside += 1;
            }
        }
        league.games = without_repeats(league.games);
        league
    }

    /// All that `lines` tell by themselves.
    pub fn read(lines: Vec<Line>) -> Self {
        let plan = lines.iter().rev().find_map(Line::plan).cloned();
        let field = Field::after(&lines);
        let mut league = Self::of(lines, &field);
        let all_meet = plan.as_ref().is_some_and(|plan| plan.all_meet);
        league.first_bot = league.host().filter(|_| !all_meet);
        let is_decided = (plan.as_ref().and_then(|plan| plan.sprt))
            .is_some_and(|sprt| league.stop_where_decided(sprt));
        let planned = match &plan {
            Some(_) if is_decided => 0,
            Some(plan) => plan.games,
            // Without a plan, only gaps show.
            None => (league.games.last()).map_or(0, |last| (last.number | 1).saturating_add(1)),
        };
        league.missing = planned.saturating_sub(league.games.len() as u64);
        if let Some(each) = plan.as_ref().and_then(|plan| plan.each) {
            league.missing = league.missing.max(league.shortfall(each, &field));
        }
        if let Some(plan) = plan.filter(|_| league.missing > 0) {
            league.absent_shards = league.shards_without_games(plan.shard.count);
        }
        league
    }

    /// The fewest games that could give every bot `each` games on every map.
    fn shortfall(&self, each: u64, field: &Field) -> u64 {
        let mut maps = HashMap::<&str, HashMap<&str, u64>>::new();
        for entry in &self.games {
            let played = maps.entry(entry.fixture.map.name()).or_default();
            entry
                .seats()
                .for_each(|(_, bot)| *played.entry(&bot.label).or_default() += 1);
        }
        let fewest = |played: &HashMap<&str, u64>| {
            let counts = field
                .0
                .keys()
                .map(|label| played.get(&**label).unwrap_or(&0));
            counts.min().map_or(each, |&count| count)
        };
        let lacking = maps
            .values()
            .map(|played| each.saturating_sub(fewest(played)));
        lacking.fold(0, u64::saturating_add)
    }

    /// The bot that opens every pair, if there is one.
    fn host(&self) -> Option<String> {
        let latest = self.games.last().filter(|entry| entry.is_duel())?;
        let host = &latest.fixture.seats[(latest.number % 2) as usize].label;
        let plays_all = self.games.iter().all(|entry| entry.seat_of(host).is_some());
        plays_all.then(|| host.clone())
    }

    /// Drops the games that were already under way when the run's sequential test ended.
    pub fn stop_where_decided(&mut self, sprt: Sprt) -> bool {
        let Some(label) = &self.first_bot else {
            return false;
        };
        let mut pairs = PairsOf::new(label);
        let mut games = self.games.iter();
        let last = games.position(|entry| sprt.accepted(pairs.add(entry)).is_some());
        last.inspect(|last| self.games.truncate(last + 1)).is_some()
    }

    fn shards_without_games(&self, count: u64) -> Vec<Shard> {
        const MOST_NAMED: usize = 20;

        let plans = self.games.iter().filter_map(|entry| entry.plan.as_ref());
        let seen = BTreeSet::from_iter(plans.map(|plan| plan.shard));
        let all = (0..count).map(|index| Shard { index, count });
        let absent = all.filter(|shard| !shard.is_whole() && !seen.contains(shard));
        absent.take(MOST_NAMED).collect()
    }
}

/// The first release logged no builds. Its games were trusted by the next run, and so stand or
/// fall with the builds of that run.
fn infer_builds(lines: &mut [Line]) {
    let has_no_plan = |line: &Line| line.plan().is_none();
    if !lines.iter().any(has_no_plan) {
        return;
    }
    let mut next = Field::default();
    for line in lines.iter_mut().rev() {
        let Line::Game(entry) = line else { continue };
        for bot in &mut entry.fixture.seats {
            match (&entry.plan, next.get(&bot.label)) {
                (Some(_), _) => next.enter(bot),
                (None, Some(later)) => bot.build.clone_from(&later.build),
                (None, None) => {}
            }
        }
    }
}

/// Of several plays of one game the first counts, unless it was starved.
fn without_repeats(games: Vec<Entry>) -> Vec<Entry> {
    let mut places = HashMap::with_capacity(games.len());
    let all_have_meetings = games.iter().all(|entry| entry.meeting.is_some());
    for (place, entry) in games.iter().enumerate() {
        let game = (
            entry.fixture.map.name(),
            (entry.meeting.filter(|_| all_have_meetings)).unwrap_or(entry.number),
            Vec::from_iter(entry.fixture.labels()),
        );
        let counted = places.entry(game).or_insert(place);
        if games[*counted].is_starved() {
            *counted = place;
        }
    }
    let counted = BTreeSet::from_iter(places.into_values());
    let numbered = games.into_iter().enumerate();
    let kept = numbered.filter(|(place, _)| counted.contains(place));
    let mut games = Vec::from_iter(kept.map(|(_, entry)| entry));
    games.sort_by_cached_key(|entry| entry.number);
    games
}

/// Gathers one bot's duels into pairs: the two games of one seed against one rival.
pub(crate) struct PairsOf {
    label: String,
    /// The half points of each game whose pair is still open, by its rival, map and seed.
    open: BTreeMap<(String, String, u32), usize>,
    pairs: Pairs,
}

impl PairsOf {
    pub fn new(label: &str) -> Self {
        Self {
            label: label.to_owned(),
            open: BTreeMap::new(),
            pairs: Pairs::default(),
        }
    }

    pub fn add(&mut self, entry: &Entry) -> &Pairs {
        if let Some(seat) = entry.seat_of(&self.label).filter(|_| entry.is_duel()) {
            let fixture = &entry.fixture;
            let rival = fixture.seats[1 - seat].label.clone();
            let pair = (rival, fixture.map.name().to_owned(), fixture.seed);
            match self.open.remove(&pair) {
                Some(opener) => self.pairs.add(opener + entry.half_points(seat)),
                None => _ = self.open.insert(pair, entry.half_points(seat)),
            }
        }
        &self.pairs
    }

    pub fn pairs(&self) -> &Pairs {
        &self.pairs
    }
}
