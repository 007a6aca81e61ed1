//! Talks to 42's Filler referee. The strategy is in bot.rs.

use std::collections::BTreeSet;
use std::io;

/// A row and a column, both from 0 at the top left.
pub type Cell = (i32, i32);

/// A board, and the piece to put on it.
pub struct Turn {
    pub mine: BTreeSet<Cell>,
    #[allow(dead_code, reason = "a better strategy will want it")]
    pub theirs: BTreeSet<Cell>,
    pub free: BTreeSet<Cell>,
    /// Counted from the top-left corner of the piece's box.
    pub piece: BTreeSet<Cell>,
}

/// Answers each turn with the move that `choose` gives, until the input ends.
pub fn play(mut choose: impl FnMut(&Turn) -> Option<Cell>) {
    let first = read_line().is_some_and(|line| line.starts_with("$$$ exec p1"));
    // Lower case marks the last piece that was placed.
    let (mine, theirs) = if first { ("Oo", "Xx") } else { ("Xx", "Oo") };
    while let Some(turn) = read_turn(mine, theirs) {
        // The referee waits for an answer even if the piece fits nowhere.
        let (row, col) = choose(&turn).unwrap_or((0, 0));
        // Rust flushes stdout at each newline, in one write.
        println!("{row} {col}");
    }
}

fn read_turn(mine: &str, theirs: &str) -> Option<Turn> {
    let rows = read_heading()?;
    read_line()?; // The numbers of the columns.
    let board = read_rows(rows, "007 ".len())?;
    let piece = read_rows(read_heading()?, 0)?;
    Some(Turn {
        mine: find(mine, &board),
        theirs: find(theirs, &board),
        free: find(".", &board),
        piece: find("*", &piece),
    })
}

/// Gives the number of rows, from "Plateau 15 17:" or "Piece 2 3:".
fn read_heading() -> Option<usize> {
    read_line()?.split([' ', ':']).nth(1)?.parse().ok()
}

/// Reads `count` lines, leaving out the first `margin` characters of each.
fn read_rows(count: usize, margin: usize) -> Option<Vec<String>> {
    let read_row = |_| Some(read_line()?.get(margin..)?.to_owned());
    (0..count).map(read_row).collect()
}

/// Gives `None` at the end of the input.
fn read_line() -> Option<String> {
    io::stdin().lines().next()?.ok()
}

/// The cells of a picture that show one of the marks.
fn find(marks: &str, picture: &[String]) -> BTreeSet<Cell> {
    let mut cells = BTreeSet::new();
    for (row, line) in (0..).zip(picture) {
        for (col, mark) in (0..).zip(line.chars()) {
            if marks.contains(mark) {
                cells.insert((row, col));
            }
        }
    }
    cells
}

/// Draws in a replay: a "mark" or a "path", or on one cell a "label" or "heat" of `text`.
#[allow(dead_code, reason = "it is here for your bot")]
pub fn draw(shape: &str, cells: &[Cell], text: &str) {
    let places = cells.iter().map(|(row, col)| format!("{row} {col} "));
    eprintln!("@{shape} {}{text}", String::from_iter(places));
}
