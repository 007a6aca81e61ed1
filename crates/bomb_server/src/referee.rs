//! Plays one round: takes the players' commands to the rules, and the rules' verdicts back.

use std::time::Instant;

use bomb_rules::record::{Entrant, Entry, Say, Step, Tick};
use bomb_rules::wire::{Format, StateWriter};
use bomb_rules::{Command, Map, PlayerId, Round};
use grid_core::Bitboard;
use rand::Rng;

use crate::journal::Journal;
use crate::player::Player;

/// Every method takes the same players, in order of id.
pub(crate) struct Referee {
    number: u32,
    round: Round,
    /// Players who have been hit and not yet told.
    doomed: Vec<PlayerId>,
}

impl Referee {
    pub(crate) fn new(number: u32, map: &Map, players: &[Player], rng: &mut impl Rng) -> Self {
        Self {
            number,
            round: Round::new(map, players.len(), rng),
            doomed: Vec::new(),
        }
    }

    pub(crate) fn has_ticked(&self) -> bool {
        self.round.tick() > 0
    }

    /// The players who were sent a state in the latest tick.
    pub(crate) fn asked(&self) -> impl Iterator<Item = PlayerId> {
        let living = self.round.living().map(|(id, _)| id);
        living.chain(self.doomed.iter().copied())
    }

    /// The entry that opens the round.
    pub(crate) fn opening(&self, players: &[Player]) -> Entry {
        let entrant = |(player, start): (&Player, &bomb_rules::Player)| Entrant {
            name: player.name(),
            seat: player.seat,
            wins: player.tally.as_ref().map_or(0, |tally| tally.wins),
            score: banked(player),
            at: start.position,
        };
        Entry::Round {
            round: self.number,
            players: players
                .iter()
                .zip(self.round.players())
                .map(entrant)
                .collect(),
        }
    }

    /// Plays a tick, and says whether the round goes on. The dead wait for
    /// [`announce_deaths`](Self::announce_deaths).
    pub(crate) fn tick(
        &mut self,
        players: &mut [Player],
        rng: &mut impl Rng,
        journal: &mut Journal,
    ) -> bool {
        let now = Instant::now();
        for client in players.iter_mut().filter_map(Player::client_mut) {
            client.flush(now);
            client.renew_allowance();
        }
        if !self.has_ticked() {
            players.iter_mut().for_each(Player::begin_playing);
            journal.note(|| self.opening(players));
        }

        let commands: Vec<Command> = players.iter_mut().map(Player::take_command).collect();
        self.round.begin_tick(rng);
        self.round.run_commands(&commands, rng);
        let left = self.kill_leavers(players);
        let mut tick = self.describe(players, &commands, left);
        let blasts = if tick.last {
            self.round.burn_last_fuses()
        } else {
            self.send_states(players);
            self.round.burn_fuses()
        };
        self.doomed
            .extend(blasts.deaths.iter().map(|death| death.player));
        (tick.flames, tick.deaths) = (blasts.flames.points().collect(), blasts.deaths);

        let goes_on = !tick.last;
        journal.note(|| {
            let (says, scores) = (take_says(players), self.scores(players));
            Entry::Tick(Tick {
                says,
                scores,
                ..tick
            })
        });
        goes_on
    }

    pub(crate) fn announce_deaths(&mut self, players: &mut [Player]) {
        for id in self.doomed.drain(..) {
            players[id].tell(Format::dead);
        }
    }

    /// Credits the round's points and its win.
    pub(crate) fn settle(&self, players: &mut [Player]) -> Option<PlayerId> {
        let winner = self.round.winner();
        for (id, score) in self.scores(players).into_iter().enumerate() {
            if let Some(tally) = &mut players[id].tally {
                tally.score = score;
                tally.wins += u32::from(winner == Some(id));
            }
        }
        winner
    }

    /// Sends the round end, and gives the ids of the dead, whose commands count for nothing.
    pub(crate) fn close(&mut self, players: &mut [Player]) -> Vec<PlayerId> {
        self.announce_deaths(players);
        for player in players.iter_mut() {
            player.tell(Format::round_end);
            player.drop_commands(Instant::now());
        }
        let ids = 0..players.len();
        ids.filter(|&id| !self.round.players()[id].alive).collect()
    }

    fn kill_leavers(&mut self, players: &mut [Player]) -> Vec<PlayerId> {
        let living = self.round.living().map(|(id, _)| id);
        let left: Vec<PlayerId> = living
            .filter(|&id| players[id].departure().is_some())
            .collect();
        for &id in &left {
            self.round.kill(id);
            players[id].note_departure();
        }
        left
    }

    fn send_states(&self, players: &mut [Player]) {
        let (writer, mut state) = (StateWriter::of(&self.round), Vec::new());
        for (id, _) in self.round.living() {
            if let Some(client) = players[id].client_mut() {
                state.clear();
                writer.write(id, client.format(), &mut state);
                client.answers_mut().ask(Instant::now());
                client.send(&state);
            }
        }
    }

    /// The tick as it stands before the fuses burn.
    fn describe(&self, players: &[Player], commands: &[Command], left: Vec<PlayerId>) -> Tick {
        let step = |(id, at): (PlayerId, _)| Step {
            id,
            at,
            command: commands[id],
            json: players[id].format() == Format::Json,
        };
        Tick {
            tick: self.round.tick(),
            sudden_death: self.round.in_sudden_death(),
            last: self.round.is_over(),
            players: self.round.living().map(step).collect(),
            left,
            bombs: self.round.field().bombs().to_vec(),
            ..Tick::default()
        }
    }

    fn scores(&self, players: &[Player]) -> Vec<u64> {
        let both = players.iter().zip(self.round.players());
        both.map(|(player, now)| banked(player) + u64::from(now.points))
            .collect()
    }
}

/// A player's points from earlier rounds.
fn banked(player: &Player) -> u64 {
    player.tally.as_ref().map_or(0, |tally| tally.score)
}

fn take_says(players: &mut [Player]) -> Vec<Say> {
    let say = |(id, player): (PlayerId, &mut Player)| {
        let text = player.client_mut()?.take_words()?;
        Some(Say { id, text })
    };
    players.iter_mut().enumerate().filter_map(say).collect()
}
