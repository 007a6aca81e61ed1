//! Playing a game in the terminal.

mod board;
mod controls;
mod reel;
mod view;

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use child_process::Interrupts;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event};

use crate::Error;
use crate::frame::Frame;
use crate::source::{Fault, Source};
use controls::{Controls, Wish};

const REFRESH: Duration = Duration::from_millis(30);
/// The time after a signal in which to restore the terminal.
const PATIENCE: Duration = Duration::from_millis(500);

/// Plays the game in `file` until the user quits, and gives what was wrong with it by then.
pub(crate) fn watch(file: &Path) -> Result<Result<(), Fault>, Error> {
    let no_screen = |error| Error::Output("terminal".to_owned(), error);
    let input: Box<dyn Read + Send> = if file.as_os_str() == "-" {
        Box::new(
            io::stdin()
                .as_fd()
                .try_clone_to_owned()
                .map(File::from)
                .map_err(no_screen)?,
        )
    } else {
        cli_manners::open_input(file)?
    };
    // The channel has no bound, so that a paused screen never holds up the referee.
    let (sender, frames) = mpsc::channel();
    let (farewell, outcome) = mpsc::channel();
    thread::spawn(move || {
        farewell.send(Source::new(input).read_frames(|frame| drop(sender.send(frame))))
    });
    // Until there is something to show, the referee's own errors stay readable.
    let Ok(first) = frames.recv() else {
        return Ok(outcome.recv().unwrap_or(Ok(())));
    };
    take_over_terminal(Controls::new(first), &frames).map_err(no_screen)?;
    Ok(outcome.try_recv().unwrap_or(Ok(())))
}

fn take_over_terminal(controls: Controls, frames: &Receiver<Frame>) -> io::Result<()> {
    read_keys_from_the_terminal()?;
    let interrupts = Interrupts::watch(PATIENCE)?;
    let played =
        ratatui::try_init().and_then(|terminal| play(terminal, controls, frames, &interrupts));
    let restored = ratatui::try_restore();
    interrupts.exit_if_received();
    played.and(restored)
}

/// Makes the terminal stdin. The key reader would fall back on /dev/tty, but macOS cannot poll that.
fn read_keys_from_the_terminal() -> io::Result<()> {
    let by_name = rustix::termios::ttyname(io::stdout(), Vec::new())
        .map_err(io::Error::from)
        .and_then(|name| File::open(OsStr::from_bytes(name.as_bytes())));
    // After `su` the device belongs to someone else.
    let terminal = by_name.or_else(|_| File::open("/dev/tty"))?;
    Ok(rustix::stdio::dup2_stdin(terminal)?)
}

fn play(
    mut terminal: DefaultTerminal,
    mut controls: Controls,
    frames: &Receiver<Frame>,
    interrupts: &Interrupts,
) -> io::Result<()> {
    let colour = cli_manners::colour_allowed();
    let (mut clock, mut is_stale) = (Instant::now(), true);
    while !interrupts.received() {
        while controls.reel.is_growing {
            match frames.try_recv() {
                Ok(frame) => controls.reel.push(frame),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    controls.reel.is_growing = false;
                    // The referee and its players may have written over the screen.
                    wipe(&mut terminal)?;
                }
            }
            is_stale = true;
        }
        let elapsed = std::mem::replace(&mut clock, Instant::now()).elapsed();
        if controls.let_pass(elapsed) || is_stale {
            terminal.draw(|frame| view::draw(frame, &controls, colour))?;
        }
        is_stale = event::poll(REFRESH)?;
        if is_stale && let Event::Key(key) = event::read()? {
            match controls.press(key) {
                Some(Wish::Quit) => break,
                Some(Wish::Redraw) => wipe(&mut terminal)?,
                None => {}
            }
        }
    }
    Ok(())
}

/// Unlike `clear`, this does not wait for the terminal to report where its cursor is.
fn wipe(terminal: &mut DefaultTerminal) -> io::Result<()> {
    let size = terminal.size()?;
    terminal.resize(size.into())
}
