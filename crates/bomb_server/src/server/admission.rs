//! Who gets a seat, and who loses one between games.

use std::net::TcpStream;

use super::Server;
use crate::client::Client;
use crate::game::Game;
use crate::launcher::{LaunchError, Launched};
use crate::net::{Channel, turn_away};
use crate::player::{Player, Source};
use crate::saved_game::SavedGame;

/// The most connections handled between two looks at the clock.
const ARRIVALS_AT_ONCE: usize = 16;

impl Server<'_> {
    /// Lets clients in, and launches the bots that are still to come.
    pub(super) fn admit(&mut self, has_incoming: bool) -> Result<(), LaunchError> {
        // Asked before accepting, for a bot may connect and exit in one breath.
        let overdue = self.launcher.is_overdue();
        if has_incoming || overdue {
            for _ in 0..ARRIVALS_AT_ONCE {
                let Some(stream) = self.listeners.accept() else {
                    break;
                };
                self.greet(stream);
            }
        }
        match self.launch(overdue) {
            Err(error) if self.screen.is_some() => self.notify(error),
            launched => launched?,
        }
        Ok(())
    }

    /// The most players that the next round can have.
    pub(super) fn seats(&self) -> usize {
        let saved_game = self.saved_game.as_ref();
        saved_game.map_or(self.settings.map.seats, SavedGame::players)
    }

    /// The seats that are neither taken nor promised to a bot.
    pub(super) fn spare_seats(&self) -> usize {
        let claimed = self.roster.len() + self.launcher.expected();
        self.seats().saturating_sub(claimed)
    }

    /// Unseats those who have left. With no screen a launched bot stays, to forfeit in tick 1:
    /// nobody is there to replace it.
    pub(super) fn free_seats(&mut self) {
        let stays = |player: &Player| player.is_launched() && self.screen.is_none();
        let left = self
            .roster
            .remove(|player| player.departure().is_some() && !stays(player));
        for player in left {
            if let Some(departure) = player.departure() {
                self.notice = Some(format!("{} {departure}", player.name()));
            }
        }
    }

    fn launch(&mut self, overdue: bool) -> Result<(), LaunchError> {
        if let Some((channel, bot)) = self.launcher.take_arrival(overdue)? {
            self.seat_client(channel, Some(bot));
        }
        if overdue {
            self.launcher.give_up()?;
        }
        self.launcher.start_next()
    }

    fn greet(&mut self, stream: TcpStream) {
        let bot = is_local(&stream)
            .then(|| self.launcher.claim(&stream))
            .flatten();
        let closed = self.launcher.has_private_seats()
            || self.game().is_some_and(Game::is_in_round)
            || self.spare_seats() == 0;
        if closed && bot.is_none() {
            return turn_away(stream);
        }
        self.seat_client(Channel::Socket(stream), bot);
    }

    fn seat_client(&mut self, channel: Channel, bot: Option<Launched>) {
        let client = Box::new(Client::new(channel, self.startup));
        self.roster.seat(Source::Client(client), bot);
        self.start_if_ready();
    }
}

fn is_local(stream: &TcpStream) -> bool {
    match (stream.peer_addr(), stream.local_addr()) {
        (Ok(peer), Ok(local)) => peer.ip().is_loopback() || peer.ip() == local.ip(),
        // It has already been reset, as happens when a bot crashes at once.
        _ => true,
    }
}
