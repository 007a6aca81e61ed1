//! Someone with a seat.

use std::time::Instant;

use bomb_rules::Command;
use bomb_rules::wire::Format;
use child_process::Child;
use result_line::{Ending, MoveTimes};

use crate::client::Client;
use crate::keyboard::Keyboard;
use crate::net::Departure;

/// Counts arrivals, so it names one player for the server's whole life.
pub(crate) type Ticket = u64;

/// Where a player's commands come from.
pub(crate) enum Source {
    Client(Box<Client>),
    Keyboard(Keyboard),
}

/// What a player has done in the current game.
#[derive(Clone)]
pub(crate) struct Tally {
    pub(crate) ticket: Ticket,
    pub(crate) seat: usize,
    pub(crate) name: String,
    pub(crate) launched: bool,
    pub(crate) wins: u32,
    pub(crate) score: u64,
    pub(crate) times: MoveTimes,
    /// Why it left, if it left before its game was over.
    pub(crate) left: Option<Departure>,
}

pub(crate) struct Player {
    pub(crate) ticket: Ticket,
    /// The lowest number that was free when it came. It decides the colour.
    pub(crate) seat: usize,
    /// `None` until it has played a tick of the current game.
    pub(crate) tally: Option<Tally>,
    source: Source,
    fixed_name: Option<String>,
    /// Dropping the player ends the bot.
    process: Option<Child>,
}

impl Tally {
    /// A launched bot that leaves cannot come back, so it gives up the game.
    pub(crate) fn forfeited(&self) -> bool {
        self.launched && self.left.is_some()
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        self.left.map(|departure| match departure {
            Departure::HungUp => Ending::Crashed,
            Departure::LongLine => Ending::BadReply,
            Departure::Deaf => Ending::Timeout,
        })
    }
}

impl Player {
    pub(crate) fn new(ticket: Ticket, seat: usize, source: Source, process: Option<Child>) -> Self {
        Self {
            ticket,
            seat,
            tally: None,
            source,
            fixed_name: None,
            process,
        }
    }

    /// Its name, as inert text.
    pub(crate) fn name(&self) -> String {
        match (&self.fixed_name, self.client().map(Client::name)) {
            (Some(name), _) => name.clone(),
            (None, Some(Some(name))) => plain_text::inert(name),
            (None, Some(None)) => format!("player{}", self.seat),
            (None, None) => "You".to_owned(),
        }
    }

    pub(crate) fn client(&self) -> Option<&Client> {
        match &self.source {
            Source::Client(client) => Some(client),
            Source::Keyboard(_) => None,
        }
    }

    pub(crate) fn client_mut(&mut self) -> Option<&mut Client> {
        match &mut self.source {
            Source::Client(client) => Some(client),
            Source::Keyboard(_) => None,
        }
    }

    pub(crate) fn is_human(&self) -> bool {
        self.client().is_none()
    }

    pub(crate) fn is_launched(&self) -> bool {
        self.process.is_some()
    }

    pub(crate) fn departure(&self) -> Option<Departure> {
        self.client()?.departure()
    }

    pub(crate) fn format(&self) -> Format {
        self.client().map(Client::format).unwrap_or_default()
    }

    pub(crate) fn press(&mut self, command: Command) {
        if let Source::Keyboard(keyboard) = &mut self.source {
            keyboard.press(command);
        }
    }

    /// The pending command, which is thereby used.
    pub(crate) fn take_command(&mut self) -> Command {
        match &mut self.source {
            Source::Client(client) => client.take_command(),
            Source::Keyboard(keyboard) => keyboard.take_command(),
        }
    }

    pub(crate) fn drop_commands(&mut self, now: Instant) {
        match &mut self.source {
            Source::Client(client) => {
                client.flush_command(now);
                client.take_command();
            }
            Source::Keyboard(keyboard) => keyboard.clear(),
        }
    }

    /// Sends the one of `message`'s spellings that suits the client. It asks for no answer.
    pub(crate) fn tell(&mut self, message: fn(Format) -> &'static [u8]) {
        if let Some(client) = self.client_mut() {
            client.send(message(client.format()));
            client.answers_mut().excuse();
        }
    }

    /// Fixes its name, and opens its tally unless it has one.
    pub(crate) fn begin_playing(&mut self) {
        let name = self.name();
        self.fixed_name = Some(name.clone());
        let launched = self.is_launched();
        self.tally.get_or_insert(Tally {
            ticket: self.ticket,
            seat: self.seat,
            name,
            launched,
            wins: 0,
            score: 0,
            times: MoveTimes::default(),
            left: None,
        });
    }

    /// Notes that its leaving has cost it some of the game.
    pub(crate) fn note_departure(&mut self) {
        let departure = self.departure();
        if let Some(tally) = &mut self.tally {
            tally.left = departure;
        }
    }

    pub(crate) fn close_tally(&mut self) -> Option<Tally> {
        let mut tally = self.tally.take()?;
        if let Some(client) = self.client_mut() {
            tally.times = std::mem::take(client.answers_mut()).times();
        }
        Some(tally)
    }

    /// Hangs up, and gives the bot's process if it has one.
    pub(crate) fn dismiss(self) -> Option<Child> {
        self.process
    }
}
