use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;

use super::*;
use crate::source::Source;

const GAME: &str = "\
$$$ exec p1 : [./a\x1b[2J]
$$$ exec p2 : [./b]
Plateau 2 5:
    01234
000 O..#.
001 ....X
Piece 1 2:
**
<got (O): [0, 0]
Plateau 2 5:
    01234
000 oo.#.
001 ....X
Piece 1 2:
**
<got (X): [1, 0]
Piece 1 2:
**
Player with O: timedout
== O fin: 1
== X fin: 0
";

fn controls(transcript: String) -> Controls {
    let mut frames = Vec::new();
    let source = Source::new(Box::new(std::io::Cursor::new(transcript)));
    source.read_frames(|frame| frames.push(frame)).unwrap();
    let mut controls = Controls::new(frames.remove(0));
    frames
        .into_iter()
        .for_each(|frame| controls.reel.push(frame));
    controls.reel.is_growing = false;
    controls
}

fn screen(controls: &Controls, width: u16, height: u16, colour: bool) -> Vec<String> {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    let drawn = terminal
        .draw(|frame| draw(frame, controls, colour))
        .unwrap();
    let rows = drawn.buffer.content.chunks(width.max(1).into());
    let text =
        |row: &[ratatui::buffer::Cell]| row.iter().map(|spot| spot.symbol()).collect::<String>();
    rows.map(|row| text(row).trim_end().to_owned()).collect()
}

#[test]
fn an_illegal_move_is_shown_with_its_reason() {
    let mut controls = controls(GAME.to_owned());
    for key in [KeyCode::Char('2'), KeyCode::Enter] {
        controls.press(key.into());
    }
    let expected = "\
OOOO. ++.   Filler 2 × 5
!!!!. . XX  turn 2 of 3  paused
            ━━━━━━━━━━━━━━━───────────────

            X is out


            O ./a?[2J                    1

            X ./b                        0
              illegal move 1 0: the piece
              covers 0 of the player's own
              cells, and must cover
              exactly 1

            piece 1 × 2
            XXXX";
    assert_eq!(screen(&controls, 42, 24, false)[..17].join("\n"), expected);
}

#[test]
fn keys_and_time_move_through_the_game() {
    let mut controls = controls(GAME.to_owned());
    let start = controls.reel.picture().clone();
    let mut after = |key: KeyCode| {
        controls.press(key.into());
        controls.let_pass(Duration::from_millis(260));
        controls.reel.position()
    };
    use KeyCode::{Char, Down, End, Home, Left, Null, Right, Up};
    let keys = [
        Null,
        Char(' '),
        Right,
        Left,
        Left,
        Left,
        Up,
        Char(' '),
        Down,
        End,
        Char(' '),
        Home,
    ];
    assert_eq!(keys.map(&mut after), [1, 1, 2, 1, 0, 0, 0, 2, 3, 4, 1, 0]);
    assert_eq!(controls.reel.picture(), &start);
}

#[test]
fn the_largest_standard_map_fits_in_half_blocks_and_any_window_shows_something() {
    let rows: String = (0..100)
        .map(|row| format!("{row:03} {}\n", "O".repeat(99)))
        .collect();
    let large = controls(format!("Plateau 100 99:\n0\n{rows}== O fin: 0\n"));
    let blocks = |width, height| {
        screen(&large, width, height, true)
            .concat()
            .matches('▀')
            .count()
    };
    assert_eq!(blocks(131, 50), 99 * 50);
    assert_eq!(blocks(80, 24), 33 * 17);
    let mut small = controls(GAME.to_owned());
    small.reel.seek(2);
    for (width, height) in (0..40).flat_map(|width| (0..14).map(move |height| (width, height))) {
        assert_eq!(blocks(width, height) > 0, width >= 2 && height >= 1);
        assert_eq!(
            screen(&small, width, height, false).concat().is_empty(),
            width < 2 || height == 0
        );
    }
}
