//! The server's side of the screen: it acts on the keys, and hands over a view.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use super::{Phase, Server};
use crate::keyboard::Keyboard;
use crate::options::USUAL_TICK;
use crate::player::{Player, Source};
use crate::screen::{Control, Kind, Page, Screen, Seated, TURBO_TICK, View};

/// The interval that the turbo key switches to from `interval`.
pub(super) fn other_interval(interval: Duration) -> Duration {
    if interval == TURBO_TICK {
        USUAL_TICK
    } else {
        TURBO_TICK
    }
}

impl Server<'_> {
    pub(super) fn handle_controls(&mut self) {
        for control in self
            .screen
            .as_ref()
            .map(Screen::controls)
            .unwrap_or_default()
        {
            match (control, &mut self.phase) {
                (Control::Quit, _) => self.done = true,
                (Control::ToLobby, _) => self.finish_game(),
                (Control::Pause, Phase::Playing(game)) => game.toggle_pause(),
                (Control::RestartRound, Phase::Playing(game)) => {
                    game.restart_round(&mut self.roster, self.journal);
                }
                (Control::Play(command), Phase::Playing(game)) => {
                    if let Some(human) = self.roster.human().filter(|_| !game.is_paused()) {
                        human.press(command);
                    }
                }
                (control, Phase::Lobby | Phase::Results) => self.handle_between_games(control),
                // A key meant for the lobby, which the game has overtaken.
                (_, Phase::Playing(_)) => {}
            }
        }
    }

    pub(super) fn toggle_human(&mut self) {
        if self.roster.remove(Player::is_human).is_empty() && self.find_seat() {
            self.roster
                .seat(Source::Keyboard(Keyboard::default()), None);
        }
    }

    pub(super) fn show(&self) {
        if let Some(screen) = &self.screen {
            screen.show(self.view());
        }
    }

    pub(super) fn view(&self) -> View {
        let page = match (&self.phase, self.journal.scene().cloned()) {
            (Phase::Playing(game), Some(scene)) => Page::Game {
                scene,
                paused: game.is_paused(),
                waiting: game.lacks_players(&self.roster),
            },
            (Phase::Results, Some(scene)) => Page::Results(scene),
            _ => Page::Lobby,
        };
        let record_failure = self
            .journal
            .failure()
            .map(|error| plain_text::inert(error.to_string()));
        View {
            page,
            address: self.listeners.address(),
            map: Arc::clone(&self.settings.map),
            pace: self.settings.pace,
            rounds: self.settings.rounds,
            players: self.roster.players.iter().map(seated).collect(),
            bots_expected: self.launcher.expected(),
            starts_with: self.starts_with,
            countdown: self.game().and_then(|game| game.countdown(&self.roster)),
            notice: self.notice.clone().or(record_failure),
        }
    }

    fn handle_between_games(&mut self, control: Control) {
        self.notice = None;
        match control {
            Control::Start => self.start_if_possible(),
            Control::Choose(map) => {
                self.saved_game.take_if(|_| map != self.settings.map);
                self.settings.map = map;
            }
            Control::Kick(ticket) => drop(self.roster.remove(|player| player.ticket == ticket)),
            Control::AddBot(level) if self.find_seat() => self.launcher.enqueue_ours(level),
            Control::ToggleHuman => self.toggle_human(),
            Control::ToggleTurbo => {
                mem::swap(&mut self.settings.pace.interval, &mut self.other_interval)
            }
            _ => {}
        }
    }

    fn start_if_possible(&mut self) {
        self.phase = Phase::Lobby;
        let (players, seats) = (self.roster.len(), self.seats());
        if self.launcher.expected() > 0 {
            self.notify("A bot is still on its way.");
        } else if players == 0 {
            self.notify("Nobody is here yet: take a seat with H, or add a bot with B.");
        } else if self.saved_game.is_some() && players != seats {
            self.notify(format!("Playing on from that turn takes {seats} players."));
        } else if players > seats {
            self.notify(format!(
                "This map seats {seats}: choose another, or kick a player."
            ));
        } else {
            self.start_game();
        }
    }

    /// Whether there is a spare seat. If not, it says so.
    fn find_seat(&mut self) -> bool {
        let found = self.spare_seats() > 0;
        if !found {
            self.notify("No seat is free: choose a larger map, or kick a player.");
        }
        found
    }
}

fn seated(player: &Player) -> Seated {
    let kind = match (player.is_human(), player.is_launched()) {
        (true, _) => Kind::Human,
        (_, true) => Kind::Launched,
        _ => Kind::Visitor,
    };
    Seated {
        ticket: player.ticket,
        seat: player.seat,
        name: player.name(),
        kind,
    }
}
