//! One game, from the launch of its players to their end.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io;
use std::os::unix::ffi::OsStrExt;

use filler_rules::wire::transcript::{Note, StderrLine};
use filler_rules::wire::{BoardText, greeting};
use filler_rules::{Driver, Pieces, Protocol, Seat};
use formats::{End, Ending, Orders, Ruling, to_line};
use grid_core::{Bitboard, Piece};
use launch::{Exit, Launch, Pipes, StartError, Starvation};

use crate::link::Link;
use crate::miss::stray_line;
use crate::player::{self, Player};
use crate::{Miss, Rules, Standing, Start, summary};

/// A piece that has been dealt.
#[derive(Debug)]
pub struct Turn {
    /// Counted from 1 over both players, as `replay --turn` counts.
    pub number: usize,
    /// Who is to move.
    pub seat: Seat,
    /// What it is to place.
    pub piece: Piece,
    /// Whether a person is to move, who is sent nothing and reads the transcript.
    pub is_for_person: bool,
    /// Whether the reply comes from a recorded game.
    pub is_recorded: bool,
    /// Whether the referee will have to wait for the reply.
    pub needs_wait: bool,
}

/// What came of a turn.
#[derive(Debug)]
pub struct Answer {
    /// The reply as it came, with its newline if it had one.
    pub line: Vec<u8>,
    /// Why the player is out, if it is.
    pub miss: Option<Miss>,
    /// The line that explains its fault, if it made one.
    pub note: Option<String>,
    /// For the record: what the players have written to stderr since the last answer, as lines.
    pub stderr: String,
}

/// Seat the players, [`deal`](Self::deal) and [`ask`](Self::ask) in turn, and then
/// [`dismiss`](Self::dismiss) them. Warnings go straight to stderr.
pub struct Referee {
    rules: Rules,
    start: Start,
    game: Driver,
    text: BoardText,
    pieces: Pieces,
    /// By seat.
    players: Vec<Player>,
    turns: usize,
    starvation: Starvation,
    orders: Option<Orders>,
    logs_stderr: bool,
    /// Under orders, the seat whose player did not start, which calls the game off.
    empty_seat: Option<(Seat, StartError)>,
}

impl Referee {
    /// A game with both seats empty, which `has_record` or not.
    pub fn new(rules: Rules, start: Start, orders: Option<Orders>, has_record: bool) -> Self {
        Self {
            logs_stderr: has_record && orders.as_ref().is_none_or(|orders| !orders.hides_stderr),
            orders,
            empty_seat: None,
            game: Driver::new(rules.protocol, start.map.board()),
            text: BoardText::new(&start.map),
            pieces: Pieces::new(&start.map, start.seed),
            players: Vec::new(),
            turns: 0,
            starvation: Starvation::default(),
            rules,
            start,
        }
    }

    /// Starts a player in the next seat. Its `line` is a command, or else a path that no shell reads.
    /// If it does not start, it is out.
    pub fn launch(&mut self, line: &OsStr, is_command: bool) -> Result<(), StartError> {
        let seat = self.next_seat();
        let orders = self
            .orders
            .as_ref()
            .and_then(|orders| orders.seats.get(seat.index()));
        let terms = orders.map(|orders| &orders.terms);
        let command = match is_command {
            true => launch::command(line, terms.and_then(|terms| terms.folder.as_deref())),
            false => launch::executable(line),
        };
        let (greeting, max_reply) = (
            greeting(seat, line.as_bytes()),
            self.rules.protocol.max_reply_bytes(),
        );
        let process = Launch::new(command, Pipes::Plain)
            .under(terms)
            .sharing_terminal()
            .logging_stderr(self.logs_stderr)
            .start();
        let link = process.and_then(|process| Ok(Link::to_program(process, &greeting, max_reply)?));
        let name = orders.map_or(line.as_bytes(), |orders| orders.name.as_bytes());
        match self.seat(Standing::new(seat, name, line.as_bytes()), link) {
            Err(error) if self.orders.is_some() => _ = self.empty_seat.get_or_insert((seat, error)),
            seated => seated?,
        }
        Ok(())
    }

    /// Gives the next seat to a person, who types replies on stdin.
    pub fn seat_person(&mut self, name: &[u8]) -> io::Result<()> {
        let link = Link::to_person(self.rules.protocol.max_reply_bytes());
        self.seat(Standing::new(self.next_seat(), name, name), link)
    }

    /// The position, the scores and the winner.
    pub fn game(&self) -> &Driver {
        &self.game
    }

    /// The board's text.
    pub fn text(&mut self) -> &mut BoardText {
        &mut self.text
    }

    /// Each player's account, by seat.
    pub fn standings(&self) -> Vec<&Standing> {
        self.players.iter().map(|player| &player.standing).collect()
    }

    /// The next turn, or `None` if the game is over.
    pub fn deal(&mut self) -> Option<Turn> {
        if self.empty_seat.is_some() {
            return None;
        } else if self.turns == 0 {
            self.begin();
        }
        let recorded = self.start.played.front().map(|turn| turn.seat);
        if let Some(absent) = self
            .game
            .mover()
            .filter(|&mover| recorded == Some(mover.other()))
        {
            self.warn(format_args!(
                "{} had left the recorded game, and stays out",
                self.rules.protocol.letter(absent)
            ));
            self.game.retire();
        }
        let seat = self.game.mover()?;
        let is_decided = !self.game.is_in(seat.other()) && self.game.winner() == Some(seat);
        if self.rules.stop_when_decided && is_decided && self.players.len() == 2 {
            return None;
        }
        self.text.settle_for_players(self.rules.protocol);
        self.turns += 1;
        let piece = self.next_piece();
        let link = self.players[seat.index()].link.as_ref();
        Some(Turn {
            number: self.turns,
            seat,
            piece,
            is_for_person: recorded.is_none() && link.is_some_and(Link::is_person),
            is_recorded: recorded.is_some(),
            needs_wait: recorded.is_none() && !link.is_some_and(Link::has_replied),
        })
    }

    /// Sends `turn` to its player, and judges the reply.
    pub fn ask(&mut self, turn: &Turn) -> Answer {
        let mut stderr = self.take_stderr();
        let player = &mut self.players[turn.seat.index()];
        player.last_asked = Some(turn.number).filter(|_| !turn.is_recorded);
        let (line, miss) = match self.start.played.pop_front() {
            Some(recorded) => (recorded.line, recorded.miss),
            None => player.ask(
                self.text.turn(&turn.piece),
                &self.rules,
                &mut self.starvation,
            ),
        };
        let miss = miss.or_else(|| self.judge(turn, &line).err());
        match &miss {
            Some(miss) => self.put_out(turn, miss, &line),
            None if turn.is_recorded => {}
            None => self.check_manners(turn, &line),
        }
        let note = self.note(turn.seat, turn.number);
        stderr += &self.take_stderr();
        Answer {
            line,
            miss,
            note,
            stderr,
        }
    }

    /// What a player writes before its first turn goes with that turn.
    fn take_stderr(&mut self) -> String {
        let mut lines = String::new();
        for player in self.players.iter_mut().filter(|_| self.logs_stderr) {
            if let (Some(turn), seat) = (player.last_asked, player.standing.seat) {
                lines.extend(
                    player
                        .take_stderr()
                        .into_iter()
                        .map(|text| format!("{}\n", StderrLine { turn, seat, text })),
                );
            }
        }
        lines
    }

    /// The line that explains what `seat` did wrong on the given turn, if anything.
    fn note(&self, seat: Seat, turn: usize) -> Option<String> {
        let fault = self.players[seat.index()].standing.fault.as_ref();
        let note = Note {
            words: &fault.filter(|fault| fault.turn == turn as u64)?.cause,
            dialect: self.rules.protocol.dialect(),
            letter: self.rules.protocol.letter(seat),
            turn,
        };
        Some(plain_text::inert(note.to_string()))
    }

    /// Ends the players that are left, and gives a note on each that has passed a limit.
    pub fn dismiss(&mut self) -> Vec<String> {
        player::dismiss(&mut self.players);
        if let Some(ms) = self.starvation.starved_ms() {
            self.warn(format_args!(
                "the machine was too busy: the game waited {ms} ms for a free core, so a timeout may not be the player's fault"
            ));
        }
        let seats = Seat::ALL.into_iter().take(self.players.len());
        seats.filter_map(|seat| self.disqualify(seat)).collect()
    }

    /// What `--json` prints, with the `trouble` that an output had. Under orders that is a ruling,
    /// and an error means that the machine has spoilt the game.
    pub fn result_line(&mut self, trouble: Option<String>) -> io::Result<String> {
        let mut summary = summary::summary(&self.start, &self.game, &self.standings());
        summary.starved_ms = self.starvation.starved_ms();
        summary.errors.extend(trouble);
        let ruling = match self.empty_seat.take() {
            None if self.orders.is_none() => return Ok(to_line(&summary)),
            None => {
                let exits = self
                    .players
                    .iter_mut()
                    .filter_map(|player| player.exit.take());
                Ruling::Played(
                    summary,
                    exits.map(Exit::into_account).collect::<io::Result<_>>()?,
                )
            }
            Some((seat, StartError::Program(cause))) => {
                Ruling::EmptySeat(seat.index(), End::CannotStart(cause).into())
            }
            Some((_, StartError::Machine(error))) => return Err(error),
        };
        Ok(to_line(&ruling))
    }

    fn disqualify(&mut self, seat: Seat) -> Option<String> {
        let player = &mut self.players[seat.index()];
        let offence = player.exit.as_ref()?.account.end.offence()?;
        let turn = player.out_on.unwrap_or(self.turns);
        player.standing.blame(turn, offence + Note::FORFEITS);
        self.game.disqualify(seat);
        self.note(seat, turn)
    }

    fn next_seat(&self) -> Seat {
        Seat::ALL[self.players.len()]
    }

    fn seat<E: Display>(&mut self, standing: Standing, link: Result<Link, E>) -> Result<(), E> {
        let seat = standing.seat;
        let mut player = Player::new(standing, None);
        let seated = link.map(|link| player.link = Some(link));
        if let Err(error) = &seated {
            player.standing.ended = Ending::Crashed;
            (player.standing).blame(1, format!("could not be started: {error}"));
            self.game.fail_seat(seat);
        }
        self.players.push(player);
        seated
    }

    fn begin(&mut self) {
        if self.players.len() == 1 {
            self.game = self.game.clone().without(Seat::Two);
        }
        if let Some(flaw) = self
            .start
            .map
            .missing_start(&Seat::ALL[..self.players.len()])
        {
            self.warn(format_args!("{}: {flaw}", self.start.name));
        }
    }

    fn next_piece(&mut self) -> Piece {
        let Some(piece) = self.start.stacked.pop_front() else {
            return self.pieces.deal();
        };
        if self.start.stacked.is_empty() {
            self.warn(format_args!(
                "the recorded game does not show its seed, so any pieces after turn {} are new; give the seed with -s to have its own",
                self.turns
            ));
        }
        piece
    }

    fn judge(&mut self, turn: &Turn, line: &[u8]) -> Result<(), Miss> {
        let corner = self
            .rules
            .protocol
            .read_reply(line)
            .ok_or(Miss::Garbled)?
            .corner();
        if let Err(reason) = self.game.play(&turn.piece, corner) {
            self.text.refuse(turn.seat);
            return Err(Miss::Illegal(corner, reason));
        }
        self.text.place(turn.seat, &turn.piece, corner);
        Ok(())
    }

    /// Tells, once for each player, of a legal reply that has passed only by luck.
    fn check_manners(&mut self, turn: &Turn, line: &[u8]) {
        let (protocol, player) = (self.rules.protocol, &mut self.players[turn.seat.index()]);
        if player.has_been_warned {
            return;
        }
        if let Some(stray) = stray_line(protocol, line) {
            player.has_been_warned = true;
            (player.standing).blame(turn.number, format!("{stray}, a legal move"));
        } else if protocol == Protocol::Anfield
            && !player.link.as_ref().is_some_and(Link::reply_came_alone)
        {
            player.has_been_warned = true;
            self.warn(format_args!(
                "on turn {} the reply of {} came in parts or with more behind it, which the school's engine may refuse: send each line in one write",
                turn.number,
                protocol.letter(turn.seat)
            ));
        }
    }

    fn put_out(&mut self, turn: &Turn, miss: &Miss, line: &[u8]) {
        if !matches!(miss, Miss::Illegal(..)) {
            self.game.fail();
        }
        let (protocol, player) = (self.rules.protocol, &mut self.players[turn.seat.index()]);
        let anchors = self.game.board().legal_anchors(turn.seat, &turn.piece);
        let legal_move = (anchors.points().next()).map(|anchor| anchor - turn.piece.anchor());
        player.standing.ended = miss.ending(protocol, legal_move.is_some());
        player.out_on = Some(turn.number).filter(|_| !turn.is_recorded);
        if player.standing.ended != Ending::Finished {
            let mut cause = miss.explain(protocol, line, legal_move);
            if turn.is_recorded {
                cause += " (in the recorded game, so its new player stays out)";
            }
            player.standing.blame(turn.number, cause);
        }
        // 01-edu's players are written for an engine that never closes their input before the end.
        if protocol != Protocol::Anfield {
            player::dismiss([player]);
        } else if self.game.mover().is_none() {
            player::dismiss(&mut self.players);
        }
    }

    fn warn(&self, message: impl Display) {
        cli::report(self.rules.protocol.dialect().referee(), message);
    }
}
