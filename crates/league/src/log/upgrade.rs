//! From the lines of any release to today's events. Nothing else knows what older lines lack.
//!
//! | release | its lines lack |
//! |---|---|
//! | the first | a plan, the meeting, the bots' files, and all of the next row |
//! | the second | the list of a run's entrants, the bots' ids, and a secret |
//!
//! Today's lines whose run's first line has been cut away are like the second release's.

use std::collections::HashSet;

use formats::{End, Ending};

use super::{Line, Notice};
use crate::{Bot, Build, Digest, Entry, Event, League, Plan, Run, Settings, Version, schedule};

#[derive(Default)]
pub(super) struct Upgrade {
    /// The first release's games, each with its log. They come first, and can be placed only together.
    unplanned: Vec<(usize, Box<Entry>)>,
    /// The first game's `tournament`, which is all that those can be known by.
    tournament: Option<String>,
    league: Option<String>,
    /// The `tournament` of the run that is about to begin, and its meetings in a round.
    expected: Option<(String, u64)>,
}

impl Upgrade {
    pub fn expecting(settings: &Settings, bots: &[Bot]) -> Self {
        let expected = Some((
            settings.digest(bots),
            schedule::length(settings, bots.len(), 2) / 2,
        ));
        Self {
            expected,
            ..Self::default()
        }
    }

    /// Applies a `line` of one of the logs, unless it belongs to another league than those before it.
    pub fn feed(&mut self, line: Line, log: usize, league: &mut League) -> bool {
        let is_of_finals = matches!(&line, Line::Programme(_))
            || matches!(&line, Line::Game(entry) if entry.is_final);
        if is_of_finals {
            self.finish(league);
        } else if !self.admits(&line) {
            return false;
        }
        match line {
            Line::Programme(programme) if programme.finals.fits(league) => {
                league.apply(log, &Event::Finals(programme))
            }
            Line::Game(entry)
                if is_of_finals && entry.fixture.seats.iter().all(|bot| league.knows(&bot.id)) =>
            {
                league.apply(log, &Event::Game(entry))
            }
            // A shard's log, read alone, may lack some of the finalists.
            Line::Programme(_) => {}
            Line::Game(_) if is_of_finals => {}
            Line::Game(entry) if entry.plan.is_none() => self.unplanned.push((log, entry)),
            Line::Game(entry) => {
                self.finish(league);
                apply_game(entry, log, league);
            }
            Line::Notice(notice) => {
                self.finish(league);
                let Notice {
                    withdrawn,
                    mut restored,
                    plan,
                    run,
                    ..
                } = *notice;
                identify(&mut restored, league);
                let run = run.unwrap_or_else(|| {
                    Box::new(Run {
                        withdrawn,
                        entrants: restored,
                        ..Run::default()
                    })
                });
                league.apply(log, &Event::Run(plan, run));
            }
        }
        true
    }

    /// Applies the first release's games. It numbered them in rounds, and only gaps show what is missing.
    pub fn finish(&mut self, league: &mut League) {
        let kind = |(_, entry): &(usize, Box<Entry>)| {
            let labels = entry.fixture.seats.iter().map(|bot| &bot.label);
            Digest::of(&(entry.fixture.map.name(), labels.clone().min(), labels.max())).number()
        };
        let Some(last) = self.unplanned.iter().map(|(_, entry)| entry.number).max() else {
            return;
        };
        let round = match &self.expected {
            Some((digest, round)) if Some(digest) == self.tournament.as_ref() => *round,
            _ => self
                .unplanned
                .iter()
                .map(kind)
                .collect::<HashSet<_>>()
                .len() as u64,
        };
        let plan = Plan {
            follows: self.tournament.clone(),
            games: (last | 1).saturating_add(1),
            ..Plan::default()
        };
        for (log, mut entry) in self.unplanned.drain(..) {
            (entry.meeting, entry.plan) = (entry.number / 2 / round.max(1), Some(plan.clone()));
            apply_game(entry, log, league);
        }
    }

    fn admits(&mut self, line: &Line) -> bool {
        let is_same_tournament = match line {
            Line::Game(entry) => {
                entry.tournament
                    == *self
                        .tournament
                        .get_or_insert_with(|| entry.tournament.clone())
            }
            Line::Notice(_) | Line::Programme(_) => true,
        };
        match (line.plan(), &self.league) {
            (None, _) => is_same_tournament,
            (Some(plan), Some(league)) => plan.league == *league,
            (Some(plan), None) => {
                self.league = Some(plan.league.clone());
                is_same_tournament || plan.follows == self.tournament
            }
        }
    }
}

fn apply_game(mut entry: Box<Entry>, log: usize, league: &mut League) {
    let plan = entry.plan.take().unwrap_or_default();
    if let Some(run) = entry.run.take() {
        league.apply(log, &Event::Run(plan.clone(), run));
    }
    let is_old = entry.fixture.seats.iter().any(|bot| bot.id.is_empty());
    if is_old {
        identify(&mut entry.fixture.seats, league);
        amend_verdicts(&mut entry, &plan);
    }
    let series = league.series.get(log);
    let is_in = |bot: &Bot| {
        let known = league.entrant(&bot.label).map(|id| &league.version(id).bot);
        known == Some(bot) && series.is_some_and(|series| series.labels.contains(&bot.label))
    };
    let is_new = |bot: &&Bot| {
        if is_old {
            !is_in(bot)
        } else {
            !league.knows(&bot.id)
        }
    };
    let mut entrants = Vec::from_iter(entry.fixture.seats.iter().filter(is_new).cloned());
    if !entrants.is_empty() || series.is_none_or(|series| series.plan != plan) {
        // The first bot has the second seat in the second game of a pair.
        if entry.number % 2 == 1 {
            entrants.reverse();
        }
        // A game's exact times are on no page, and cannot be guessed.
        let secret = Digest::of(&(&entry.result, plan.started)).text();
        league.apply(
            log,
            &Event::Run(
                plan,
                Box::new(Run {
                    entrants,
                    secret,
                    ..Run::default()
                }),
            ),
        );
    }
    league.apply(log, &Event::Game(entry));
}

/// Those releases knew a bot by its label. A file that only a later run found was no sign of a new
/// build, so the first release's games stand or fall with the builds of the run that followed them.
fn identify(bots: &mut [Bot], league: &League) {
    let now = bots.to_vec();
    league.identify(
        bots,
        |index,
         Version {
             bot: old, games, ..
         }| {
            let bot = &now[index];
            let is_kept = |(file, digest): (&String, &String)| match bot.build.get(file) {
                Some(now) => now == digest || now == Build::CHANGING,
                None => digest == Build::SYSTEM,
            };
            // What a bot that never played lacked may be just such a file.
            old.label == bot.label
                && old.build.iter().all(is_kept)
                && (*games > 0 || old.build.is_empty() || old.build == bot.build)
        },
    );
}

fn amend_verdicts(entry: &mut Entry, plan: &Plan) {
    let mut players = entry.result.players.iter();
    if plan.crowded
        && players.any(|player| player.ended == Ending::Timeout || player.late > Some(0))
    {
        entry.result.starved_ms.get_or_insert(0);
    }
    // A cause is public now, and these quoted the bot's stderr or its command.
    for account in &mut entry.accounts {
        if let End::CannotStart(cause) = &mut account.end {
            cause.truncate(cause.find(", saying: ").unwrap_or(cause.len()));
            if cause.starts_with("the bot \"") {
                "it does not connect".clone_into(cause);
            }
        }
    }
}

impl League {
    /// Whether its games were played with `settings`. `bots` are today's entrants.
    pub(crate) fn was_played_by(&self, settings: &Settings, bots: &[Bot]) -> bool {
        let plan = self.series.first().map(|series| &series.plan);
        if let Some(plan) = plan.filter(|plan| !plan.league.is_empty()) {
            return plan.league == settings.digest([]);
        }
        // The first release's digest covers the bots too, so try those that it may have had.
        let logged = settings.digest(self.versions().iter().map(|version| &version.bot));
        let mut digests = (2..=bots.len())
            .map(|count| settings.digest(&bots[..count]))
            .chain([logged]);
        digests.any(|digest| Some(&*digest) == self.first_release_digest())
    }

    pub(crate) fn first_release_digest(&self) -> Option<&str> {
        self.series.first()?.plan.follows.as_deref()
    }
}
