//! The lobby, the live game and the standings, in the terminal.
//!
//! One thread draws and another reads keys. The game only swaps a [`View`] in under a lock that
//! nobody holds during I/O, so a slow or stopped terminal skips frames and delays nothing.

mod catalogue;
mod draw;
mod menu;
mod view;

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use launch::Interrupts;
use ratatui::crossterm::event::Event;
use spectator::terminal::{self, Canvas, Keyboard};

pub(crate) use view::{Control, Kind, Page, Seated, TURBO_TICK, View};

use catalogue::Catalogue;
use menu::Menu;

/// The game copies itself for the screen no more often than this.
const VIEW_INTERVAL: Duration = Duration::from_millis(16);
/// Between the frames of a fading flame, and between looks for the order to close.
const FRAME: Duration = Duration::from_millis(40);
/// Between looks for a new map file.
const IDLE: Duration = Duration::from_millis(200);

/// What the game and the two threads share.
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    view: Arc<View>,
    /// When the view's tick came.
    ticked: Instant,
    menu: Menu,
    stale: bool,
    closing: bool,
}

/// Sends controls to the game, and wakes it. Once either thread ends, by an error or a panic too,
/// its drop closes the screen and tells the game to quit.
struct Remote {
    shared: Arc<Shared>,
    controls: Sender<Control>,
    bell: UnixStream,
}

/// Poll it for input to learn of [`controls`](Self::controls). Dropping it restores the terminal.
pub(crate) struct Screen {
    shared: Arc<Shared>,
    controls: Receiver<Control>,
    bell: UnixStream,
    painter: Option<JoinHandle<io::Result<()>>>,
    listener: Option<JoinHandle<io::Result<()>>>,
    next_view: Instant,
    view_owed: bool,
}

impl Screen {
    pub(crate) fn open(view: View, interrupts: Arc<Interrupts>) -> io::Result<Self> {
        let (bell, clapper) = UnixStream::pair()?;
        bell.set_nonblocking(true)?;
        clapper.set_nonblocking(true)?;
        let (sender, controls) = mpsc::channel();
        let catalogue = Catalogue::new(Path::new(""), &view.map);
        let shared = Arc::new(Shared::new(view, &catalogue));
        let remote = || {
            let (shared, controls) = (Arc::clone(&shared), sender.clone());
            clapper.try_clone().map(|bell| Remote {
                shared,
                controls,
                bell,
            })
        };
        let (for_frames, for_keys) = (remote()?, remote()?);
        let mut screen = Self {
            shared,
            controls,
            bell,
            painter: None,
            listener: None,
            next_view: Instant::now(),
            view_owed: false,
        };
        let (keyboard, canvas) = terminal::open(interrupts)?;
        let listen = move || read_keys(&for_keys, &keyboard);
        screen.listener = Some(thread::Builder::new().spawn(listen)?);
        let paint = move || draw_frames(&for_frames, canvas, catalogue);
        screen.painter = Some(thread::Builder::new().spawn(paint)?);
        Ok(screen)
    }

    /// The controls that have come since the last call.
    pub(crate) fn controls(&self) -> Vec<Control> {
        while matches!((&self.bell).read(&mut [0; 256]), Ok(1..)) {}
        self.controls.try_iter().collect()
    }

    /// Whether to [`show`](Self::show) a view now. If not, one falls [due](Self::view_due) soon.
    pub(crate) fn wants_view(&mut self, now: Instant) -> bool {
        self.view_owed = now < self.next_view;
        if !self.view_owed {
            self.next_view = now + VIEW_INTERVAL;
        }
        !self.view_owed
    }

    pub(crate) fn view_due(&self) -> Option<Instant> {
        self.view_owed.then_some(self.next_view)
    }

    pub(crate) fn show(&self, view: View) {
        self.shared.update(|state| {
            if view.moment() != state.view.moment() {
                state.ticked = Instant::now();
            }
            state.view = Arc::new(view);
        });
    }

    /// Gives the terminal back, and reports what went wrong with it, if anything did.
    pub(crate) fn close(mut self) -> io::Result<()> {
        self.join()
    }

    fn join(&mut self) -> io::Result<()> {
        self.shared.update(|state| state.closing = true);
        let join = |thread: JoinHandle<_>| {
            thread
                .join()
                .unwrap_or_else(|_| Err(io::Error::other("the screen panicked")))
        };
        let listened = self.listener.take().map_or(Ok(()), join);
        self.painter.take().map_or(Ok(()), join).and(listened)
    }
}

impl AsFd for Screen {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.bell.as_fd()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = self.join();
    }
}

impl Shared {
    fn new(view: View, catalogue: &Catalogue) -> Self {
        let state = State {
            menu: Menu::new(catalogue.entries(), &view.map),
            view: Arc::new(view),
            ticked: Instant::now(),
            stale: true,
            closing: false,
        };
        Self {
            state: Mutex::new(state),
            changed: Condvar::new(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn update<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.lock();
        state.stale = true;
        self.changed.notify_all();
        change(&mut state)
    }

    /// What to draw, once something has changed or `patience` has run out. `None` means close.
    fn next_frame(&self, patience: Duration) -> Option<(Arc<View>, Menu, Duration)> {
        let woken = self
            .changed
            .wait_timeout_while(self.lock(), patience, |state| !state.stale);
        let (mut state, _) = woken.unwrap_or_else(PoisonError::into_inner);
        state.stale = false;
        let frame = (
            Arc::clone(&state.view),
            state.menu.clone(),
            state.ticked.elapsed(),
        );
        (!state.closing).then_some(frame)
    }
}

impl Remote {
    fn send(&self, control: Control) {
        // These fail only if the game has ended, or has been rung already.
        let _ = self.controls.send(control);
        let _ = (&self.bell).write(&[0]);
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.shared.update(|state| state.closing = true);
        self.send(Control::Quit);
    }
}

fn read_keys(remote: &Remote, keyboard: &Keyboard) -> io::Result<()> {
    while !remote.shared.lock().closing {
        let event = match keyboard.next(FRAME) {
            Ok(Some(event)) => event,
            Ok(None) => continue,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => break,
            Err(error) => return Err(error),
        };
        // Any event asks for a frame, which is all that a resize needs.
        let controls = remote.shared.update(|state| match event {
            Event::Key(key) => state.menu.press(key, &state.view),
            _ => Vec::new(),
        });
        if controls.contains(&Control::Quit) {
            break;
        }
        controls
            .into_iter()
            .for_each(|control| remote.send(control));
    }
    Ok(())
}

fn draw_frames(remote: &Remote, mut canvas: Canvas, mut catalogue: Catalogue) -> io::Result<()> {
    let (mut patience, mut scanned) = (IDLE, Instant::now());
    while let Some((view, menu, age)) = remote.shared.next_frame(patience) {
        canvas.draw(|buffer| draw::page(&view, &menu, age, buffer))?;
        patience = if draw::is_moving(&view, age) {
            FRAME
        } else {
            IDLE
        };
        if matches!(view.page, Page::Lobby) && scanned.elapsed() >= IDLE {
            if catalogue.refresh() {
                remote
                    .shared
                    .update(|state| state.menu.maps = catalogue.entries());
            }
            scanned = Instant::now();
        }
    }
    Ok(())
}
