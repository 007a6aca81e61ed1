//! The colours, from the 256 that nearly every terminal has.

use std::time::Duration;

use ratatui::prelude::*;

const fn ink(index: u8) -> Color {
    Color::Indexed(index)
}

pub(super) const BLACK: Color = ink(16);
pub(super) const WHITE: Color = ink(231);
const NIGHT: Color = ink(233);
const AMBER: Color = ink(214);

/// Ordinary text, and the background.
pub const PAGE: Style = Style::new().fg(ink(252)).bg(NIGHT);
/// What matters less.
pub const FAINT: Style = Style::new().fg(ink(245));
/// Borders and rules.
pub const FRAME: Style = Style::new().fg(ink(239));
/// Titles, and figures that matter.
pub const HEADING: Style = Style::new().fg(AMBER).bold();
/// The name of a key.
pub const KEY: Style = Style::new().fg(WHITE).bold();
/// The game's name.
pub const LOGO: Style = inverse(AMBER, BLACK);
/// Trouble.
pub const WARNING: Style = Style::new().fg(ink(203)).bold();
/// Trouble that must not be missed.
pub const ALARM: Style = inverse(ink(160), WHITE);

/// Two shades each, laid like a chessboard so that cells can be counted.
pub(super) const GRASS: [Color; 2] = [ink(22), ink(28)];
pub(super) const FLOOR: [Color; 2] = [ink(236), ink(237)];
/// Where a flame will be in the next tick.
pub(super) const DANGER: [Color; 2] = [ink(52), ink(88)];
pub(super) const WALL_TOP: Color = ink(245);
pub(super) const WALL_FACE: Color = ink(240);
pub(super) const STONE: Color = ink(130);
pub(super) const MORTAR: Color = ink(173);
pub(super) const RUBBLE: Color = ink(94);
pub(super) const SPARK: Color = ink(226);
pub(super) const REFUSED: Color = ink(196);
/// A better move, on the board and in words.
pub const BETTER: Color = ink(118);

/// A flame from hottest to coolest. Its core is two steps ahead of its edge.
const FIRE: [u8; 6] = [231, 228, 220, 208, 202, 160];
const COOLEST: usize = FIRE.len() - 3;

/// Light enough for black letters. Neighbours in the list are far apart in hue.
const PLAYERS: [u8; 20] = [
    51, 213, 226, 231, 118, 141, 210, 39, 223, 49, 201, 190, 153, 218, 178, 105, 157, 205, 80, 250,
];
/// Lighter and darker shades of the first few.
const PALE: [u8; 4] = [195, 225, 230, 255];
const DEEP: [u8; 4] = [23, 53, 58, 240];

/// Letters on a solid body. Swapping the colours back keeps the body solid when colour is off.
pub(super) const fn inverse(body: Color, letters: Color) -> Style {
    Style::new().fg(body).bg(letters).reversed().bold()
}

/// How far a flame has cooled, counted from 0, at `age` into a tick.
pub fn cooled(age: Duration, interval: Duration) -> usize {
    ((age.div_duration_f32(interval) * (COOLEST + 1) as f32) as usize).min(COOLEST)
}

/// The colours of a flame's core and edge.
pub(super) fn flame(cooled: usize) -> (Color, Color) {
    (ink(FIRE[cooled]), ink(FIRE[cooled + 2]))
}

pub(super) fn bomb(fuse: u8) -> Color {
    if fuse <= 2 { ink(196) } else { BLACK }
}

/// A seat's own colour.
pub fn player(seat: usize) -> Color {
    ink(PLAYERS[seat % PLAYERS.len()])
}

/// A player's letter as it looks on the board.
pub fn badge(seat: usize, letter: char) -> Span<'static> {
    Span::styled(format!("{letter} "), inverse(player(seat), BLACK))
}

/// A player's name.
pub fn name(seat: usize) -> Style {
    Style::new().fg(player(seat)).bold()
}

/// The cells of a player's last move.
pub(super) fn fresh(seat: u8) -> Color {
    ink(PALE[usize::from(seat) % PALE.len()])
}

/// The free cells that a player would reach first.
pub(super) fn reach(seat: u8) -> Color {
    ink(DEEP[usize::from(seat) % DEEP.len()])
}

/// Takes all colour out of a drawing. Shapes carry its meaning without.
pub fn drain_colour(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        cell.set_fg(Color::Reset).set_bg(Color::Reset);
    }
}
