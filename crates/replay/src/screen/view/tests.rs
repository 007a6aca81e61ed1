use std::time::Duration;

use ratatui::crossterm::event::KeyCode;
use spectator::games::Wording;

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

fn controls(game: String) -> Controls {
    let mut frames = Vec::new();
    let source = Source::new("game".as_ref(), Box::new(std::io::Cursor::new(game))).unwrap();
    source
        .read_frames(&Wording::default(), |frame| frames.push(frame))
        .unwrap();
    let mut controls = Controls::new(frames.remove(0));
    frames
        .into_iter()
        .for_each(|frame| controls.reel.push(frame));
    controls.is_growing = false;
    controls
}

fn screen(controls: &Controls, width: u16, height: u16, colour: bool) -> Vec<String> {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    draw(controls, colour, &mut buffer);
    let text = |row: &[buffer::Cell]| String::from_iter(row.iter().map(|spot| spot.symbol()));
    let rows = buffer.content.chunks(width.max(1).into());
    rows.map(|row| text(row).trim_end().to_owned()).collect()
}

#[test]
fn an_illegal_move_is_shown_with_its_reason() {
    let mut controls = controls(GAME.to_owned());
    for key in [KeyCode::Char('2'), KeyCode::Enter] {
        controls.press(key.into());
    }
    let expected = "\
OOOO..██..   FILLER  2 × 5
!!!!....XX  turn 2 of 3  paused
            ━━━━━━━━━━━━━━!──────!───────★
            X is out

                                    pieces
            O  ./a?[2J                   1

            X  ./b                       0
               made the illegal move `1
               0`: the piece covers 0 of
               the player's own cells, and
               must cover exactly 1";
    assert_eq!(screen(&controls, 42, 24, false)[..13].join("\n"), expected);
}

#[test]
fn a_rounds_result_stays_up_and_keys_go_to_rounds_and_events() {
    let round = |number| {
        let player = r#"{"name":"Ada","seat":0,"wins":0,"score":0,"at":[0,0]}"#;
        format!(
            r#"{{"type":"round","round":{number},"players":[{player}]}}
            {{"type":"tick","tick":1,"players":[],"scores":[0]}}
            {{"type":"round_end","winner":0}}
            "#
        )
    };
    let game = r#"{"type":"game","version":1,"map":"-","arena":["9","1x2","p."],"seed":1,"rounds":2,"tick_ms":250}"#;
    let end = r#"{"type":"game_end","standings":[]}"#;
    let mut controls = controls(format!("{game}\n{}{}{end}\n", round(1), round(2)));
    let mut after = |key: char, milliseconds| {
        controls.press(KeyCode::Char(key).into());
        controls.let_pass(Duration::from_millis(milliseconds));
        controls.reel.picture().moment.caption.clone()
    };
    assert_eq!(after('x', 2000), "Ada wins round 1");
    assert_eq!(after('x', 300), "Round 2 of 2, tick 0");
    assert_eq!(after('n', 0), "Ada wins round 2");
    assert_eq!(after('[', 0), "Round 2 of 2, tick 0");
    assert_eq!(after('p', 0), "Ada wins round 1");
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
        let rows = screen(&large, width, height, false);
        rows.iter()
            .map(|row| row.chars().take_while(|&c| c == 'O').count())
            .sum::<usize>()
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
