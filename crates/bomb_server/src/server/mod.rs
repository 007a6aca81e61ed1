//! The event loop.

mod admission;
mod controls;

use std::io;
use std::os::fd::AsFd;
use std::sync::Arc;
use std::time::{Duration, Instant};

use formats::Orders;
use launch::{Interrupts, Moment, poll_until};
use rustix::event::{PollFd, PollFlags};

use crate::client::Client;
use crate::game::Game;
use crate::journal::Journal;
use crate::launcher::Launcher;
use crate::net::Listeners;
use crate::outcome::Outcome;
use crate::roster::Roster;
use crate::saved_game::SavedGame;
use crate::screen::Screen;
use crate::settings::Settings;
use crate::setup::Setup;
use crate::{Error, Options};

/// The loop wakes at least this often, to read on from clients that have used up their allowance.
const HEARTBEAT: Duration = Duration::from_millis(250);

enum Phase {
    Lobby,
    Playing(Box<Game>),
    /// The end screen.
    Results,
}

pub(crate) struct Server<'a> {
    listeners: Listeners,
    launcher: Launcher,
    roster: Roster,
    journal: &'a mut Journal,
    interrupts: &'a Interrupts,
    screen: Option<Screen>,
    phase: Phase,
    /// The settings of the game in play, or else of the next.
    settings: Settings,
    /// The game to play on from, until it starts.
    saved_game: Option<SavedGame>,
    /// The extra time for each client's first answer.
    startup: Duration,
    /// The interval that turbo switches to.
    other_interval: Duration,
    /// The first game starts by itself with this many players.
    starts_with: Option<usize>,
    /// The latest remark for the user.
    notice: Option<String>,
    /// Of the latest game.
    outcome: Option<Outcome>,
    done: bool,
}

impl<'a> Server<'a> {
    pub(crate) fn new(
        options: &Options,
        orders: Option<Orders>,
        setup: Setup,
        listeners: Listeners,
        journal: &'a mut Journal,
        interrupts: &'a Arc<Interrupts>,
        on_screen: bool,
    ) -> Result<Self, Error> {
        let launcher = Launcher::new(options, orders, journal.log.clone());
        let mut server = Self {
            listeners,
            launcher,
            roster: Roster::default(),
            journal,
            interrupts,
            screen: None,
            phase: Phase::Lobby,
            settings: setup.settings,
            saved_game: setup.saved_game,
            startup: options.startup,
            other_interval: controls::other_interval(options.tick),
            starts_with: setup.starts_with,
            notice: None,
            outcome: None,
            done: false,
        };
        if options.human {
            server.toggle_human();
        }
        if on_screen {
            let screen = Screen::open(server.view(), Arc::clone(interrupts));
            server.screen = Some(screen.map_err(Error::Terminal)?);
        }
        Ok(server)
    }

    /// Serves to the end, and gives the outcome of the last game, if there was one.
    pub(crate) fn run(mut self) -> Result<Option<Outcome>, Error> {
        let served = self.serve();
        self.finish_game();
        // The clients go first, since closing the screen waits for the terminal.
        drop((self.listeners, self.launcher));
        self.roster.dismiss();
        self.journal.log.flush();
        self.screen
            .map(Screen::close)
            .transpose()
            .map_err(Error::Terminal)?;
        served.map(|()| self.outcome)
    }

    fn serve(&mut self) -> Result<(), Error> {
        let mut heartbeat = Moment::now();
        while !self.done && !self.interrupts.received() {
            let Events {
                clients,
                has_incoming,
                has_controls,
            } = self.wait(heartbeat)?;
            let now = Moment::now();
            self.roster.handle_events(&clients, now);
            if now >= heartbeat {
                self.roster.clients().for_each(Client::renew_allowance);
                heartbeat = now + HEARTBEAT;
            }
            if has_controls {
                self.handle_controls();
            }
            self.advance();
            self.admit(has_incoming)?;
            if self
                .screen
                .as_mut()
                .is_some_and(|screen| screen.wants_view(Instant::now()))
            {
                self.show();
            }
        }
        Ok(())
    }

    /// Sleeps until something happens or falls due.
    fn wait(&self, heartbeat: Moment) -> io::Result<Events> {
        let readable = |fd| PollFd::from_borrowed_fd(fd, PollFlags::IN);
        let mut fds: Vec<PollFd> = self.roster.interests().collect();
        let clients = fds.len();
        let listeners = self.listeners.sockets(Moment::now());
        fds.extend(listeners.iter().map(|listener| readable(listener.as_fd())));
        let sockets = fds.len();
        fds.extend(self.screen.as_ref().map(|screen| readable(screen.as_fd())));
        let keys = sockets..fds.len();
        fds.extend(self.launcher.notices().map(readable));
        fds.push(readable(self.interrupts.as_fd()));

        let view_due = self.screen.as_ref().and_then(Screen::view_due);
        let deadlines = [
            self.game().and_then(|game| game.due(&self.roster)),
            self.launcher.deadline(),
            view_due.map(|due| Moment::now() + due.saturating_duration_since(Instant::now())),
            self.is_ready_to_start().then(Moment::now),
        ];
        let deadline = deadlines.into_iter().flatten().fold(heartbeat, Moment::min);
        poll_until(&mut fds, Some(deadline))?;

        let any_ready = |fds: &[PollFd]| fds.iter().any(|fd| !fd.revents().is_empty());
        Ok(Events {
            clients: fds[..clients].iter().map(PollFd::revents).collect(),
            has_incoming: any_ready(&fds[clients..sockets]),
            has_controls: any_ready(&fds[keys]),
        })
    }

    fn game(&self) -> Option<&Game> {
        match &self.phase {
            Phase::Playing(game) => Some(game),
            Phase::Lobby | Phase::Results => None,
        }
    }

    fn advance(&mut self) {
        let Phase::Playing(game) = &mut self.phase else {
            self.free_seats();
            return self.start_if_ready();
        };
        let lacked_players = game.lacks_players(&self.roster);
        game.advance(&mut self.roster, self.journal);
        if game.is_over() {
            self.finish_game();
            self.phase = Phase::Results;
            self.done |= self.screen.is_none();
        } else if game.lacks_players(&self.roster) && !lacked_players {
            self.journal
                .log
                .write("too few players are left; waiting for another to join");
        }
        self.done |= self.screen.is_none() && self.journal.reader_left();
    }

    fn is_ready_to_start(&self) -> bool {
        let enough = |wanted| (wanted..=self.seats()).contains(&self.roster.len());
        self.starts_with.is_some_and(enough) && self.launcher.expected() == 0
    }

    fn start_if_ready(&mut self) {
        if self.is_ready_to_start() {
            self.start_game();
        }
    }

    fn start_game(&mut self) {
        (self.starts_with, self.notice) = (None, None);
        let game = Game::start(
            self.settings.clone(),
            self.saved_game.take(),
            &mut self.roster,
            self.journal,
        );
        self.phase = Phase::Playing(Box::new(game));
    }

    /// Ends the game in play, if there is one, and returns to the lobby.
    fn finish_game(&mut self) {
        if let Phase::Playing(game) = std::mem::replace(&mut self.phase, Phase::Lobby) {
            let outcome = game.finish(&mut self.roster, self.journal);
            outcome.forfeits().for_each(|forfeit| self.notify(forfeit));
            outcome
                .warning()
                .into_iter()
                .for_each(|warning| self.notify(warning));
            self.outcome = Some(outcome);
            self.settings.seed = self.settings.seed.wrapping_add(1);
        }
    }

    fn notify(&mut self, remark: impl ToString) {
        let remark = plain_text::inert(remark.to_string());
        self.journal.log.write(&remark);
        self.notice = Some(remark);
    }
}

struct Events {
    /// One for each of the roster's interests.
    clients: Vec<PollFlags>,
    /// Whether a connection waits to be accepted.
    has_incoming: bool,
    /// Whether the screen has sent a control.
    has_controls: bool,
}
