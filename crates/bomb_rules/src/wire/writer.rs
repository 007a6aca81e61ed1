//! Writes states, with the original server's spacing to the byte.

use std::cell::OnceCell;
use std::fmt;
use std::io::Write;

use grid_core::{Bitboard, Point};

use super::Format;
use crate::{Bomb, Field, PlayerId, Round};

/// Writes one tick's states. What the clients have in common is spelt out once for each format in
/// use, so one more client costs little more than a copy.
pub struct StateWriter<'a> {
    field: &'a Field,
    living: Vec<(PlayerId, Point)>,
    text: OnceCell<Common>,
    json: OnceCell<Common>,
}

impl<'a> StateWriter<'a> {
    /// A writer for the round as it stands.
    pub fn of(round: &'a Round) -> Self {
        Self::new(round.field(), round.living())
    }

    /// A writer for `field` and the `living` players, in order of id.
    pub fn new(field: &'a Field, living: impl IntoIterator<Item = (PlayerId, Point)>) -> Self {
        let living = living.into_iter().collect();
        Self {
            field,
            living,
            text: OnceCell::new(),
            json: OnceCell::new(),
        }
    }

    /// Appends the state for `player` to `out`. A player who is not living gets none.
    pub fn write(&self, player: PlayerId, format: Format, out: &mut Vec<u8>) {
        let Some(rank) = self.living.iter().position(|&(id, _)| id == player) else {
            return;
        };
        let Point { row: y, col: x } = self.living[rank].1;
        match format {
            Format::Text => {
                let common = self.text.get_or_init(|| self.common_text());
                out.extend_from_slice(b"PLAYERS\n");
                common.append_players_but(rank, out);
                out.extend_from_slice(&common.bombs);
                append(out, format_args!("X {x}\nY {y}\n"));
                out.extend_from_slice(&common.map);
            }
            Format::Json => {
                let common = self.json.get_or_init(|| self.common_json());
                out.extend_from_slice(br#"{ "type": "status update",  "players": ["#);
                common.append_players_but(rank, out);
                drop_last_comma(out);
                out.extend_from_slice(&common.bombs);
                append(out, format_args!(r#"  "x": {x},   "y": {y}, "#));
                out.extend_from_slice(&common.map);
            }
        }
    }

    fn common_text(&self) -> Common {
        let mut common = Common::default();
        for &(id, Point { row: y, col: x }) in &self.living {
            common.add_player(format_args!("{id} {x},{y}\n"));
        }

        let out = &mut common.bombs;
        out.extend_from_slice(b"ENDPLAYERS\nBOMBS\n");
        for &Bomb { position, fuse, .. } in self.field.bombs() {
            append(
                out,
                format_args!("{},{} {fuse}\n", position.col, position.row),
            );
        }
        out.extend_from_slice(b"ENDBOMBS\n");

        let (out, size) = (&mut common.map, self.field.floor().size());
        append(
            out,
            format_args!("HEIGHT {}\nWIDTH {}\nMAP\n", size.rows, size.cols),
        );
        for row in 0..size.rows {
            self.append_row(row, out);
            out.push(b'\n');
        }
        out.extend_from_slice(b"ENDMAP\n");
        common
    }

    fn common_json(&self) -> Common {
        let mut common = Common::default();
        for &(id, Point { row: y, col: x }) in &self.living {
            common.add_player(format_args!(r#" {{ "id": {id}, "x": {x}, "y": {y} }},"#));
        }

        let out = &mut common.bombs;
        out.extend_from_slice(br#"  ],   "bombs": [ "#);
        for bomb in self.field.bombs() {
            let (Point { row: y, col: x }, state) = (bomb.position, bomb.fuse.saturating_sub(1));
            append(
                out,
                format_args!(r#" {{ "x": {x}, "y":{y}, "state":{state} }},"#),
            );
        }
        drop_last_comma(out);
        out.extend_from_slice(b" ], ");

        let (out, size) = (&mut common.map, self.field.floor().size());
        let (height, width) = (size.rows, size.cols);
        append(
            out,
            format_args!(r#"  "height": {height},   "width": {width},  "map": ["#),
        );
        for row in 0..height {
            out.extend_from_slice(b"  \"");
            self.append_row(row, out);
            out.extend_from_slice(b"\",");
        }
        drop_last_comma(out);
        out.extend_from_slice(b"  ] }\n");
        common
    }

    fn append_row(&self, row: usize, out: &mut Vec<u8>) {
        let (floor, stones) = (self.field.floor(), self.field.stones());
        let cells = (0..floor.size().cols).map(|col| Point::new(row as i32, col as i32));
        out.extend(
            cells.map(|cell| match (floor.contains(cell), stones.contains(cell)) {
                (true, _) => b'.',
                (_, true) => b'#',
                _ => b'+',
            }),
        );
    }
}

/// The parts of a state that are the same for every client of one format.
#[derive(Default)]
struct Common {
    /// An entry for each living player.
    players: Vec<u8>,
    /// Where each of those entries starts.
    starts: Vec<usize>,
    /// All between the players and the client's own position.
    bombs: Vec<u8>,
    /// All after the client's own position.
    map: Vec<u8>,
}

impl Common {
    fn add_player(&mut self, entry: fmt::Arguments) {
        self.starts.push(self.players.len());
        append(&mut self.players, entry);
    }

    fn append_players_but(&self, rank: usize, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.players[..self.starts[rank]]);
        if let Some(&next) = self.starts.get(rank + 1) {
            out.extend_from_slice(&self.players[next..]);
        }
    }
}

fn append(out: &mut Vec<u8>, text: fmt::Arguments) {
    out.write_fmt(text).expect("a Vec takes every byte");
}

fn drop_last_comma(out: &mut Vec<u8>) {
    out.pop_if(|last| *last == b',');
}
