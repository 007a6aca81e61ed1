//! Draws a turn: the board, the piece beside it, and a line on what can be done.

use filler_rules::{IllegalMove, Protocol, Seat};
use ratatui::prelude::*;
use ratatui::widgets::{Paragraph, Wrap};
use spectator::terminal::{Board, Scale, key_line, panel, theme};
use spectator::{Cell, Dealt, Picture, games};

use crate::hand::Hand;
use crate::keys::LEGEND;
use crate::window::Window;

const SIDE_WIDTH: u16 = 22;
/// A narrower terminal shows only the board.
const WIDTH_FOR_SIDE: u16 = 60;

/// Something said in place of the usual status, until the next key.
#[derive(PartialEq)]
pub enum Notice {
    Refused(IllegalMove),
    Thinking,
    NoHint(String),
    Resigning,
}

pub fn draw(hand: &Hand, notice: Option<&Notice>, window: &mut Window, buffer: &mut Buffer) {
    let [title, middle, status_line, keys] = Layout::vertical([
        Constraint::Length(1),
        Constraint::Fill(1),
        Constraint::Length(1),
        Constraint::Length(1),
    ])
    .areas(buffer.area);
    let side_width = if middle.width < WIDTH_FOR_SIDE {
        0
    } else {
        SIDE_WIDTH
    };
    let [board, side] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(side_width)]).areas(middle);

    let picture = picture(hand);
    let in_view = hand.cells_from(hand.corner).chain([hand.grip()]);
    window.draw(&picture, in_view, board, buffer);
    draw_side(hand, &picture, side, buffer);
    heading(hand).render(title, buffer);
    status(hand, notice).centered().render(status_line, buffer);
    key_line(&LEGEND).render(keys, buffer);
}

fn picture(hand: &Hand) -> Picture {
    let [own, other] = [hand.turn.seat, hand.turn.seat.other()].map(|seat| seat.index() as u8);
    let mut picture = games::filler::picture(hand.protocol(), &hand.turn.board);
    picture.paint(hand.lost.iter().flatten().copied(), Cell::Fresh(other));
    let look = match hand.check() {
        Err(_) => Cell::Refused,
        Ok(()) if hand.is_played => Cell::Held(own),
        Ok(()) => Cell::Fresh(own),
    };
    if !hand.legal.is_empty() {
        picture.paint(hand.cells_from(hand.corner), look);
    }
    if let Some(hint) = hand
        .hint
        .filter(|&hint| hint == hand.corner && !hand.is_played)
    {
        picture.paint(hand.cells_from(hint), Cell::Better);
    }
    picture.moment.dealt = Some(Dealt::new(own, &hand.turn.piece.trimmed()));
    picture
}

fn heading(hand: &Hand) -> Line<'static> {
    let goal = match hand.protocol() {
        Protocol::Anfield => "Own more cells than your opponent",
        _ => "Place more pieces than your opponent",
    };
    Line::from_iter([
        Span::styled(" FILLER ", theme::LOGO),
        Span::styled(format!(" Move {} ", hand.number), theme::HEADING),
        Span::styled(format!(" {goal}"), theme::FAINT),
    ])
}

fn draw_side(hand: &Hand, picture: &Picture, area: Rect, buffer: &mut Buffer) {
    let [players, piece, rule] = Layout::vertical([4, 10, 5].map(Constraint::Max)).areas(area);
    let row = |seat: Seat, name: &str| {
        let score = hand.score(seat);
        Line::from_iter([
            theme::badge(seat.index(), hand.protocol().letter(seat)),
            Span::styled(format!(" {name:<9}{score:>7}"), theme::name(seat.index())),
        ])
    };
    let is_alone = hand.lost.as_ref().is_some_and(Vec::is_empty);
    let opponent = if is_alone { "is out" } else { "opponent" };
    let rows = vec![
        row(hand.turn.seat, "you"),
        row(hand.turn.seat.other(), opponent),
    ];
    Paragraph::new(rows)
        .block(panel(if hand.protocol() == Protocol::Anfield {
            "Cells"
        } else {
            "Pieces"
        }))
        .render(players, buffer);

    let frame = panel("Your piece");
    let room = frame.inner(piece);
    frame.render(piece, buffer);
    if let Some(piece) = picture.piece() {
        let scale = match Scale::squeezing(piece.size(), room) {
            Scale::Zoom(_) => Scale::Zoom(1),
            compact => compact,
        };
        Board::new(&piece).draw(scale, room, buffer);
    }
    Paragraph::new("Cover exactly one of your own cells, and none of your opponent's.")
        .style(theme::FAINT)
        .wrap(Wrap { trim: true })
        .render(rule.inner(Margin::new(1, 0)), buffer);
}

fn status(hand: &Hand, notice: Option<&Notice>) -> Line<'static> {
    let place = hand.protocol().spell(hand.corner);
    let count = hand.legal.len();
    let rank = hand.legal.iter().position(|&corner| corner == hand.corner);
    let (text, style) = match (notice, rank) {
        (Some(Notice::Resigning), _) => ("Press q again to resign".to_owned(), theme::ALARM),
        _ if hand.is_played => ("Waiting for your opponent".to_owned(), theme::FAINT),
        _ if count == 0 => (
            "This piece fits nowhere, so you are out. Press Enter for the result".to_owned(),
            theme::WARNING,
        ),
        (Some(Notice::Refused(why)), _) => (format!("Refused: {why}"), theme::ALARM),
        (Some(Notice::Thinking), _) => ("Thinking of a hint".to_owned(), theme::FAINT),
        (Some(Notice::NoHint(why)), _) => {
            (format!("No hint from filler_player: {why}"), theme::WARNING)
        }
        (None, Some(_)) if hand.hint == Some(hand.corner) => (
            format!("Hint: filler_player would play {place}"),
            Style::new().fg(theme::BETTER),
        ),
        (None, Some(rank)) => (
            format!("{place} is legal: place {} of {count}", rank + 1),
            theme::PAGE,
        ),
        (None, None) => (format!("{place} is not legal"), theme::WARNING),
    };
    Line::styled(text, style)
}
