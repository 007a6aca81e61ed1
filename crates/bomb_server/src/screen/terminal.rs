//! Taking the terminal, and giving it back whatever happens.
//!
//! Its modes and its picture have separate owners, since the modes can be restored even while a
//! stopped terminal holds up the drawing.

use std::io::{self, BufWriter, Stdout};
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;

/// Large enough for most frames to arrive in one piece.
const FRAME_BYTES: usize = 1 << 16;

static ON_ALTERNATE_SCREEN: AtomicBool = AtomicBool::new(false);

/// Until this or any clone is dropped, keys arrive one by one and are not echoed.
#[derive(Clone)]
pub(super) struct RawMode(());

/// The alternate screen.
pub(super) struct Canvas(Terminal<CrosstermBackend<BufWriter<Stdout>>>);

impl RawMode {
    pub(super) fn enter() -> io::Result<Self> {
        // A panic's message must come after the restoring, or it would vanish with the picture.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let _ = disable_raw_mode();
            leave_alternate_screen();
            report(panic);
        }));
        enable_raw_mode().map(Self)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        let _ = disable_raw_mode();
    }
}

impl Canvas {
    pub(super) fn enter() -> io::Result<Self> {
        let output = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
        let canvas = Self(Terminal::new(CrosstermBackend::new(output))?);
        ON_ALTERNATE_SCREEN.store(true, Ordering::SeqCst);
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All))?;
        Ok(canvas)
    }

    pub(super) fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        // The lock keeps a panic elsewhere from leaving the screen in the middle of a frame.
        let _whole_frame = io::stdout().lock();
        if ON_ALTERNATE_SCREEN.load(Ordering::SeqCst) {
            self.0.draw(|frame| paint(frame.buffer_mut()))?;
        }
        Ok(())
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        leave_alternate_screen();
    }
}

fn leave_alternate_screen() {
    let mut stdout = io::stdout().lock();
    if ON_ALTERNATE_SCREEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(stdout, LeaveAlternateScreen, cursor::Show);
    }
}
