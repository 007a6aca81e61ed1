//! A Bomb bot to start from. To debug it, print with `eprintln!`.
//!
//!     rustc -O --edition 2021 bot.rs

mod protocol;

use std::collections::{HashSet, VecDeque};

use protocol::{Cell, State};

const STEPS: [(&str, Cell); 4] = [
    ("UP", (0, -1)),
    ("DOWN", (0, 1)),
    ("LEFT", (-1, 0)),
    ("RIGHT", (1, 0)),
];
/// The cells that a blast goes in each direction.
const REACH: i32 = 2;
/// The moves that we get after laying a bomb.
const ESCAPE_STEPS: usize = 4;

/// Each move, and the cell that it leads to.
fn neighbours((x, y): Cell) -> [(&'static str, Cell); 4] {
    STEPS.map(|(command, (dx, dy))| (command, (x + dx, y + dy)))
}

/// Whether we can step onto a cell.
fn is_open(state: &State, cell: Cell) -> bool {
    state.tile(cell) == '.' && !state.bombs.contains_key(&cell) && !state.others.contains(&cell)
}

/// The cells that a bomb will burn.
fn blast(state: &State, (x, y): Cell) -> HashSet<Cell> {
    let mut cells = HashSet::new();
    for (_, (dx, dy)) in STEPS {
        let arm = (0..=REACH).map(|distance| (x + dx * distance, y + dy * distance));
        cells.extend(arm.take_while(|&cell| state.tile(cell) == '.'));
    }
    cells
}

/// The first move of the shortest way out of danger, if there is one.
fn escape(state: &State, danger: &HashSet<Cell>) -> Option<&'static str> {
    let mut queue = VecDeque::from(neighbours(state.me).map(|(first, cell)| (first, cell, 1)));
    while let Some((first, cell, steps)) = queue.pop_front() {
        if steps > ESCAPE_STEPS || !is_open(state, cell) {
            continue;
        }
        if !danger.contains(&cell) {
            return Some(first);
        }
        queue.extend(neighbours(cell).map(|(_, next)| (first, next, steps + 1)));
    }
    None
}

/// Flees, or else bombs a stone, or else wanders. This is the part to improve.
fn choose(state: &State, luck: usize) -> &'static str {
    let bombs = state.bombs.keys();
    let danger: HashSet<Cell> = bombs.flat_map(|&bomb| blast(state, bomb)).collect();
    if danger.contains(&state.me) {
        return escape(state, &danger).unwrap_or("WAIT");
    }

    let around = neighbours(state.me);
    let by_a_stone = around.iter().any(|&(_, cell)| state.tile(cell) == '#');
    if by_a_stone && state.bombs.is_empty() && escape(state, &blast(state, state.me)).is_some() {
        return "BOMB";
    }

    let (command, cell) = around[luck % around.len()];
    let is_safe = is_open(state, cell) && !danger.contains(&cell);
    if is_safe { command } else { "WAIT" }
}

fn main() -> std::io::Result<()> {
    // Numbers that look random but are the same in each run, so that --seed repeats a game.
    let mut luck = 1;
    protocol::play("Starter", |state| {
        luck = luck * 75 % 65537;
        choose(state, luck)
    })
}
