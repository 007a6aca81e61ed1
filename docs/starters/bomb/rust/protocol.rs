//! Talks to the Bomb server. The strategy is in bot.rs.

use std::collections::HashMap;
use std::env;
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;

/// x counts to the right and y down, both from 0.
pub type Cell = (i32, i32);

/// What the server tells us in one tick.
#[derive(Default)]
pub struct State {
    pub me: Cell,
    pub others: Vec<Cell>,
    /// Each bomb's fuse, which counts from 5 to 1.
    pub bombs: HashMap<Cell, i32>,
    pub rows: Vec<String>,
}

impl State {
    /// `.` for floor, `#` for a stone, and `+` for a wall or the outside.
    pub fn tile(&self, (x, y): Cell) -> char {
        let row = self.rows.get(y as usize);
        let tile = row.and_then(|row| row.chars().nth(x as usize));
        tile.unwrap_or('+')
    }
}

/// Answers each state with the command that `choose` gives, until the server ends.
pub fn play(name: &str, mut choose: impl FnMut(&State) -> &'static str) -> io::Result<()> {
    let (mut incoming, mut outgoing) = connect()?;
    outgoing.write_all(format!("NAME {name}\n").as_bytes())?;
    while let Some(state) = read_state(&mut incoming) {
        outgoing.write_all(format!("{}\n", choose(&state)).as_bytes())?;
    }
    Ok(())
}

/// Uses TCP if the server gave us a port, and otherwise stdin and stdout.
fn connect() -> io::Result<(Box<dyn BufRead>, Box<dyn Write>)> {
    let Ok(port) = env::var("BOMB_PORT") else {
        return Ok((Box::new(io::stdin().lock()), Box::new(io::stdout())));
    };
    let host = env::var("BOMB_HOST").unwrap_or("127.0.0.1".to_owned());
    let port = port.parse().map_err(io::Error::other)?;
    let server = TcpStream::connect((host, port))?;
    let incoming = BufReader::new(server.try_clone()?);
    Ok((Box::new(incoming), Box::new(server)))
}

/// Reads the next state. DEAD and ENDOFROUND need no answer, so they are skipped.
fn read_state(server: &mut impl BufRead) -> Option<State> {
    let mut state = State::default();
    let mut section = String::new();
    loop {
        let line = server.lines().next()?.ok()?;
        let words: Vec<&str> = line.split([' ', ',']).collect();
        let number = |word: &str| word.parse::<i32>().ok();
        match (section.as_str(), words.as_slice()) {
            (_, ["PLAYERS" | "BOMBS" | "MAP"]) => section = line,
            (_, ["ENDMAP"]) => return Some(state),
            (_, ["X", x]) => state.me.0 = number(x)?,
            (_, ["Y", y]) => state.me.1 = number(y)?,
            ("PLAYERS", [_id, x, y]) => state.others.push((number(x)?, number(y)?)),
            ("BOMBS", [x, y, fuse]) => {
                state.bombs.insert((number(x)?, number(y)?), number(fuse)?);
            }
            ("MAP", _) => state.rows.push(line),
            _ => {}
        }
    }
}

/// Draws in a replay: a "mark" or a "path", or on one cell a "label" or "heat" of `text`.
#[allow(dead_code, reason = "it is here for your bot")]
pub fn draw(shape: &str, cells: &[Cell], text: &str) {
    let places = cells.iter().map(|(x, y)| format!("{x} {y} "));
    eprintln!("@{shape} {}{text}", String::from_iter(places));
}
