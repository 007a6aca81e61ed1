//! Someone with a seat.

use std::time::Duration;

use bomb_rules::Command;
use bomb_rules::wire::Format;
use launch::{Moment, Process};

use crate::client::Client;
use crate::journal::Journal;
use crate::keyboard::Keyboard;
use crate::launcher::Launched;
use crate::net::Departure;
use crate::tally::Tally;

/// Counts arrivals, so it names one player for the server's whole life.
pub(crate) type Ticket = u64;

/// Where a player's commands come from.
pub(crate) enum Source {
    Client(Box<Client>),
    Keyboard(Keyboard),
}

pub(crate) struct Player {
    pub(crate) ticket: Ticket,
    /// The lowest number that was free when it came. It decides the colour.
    pub(crate) seat: usize,
    /// `None` until it has played a tick of the current game.
    pub(crate) tally: Option<Tally>,
    source: Source,
    /// Its label, or the name under which it has played.
    fixed_name: Option<String>,
    /// Dropping the player ends the bot.
    bot: Option<Launched>,
}

impl Player {
    pub(crate) fn new(ticket: Ticket, seat: usize, source: Source, bot: Option<Launched>) -> Self {
        Self {
            ticket,
            seat,
            tally: None,
            source,
            fixed_name: bot.as_ref().and_then(|bot| bot.spec.label.clone()),
            bot,
        }
    }

    pub(crate) fn is_named(&self) -> bool {
        self.fixed_name.is_some() || self.client().and_then(Client::name).is_some()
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
        self.bot.is_some()
    }

    pub(crate) fn is_on_stdio(&self) -> bool {
        self.bot.as_ref().is_some_and(|bot| bot.spec.on_stdio)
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

    pub(crate) fn drop_commands(&mut self, now: Moment) {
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

    /// Fixes its name, and opens its tally unless it has one, for a round that starts in `turn`.
    pub(crate) fn begin_round(&mut self, turn: u64) {
        let name = self.name();
        self.fixed_name = Some(name.clone());
        let launched = self.is_launched();
        let tally = self.tally.get_or_insert(Tally {
            ticket: self.ticket,
            seat: self.seat,
            name,
            launched,
            turn,
            ..Tally::default()
        });
        tally.begin_round();
    }

    /// Takes the client's last input before a tick, and counts its faults since the tick before.
    /// Says whether it has left a state unanswered for all of its `time_limit`.
    pub(crate) fn collect_answer(&mut self, time_limit: Duration, journal: &mut Journal) -> bool {
        let (Source::Client(client), now) = (&mut self.source, Moment::now()) else {
            return false;
        };
        if client.answers().is_awaited() {
            // The answer may have come in time, while the server was kept from reading it.
            client.receive(now);
        }
        client.flush(now);
        client.renew_allowance();
        let Some(tally) = &mut self.tally else {
            return false;
        };
        if let Some(bot) = &self.bot {
            journal.note_stderr(tally.seat, tally.turn, bot.process.take_stderr());
        }
        if let Some(lines) = client.take_unknown_lines() {
            let cause = format!("sent {}, which is no command", lines.first);
            tally.count_unknown(lines.count, &cause, journal);
        }
        let is_late = client.answers().is_awaited() && client.departure().is_none();
        let overdue = client.answers_mut().close_tick(time_limit);
        tally.count_overdue(overdue);
        if is_late {
            client.answers_mut().miss(now);
            let ms = (time_limit + client.answers().extra_time()).as_millis();
            let cause = match client.unfinished_line() {
                Some(line) => format!("had sent only {line}, with no newline, within {ms} ms"),
                None => format!("did not answer within {ms} ms"),
            };
            tally.count_late(&cause, journal);
        }
        is_late
    }

    /// Notes that its leaving has cost it some of the game.
    pub(crate) fn note_departure(&mut self) {
        let departure = self.departure();
        if let Some(tally) = &mut self.tally {
            tally.left = departure;
        }
    }

    /// Hangs up on a bot that has terms. Its account belongs in the result, and it has no next game
    /// to stay for.
    pub(crate) fn release(&mut self) {
        if let (Some(bot), Source::Client(client)) = (&mut self.bot, &mut self.source)
            && bot.process.has_terms()
        {
            bot.process.stop_meter();
            client.disconnect(Departure::HungUp);
        }
    }

    /// Ends its game. A bot that has hung up has until `deadline` to show why, by its exit status.
    pub(crate) fn close_tally(&mut self, deadline: Moment, journal: &mut Journal) -> Option<Tally> {
        let mut tally = self.tally.take()?;
        if let Some(client) = self.client_mut() {
            tally.times = std::mem::take(client.answers_mut()).times();
        }
        let has_hung_up = tally.left == Some(Departure::HungUp);
        if let Some(bot) = self
            .bot
            .take_if(|bot| has_hung_up || bot.process.has_terms())
        {
            let mut exit = bot.process.finish(deadline);
            journal.note_stderr(
                tally.seat,
                tally.turn,
                std::mem::take(&mut exit.last_stderr),
            );
            tally.note_exit(exit);
        } else if let Some(bot) = &self.bot {
            journal.note_stderr(tally.seat, tally.turn, bot.process.take_stderr());
        }
        tally.report_departure(journal);
        Some(tally)
    }

    /// Hangs up, and gives the bot's process if it has one.
    pub(crate) fn dismiss(self) -> Option<Process> {
        Some(self.bot?.process)
    }
}
