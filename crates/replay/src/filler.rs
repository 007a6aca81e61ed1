//! A Filler transcript as pictures.

use std::cmp::Ordering;
use std::io::BufRead;

use filler_rules::wire::transcript::{Event, Outcome, Transcript};
use filler_rules::{Board, Seat, wire};
use grid_core::{Bitboard, Piece, Point, Size};

use crate::picture::{Cell, Picture, Setting, Who, shortened};
use crate::source::Fault;

pub(crate) fn pictures(
    input: impl BufRead,
    mut show: impl FnMut(&Picture) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut transcript = Transcript::new(input)?;
    let mut picture = opening(transcript.board(), transcript.commands());
    show(&picture)?;
    let mut ending = Err(Fault::CutShort);
    while let Some(event) = transcript.next_event()? {
        match event {
            Event::Turn(seat, piece, outcome) => {
                paint_board(&mut picture, transcript.board());
                play_turn(&mut picture, transcript.board(), seat, &piece, outcome);
                picture.moment.piece = Some((who(seat), piece));
                show(&picture)?;
            }
            Event::HungUp(seat) => put_out(&mut picture, seat, "hung up".to_owned()),
            Event::Crashed(seat, crash) => {
                put_out(&mut picture, seat, format!("crashed: {}", crash.text()));
            }
            Event::End => {
                paint_board(&mut picture, transcript.board());
                (picture.moment.caption, picture.moment.piece) = (verdict(&picture.scores), None);
                show(&picture)?;
                ending = Ok(());
            }
        }
    }
    ending
}

pub(crate) fn sent(input: impl BufRead, wanted: usize) -> Result<Vec<u8>, Fault> {
    let mut transcript = Transcript::new(input)?;
    let mut last = 0;
    while let Some(event) = transcript.next_event()? {
        if let Event::Turn(seat, piece, _) = event {
            last += 1;
            if last == wanted {
                return Ok(transcript.sent(seat, &piece));
            }
        }
    }
    Err(Fault::NoSuchTurn { wanted, last })
}

fn opening(board: &Board, commands: &[Option<Vec<u8>>]) -> Picture {
    let size @ Size { rows, cols } = board.size();
    let mut picture = Picture::blank(Setting {
        game: "Filler",
        subtitle: format!("{rows} × {cols}"),
        rows,
        cols,
        players: commands.len(),
        pace: (size.area().isqrt() as u32 / 2).clamp(4, 100),
    });
    for ((card, seat), command) in picture.cards.iter_mut().zip(Seat::ALL).zip(commands) {
        card.badge = seat.letter().to_string();
        card.name = shortened(command.as_deref().unwrap_or(b"human"));
    }
    picture.moment.caption = "The game begins".to_owned();
    paint_board(&mut picture, board);
    picture
}

fn paint_board(picture: &mut Picture, board: &Board) {
    picture.cells.fill(Cell::Wall);
    picture.paint(board.free().points(), Cell::Floor);
    // In a solo game, the cells of the empty seat are just obstacles.
    for seat in Seat::ALL.into_iter().take(picture.cards.len()) {
        picture.paint(board.cells(seat).points(), Cell::Held(who(seat)));
    }
}

fn play_turn(picture: &mut Picture, board: &Board, seat: Seat, piece: &Piece, outcome: Outcome) {
    let letter = seat.letter();
    let could_move = || !board.legal_anchors(seat, piece).is_empty();
    picture.moment.turn += 1;
    let reason = match outcome {
        Outcome::Placed(Point { row, col }, covered) => {
            picture.paint(covered, Cell::Fresh(who(seat)));
            picture.scores[seat.index()] += 1;
            picture.moment.caption = format!("{letter} plays {row} {col}");
            return;
        }
        Outcome::Unknown => {
            picture.moment.caption = format!("{letter} is to move");
            return;
        }
        Outcome::Fault(wire::Fault::Timeout) => "timed out".to_owned(),
        _ if !could_move() => "no room for its piece".to_owned(),
        Outcome::Fault(wire::Fault::BadInput) => {
            "hung up, or sent a line that is no move".to_owned()
        }
        Outcome::Refused(corner, why) => {
            let covered = picture.size().points().filter(|cell| {
                let (row, col) = (
                    cell.row.saturating_sub(corner.row),
                    cell.col.saturating_sub(corner.col),
                );
                piece.contains(Point::new(row, col))
            });
            picture.paint(covered, Cell::Refused);
            format!("illegal move {} {}: {why}", corner.row, corner.col)
        }
    };
    picture.moment.caption = format!("{letter} is out");
    put_out(picture, seat, reason);
}

fn put_out(picture: &mut Picture, seat: Seat, reason: String) {
    let card = &mut picture.cards[seat.index()];
    (card.out, card.note) = (true, reason);
}

fn verdict(scores: &[u64]) -> String {
    let wins = |seat: Seat, own, other| format!("{} wins, {own} to {other}", seat.letter());
    match *scores {
        [one, two] => match one.cmp(&two) {
            Ordering::Greater => wins(Seat::One, one, two),
            Ordering::Less => wins(Seat::Two, two, one),
            Ordering::Equal => format!("A tie, at {one} each"),
        },
        _ => "The game is over".to_owned(),
    }
}

fn who(seat: Seat) -> Who {
    seat.index() as Who
}
