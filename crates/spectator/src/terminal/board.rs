//! The board of any game, as large as the window allows.

use std::cmp::Ordering;

use grid_core::{Direction, Point};
use ratatui::prelude::*;

use super::layout::centred;
use super::scale::Scale;
use super::sprites::{Square, digit};
use super::theme;
use crate::cell::Cell;
use crate::picture::{Card, Figure, Picture};

/// A picture's board, ready to draw.
pub struct Board<'a> {
    picture: &'a Picture,
    cells: Vec<Cell>,
    /// How far the flames have [cooled](theme::cooled).
    pub cooled: usize,
    /// Whether to write the players' names next to them.
    pub name_tags: bool,
    /// Whether colour will show. Without it, owned cells are letters.
    pub colour: bool,
}

impl<'a> Board<'a> {
    /// The board with the moment's marks on it.
    pub fn new(picture: &'a Picture) -> Self {
        Self {
            picture,
            cells: picture.marked_cells(),
            cooled: 0,
            name_tags: false,
            colour: cli::colour_allowed(),
        }
    }

    /// Draws it in the middle of `room`, and gives the area that it took: none if it does not fit.
    pub fn draw(&self, scale: Scale, room: Rect, buffer: &mut Buffer) -> Rect {
        let extent = scale.extent(self.picture.size());
        if extent.cols > room.width.into() || extent.rows > room.height.into() {
            return Rect::ZERO;
        }
        let area = centred(room, extent.cols, extent.rows);
        match scale {
            Scale::Compact(side) => self.draw_compact(side, area, buffer),
            Scale::Zoom(zoom) => self.draw_zoomed(zoom, area, buffer),
        }
        area
    }

    fn draw_zoomed(&self, zoom: usize, area: Rect, buffer: &mut Buffer) {
        let place = |at| Scale::Zoom(zoom).place(area, at);
        let moment = &self.picture.moment;
        let bomb_at = |at| moment.bombs.iter().find(|bomb| bomb.at == at);
        for (at, &cell) in self.picture.size().points().zip(&self.cells) {
            let mut square = Square::new(place(at), buffer);
            let next = |way| self.cell(at + way);
            match cell {
                Cell::Wall => square.wall(next(Direction::Down).is_some_and(|it| it != cell)),
                Cell::Stone => square.stone(),
                Cell::Flame => square.flame(self.cooled, |way| next(way) == Some(cell)),
                _ => {
                    let shade = self.shades(cell)[(at.row + at.col) as usize % 2];
                    square.flat(self.symbol(cell), Style::new().fg(theme::BLACK).bg(shade));
                }
            }
        }
        for figure in moment.figures.iter().filter(|figure| figure.fallen) {
            if bomb_at(figure.at).is_none() && !self.is_occupied(figure.at) {
                Square::new(place(figure.at), buffer).grave(&self.picture.cards[figure.who]);
            }
        }
        for (figure, card) in self.living().filter(|_| self.name_tags && zoom <= 2) {
            name_tag(card, place(figure.at), area, buffer);
        }
        for bomb in moment.bombs.iter().filter(|it| !self.is_occupied(it.at)) {
            Square::new(place(bomb.at), buffer).bomb(bomb.fuse);
        }
        for (figure, card) in self.living() {
            let underfoot = bomb_at(figure.at).map(|bomb| bomb.fuse);
            Square::new(place(figure.at), buffer).player(card, figure.heading, underfoot);
        }
    }

    fn draw_compact(&self, side: usize, area: Rect, buffer: &mut Buffer) {
        for spot in area.positions() {
            let (x, y) = (usize::from(spot.x - area.x), usize::from(spot.y - area.y));
            let [upper, lower] = [2 * y, 2 * y + 1].map(|row| self.foremost(row, x, side));
            let (symbol, style) = self.halves(upper, lower);
            buffer[spot].set_char(symbol).set_style(style);
        }
        let mut write = |at, symbol, style: Style| {
            let spot = Scale::Compact(side).place(area, at).as_position();
            buffer[spot].set_char(symbol).set_style(style);
        };
        for bomb in &self.picture.moment.bombs {
            let style = theme::inverse(theme::bomb(bomb.fuse), theme::WHITE);
            write(bomb.at, digit(bomb.fuse), style);
        }
        for (figure, card) in self.living() {
            write(figure.at, card.badge, theme::badge(card.seat, ' ').style);
        }
    }

    /// The cell that stands for a square of `side` by `side`, or `None` below the board.
    fn foremost(&self, row: usize, col: usize, side: usize) -> Option<Cell> {
        let rows = self.cells.chunks(self.picture.setting.cols);
        let rows = rows.skip(row * side).take(side);
        let cells = rows.flat_map(|cells| cells[col * side..].iter().take(side));
        cells.copied().max()
    }

    /// One character for two cells. The more solid of them gets the ink, to show without colour.
    fn halves(&self, upper: Option<Cell>, lower: Option<Cell>) -> (char, Style) {
        let background = theme::PAGE.bg.unwrap_or_default();
        let [top, bottom] = [upper, lower].map(|it| it.map_or(background, |it| self.shades(it)[0]));
        let [above, below] = [upper, lower].map(|it| it.filter(|&cell| cell >= Cell::Stone));
        let style = Style::new().fg(top).bg(bottom);
        match (above.max(below), above.cmp(&below)) {
            (Some(cell), _) if !self.colour && cell > Cell::Wall => (self.symbol(cell), style),
            (_, Ordering::Greater) => ('▀', style),
            (_, Ordering::Less) => ('▄', Style::new().fg(bottom).bg(top)),
            _ if self.colour && top != bottom => ('▀', style),
            (_, Ordering::Equal) => (self.symbol(upper.unwrap_or_default()), style),
        }
    }

    /// Two colours, laid like a chessboard where cells should be countable.
    fn shades(&self, cell: Cell) -> [Color; 2] {
        let plain = match cell {
            Cell::Floor => return theme::FLOOR,
            Cell::Grass => return theme::GRASS,
            Cell::Danger => return theme::DANGER,
            Cell::Reach(seat) => theme::reach(seat),
            Cell::Stone => theme::STONE,
            Cell::Wall => theme::WALL_TOP,
            Cell::Held(seat) => theme::player(seat.into()),
            Cell::Fresh(seat) => theme::fresh(seat),
            Cell::Better => theme::BETTER,
            Cell::Refused => theme::REFUSED,
            Cell::Flame => theme::flame(self.cooled).1,
        };
        [plain; 2]
    }

    fn symbol(&self, cell: Cell) -> char {
        match cell {
            Cell::Wall => '█',
            Cell::Stone => '▒',
            Cell::Flame | Cell::Refused => self.picture.symbol(cell),
            _ if self.colour => ' ',
            Cell::Floor | Cell::Grass | Cell::Danger if !self.picture.setting.territorial => ' ',
            Cell::Reach(0) => '·',
            Cell::Reach(_) => ':',
            _ => self.picture.symbol(cell),
        }
    }

    fn cell(&self, at: Point) -> Option<Cell> {
        Some(self.cells[self.picture.size().index_of(at)?])
    }

    fn living(&self) -> impl Iterator<Item = (&Figure, &Card)> {
        let figures = self.picture.moment.figures.iter();
        let living = figures.filter(|figure| !figure.fallen);
        living.map(|figure| (figure, &self.picture.cards[figure.who]))
    }

    fn is_occupied(&self, at: Point) -> bool {
        self.living().any(|(figure, _)| figure.at == at)
    }
}

/// Writes a name next to a player's `square`, on the side away from the middle of the `board`,
/// where it is least likely to hide anything.
fn name_tag(card: &Card, square: Rect, board: Rect, buffer: &mut Buffer) {
    let tag = Span::styled(&card.name, theme::name(card.seat).bg(theme::BLACK));
    let width = (tag.width() as u16).min(board.width);
    let x = (square.x + square.width / 2)
        .saturating_sub(width / 2)
        .clamp(board.x, board.right() - width);
    let (above, below) = (square.y - board.y, board.bottom() - square.bottom());
    let goes_above = above > 0 && (above <= below || below == 0);
    let y = if goes_above {
        square.y - 1
    } else {
        square.bottom()
    };
    tag.render(Rect::new(x, y, width, 1).intersection(board), buffer);
}
