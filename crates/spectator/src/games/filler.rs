//! Filler, of either school. A turn is one piece dealt, to either player.

use std::io::BufRead;

use filler_rules::wire::transcript::{self, Cause, Outcome, Transcript};
use filler_rules::wire::{self, Dialect};
use filler_rules::{Board, Edges, Protocol, Seat};
use grid_core::{Bitboard, Piece, Point, Size};

use super::fault::Fault;
use super::origin::Origin;
use super::wording::{Audience, Wording, shortened};
use crate::aside::Aside;
use crate::cell::Cell;
use crate::frame::{Event, EventKind, Frame, changes};
use crate::patch::Patch;
use crate::picture::{Banner, Card, Dealt, Moment, Picture, Setting};

/// A position, with a nameless card for each seat.
pub fn picture(protocol: Protocol, board: &Board) -> Picture {
    let size @ Size { rows, cols } = board.size();
    let column_first = protocol.dialect() == Dialect::Anfield;
    let (subtitle, unit) = match column_first {
        true => (format!("{cols} × {rows}"), "cells"),
        false => (format!("{rows} × {cols}"), "pieces"),
    };
    let mut picture = Picture::blank(Setting {
        game: "Filler",
        title: String::new(),
        subtitle,
        rows,
        cols,
        pace: (size.area().isqrt() as u32 / 2).clamp(4, 100),
        unit,
        territorial: true,
        column_first,
    });
    picture.cells.fill(Cell::Wall);
    picture.paint(board.free().points(), Cell::Floor);
    for seat in Seat::ALL {
        picture.paint(board.cells(seat).points(), Cell::Held(number(seat)));
        picture.scores.push(0);
        picture.cards.push(Card {
            seat: seat.index(),
            badge: protocol.letter(seat),
            ..Card::default()
        });
    }
    picture
}

pub(super) fn frames(
    input: impl BufRead,
    wording: &Wording,
    origin: &mut Origin,
    mut show: impl FnMut(Frame) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let transcript = Transcript::new(input)?;
    let commands = transcript.commands().iter();
    origin.commands = commands
        .map(|it| it.as_ref().map(plain_text::inert))
        .collect();
    let opening = opening(&transcript, wording);
    show(Frame::opening(&opening))?;
    let mut playback = Playback {
        transcript,
        audience: wording.audience,
        cards: opening.cards.clone(),
        scores: opening.scores.clone(),
        turn: 0,
        events: Vec::new(),
        shown: (opening.cards, opening.scores),
    };
    // The referee tells of a crash after the turn that it spoilt, so such a turn waits one event.
    let mut held: Option<Frame> = None;
    let mut ending = Err(Fault::CutShort);
    loop {
        let event = playback.transcript.next_event();
        if let Ok(Some(transcript::Event::Crashed(seat, crash))) = event {
            playback.put_out(seat, format!("crashed: {}", crash.text()));
            continue;
        }
        if let Some(frame) = held.take() {
            show(playback.complete(frame))?;
        }
        match event? {
            Some(transcript::Event::Turn(seat, piece, outcome)) => {
                if let Outcome::Placed(corner, _) = outcome {
                    let board = playback.transcript.board();
                    origin.has_wrapped |= board.check(seat, &piece, corner, Edges::Strict).is_err();
                }
                let frame = playback.play_turn(seat, &piece, outcome);
                if playback.cards[seat.index()].out && wording.audience == Audience::People {
                    held = Some(frame);
                } else {
                    show(playback.complete(frame))?;
                }
            }
            Some(transcript::Event::HungUp(seat)) => playback.put_out(seat, "hung up".to_owned()),
            Some(transcript::Event::End) => {
                let frame = playback.conclude();
                show(playback.complete(frame))?;
                (ending, origin.seed) = (Ok(()), playback.transcript.seed());
            }
            Some(transcript::Event::Crashed(..)) | None => return ending,
        }
    }
}

pub(super) fn sent(input: impl BufRead, wanted: usize) -> Result<Vec<u8>, Fault> {
    let mut transcript = Transcript::new(input)?;
    let mut last = 0;
    while let Some(event) = transcript.next_event()? {
        if let transcript::Event::Turn(seat, piece, _) = event {
            last += 1;
            if last == wanted {
                return Ok(transcript.sent(seat, &piece));
            }
        }
    }
    Err(Fault::NoSuchTurn { wanted, last })
}

/// The cells that the moment's piece would cover, if it were played as the first of `moves`.
pub(super) fn covered_by(
    setting: &Setting,
    moment: &Moment,
    moves: &[String],
) -> Option<Vec<Point>> {
    let protocol = if setting.column_first {
        Protocol::Anfield
    } else {
        Protocol::PLATEAU
    };
    let line = format!("{}\n", moves.first()?);
    let corner = protocol.read_reply(line.as_bytes())?.corner();
    // École 42's referee lets a piece wrap round.
    let (rows, cols) = (setting.rows as i32, setting.cols as i32);
    let wrapped = |star: Point| Point::new(star.row.rem_euclid(rows), star.col.rem_euclid(cols));
    Some(
        moment
            .dealt
            .as_ref()?
            .points_at(corner)
            .map(wrapped)
            .collect(),
    )
}

fn opening(transcript: &Transcript<impl BufRead>, wording: &Wording) -> Picture {
    let (board, commands) = (transcript.board(), transcript.commands());
    let mut picture = picture(transcript.protocol(), board);
    picture.setting.title = wording.title().unwrap_or_default();
    picture.moment.caption = "The game begins".to_owned();
    picture.scores = transcript.game().scores()[..commands.len()].to_vec();
    picture.cards.truncate(commands.len());
    for (card, command) in picture.cards.iter_mut().zip(commands) {
        let command = || shortened(command.as_deref().unwrap_or(b"human"));
        card.name = wording.name(card.seat).unwrap_or_else(command);
    }
    if commands.len() == 1 {
        // In a solo game, the cells of the empty seat are just obstacles.
        picture.paint(board.cells(Seat::Two).points(), Cell::Wall);
    }
    picture
}

/// It makes frames from moves, since comparing boards would take longer than reading them.
struct Playback<R> {
    transcript: Transcript<R>,
    audience: Audience,
    cards: Vec<Card>,
    scores: Vec<u64>,
    turn: usize,
    /// Those that no frame has carried yet.
    events: Vec<Event>,
    /// The cards and scores as of the last frame.
    shown: (Vec<Card>, Vec<u64>),
}

impl<R: BufRead> Playback<R> {
    /// Adds what has happened to the players since the last frame.
    fn complete(&mut self, mut frame: Frame) -> Frame {
        frame.cards = changes(&self.shown.0, &self.cards);
        frame.scores = changes(&self.shown.1, &self.scores);
        frame.events = std::mem::take(&mut self.events);
        let (stderr, column_first) = (
            self.transcript.take_stderr(),
            self.transcript.protocol() == Protocol::Anfield,
        );
        for lines in stderr
            .chunk_by(|a, b| (a.turn, a.seat) == (b.turn, b.seat))
            .filter(|it| it[0].seat.index() < self.cards.len())
        {
            let texts = lines.iter().map(|line| line.text.clone()).collect();
            frame.asides.push(Aside::new(
                lines[0].turn,
                lines[0].seat.index(),
                texts,
                column_first,
            ));
        }
        self.shown.0.clone_from(&self.cards);
        self.shown.1.clone_from(&self.scores);
        frame
    }

    fn play_turn(&mut self, seat: Seat, piece: &Piece, outcome: Outcome) -> Frame {
        let (protocol, board) = (self.transcript.protocol(), self.transcript.board());
        let (size, letter) = (board.size(), protocol.letter(seat));
        let dealt = Dealt::new(number(seat), piece);
        let (mut cells, mut marks) = (Patch::new(size), Patch::new(size));
        let could_move = || !board.legal_anchors(seat, piece).is_empty();
        self.turn += 1;
        let (deed, brief_cause) = match outcome {
            Outcome::Placed(corner, covered) => {
                self.scores[seat.index()] += match protocol.dialect() {
                    Dialect::Plateau => 1,
                    Dialect::Anfield => covered.len() as u64 - 1,
                };
                cells.paint(size, covered.iter().copied(), Cell::Held(number(seat)));
                marks.paint(size, covered, Cell::Fresh(number(seat)));
                (format!("plays {}", protocol.spell(corner)), None)
            }
            Outcome::Unknown => ("is to move".to_owned(), None),
            Outcome::Fault(wire::Fault::Timeout) => out("timed out"),
            _ if !could_move() => out("no room for its piece"),
            Outcome::Fault(wire::Fault::BadInput) => out("hung up, or sent a line that is no move"),
            Outcome::Refused(corner, why) => {
                let cause = self.transcript.exit(seat).map(|exit| exit.cause);
                if self.audience == Audience::Scripts || cause != Some(Cause::Malformed) {
                    marks.paint(size, dealt.points_at(corner), Cell::Refused);
                }
                out(format!("illegal move {}: {why}", protocol.spell(corner)))
            }
        };
        if let Some(cause) = brief_cause {
            self.put_out(seat, cause);
        }
        Frame {
            cells,
            ..Frame::still(Moment {
                turn: self.turn,
                caption: format!("{letter} {deed}"),
                marks,
                dealt: Some(dealt),
                ..Moment::default()
            })
        }
    }

    /// Scripts get `brief_cause`, and people all that the transcript knows.
    fn put_out(&mut self, seat: Seat, brief_cause: String) {
        let (who, exit) = (seat.index(), self.transcript.exit(seat));
        let card = &mut self.cards[who];
        card.note = match exit {
            Some(exit) if self.audience == Audience::People => plain_text::inert(exit.to_string()),
            _ => brief_cause,
        };
        let kind = match exit {
            Some(exit) if !exit.is_fault() && exit.crash.is_none() => EventKind::Out,
            _ => EventKind::Fault,
        };
        card.out = true;
        let text = format!("{} {}", card.badge, card.note);
        self.events.retain(|event| event.who != Some(who));
        self.events
            .push(Event::new(self.turn, kind, Some(who), text));
    }

    fn conclude(&mut self) -> Frame {
        let offences = Seat::ALL.map(|seat| self.transcript.offence(seat));
        for (card, offence) in self.cards.iter_mut().zip(offences) {
            if let Some(offence) = offence {
                card.note = offence.to_owned();
                let text = format!("{} {offence}", card.badge);
                self.events.push(Event::new(
                    self.turn,
                    EventKind::Fault,
                    Some(card.seat),
                    text,
                ));
            }
        }
        let game = self.transcript.game();
        let is_forfeited = game.forfeit().is_some() || offences != [None; 2];
        let winner = game.winner().map(Seat::index);
        let verdict = |name: fn(&Card) -> String| match (winner, &self.scores[..]) {
            (_, [_]) => "The game is over".to_owned(),
            (None, _) if is_forfeited => "Both forfeit".to_owned(),
            (Some(who), _) if is_forfeited => {
                format!("{} wins by forfeit", name(&self.cards[who]))
            }
            (Some(who), scores) => {
                let name = name(&self.cards[who]);
                format!("{name} wins, {} to {}", scores[who], scores[1 - who])
            }
            (None, scores) => format!("A tie, at {} each", scores[0]),
        };
        let caption = verdict(|card| card.badge.to_string());
        let banner = Banner {
            who: winner,
            text: verdict(|card| card.name.clone()),
        };
        for (who, card) in self.cards.iter_mut().enumerate() {
            card.rank = Some(winner.is_some_and(|winner| winner != who).into());
        }
        (self.events).push(Event::new(
            self.turn,
            EventKind::Result,
            winner,
            caption.clone(),
        ));
        Frame::still(Moment {
            turn: self.turn,
            caption,
            banner: Some(banner),
            is_last: true,
            ..Moment::default()
        })
    }
}

fn out(cause: impl Into<String>) -> (String, Option<String>) {
    ("is out".to_owned(), Some(cause.into()))
}

fn number(seat: Seat) -> u8 {
    seat.index() as u8
}
