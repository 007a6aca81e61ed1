//! What each key and click means.

use grid_core::Point;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseEventKind};
use ratatui::layout::Position;

/// The cells that an arrow moves the piece while Shift is held.
const STRIDE: i32 = 5;

pub const LEGEND: [(&str, &str); 5] = [
    ("←↑↓→", "move"),
    ("Tab", "next legal place"),
    ("Enter", "put down"),
    ("h", "hint"),
    ("q", "resign"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Shift(Point),
    Cycle { forwards: bool },
    Point(Position),
    Click(Position),
    PutDown,
    Hint,
    Resign,
    Redraw,
    Interrupt,
    Suspend,
}

pub fn action(event: &Event) -> Option<Action> {
    match event {
        Event::Key(key) => key_action(key),
        Event::Mouse(mouse) => {
            let spot = Position::new(mouse.column, mouse.row);
            match mouse.kind {
                MouseEventKind::Moved | MouseEventKind::Drag(_) => Some(Action::Point(spot)),
                MouseEventKind::Down(_) => Some(Action::Click(spot)),
                MouseEventKind::ScrollDown => Some(Action::Cycle { forwards: true }),
                MouseEventKind::ScrollUp => Some(Action::Cycle { forwards: false }),
                _ => None,
            }
        }
        Event::Resize(..) => Some(Action::Redraw),
        _ => None,
    }
}

fn key_action(key: &KeyEvent) -> Option<Action> {
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    let stride = if key.modifiers.contains(KeyModifiers::SHIFT) {
        STRIDE
    } else {
        1
    };
    Some(match (key.code, control) {
        (KeyCode::Up, _) => Action::Shift(Point::new(-stride, 0)),
        (KeyCode::Down, _) => Action::Shift(Point::new(stride, 0)),
        (KeyCode::Left, _) => Action::Shift(Point::new(0, -stride)),
        (KeyCode::Right, _) => Action::Shift(Point::new(0, stride)),
        (KeyCode::Tab, _) => Action::Cycle { forwards: true },
        (KeyCode::BackTab, _) => Action::Cycle { forwards: false },
        (KeyCode::Enter | KeyCode::Char(' '), _) => Action::PutDown,
        (KeyCode::Char('h' | '?'), false) => Action::Hint,
        (KeyCode::Char('q'), false) => Action::Resign,
        (KeyCode::Char('l'), true) => Action::Redraw,
        (KeyCode::Char('c'), true) => Action::Interrupt,
        (KeyCode::Char('z'), true) => Action::Suspend,
        _ => return None,
    })
}
