//! A terminal's bytes as keys and clicks.
//!
//! crossterm's own reader is not used: after a sequence that it cannot parse, such as keypad 5 or
//! Alt+[, it blocks past its timeout and swallows the keys that follow.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

const ESC: u8 = 0x1b;
/// No sequence that means anything here is longer.
const LONGEST_SEQUENCE: usize = 32;

/// Takes every whole key from the front of `bytes`. Those that mean nothing here are dropped.
pub(super) fn drain(bytes: &mut Vec<u8>) -> Vec<Event> {
    let (mut events, mut used) = (Vec::new(), 0);
    while let Some((length, event)) = first(&bytes[used..]) {
        events.extend(event);
        used += length;
    }
    bytes.drain(..used);
    events
}

/// The length and meaning of the first key, or `None` if it has not all come.
fn first(bytes: &[u8]) -> Option<(usize, Option<Event>)> {
    Some(match *bytes {
        [] => return None,
        // A terminal sends a sequence in one piece, so these are Alt+[ and Alt+O.
        [ESC, b'[' | b'O'] => (2, None),
        // The Linux console's F1 to F5.
        [ESC, b'[', b'[', key @ b'A'..=b'E', ..] => (4, Some(plain(KeyCode::F(key - b'@')))),
        [ESC, b'[' | b'O', ref rest @ ..] => {
            let is_parameter = |byte: &u8| (b' '..b'@').contains(byte);
            match rest.iter().position(|byte| !is_parameter(byte)) {
                Some(end) if rest[end].is_ascii_control() => (2 + end, None),
                Some(end) => (3 + end, sequence(&rest[..end], rest[end])),
                None if rest.len() > LONGEST_SEQUENCE => (bytes.len(), None),
                None => return None,
            }
        }
        [ESC, b' '..=b'~', ..] => (2, None),
        [byte, ..] => (1, single(byte)),
    })
}

fn single(byte: u8) -> Option<Event> {
    Some(plain(match byte {
        ESC => KeyCode::Esc,
        b'\r' | b'\n' => KeyCode::Enter,
        b'\t' => KeyCode::Tab,
        0x7f => KeyCode::Backspace,
        1..=26 => {
            let letter = KeyCode::Char(char::from(b'a' + byte - 1));
            return Some(Event::Key(KeyEvent::new(letter, KeyModifiers::CONTROL)));
        }
        b' '..=b'~' => KeyCode::Char(byte.into()),
        _ => return None,
    }))
}

fn sequence(parameters: &[u8], last: u8) -> Option<Event> {
    let parameters = str::from_utf8(parameters).ok()?;
    let numbers = |text: &str| Vec::from_iter(text.split(';').map_while(|n| n.parse().ok()));
    if let Some(report) = parameters.strip_prefix('<') {
        return mouse(&numbers(report), last == b'm').map(Event::Mouse);
    }
    let numbers: Vec<u16> = numbers(parameters);
    let code = match (last, numbers.first()) {
        (b'A', _) => KeyCode::Up,
        (b'B', _) => KeyCode::Down,
        (b'C', _) => KeyCode::Right,
        (b'D', _) => KeyCode::Left,
        (b'Z', _) => KeyCode::BackTab,
        (b'H', _) | (b'~', Some(1 | 7)) => KeyCode::Home,
        (b'F', _) | (b'~', Some(4 | 8)) => KeyCode::End,
        (b'~', Some(3)) => KeyCode::Delete,
        (b'~', Some(5)) => KeyCode::PageUp,
        (b'~', Some(6)) => KeyCode::PageDown,
        (b'~', Some(15)) => KeyCode::F(5),
        _ => return None,
    };
    let held = numbers.get(1).map_or(0, |number| number.saturating_sub(1));
    let mut modifiers = KeyModifiers::NONE;
    modifiers.set(KeyModifiers::SHIFT, held & 1 != 0);
    modifiers.set(KeyModifiers::CONTROL, held & 4 != 0);
    Some(Event::Key(KeyEvent::new(code, modifiers)))
}

/// A report in xterm's SGR form.
fn mouse(numbers: &[u16], released: bool) -> Option<MouseEvent> {
    const MODIFIER_BITS: u16 = 0b1_1100;
    let &[buttons, x, y] = numbers else {
        return None;
    };
    let kind = match buttons & !MODIFIER_BITS {
        0 if released => MouseEventKind::Up(MouseButton::Left),
        0 => MouseEventKind::Down(MouseButton::Left),
        32 => MouseEventKind::Drag(MouseButton::Left),
        35 => MouseEventKind::Moved,
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        _ => return None,
    };
    Some(MouseEvent {
        kind,
        column: x.checked_sub(1)?,
        row: y.checked_sub(1)?,
        modifiers: KeyModifiers::NONE,
    })
}

fn plain(code: KeyCode) -> Event {
    Event::Key(code.into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn typed(pieces: &[&[u8]]) -> Vec<Event> {
        let mut pending = Vec::new();
        let read = |piece: &&[u8]| {
            pending.extend(*piece);
            drain(&mut pending)
        };
        pieces.iter().flat_map(read).collect()
    }

    #[test]
    fn a_key_that_means_nothing_swallows_no_other() {
        for odd in ["\x1b[E", "\x1b[", "\x1bOE", "\x1b[200~", "\x1bx", "é"] {
            assert_eq!(typed(&[odd.as_bytes(), b"q"]), [plain(KeyCode::Char('q'))]);
        }
    }

    #[test]
    fn sequences_are_read_whole_or_in_pieces() {
        use KeyCode::{Esc, F, Left, PageUp, Up};
        let keys = typed(&[b"\x1b[A\x1bOD\x1b[1", b"5~\x1b\x1b[5~\x1b"]);
        assert_eq!(keys, [Up, Left, F(5), Esc, PageUp, Esc].map(plain));
        let [Event::Mouse(click)] = typed(&[b"\x1b[<0;12;3M"])[..] else {
            panic!("no click")
        };
        let left = MouseEventKind::Down(MouseButton::Left);
        assert_eq!((click.kind, click.column, click.row), (left, 11, 2));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn ctrl_c_gets_through_after_anything(noise in "[\x1b\\[O<;0-9~AMé]{0,60}") {
            let events = typed(&[noise.as_bytes(), b"\x03"]);
            prop_assert_eq!(events.last().cloned(), single(3));
        }
    }
}
