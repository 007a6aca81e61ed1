//! Who gets a seat, and who loses one between games.

use std::net::TcpStream;
use std::time::Instant;

use super::Server;
use crate::client::Client;
use crate::game::Game;
use crate::launcher::LaunchError;
use crate::net::turn_away;
use crate::player::{Player, Source};

/// The most connections handled between two looks at the clock.
const ARRIVALS_AT_ONCE: usize = 16;

impl Server<'_> {
    /// Lets clients in, and launches the bots that are still to come.
    pub(super) fn admit(&mut self, knocked: bool) -> Result<(), LaunchError> {
        // Asked before looking at the door, for a bot may connect and exit in one breath.
        let overdue = self.launcher.is_overdue(Instant::now());
        if knocked || overdue {
            for _ in 0..ARRIVALS_AT_ONCE {
                let Some(stream) = self.door.accept() else {
                    break;
                };
                self.greet(stream);
            }
        }
        let given_up = if overdue {
            self.launcher.give_up()
        } else {
            Ok(())
        };
        match given_up.and_then(|()| self.launcher.start_next()) {
            Err(error) if self.screen.is_some() => self.notify(error),
            launched => launched?,
        }
        Ok(())
    }

    /// The seats that are neither taken nor promised to a bot.
    pub(super) fn spare_seats(&self) -> usize {
        let claimed = self.roster.len() + self.launcher.expected();
        self.terms.map.seats.saturating_sub(claimed)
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

    fn greet(&mut self, stream: TcpStream) {
        let process = is_local(&stream).then(|| self.launcher.claim()).flatten();
        let closed = self.game().is_some_and(Game::is_in_round) || self.spare_seats() == 0;
        if closed && process.is_none() {
            return turn_away(stream);
        }
        let client = Box::new(Client::new(stream));
        self.roster.seat(Source::Client(client), process);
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
