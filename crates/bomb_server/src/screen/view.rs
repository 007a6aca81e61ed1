//! All that passes between the game and the screen.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use bomb_rules::Command;
use bomb_rules::record::Scene;

use crate::maps::NamedMap;
use crate::pace::Pace;
use crate::player::Ticket;

pub(crate) const TURBO_TICK: Duration = Duration::from_millis(80);

/// A copy of what there is to see. The players' text in it is inert.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct View {
    pub(crate) page: Page,
    pub(crate) address: SocketAddr,
    pub(crate) map: Arc<NamedMap>,
    pub(crate) pace: Pace,
    pub(crate) rounds: u32,
    pub(crate) players: Vec<Seated>,
    pub(crate) bots_expected: usize,
    pub(crate) starts_with: Option<usize>,
    /// The seconds until a person's first move.
    pub(crate) countdown: Option<u64>,
    pub(crate) notice: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Page {
    Lobby,
    Game {
        scene: Scene,
        paused: bool,
        /// Whether the next round lacks a player.
        waiting: bool,
    },
    Results(Scene),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Seated {
    pub(crate) ticket: Ticket,
    pub(crate) seat: usize,
    pub(crate) name: String,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Human,
    Launched,
    Visitor,
}

/// What a key asks of the server.
#[derive(Debug, PartialEq)]
pub(crate) enum Control {
    Choose(Arc<NamedMap>),
    Kick(Ticket),
    AddBot(&'static str),
    ToggleHuman,
    ToggleTurbo,
    Start,
    Play(Command),
    Pause,
    RestartRound,
    ToLobby,
    Quit,
}

impl View {
    pub(super) fn human_seat(&self) -> Option<usize> {
        let human = self
            .players
            .iter()
            .find(|player| player.kind == Kind::Human);
        human.map(|player| player.seat)
    }

    /// The round and tick on show, if a game is.
    pub(super) fn moment(&self) -> Option<(u32, u32)> {
        match &self.page {
            Page::Game { scene, .. } => Some((scene.round, scene.tick)),
            Page::Lobby | Page::Results(_) => None,
        }
    }
}
