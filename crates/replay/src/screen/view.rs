//! The layout: the board, and a panel beside it. No text goes above or below, so that the board
//! has the terminal's whole height.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::board::{Board, player_colour};
use super::controls::Controls;
use crate::picture::{Cell, Picture};

const PANEL_WIDTH: u16 = 30;
const WIDEST_PANEL: u16 = 44;
const GAP: u16 = 2;
const KEYS: [&str; 3] = [
    "Space pause   ←→ step  Q quit",
    "↑↓ speed      PgUp PgDn leap",
    "Home End      N Enter: turn N",
];

pub fn draw(frame: &mut ratatui::Frame, controls: &Controls, colour: bool) {
    let (screen, picture) = (frame.area(), controls.reel.picture());
    let buffer = frame.buffer_mut();
    let for_board = screen
        .width
        .saturating_sub(PANEL_WIDTH + GAP)
        .max(screen.width / 2);
    let room = Rect {
        width: for_board,
        ..screen
    };
    let board = Board::fitted(picture, &picture.cells, picture.size(), room);
    board.draw(room, buffer, colour);
    let panel = Rect::new(
        board.area(room).right() + GAP,
        0,
        WIDEST_PANEL,
        screen.height,
    );
    draw_panel(panel.intersection(screen), buffer, controls, colour);
}

fn draw_panel(panel: Rect, buffer: &mut Buffer, controls: &Controls, colour: bool) {
    let picture = controls.reel.picture();
    let width = usize::from(panel.width);
    let players = player_lines(picture, width, colour);
    let [top, caption, cards, piece, keys] = Layout::vertical([
        Constraint::Length(4),
        Constraint::Length(3),
        Constraint::Max(players.len().min(panel.height.into()) as u16 + 1),
        Constraint::Fill(1),
        Constraint::Length(KEYS.len() as u16),
    ])
    .areas(panel);
    Paragraph::new(heading(controls, width)).render(top, buffer);
    let words = Paragraph::new(picture.moment.caption.as_str()).bold();
    words.wrap(Wrap { trim: true }).render(caption, buffer);
    Paragraph::new(players).render(cards, buffer);
    draw_piece(piece, buffer, picture, colour);
    Paragraph::new(Vec::from(KEYS.map(Line::from)))
        .dim()
        .render(keys, buffer);
}

fn heading(controls: &Controls, width: usize) -> Vec<Line<'_>> {
    let (reel, picture) = (&controls.reel, controls.reel.picture());
    let state = match () {
        _ if !controls.typed.is_empty() => format!("go to {}_", controls.typed),
        _ if controls.is_at_end() => "end".to_owned(),
        _ if controls.is_paused => "paused".to_owned(),
        _ => format!("{}/s", controls.speed),
    };
    let more = if reel.is_growing { "+" } else { "" };
    let done = width * reel.position() / reel.end().max(1);
    vec![
        Line::from(vec![
            picture.setting.game.bold(),
            " ".into(),
            picture.setting.subtitle.as_str().dim(),
        ]),
        Line::from(format!(
            "turn {} of {}{more}  {state}",
            picture.moment.turn,
            reel.last_turn()
        )),
        Line::from(vec![
            "━".repeat(done).into(),
            "─".repeat(width - done).dim(),
        ]),
    ]
}

fn player_lines(picture: &Picture, width: usize, colour: bool) -> Vec<Line<'_>> {
    // In a crowd, the notes would push the other players off the screen.
    let has_room_for_notes = picture.cards.len() <= 8;
    let mut lines = Vec::new();
    for (who, (card, &score)) in (0..=u16::MAX).zip(picture.cards.iter().zip(&picture.scores)) {
        let own = if colour {
            Style::new().fg(player_colour(who))
        } else {
            Style::new()
        };
        let standing = card.standing(score);
        let room = width.saturating_sub(card.badge.len() + standing.len() + 2);
        let name = Span::from(format!(" {:room$} ", tail(&card.name, room)));
        let name = if card.out { name.dim() } else { name };
        lines.push(Line::from(vec![
            Span::styled(&card.badge, own.bold()),
            name,
            Span::styled(standing, own.bold()),
        ]));
        if has_room_for_notes {
            let note = folded(&card.note, width.saturating_sub(2));
            lines.extend(
                note.into_iter()
                    .map(|part| Line::from(format!("  {part}")).italic()),
            );
        }
    }
    lines
}

/// The end of `text`, which is where the commands of two bots differ.
fn tail(text: &str, room: usize) -> String {
    match text.chars().count().saturating_sub(room) {
        0 => text.to_owned(),
        excess => std::iter::once('…')
            .chain(text.chars().skip(excess + 1))
            .collect(),
    }
}

/// At least one line, so that a note's coming moves nothing below it.
fn folded(text: &str, width: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive(' ') {
        match lines.last_mut() {
            Some(line)
                if line.is_empty()
                    || line.chars().count() + word.trim_end().chars().count() <= width =>
            {
                line.push_str(word)
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

fn draw_piece(area: Rect, buffer: &mut Buffer, picture: &Picture, colour: bool) {
    let Some((who, piece)) = &picture.moment.piece else {
        return;
    };
    let size = piece.size();
    let [label, room] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
    Line::from(format!("piece {} × {}", size.rows, size.cols))
        .dim()
        .render(label, buffer);
    let cell_at = |point| {
        if piece.contains(point) {
            Cell::Held(*who)
        } else {
            Cell::Floor
        }
    };
    let cells: Vec<_> = size.points().map(cell_at).collect();
    Board::fitted(picture, &cells, size, room).draw(room, buffer, colour);
}

#[cfg(test)]
mod tests;
