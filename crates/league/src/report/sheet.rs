//! The overall table for a spreadsheet.

use plain_text::sheet::{Cell, csv};

use super::{Faults, Report, Row};

impl Report<'_> {
    /// A row for each bot.
    pub fn csv(&self) -> String {
        let figures = [
            "name", "place", "rating", "low", "high", "wins", "draws", "losses",
        ];
        let headings = Vec::from_iter(
            figures
                .into_iter()
                .chain(Faults::FIELDS)
                .chain(["private_page"]),
        );
        let cells = |row: &Row| {
            let (rating, record) = (row.rating, row.record);
            let counts = [record.wins, record.draws, record.losses]
                .into_iter()
                .chain(row.faults.kinds().map(|(count, ..)| count));
            let mut cells = vec![row.label.into(), Cell::count(row.place)];
            cells.extend(
                [rating.estimate, rating.low, rating.high]
                    .map(|elo| Cell::number(elo.round() + 0.0, 0)),
            );
            cells.extend(counts.map(|count| Cell::count(count as usize)));
            cells.push(row.private_page.as_deref().map_or(Cell::EMPTY, Cell::text));
            cells
        };
        csv(&headings, self.overall.bots.iter().map(cells))
    }
}
