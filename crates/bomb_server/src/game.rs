//! A game: its rounds, the breaks between them, and who may still play.

use std::time::Duration;

use bomb_rules::PlayerId;
use bomb_rules::record::{self, Entry};
use launch::{Moment, Starvation};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::journal::Journal;
use crate::launcher::EXIT_PATIENCE;
use crate::outcome::Outcome;
use crate::player::{Player, Ticket};
use crate::referee::Referee;
use crate::roster::Roster;
use crate::saved_game::SavedGame;
use crate::settings::Settings;
use crate::tally::Tally;

/// In ticks.
const GETTING_READY: u32 = 12;
const LONGEST_COUNTDOWN: Duration = Duration::from_secs(3);

enum Stage {
    /// `since` is the start of the round until its first tick, and then the latest tick's due time.
    Round {
        referee: Box<Referee>,
        since: Moment,
    },
    /// The `dead` of the last round stay so until the next begins.
    Break {
        until: Moment,
        dead: Vec<Ticket>,
    },
    Over,
}

pub(crate) struct Game {
    settings: Settings,
    rng: ChaCha8Rng,
    stage: Stage,
    paused: bool,
    rounds_played: u32,
    /// The fewest players that a round may have: two, unless it has been a lone game all along.
    quorum: usize,
    /// Those whose game is over, as when they gave up their seats.
    departed: Vec<Tally>,
    starvation: Starvation,
}

impl Game {
    /// Starts a game, or plays on from `saved_game`, which must have as many players as `roster`.
    pub(crate) fn start(
        settings: Settings,
        saved_game: Option<SavedGame>,
        roster: &mut Roster,
        journal: &mut Journal,
    ) -> Self {
        journal.note(|| {
            Entry::Game(record::Game {
                version: record::VERSION,
                map: settings.map.name.clone(),
                arena: settings.map.map.clone(),
                seed: settings.seed,
                rounds: settings.rounds,
                tick_ms: settings.pace.interval.as_millis() as u64,
            })
        });
        let mut game = Self {
            rng: ChaCha8Rng::seed_from_u64(settings.seed),
            settings,
            stage: Stage::Over,
            paused: false,
            rounds_played: 0,
            quorum: 1,
            departed: Vec::new(),
            starvation: Starvation::default(),
        };
        match saved_game {
            Some(saved_game) => game.resume(saved_game, &mut roster.players, journal),
            None => game.begin_round(&roster.players, journal),
        }
        game
    }

    /// Whether the seats are closed.
    pub(crate) fn is_in_round(&self) -> bool {
        matches!(self.stage, Stage::Round { .. })
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over)
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.paused
    }

    pub(crate) fn lacks_players(&self, roster: &Roster) -> bool {
        roster.len() < self.quorum
    }

    /// When there is next something to do, if time alone will bring that.
    pub(crate) fn due(&self, roster: &Roster) -> Option<Moment> {
        let (pace, players) = (self.settings.pace, &roster.players);
        match &self.stage {
            _ if self.paused || self.lacks_players(roster) => None,
            Stage::Round { referee, since } if referee.has_ticked() => {
                Some(pace.due(*since, referee.asked().map(|id| &players[id])))
            }
            Stage::Round { since, .. } => {
                Some(*since + pace.lead_in(players).max(self.time_to_get_ready(roster)))
            }
            Stage::Break { until, .. } => Some(*until),
            Stage::Over => None,
        }
    }

    /// The seconds until a person's first move, while they are being counted down.
    pub(crate) fn countdown(&self, roster: &Roster) -> Option<u64> {
        let is_waiting =
            matches!(&self.stage, Stage::Round { referee, .. } if !referee.has_ticked());
        let start = self
            .due(roster)
            .filter(|_| is_waiting && !self.time_to_get_ready(roster).is_zero())?;
        Some(start.since(Moment::now()).as_secs_f64().ceil().max(1.0) as u64)
    }

    /// Spawns are dealt at random, so a person must first find out where they stand.
    fn time_to_get_ready(&self, roster: &Roster) -> Duration {
        let ticks = if roster.players.iter().any(Player::is_human) {
            GETTING_READY
        } else {
            0
        };
        (ticks * self.settings.pace.interval).min(LONGEST_COUNTDOWN)
    }

    /// Does what has fallen due.
    pub(crate) fn advance(&mut self, roster: &mut Roster, journal: &mut Journal) {
        let now = Moment::now();
        if self.settings.pace.lockstep {
            roster
                .clients()
                .for_each(|client| client.flush_command(now));
        }
        if let Some(due) = self.due(roster).filter(|&due| due <= now)
            && self.is_in_round()
        {
            self.tick(due, &mut roster.players, journal);
        }
        if matches!(self.stage, Stage::Break { .. }) {
            self.free_seats(roster, journal);
        }
        if let Stage::Break { dead, .. } = &self.stage
            && self.due(roster).is_some_and(|due| due <= Moment::now())
        {
            for player in &mut roster.players {
                if player.is_human() || dead.contains(&player.ticket) {
                    player.drop_commands(now);
                }
            }
            self.begin_round(&roster.players, journal);
        }
    }

    pub(crate) fn toggle_pause(&mut self) {
        self.paused = !self.paused;
        if let Stage::Round { since, .. } = &mut self.stage {
            *since = Moment::now();
        }
    }

    /// Breaks off the round, which then counts for nothing and is played again.
    pub(crate) fn restart_round(&mut self, roster: &mut Roster, journal: &mut Journal) {
        self.paused = false;
        // A saved game's wins and points are dealt out only in its first tick.
        if !matches!(&self.stage, Stage::Round { referee, .. } if referee.is_resuming()) {
            self.end_round(None, &mut roster.players, journal);
        }
    }

    /// Ends the game, whether or not it is over.
    pub(crate) fn finish(mut self, roster: &mut Roster, journal: &mut Journal) -> Outcome {
        let stopped = !self.is_over();
        self.end_round(None, &mut roster.players, journal);
        self.close_tallies(&mut roster.players, journal);
        let starved_ms = self.starvation.starved_ms();
        let outcome = Outcome::new(
            self.settings,
            self.rounds_played,
            stopped,
            self.departed,
            starved_ms,
        );
        journal.note_end(stopped, || Entry::GameEnd {
            standings: outcome.standings(),
        });
        outcome
    }

    fn begin_round(&mut self, players: &[Player], journal: &mut Journal) {
        let (number, map) = (self.rounds_played + 1, &self.settings.map.map);
        let referee = Referee::new(number, map, players, &mut self.rng);
        self.enter_round(referee, players, journal);
    }

    fn resume(&mut self, saved_game: SavedGame, players: &mut [Player], journal: &mut Journal) {
        if self.settings.seed == saved_game.header().seed {
            self.rng = saved_game.rng();
        }
        self.rounds_played = saved_game.round_number() - 1;
        for (player, holder) in players.iter_mut().zip(&saved_game.before.players) {
            player.seat = holder.seat;
        }
        self.enter_round(Referee::resume(saved_game), players, journal);
    }

    fn enter_round(&mut self, referee: Referee, players: &[Player], journal: &mut Journal) {
        self.quorum = self.quorum.max(players.len().min(2));
        referee.preview(players, journal);
        self.stage = Stage::Round {
            referee: Box::new(referee),
            since: Moment::now(),
        };
    }

    fn tick(&mut self, due: Moment, players: &mut [Player], journal: &mut Journal) {
        let Stage::Round { referee, since } = &mut self.stage else {
            return;
        };
        let pace = self.settings.pace;
        let mut any_late = false;
        for player in players.iter_mut() {
            any_late |= player.collect_answer(pace.interval, journal);
        }
        if any_late {
            self.starvation.missed();
        }
        self.starvation.asked();
        // In lockstep a player learns of its death only after it has answered its last state.
        // Otherwise that answer could arrive in the next round, and the game would not repeat.
        referee.announce_deaths(players);
        let goes_on = referee.tick(players, &mut self.rng, journal);
        *since = pace.count_from(due, Moment::now());
        if !pace.lockstep {
            referee.announce_deaths(players);
        }
        if !goes_on {
            let winner = referee.settle(players);
            self.rounds_played += 1;
            self.end_round(winner, players, journal);
            if self.rounds_played >= self.settings.rounds {
                self.stage = Stage::Over;
            }
        }
    }

    fn end_round(
        &mut self,
        winner: Option<PlayerId>,
        players: &mut [Player],
        journal: &mut Journal,
    ) {
        let Stage::Round { referee, .. } = &mut self.stage else {
            return;
        };
        let dead = referee.close(players);
        if referee.has_ticked() {
            journal.note(|| Entry::RoundEnd { winner });
        }
        self.stage = Stage::Break {
            until: Moment::now() + self.settings.pace.between_rounds(),
            dead: dead.into_iter().map(|id| players[id].ticket).collect(),
        };
    }

    /// Unseats those who have left. Nobody waits for a launched bot to come back.
    fn free_seats(&mut self, roster: &mut Roster, journal: &mut Journal) {
        let mut leavers = roster.remove(|player| player.departure().is_some());
        leavers.iter_mut().for_each(Player::note_departure);
        self.close_tallies(&mut leavers, journal);
        if self.lacks_players(roster) && self.departed.iter().any(Tally::forfeited) {
            self.stage = Stage::Over;
        }
    }

    fn close_tallies(&mut self, players: &mut [Player], journal: &mut Journal) {
        players.iter_mut().for_each(Player::release);
        let deadline = Moment::now() + EXIT_PATIENCE;
        let close = |player: &mut Player| player.close_tally(deadline, journal);
        self.departed.extend(players.iter_mut().filter_map(close));
    }
}
