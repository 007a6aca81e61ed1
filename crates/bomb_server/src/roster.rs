//! The seated players. During a round, a player's place here is its id.

use std::time::Duration;

use launch::{Moment, Process, poll_until};
use rustix::event::{PollFd, PollFlags};

use crate::client::Client;
use crate::launcher::Launched;
use crate::net::Connection;
use crate::player::{Player, Source, Ticket};

/// At the end, how long a slow reader has to take its last messages, and then a bot to exit.
const SHUTDOWN_GRACE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(crate) struct Roster {
    pub(crate) players: Vec<Player>,
    arrivals: Ticket,
}

impl Roster {
    pub(crate) fn len(&self) -> usize {
        self.players.len()
    }

    pub(crate) fn seat(&mut self, source: Source, bot: Option<Launched>) {
        let mut taken: Vec<usize> = self.players.iter().map(|player| player.seat).collect();
        taken.sort_unstable();
        let first_gap = (0..taken.len()).find(|&seat| taken[seat] != seat);
        let seat = first_gap.unwrap_or(taken.len());
        self.players
            .push(Player::new(self.arrivals, seat, source, bot));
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

    /// What to wait for: an entry for each open connection, and then one for each full pipe.
    pub(crate) fn interests(&self) -> impl Iterator<Item = PollFd<'_>> {
        let clients = self.players.iter().filter_map(Player::client);
        let connections = clients.filter_map(Client::connection);
        let full_pipes = connections.clone().filter_map(Connection::full_pipe);
        connections.map(Connection::interest).chain(full_pipes)
    }

    /// Serves the clients, given the events for their [`interests`](Self::interests).
    pub(crate) fn handle_events(&mut self, events: &[PollFlags], now: Moment) {
        let connected = self.clients().filter(|client| client.departure().is_none());
        for (client, &events) in connected.zip(events) {
            client.handle_events(events, now);
        }
    }

    /// Hangs up on everyone, and lets the bots exit by themselves before they are killed.
    pub(crate) fn dismiss(mut self) {
        let deadline = Moment::now() + SHUTDOWN_GRACE;
        while self.clients().any(|client| client.backlog() > 0) && Moment::now() < deadline {
            let mut fds: Vec<PollFd> = self.interests().collect();
            let _ = poll_until(&mut fds, Some(deadline));
            let events: Vec<PollFlags> = fds.iter().map(PollFd::revents).collect();
            self.handle_events(&events, Moment::now());
        }
        let bots: Vec<Process> = self
            .players
            .into_iter()
            .filter_map(Player::dismiss)
            .collect();
        let deadline = Moment::now() + SHUTDOWN_GRACE;
        for bot in bots {
            bot.finish(deadline);
        }
    }
}
