//! A first Filler bot: it puts each piece in the first place where it fits.

/// The rows under a heading such as `Piece 2 3:`, after skipping the ruler if there is one.
fn block(lines: &mut impl Iterator<Item = String>, rulers: usize) -> Option<Vec<String>> {
    let rows = lines.next()?.split(' ').nth(1)?.parse().ok()?;
    Some(lines.skip(rulers).take(rows).collect())
}

/// Whether one star covers a cell of our own, and all the others cover free cells.
fn fits(board: &[String], piece: &[String], (top, left): (i32, i32), own: char) -> bool {
    let cell = |row: i32, col: i32| board.get(row as usize)?[4..].chars().nth(col as usize);
    let mut under = Vec::new();
    for (row, line) in (top..).zip(piece) {
        let stars = (left..).zip(line.chars()).filter(|&(_, mark)| mark == '*');
        under.extend(stars.map(|(col, _)| cell(row, col).unwrap_or('#')));
    }
    under.iter().filter(|&&mark| mark != '.').eq([&own])
}

fn main() {
    let mut lines = std::io::stdin().lines().map_while(Result::ok);
    let starts = lines.next().is_some_and(|line| line.contains("exec p1"));
    while let Some((board, piece)) = block(&mut lines, 1).zip(block(&mut lines, 0)) {
        let (rows, cols) = (board.len() as i32, board[0].len() as i32 - 4);
        let all = (-rows..rows).flat_map(|row| (-cols..cols).map(move |col| (row, col)));
        let legal = all.filter(|&at| fits(&board, &piece, at, if starts { 'O' } else { 'X' }));
        let (row, col) = legal.min_by_key(|&(row, col)| (row, col)).unwrap_or((0, 0));
        println!("{row} {col}");
    }
}
