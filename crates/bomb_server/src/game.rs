//! A game: its rounds, the breaks between them, and who may still play.

use std::sync::Arc;
use std::time::Instant;

use bomb_rules::PlayerId;
use bomb_rules::record::{self, Entry};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::journal::Journal;
use crate::maps::NamedMap;
use crate::outcome::Outcome;
use crate::pace::Pace;
use crate::player::{Player, Tally, Ticket};
use crate::referee::Referee;
use crate::roster::Roster;

/// What is fixed when a game starts.
#[derive(Clone)]
pub(crate) struct Terms {
    pub(crate) map: Arc<NamedMap>,
    pub(crate) pace: Pace,
    pub(crate) rounds: u32,
    pub(crate) seed: u64,
}

enum Stage {
    /// `since` is the start of the round until its first tick, and then the latest tick's due time.
    Round {
        referee: Box<Referee>,
        since: Instant,
    },
    /// The `dead` of the last round stay so until the next begins.
    Break {
        until: Instant,
        dead: Vec<Ticket>,
    },
    Over,
}

pub(crate) struct Game {
    terms: Terms,
    rng: ChaCha8Rng,
    stage: Stage,
    paused: bool,
    rounds_played: u32,
    /// The fewest players that a round may have: two, unless it has been a lone game all along.
    quorum: usize,
    /// Those who played and then gave up their seats.
    departed: Vec<Tally>,
}

impl Game {
    pub(crate) fn start(terms: Terms, roster: &mut Roster, journal: &mut Journal) -> Self {
        journal.note(|| {
            Entry::Game(record::Game {
                version: record::VERSION,
                map: terms.map.name.clone(),
                arena: terms.map.map.clone(),
                seed: terms.seed,
                rounds: terms.rounds,
                tick_ms: terms.pace.interval.as_millis() as u64,
            })
        });
        let mut game = Self {
            rng: ChaCha8Rng::seed_from_u64(terms.seed),
            terms,
            stage: Stage::Over,
            paused: false,
            rounds_played: 0,
            quorum: 1,
            departed: Vec::new(),
        };
        game.begin_round(&roster.players, journal);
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
    pub(crate) fn due(&self, roster: &Roster) -> Option<Instant> {
        let (pace, players) = (self.terms.pace, &roster.players);
        match &self.stage {
            _ if self.paused || self.lacks_players(roster) => None,
            Stage::Round { referee, since } if referee.has_ticked() => {
                Some(pace.due(*since, referee.asked().map(|id| &players[id])))
            }
            Stage::Round { since, .. } => Some(*since + pace.lead_in(players)),
            Stage::Break { until, .. } => Some(*until),
            Stage::Over => None,
        }
    }

    /// Does what has fallen due.
    pub(crate) fn advance(&mut self, roster: &mut Roster, journal: &mut Journal) {
        let now = Instant::now();
        if self.terms.pace.lockstep {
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
            self.free_seats(roster);
        }
        if let Stage::Break { dead, .. } = &self.stage
            && self.due(roster).is_some_and(|due| due <= Instant::now())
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
            *since = Instant::now();
        }
    }

    /// Breaks off the round, which then counts for nothing and is played again.
    pub(crate) fn restart_round(&mut self, roster: &mut Roster, journal: &mut Journal) {
        self.paused = false;
        self.end_round(None, &mut roster.players, journal);
    }

    /// Ends the game, whether or not it is over.
    pub(crate) fn finish(mut self, roster: &mut Roster, journal: &mut Journal) -> Outcome {
        let stopped = !self.is_over();
        self.end_round(None, &mut roster.players, journal);
        let mut tallies = self.departed;
        tallies.extend(roster.players.iter_mut().filter_map(Player::close_tally));
        let outcome = Outcome::new(self.terms, self.rounds_played, stopped, tallies);
        journal.note(|| Entry::GameEnd {
            standings: outcome.standings(),
        });
        outcome
    }

    fn begin_round(&mut self, players: &[Player], journal: &mut Journal) {
        self.quorum = self.quorum.max(players.len().min(2));
        let number = self.rounds_played + 1;
        let referee = Box::new(Referee::new(
            number,
            &self.terms.map.map,
            players,
            &mut self.rng,
        ));
        // Names may still arrive, so the record gets this entry with the first tick.
        journal.show(&referee.opening(players));
        self.stage = Stage::Round {
            referee,
            since: Instant::now(),
        };
    }

    fn tick(&mut self, due: Instant, players: &mut [Player], journal: &mut Journal) {
        let Stage::Round { referee, since } = &mut self.stage else {
            return;
        };
        *since = self.terms.pace.count_from(due, Instant::now());
        // In lockstep a player learns of its death only after it has answered its last state.
        // Otherwise that answer could arrive in the next round, and the game would not repeat.
        referee.announce_deaths(players);
        let goes_on = referee.tick(players, &mut self.rng, journal);
        if !self.terms.pace.lockstep {
            referee.announce_deaths(players);
        }
        if !goes_on {
            let winner = referee.settle(players);
            self.rounds_played += 1;
            self.end_round(winner, players, journal);
            if self.rounds_played == self.terms.rounds {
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
            until: Instant::now() + self.terms.pace.between_rounds(),
            dead: dead.into_iter().map(|id| players[id].ticket).collect(),
        };
    }

    /// Unseats those who have left. Nobody waits for a launched bot to come back.
    fn free_seats(&mut self, roster: &mut Roster) {
        for mut player in roster.remove(|player| player.departure().is_some()) {
            player.note_departure();
            self.departed.extend(player.close_tally());
        }
        if self.lacks_players(roster) && self.departed.iter().any(Tally::forfeited) {
            self.stage = Stage::Over;
        }
    }
}
