//! The fold: all that a log's events tell.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use formats::{End, Game};

use crate::finals::Programme;
use crate::game::Trouble;
use crate::ladder::Challenge;
use crate::settings::Outline;
use crate::{
    Bot, Digest, Entry, Event, Finals, Fixture, Format, Plan, Played, Run, Shard, Source, free_name,
};

/// A version's place among all that a league has had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VersionId(u32);

impl VersionId {
    /// For a list that has an item for each of [`League::versions`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One bot of one content. Games belong to these.
#[derive(Debug)]
pub struct Version {
    /// As it last entered.
    pub bot: Bot,
    /// What a site calls it.
    pub public_name: String,
    /// Whether it takes part now.
    pub is_in: bool,
    /// Whether its build lists all that it depends on, and not just what its command names.
    pub is_fully_known: bool,
    /// Whether it has forfeited a game since it could not start.
    pub has_failed_to_start: bool,
    /// Games are dealt to shards by this, so that a new name moves none.
    pub(crate) first_label: String,
    pub(crate) challenge: Option<Challenge>,
    shard: Shard,
    /// Those that it did not forfeit.
    pub(crate) games: u64,
    /// How many of its latest games it has hung in.
    hangs: usize,
    is_benched: bool,
}

/// What one log's latest run is about.
#[derive(Debug, Default)]
pub(crate) struct Series {
    pub plan: Plan,
    /// Its entrants, in order.
    pub labels: Vec<String>,
    /// `None` if `labels` are only those that its games have shown.
    pub outline: Option<Outline>,
}

/// The entrants and the games of one log, or of several that are merged.
#[derive(Debug, Default)]
pub struct League {
    versions: Vec<Version>,
    by_id: HashMap<String, VersionId>,
    by_label: HashMap<String, VersionId>,
    maps: Vec<Source>,
    /// Each once, in the order in which they were first logged.
    games: Vec<Played>,
    /// Each game's place there, by a hash of what makes it that game.
    places: HashMap<u64, u32>,
    troubles: HashSet<Arc<Trouble>>,
    /// One for each log.
    pub(crate) series: Vec<Series>,
    /// The first game. All share its rules.
    sample: Option<Fixture>,
    /// The latest run, without its entrants.
    run: Run,
    finals: Option<Finals>,
    title: Option<String>,
    /// The number after the highest that a game has had.
    pub(crate) next_number: u64,
    events: u64,
    secret: String,
    outputs: BTreeSet<String>,
    kept_in: BTreeSet<String>,
    tournaments: BTreeSet<String>,
    pub(crate) shards: BTreeSet<Shard>,
}

impl League {
    /// Takes in the next event of one of the logs.
    pub(crate) fn apply(&mut self, log: usize, event: &Event) {
        if self.series.len() <= log {
            self.series.resize_with(log + 1, Series::default);
        }
        match event {
            Event::Run(plan, run) => self.begin(log, plan, run),
            Event::Game(entry) if entry.is_final => self.add_final(log, entry),
            Event::Game(entry) => _ = self.add(log, entry),
            Event::Finals(programme) => self.announce(programme),
        }
    }

    /// Gives each of `bots` the id of a version that it `is_still`, or else a new one. A label
    /// matters only between copies of one program.
    pub fn identify(&self, bots: &mut [Bot], is_still: impl Fn(usize, &Version) -> bool) {
        let mut taken = HashSet::new();
        for needs_label in [true, false] {
            for (index, bot) in bots
                .iter_mut()
                .enumerate()
                .filter(|(_, bot)| bot.id.is_empty())
            {
                let fits = |old: &&Version| {
                    (old.bot.label == bot.label || !needs_label)
                        && !taken.contains(&old.bot.id)
                        && old.bot.starts_like(bot)
                        && is_still(index, old)
                };
                let fitting = self.versions.iter().filter(fits);
                if let Some(old) = fitting.min_by_key(|old| Reverse((old.games, old.is_in))) {
                    bot.id.clone_from(&old.bot.id);
                    taken.insert(&old.bot.id);
                }
            }
        }
        for bot in bots.iter_mut().filter(|bot| bot.id.is_empty()) {
            // A hand-in's command is left out, since it has none until a build succeeds.
            let content = bot.frozen.as_ref().unwrap_or(&bot.command);
            let mut ids =
                (0..).map(|salt| Digest::of(&(&bot.label, content, &bot.build, salt)).text());
            bot.id = ids
                .find(|id| !self.by_id.contains_key(id))
                .unwrap_or_default();
        }
    }

    /// Whether nothing has happened yet.
    pub fn is_empty(&self) -> bool {
        self.versions.is_empty()
    }

    /// How many events have changed it.
    pub fn events(&self) -> u64 {
        self.events
    }

    /// Every version that has ever entered.
    pub fn versions(&self) -> &[Version] {
        &self.versions
    }

    /// One of them.
    pub fn version(&self, id: VersionId) -> &Version {
        &self.versions[id.index()]
    }

    /// Those that take part now.
    pub fn field(&self) -> impl Iterator<Item = (VersionId, &Version)> + Clone {
        (0..)
            .map(VersionId)
            .zip(&self.versions)
            .filter(|(_, version)| version.is_in)
    }

    /// The one that takes part under this `label`.
    pub fn entrant(&self, label: &str) -> Option<VersionId> {
        self.by_label.get(label).copied()
    }

    /// Whether `id` has hung in so many games in a row that it is to play no more. Those are more
    /// than a pair on every map, since a bot may be too slow for the largest alone.
    pub fn is_benched(&self, id: VersionId) -> bool {
        let version = self.version(id);
        let maps = self
            .outline()
            .map_or(self.maps.len(), |outline| outline.maps.len());
        version.is_benched || version.hangs >= 4 + 2 * maps
    }

    /// The maps that games were played on.
    pub fn maps(&self) -> &[Source] {
        &self.maps
    }

    /// Whether `map` has the text that the games on it had, as far as the log tells.
    pub fn had(&self, map: &crate::Map) -> bool {
        let known = self
            .outline()
            .and_then(|it| it.maps.iter().find(|(name, _)| name == map.source.name()));
        known.is_none_or(|(_, digest)| *digest == Digest::of(&map.text()).text())
    }

    /// Every game, whether or not it still counts.
    pub fn games(&self) -> &[Played] {
        &self.games
    }

    /// Those, and then the games of its finals.
    pub fn games_and_finals(&self) -> impl DoubleEndedIterator<Item = &Played> {
        self.games
            .iter()
            .chain(self.finals.iter().flat_map(|finals| &finals.games))
    }

    /// Its latest finals.
    pub fn finals(&self) -> Option<&Finals> {
        self.finals.as_ref()
    }

    /// What the event was last called.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// What its games are for.
    pub fn format(&self) -> Format {
        self.outline()
            .map_or(Format::League, |outline| outline.format)
    }

    /// What is played, once a game has been.
    pub fn game(&self) -> Option<Game> {
        Some(self.sample()?.game)
    }

    /// A game whose rules and number of seats are those of all.
    pub fn sample(&self) -> Option<&Fixture> {
        self.sample.as_ref()
    }

    /// What would play one of the league's games again.
    pub fn fixture(&self, game: &Played) -> Fixture {
        Fixture {
            map: self.maps[game.map as usize].clone(),
            seed: game.seed,
            seats: game
                .seats
                .iter()
                .map(|seat| self.version(seat.version).bot.clone())
                .collect(),
            ..self
                .sample
                .clone()
                .expect("a league with a game has a sample")
        }
    }

    /// The latest run, without its entrants.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The first run's secret, or nothing in a new league.
    pub fn secret(&self) -> &str {
        &self.secret
    }

    /// The files that bots write themselves.
    pub fn outputs(&self) -> &BTreeSet<String> {
        &self.outputs
    }

    /// The folders in which games were kept.
    pub fn kept_in(&self) -> &BTreeSet<String> {
        &self.kept_in
    }

    /// A digest of the settings and the entrants, for each list of entrants that games had.
    pub fn tournaments(&self) -> &BTreeSet<String> {
        &self.tournaments
    }

    pub(crate) fn outline(&self) -> Option<&Outline> {
        self.run.settings.as_ref()
    }

    pub(crate) fn knows(&self, id: &str) -> bool {
        self.by_id.contains_key(id)
    }

    pub(crate) fn version_known_as(&self, id: &str) -> Option<VersionId> {
        self.by_id.get(id).copied()
    }

    fn announce(&mut self, programme: &Programme) {
        let (draw, shown) = (programme.finals.clone(), programme.shown);
        let games = self
            .finals
            .take()
            .filter(|old| old.draw == draw)
            .map(|old| old.games);
        self.finals = Some(Finals {
            draw,
            shown,
            games: games.unwrap_or_default(),
        });
        self.title = programme.title.clone().or(self.title.take());
        self.events += 1;
    }

    fn add_final(&mut self, log: usize, entry: &Entry) {
        let game = self.played(log, entry);
        if let Some(finals) = &mut self.finals {
            // A game comes again if it was played anew for a site.
            finals.games.retain(|earlier| earlier.number != game.number);
            finals.games.push(game);
        }
        self.events += 1;
    }

    fn begin(&mut self, log: usize, plan: &Plan, run: &Run) {
        self.events += 1;
        run.withdrawn.iter().for_each(|label| self.withdraw(label));
        run.entrants
            .iter()
            .for_each(|bot| self.enter(bot, plan.shard, run.settings.is_some()));
        let series = &mut self.series[log];
        if run.settings.is_some() {
            series.labels.clear();
        }
        let labels = Vec::from_iter(
            run.entrants
                .iter()
                .map(|bot| bot.label.clone())
                .filter(|it| !series.labels.contains(it)),
        );
        series.labels.extend(labels);
        (series.plan, series.outline) = (plan.clone(), run.settings.clone());
        self.run = Run {
            entrants: Vec::new(),
            ..run.clone()
        };
        self.title = run.title.clone().or(self.title.take());
        if let (Format::Ladder, Some(test), [challenger, holder]) =
            (self.format(), plan.sprt, &run.entrants[..])
        {
            let [challenger, holder] = [challenger, holder].map(|bot| self.by_id[&bot.id]);
            self.versions[challenger.index()].challenge = Some(Challenge { holder, test });
        }
        if self.secret.is_empty() {
            self.secret.clone_from(&run.secret);
        }
    }

    fn withdraw(&mut self, label: &str) {
        if let Some(id) = self.by_label.remove(label) {
            self.versions[id.index()].is_in = false;
        }
    }

    fn enter(&mut self, bot: &Bot, shard: Shard, is_fully_known: bool) {
        let known = self
            .by_id
            .get(&bot.id)
            .copied()
            .or_else(|| self.twin_in_another_shard(bot, shard));
        let id = known.unwrap_or(VersionId(self.versions.len() as u32));
        match self.versions.get(id.index()) {
            Some(old) if old.is_in => self.withdraw(&old.bot.label.clone()),
            Some(_) => {}
            None => self.versions.push(Version {
                bot: Bot::default(),
                public_name: String::new(),
                is_in: false,
                is_fully_known,
                has_failed_to_start: false,
                first_label: bot.label.clone(),
                challenge: None,
                shard,
                games: 0,
                hangs: 0,
                is_benched: false,
            }),
        }
        self.withdraw(&bot.label);
        let is_free = |name: &String| !self.field().any(|(_, other)| other.public_name == *name);
        let public_name = free_name(bot.public_name(), is_free);
        let version = &mut self.versions[id.index()];
        (version.bot, version.public_name, version.is_in) = (bot.clone(), public_name, true);
        version.is_fully_known |= is_fully_known;
        self.by_id.insert(bot.id.clone(), id);
        self.by_label.insert(bot.label.clone(), id);
    }

    /// A shard that starts late may find more files in a bot's folder, such as the bot's own log,
    /// and so give it another id.
    fn twin_in_another_shard(&self, bot: &Bot, shard: Shard) -> Option<VersionId> {
        let id = self.entrant(&bot.label)?;
        let old = self.version(id);
        let agrees = |(file, digest): (&String, &String)| {
            self.outputs.contains(file)
                || old.bot.build.get(file).is_none_or(|known| known == digest)
        };
        (old.shard != shard && old.bot.starts_like(bot) && bot.build.iter().all(agrees))
            .then_some(id)
    }

    fn played(&mut self, log: usize, entry: &Entry) -> Played {
        let fixture = &entry.fixture;
        let versions = Vec::from_iter(fixture.seats.iter().map(|bot| self.by_id[&bot.id]));
        let known = self
            .maps
            .iter()
            .position(|map| map.name() == fixture.map.name());
        let map = known.unwrap_or(self.maps.len()) as u32;
        self.maps
            .extend(known.is_none().then(|| fixture.map.clone()));
        self.sample.get_or_insert_with(|| fixture.clone());
        self.outputs.extend(entry.wrote.iter().cloned());
        self.kept_in.extend(
            entry
                .kept
                .as_ref()
                .and_then(|path| Some(path.rsplit_once('/')?.0.to_owned())),
        );
        self.next_number = self.next_number.max(entry.number.saturating_add(1));
        Played::new(entry, &versions, map, log as u32, &mut self.troubles)
    }

    /// Gives the game's place, unless it only repeats one that is there.
    pub(crate) fn add(&mut self, log: usize, entry: &Entry) -> Option<usize> {
        self.tournaments.insert(entry.tournament.clone());
        self.shards.insert(self.series[log].plan.shard);
        let game = self.played(log, entry);
        let versions = Vec::from_iter(game.seats.iter().map(|seat| seat.version));
        let key = BuildHasherDefault::<DefaultHasher>::new().hash_one((
            game.map,
            game.meeting,
            game.seed,
            &versions,
        ));
        let place = *self.places.entry(key).or_insert(self.games.len() as u32) as usize;
        if self
            .games
            .get(place)
            .is_some_and(|earlier| earlier.flaws() <= game.flaws())
        {
            return None;
        }
        (0..versions.len())
            .filter(|_| !game.is_starved)
            .for_each(|seat| self.versions[versions[seat].index()].note(&game, seat));
        self.events += 1;
        match self.games.get_mut(place) {
            Some(earlier) => *earlier = game,
            None => self.games.push(game),
        }
        Some(place)
    }
}

impl Version {
    fn note(&mut self, game: &Played, seat: usize) {
        match game.seats[seat].offence() {
            Some(End::Benched) => self.is_benched = true,
            Some(End::CannotStart(_)) => self.has_failed_to_start = true,
            // A walkover says nothing of its winner.
            _ if game.flaws().1 + 1 == game.seats.len() => {}
            _ => {
                self.games += 1;
                self.hangs = if game.has_hung(seat) {
                    self.hangs + 1
                } else {
                    0
                };
            }
        }
    }
}
