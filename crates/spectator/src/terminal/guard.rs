//! Taking the terminal, and giving it back whatever happens.
//!
//! Its modes and its picture have separate owners, since the modes can be restored even while a
//! stopped terminal holds up the drawing.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Read};
use std::os::fd::AsFd;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{panic, thread};

use launch::Interrupts;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::Rect;
use rustix::termios::{self, OptionalActions, SpecialCodeIndex, Termios};

use super::{keys, theme};

/// Large enough for most frames to arrive in one piece.
const FRAME_BYTES: usize = 1 << 16;

/// The terminal and its modes as they were, while they are ours.
static RAW: Mutex<Option<(File, Termios)>> = Mutex::new(None);
/// The terminal, while it shows the alternate screen.
static ALTERNATE: Mutex<Option<File>> = Mutex::new(None);

/// Until it is dropped or a signal comes, keys arrive one by one and are not echoed.
pub struct Keyboard(Receiver<io::Result<Event>>);

/// The alternate screen, from the first drawing until it is dropped.
pub struct Canvas {
    device: File,
    backend: CrosstermBackend<BufWriter<File>>,
    /// What the terminal shows, if that is known.
    shown: Option<Buffer>,
    has_entered: bool,
}

/// Takes over the terminal. Where stdin or stdout is a pipe, as a player's are, it is left alone
/// and `/dev/tty` stands in.
pub fn open(interrupts: Arc<Interrupts>) -> io::Result<(Keyboard, Canvas)> {
    let output = device(io::stdout())?;
    let input = device(io::stdin()).or_else(|_| output.try_clone())?;
    let canvas = Canvas {
        backend: CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, output.try_clone()?)),
        device: output,
        shown: None,
        has_entered: false,
    };
    // A panic's message must come after the restoring, or it would vanish with the picture.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        restore_modes();
        leave_alternate_screen();
        report(panic);
    }));
    let (sender, events) = mpsc::channel();
    let keyboard = Keyboard(events);
    enter_raw_mode(&input)?;
    thread::Builder::new().spawn(move || {
        let ending = listen(&input, &sender, &interrupts);
        restore_modes();
        ending.or_else(|error| sender.send(Err(error)))
    })?;
    Ok((keyboard, canvas))
}

impl Keyboard {
    /// The next key, click or change of size, if one comes within `patience`.
    ///
    /// After a signal the error is [`ErrorKind::Interrupted`].
    pub fn next(&self, patience: Duration) -> io::Result<Option<Event>> {
        match self.0.recv_timeout(patience) {
            Ok(event) => event.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(ErrorKind::Interrupted.into()),
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        restore_modes();
    }
}

impl Canvas {
    /// Shows what `paint` draws on an empty page, without its colours under `NO_COLOR`.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let (width, height) = size(&self.device)?;
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        buffer.set_style(buffer.area, theme::PAGE);
        paint(&mut buffer);
        if !cli::colour_allowed() {
            theme::drain_colour(&mut buffer);
        }
        // The lock keeps a panic elsewhere from leaving the screen in the middle of a frame.
        let mut alternate = lock(&ALTERNATE);
        if !std::mem::replace(&mut self.has_entered, true) {
            *alternate = Some(self.device.try_clone()?);
            execute!(self.backend, EnterAlternateScreen, cursor::Hide)?;
        }
        if alternate.is_none() {
            return Ok(());
        }
        let shown = match self.shown.take_if(|shown| shown.area == buffer.area) {
            Some(shown) => shown,
            None => self.backend.clear().map(|()| Buffer::empty(buffer.area))?,
        };
        self.backend.draw(shown.diff(&buffer).into_iter())?;
        self.shown = Some(buffer);
        Backend::flush(&mut self.backend)
    }

    /// Makes the next drawing start afresh, for when another program has written over the screen.
    pub fn wipe(&mut self) {
        self.shown = None;
    }

    /// Asks the terminal to report the mouse, until the canvas is dropped. Call it after a drawing.
    pub fn capture_mouse(&mut self) -> io::Result<()> {
        execute!(self.backend, EnableMouseCapture)
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        leave_alternate_screen();
    }
}

fn device(stream: impl AsFd + IsTerminal) -> io::Result<File> {
    if stream.is_terminal() {
        return stream.as_fd().try_clone_to_owned().map(File::from);
    }
    File::options().read(true).write(true).open("/dev/tty")
}

fn size(device: &File) -> io::Result<(u16, u16)> {
    Ok(match termios::tcgetwinsize(device)? {
        // A serial line or a fresh container has no size.
        size if size.ws_col == 0 || size.ws_row == 0 => (80, 24),
        size => (size.ws_col, size.ws_row),
    })
}

fn enter_raw_mode(device: &File) -> io::Result<()> {
    let before = termios::tcgetattr(device)?;
    let mut raw = before.clone();
    raw.make_raw();
    // A read gives up after a tenth of a second. Polling would do too, but not on macOS's /dev/tty.
    raw.special_codes[SpecialCodeIndex::VMIN] = 0;
    raw.special_codes[SpecialCodeIndex::VTIME] = 1;
    *lock(&RAW) = Some((device.try_clone()?, before));
    Ok(termios::tcsetattr(device, OptionalActions::Now, &raw)?)
}

/// Passes on events until the modes are restored, a signal comes or the terminal vanishes.
fn listen(
    mut device: &File,
    events: &Sender<io::Result<Event>>,
    interrupts: &Interrupts,
) -> io::Result<()> {
    let (mut pending, mut known_size) = (Vec::new(), size(device)?);
    while lock(&RAW).is_some() && !interrupts.received() {
        let mut bytes = [0; 1024];
        match device.read(&mut bytes) {
            Ok(0) => pending.clear(),
            Ok(count) => pending.extend(&bytes[..count]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        let now @ (width, height) = size(device)?;
        let resized = std::mem::replace(&mut known_size, now) != now;
        let resize = resized.then_some(Event::Resize(width, height));
        for event in keys::drain(&mut pending).into_iter().chain(resize) {
            // If the keyboard has been dropped, the loop is about to end.
            let _ = events.send(Ok(event));
        }
    }
    Ok(())
}

fn restore_modes() {
    // The lock is held to the end, so that nobody exits while another thread is halfway through.
    let mut raw = lock(&RAW);
    if let Some((device, modes)) = raw.take() {
        let _ = termios::tcsetattr(device, OptionalActions::Now, &modes);
    }
}

fn leave_alternate_screen() {
    if let Some(mut output) = lock(&ALTERNATE).take().map(BufWriter::new) {
        let _ = execute!(
            output,
            DisableMouseCapture,
            LeaveAlternateScreen,
            cursor::Show
        );
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
