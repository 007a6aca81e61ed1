//! A first Bomb bot: it wanders, and lays a bomb wherever it can duck round a corner.
use std::io::{BufRead, BufReader, Write};
use std::{env::var, error::Error, net::TcpStream};

fn main() -> Result<(), Box<dyn Error>> {
    let server = TcpStream::connect((var("BOMB_HOST")?, var("BOMB_PORT")?.parse()?))?;
    let mut lines = BufReader::new(&server).lines().map_while(Result::ok);
    let ways = [(0, -1), (-1, 0), (0, 1), (1, 0)];
    let (mut x, mut y, mut luck, mut plan) = (0, 0, 1, Vec::new());
    while let Some(line) = lines.next() {
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("X", number) => x = number.parse()?,
            ("Y", number) => y = number.parse()?,
            ("MAP", _) => {
                let map: Vec<_> = lines.by_ref().take_while(|row| row != "ENDMAP").collect();
                let cell = |x: i32, y: i32| map.get(y as usize)?.chars().nth(x as usize);
                luck = luck * 75 % 65537;
                let [step, turn] = [luck, luck + 1].map(|n| ["UP", "LEFT", "DOWN", "RIGHT"][n % 4]);
                let [(dx, dy), (tx, ty)] = [luck, luck + 1].map(|n| ways[n % 4]);
                let way_out = [cell(x + dx, y + dy), cell(x + dx + tx, y + dy + ty)];
                if plan.is_empty() && way_out == [Some('.'); 2] {
                    plan = vec!["WAIT", "WAIT", turn, step, "BOMB"];
                }
                (&server).write_all(format!("{}\n", plan.pop().unwrap_or(step)).as_bytes())?;
            }
            _ => {}
        }
    }
    Ok(())
}
