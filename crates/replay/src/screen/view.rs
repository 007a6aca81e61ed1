//! The layout: the board, and a panel beside it. No text goes above or below, so that the board
//! has the terminal's whole height.

use ratatui::prelude::*;
use ratatui::widgets::Paragraph;
use spectator::terminal::{Board, Scale, theme};
use spectator::{Aside, Cell, Picture};

use super::controls::Controls;
use super::panel;

const PANEL_WIDTH: u16 = 30;
/// The panel gives way to keep this much for the board.
const NARROWEST_BOARD: u16 = 12;
const WIDEST_PANEL: u16 = 52;
const GAP: u16 = 2;
/// The most lines for the piece, with its label.
const PIECE_LINES: u16 = 9;
const KEYS: [&str; 3] = [
    "Space pause  ←→ step  Q quit",
    "↑↓ speed  P N event  [ ] round",
    "12 Enter turn  T reach",
];

pub fn draw(controls: &Controls, colour: bool, buffer: &mut Buffer) {
    let (screen, mut picture) = (buffer.area, controls.reel.picture().clone());
    if controls.shows_reach && picture.setting.territorial {
        picture.shade_reach();
    }
    if !controls.is_paused {
        // At speed, advice would only flicker.
        picture.moment.marks = picture.moment.marks.without(Cell::Better);
        picture.moment.advice.clear();
    }
    let (size, drawn) = (
        picture.size(),
        controls.reel.asides().iter().flat_map(Aside::points),
    );
    picture.moment.marks.paint(size, drawn, Cell::Better);
    let width = (screen.width.saturating_sub(PANEL_WIDTH + GAP))
        .max(screen.width.min(2 * NARROWEST_BOARD) / 2);
    let room = Rect { width, ..screen };
    let board = draw_board(
        &picture,
        Scale::squeezing(picture.size(), room),
        room,
        colour,
        buffer,
    );
    let beside = Rect::new(board.right() + GAP, 0, WIDEST_PANEL, screen.height);
    draw_panel(
        controls,
        &picture,
        beside.intersection(screen),
        colour,
        buffer,
    );
}

/// Draws it at the top left of `room`.
fn draw_board(
    picture: &Picture,
    scale: Scale,
    room: Rect,
    colour: bool,
    buffer: &mut Buffer,
) -> Rect {
    let extent = scale.extent(picture.size());
    let area = Rect::new(room.x, room.y, extent.cols as u16, extent.rows as u16);
    let mut board = Board::new(picture);
    board.colour = colour;
    board.draw(scale, area.intersection(room), buffer)
}

fn draw_panel(
    controls: &Controls,
    picture: &Picture,
    area: Rect,
    colour: bool,
    buffer: &mut Buffer,
) {
    use Constraint::{Fill, Length};
    let width = usize::from(area.width);
    let mut lines = panel::heading(controls, width);
    lines.extend(panel::players(controls, picture, width));
    lines.extend(panel::advice(picture, width));
    let keys = KEYS.len() as u16;
    let text_lines = lines.len().min(area.height.saturating_sub(keys).into()) as u16;
    let [top, middle, bottom] =
        Layout::vertical([Length(text_lines), Fill(1), Length(keys)]).areas(area);
    let piece_lines = if picture.setting.territorial {
        (middle.height / 2).min(PIECE_LINES)
    } else {
        0
    };
    let [piece, events] = Layout::vertical([Length(piece_lines), Fill(1)]).areas(middle);
    Paragraph::new(lines).render(top, buffer);
    draw_piece(picture, piece, colour, buffer);
    let room = usize::from(events.height.saturating_sub(1));
    let mut latest = panel::stderr(controls, picture, width, room);
    if latest.is_empty() {
        latest = panel::events(controls, width, room);
    }
    Paragraph::new(latest).render(events, buffer);
    Text::from_iter(KEYS)
        .style(theme::FAINT)
        .render(bottom, buffer);
}

fn draw_piece(picture: &Picture, area: Rect, colour: bool, buffer: &mut Buffer) {
    let Some(piece) = picture.piece() else { return };
    let size = piece.size();
    let [label, room] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
    Line::styled(
        format!("piece, {} high and {} wide", size.rows, size.cols),
        theme::FAINT,
    )
    .render(label, buffer);
    let scale = match Scale::squeezing(size, room) {
        Scale::Zoom(_) => Scale::Zoom(1),
        compact => compact,
    };
    draw_board(&piece, scale, room, colour, buffer);
}

#[cfg(test)]
mod tests;
