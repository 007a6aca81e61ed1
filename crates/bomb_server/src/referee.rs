//! Plays one round: takes the players' commands to the rules, and the rules' verdicts back.

use bomb_rules::record::{Entrant, Entry, Say, Step, Tick};
use bomb_rules::wire::{Format, StateWriter};
use bomb_rules::{Command, Map, PlayerId, Round};
use grid_core::Bitboard;
use launch::Moment;
use rand::Rng;

use crate::client::Client;
use crate::journal::Journal;
use crate::net::{Departure, TOTAL_OUTPUT_LIMIT};
use crate::player::Player;
use crate::saved_game::{SavedGame, commands_of};

/// Every method takes the same players, in order of id.
pub(crate) struct Referee {
    number: u32,
    round: Round,
    has_ticked: bool,
    /// The game that this round plays on from, until its first tick.
    saved_game: Option<SavedGame>,
    /// Players who have been hit and not yet told.
    untold_deaths: Vec<PlayerId>,
}

impl Referee {
    pub(crate) fn new(number: u32, map: &Map, players: &[Player], rng: &mut impl Rng) -> Self {
        Self::of(number, Round::new(map, players.len(), rng))
    }

    /// A round whose first tick sends the states of the saved turn again.
    pub(crate) fn resume(game: SavedGame) -> Self {
        let referee = Self::of(game.round_number(), game.round());
        Self {
            saved_game: Some(game),
            ..referee
        }
    }

    fn of(number: u32, round: Round) -> Self {
        Self {
            number,
            round,
            has_ticked: false,
            saved_game: None,
            untold_deaths: Vec::new(),
        }
    }

    pub(crate) fn has_ticked(&self) -> bool {
        self.has_ticked
    }

    pub(crate) fn is_resuming(&self) -> bool {
        self.saved_game.is_some()
    }

    /// The players who were sent a state in the latest tick.
    pub(crate) fn asked(&self) -> impl Iterator<Item = PlayerId> {
        let living = self.round.living().map(|(id, _)| id);
        living.chain(self.untold_deaths.iter().copied())
    }

    /// Shows the round's start. Names may still arrive, so the record gets it with the first tick.
    pub(crate) fn preview(&self, players: &[Player], journal: &mut Journal) {
        match &self.saved_game {
            Some(game) => history(game, players).for_each(|entry| journal.show(&entry)),
            None => journal.show(&self.opening(players)),
        }
    }

    fn opening(&self, players: &[Player]) -> Entry {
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
        let saved_tick = if self.has_ticked {
            None
        } else {
            self.open(players, journal)
        };
        let (commands, mut left, mut says) = match saved_tick {
            Some(tick) => (commands_of(&tick), tick.left, tick.says),
            None => (self.run_commands(players, rng), Vec::new(), Vec::new()),
        };
        left.extend(self.kill_leavers(players));
        let tick = self.describe(players, &commands, left);
        let blasts = if tick.last {
            self.round.burn_last_fuses()
        } else {
            self.send_states(players, journal.next_turn());
            self.round.burn_fuses()
        };
        self.untold_deaths
            .extend(blasts.deaths.iter().map(|death| death.player));

        let goes_on = !tick.last;
        journal.note_tick(|| {
            says.extend(take_says(players));
            Tick {
                flames: blasts.flames.points().collect(),
                deaths: blasts.deaths,
                says,
                scores: self.scores(players),
                ..tick
            }
        });
        goes_on
    }

    pub(crate) fn announce_deaths(&mut self, players: &mut [Player]) {
        for id in self.untold_deaths.drain(..) {
            players[id].tell(Format::dead);
        }
    }

    /// Credits the round's points and its win.
    pub(crate) fn settle(&self, players: &mut [Player]) -> Option<PlayerId> {
        let winner = self.round.winner();
        for (id, score) in self.scores(players).into_iter().enumerate() {
            if let Some(tally) = &mut players[id].tally {
                tally.score = score;
                tally.wins = tally.wins.saturating_add((winner == Some(id)).into());
            }
        }
        winner
    }

    /// Sends the round end, and gives the ids of the dead, whose commands count for nothing.
    pub(crate) fn close(&mut self, players: &mut [Player]) -> Vec<PlayerId> {
        self.announce_deaths(players);
        for player in players.iter_mut() {
            player.tell(Format::round_end);
            player.drop_commands(Moment::now());
        }
        let ids = 0..players.len();
        ids.filter(|&id| !self.round.players()[id].alive).collect()
    }

    /// Opens the tallies and the round's record. Gives the saved tick, if one is to be sent again.
    fn open(&mut self, players: &mut [Player], journal: &mut Journal) -> Option<Tick> {
        self.has_ticked = true;
        let saved_game = self.saved_game.take();
        match &saved_game {
            Some(game) => history(game, players).for_each(|entry| match entry {
                Entry::Tick(tick) => journal.note_tick(|| tick),
                entry => journal.note(|| entry),
            }),
            None => journal.note(|| self.opening(players)),
        }
        for player in players.iter_mut() {
            player.begin_round(journal.next_turn());
        }
        let game = saved_game?;
        let tallies = players
            .iter_mut()
            .filter_map(|player| player.tally.as_mut());
        for (tally, before) in tallies.zip(&game.before.players) {
            (tally.wins, tally.score) = (before.wins, before.score);
        }
        game.tick
    }

    fn run_commands(&mut self, players: &mut [Player], rng: &mut impl Rng) -> Vec<Command> {
        let commands: Vec<Command> = players.iter_mut().map(Player::take_command).collect();
        self.round.begin_tick(rng);
        self.round.run_commands(&commands, rng);
        commands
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

    fn send_states(&self, players: &mut [Player], turn: u64) {
        let (writer, mut state) = (StateWriter::of(&self.round), Vec::new());
        let mut backlog = total_backlog(players);
        for (id, _) in self.round.living() {
            if let Some(tally) = &mut players[id].tally {
                tally.turn = turn;
            }
            let Some(client) = players[id].client_mut() else {
                continue;
            };
            state.clear();
            writer.write(id, client.format(), &mut state);
            client.answers_mut().ask(Moment::now());
            backlog -= client.backlog();
            client.send(&state);
            backlog += client.backlog();
            while backlog > TOTAL_OUTPUT_LIMIT {
                drop_furthest_behind(players);
                backlog = total_backlog(players);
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
        both.map(|(player, now)| banked(player).saturating_add(now.points.into()))
            .collect()
    }
}

fn total_backlog(players: &[Player]) -> usize {
    let clients = players.iter().filter_map(Player::client);
    clients.map(Client::backlog).sum()
}

fn drop_furthest_behind(players: &mut [Player]) {
    let clients = players.iter_mut().filter_map(Player::client_mut);
    if let Some(client) = clients.max_by_key(|client| client.backlog()) {
        client.disconnect(Departure::FurthestBehind);
    }
}

/// A saved game's past, under the names of those who now have the seats.
fn history(game: &SavedGame, players: &[Player]) -> impl Iterator<Item = Entry> {
    game.history_under(Vec::from_iter(players.iter().map(Player::name)))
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
