//! The seated players. During a round, a player's place here is its id.

use std::time::{Duration, Instant};

use child_process::{Child, poll_until};
use rustix::event::{PollFd, PollFlags};

use crate::client::Client;
use crate::player::{Player, Source, Ticket};

/// At the end, how long a slow reader has to take its last messages, and then a bot to exit.
const FAREWELL: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(crate) struct Roster {
    pub(crate) players: Vec<Player>,
    arrivals: Ticket,
}

impl Roster {
    pub(crate) fn len(&self) -> usize {
        self.players.len()
    }

    pub(crate) fn seat(&mut self, source: Source, process: Option<Child>) {
        let mut taken: Vec<usize> = self.players.iter().map(|player| player.seat).collect();
        taken.sort_unstable();
        let first_gap = (0..taken.len()).find(|&seat| taken[seat] != seat);
        let seat = first_gap.unwrap_or(taken.len());
        self.players
            .push(Player::new(self.arrivals, seat, source, process));
        self.arrivals += 1;
    }

    /// Unseats the players that `leaves` picks, and gives them.
    pub(crate) fn remove(&mut self, leaves: impl Fn(&Player) -> bool) -> Vec<Player> {
        self.players
            .extract_if(.., |player| leaves(player))
            .collect()
    }

    pub(crate) fn human(&mut self) -> Option<&mut Player> {
        self.players.iter_mut().find(|player| player.is_human())
    }

    pub(crate) fn clients(&mut self) -> impl Iterator<Item = &mut Client> {
        self.players.iter_mut().filter_map(Player::client_mut)
    }

    /// What to wait for on each open connection.
    pub(crate) fn interests(&self) -> impl Iterator<Item = PollFd<'_>> {
        let clients = self.players.iter().filter_map(Player::client);
        let connections = clients.filter_map(Client::connection);
        connections.map(|connection| PollFd::new(connection, connection.interest()))
    }

    /// Serves the clients, given the events for their [`interests`](Self::interests).
    pub(crate) fn attend(&mut self, events: &[PollFlags], now: Instant) {
        let connected = self.clients().filter(|client| client.departure().is_none());
        for (client, &events) in connected.zip(events) {
            client.attend(events, now);
        }
    }

    /// Hangs up on everyone, and lets the bots exit by themselves before they are killed.
    pub(crate) fn dismiss(mut self) {
        let deadline = Instant::now() + FAREWELL;
        while self.has_output_waiting() && Instant::now() < deadline {
            let mut fds: Vec<PollFd> = self.interests().collect();
            let _ = poll_until(&mut fds, Some(deadline));
            let events: Vec<PollFlags> = fds.iter().map(PollFd::revents).collect();
            self.attend(&events, Instant::now());
        }
        let bots: Vec<Child> = self
            .players
            .into_iter()
            .filter_map(Player::dismiss)
            .collect();
        let deadline = Instant::now() + FAREWELL;
        for bot in bots {
            bot.finish(deadline);
        }
    }

    fn has_output_waiting(&mut self) -> bool {
        self.clients().any(|client| {
            client
                .connection()
                .is_some_and(|link| !link.has_caught_up())
        })
    }
}
