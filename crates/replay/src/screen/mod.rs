//! Playing a game in the terminal.

mod controls;
mod panel;
mod view;

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use launch::Interrupts;
use ratatui::crossterm::event::Event;
use spectator::{Frame, terminal};

use crate::error::Error;
use controls::{Controls, Request};

const REFRESH: Duration = Duration::from_millis(30);
/// The time after a signal in which to restore the terminal.
const PATIENCE: Duration = Duration::from_millis(500);

/// Plays the frames that `read` hands over until the user quits, and gives its error if it has one
/// by then.
pub(crate) fn watch(
    read: impl FnOnce(&mut dyn FnMut(Frame)) -> Result<(), Error> + Send + 'static,
) -> Result<(), Error> {
    // The channel has no bound, so that a paused screen never holds up the referee.
    let (sender, frames) = mpsc::channel();
    let (farewell, outcome) = mpsc::channel();
    thread::spawn(move || farewell.send(read(&mut |frame| drop(sender.send(frame)))));
    // Until there is something to show, the referee's own errors stay readable.
    let Ok(first) = frames.recv() else {
        return outcome.recv().unwrap_or(Ok(()));
    };
    let no_screen = |error| Error::Output("terminal".to_owned(), error);
    let interrupts = Arc::new(Interrupts::watch(PATIENCE).map_err(no_screen)?);
    let played = play(Controls::new(first), &frames, Arc::clone(&interrupts));
    interrupts.exit_if_received();
    played.map_err(no_screen)?;
    outcome.try_recv().unwrap_or(Ok(()))
}

fn play(
    mut controls: Controls,
    frames: &Receiver<Frame>,
    interrupts: Arc<Interrupts>,
) -> io::Result<()> {
    let (keyboard, mut canvas) = terminal::open(interrupts)?;
    let colour = cli::colour_allowed();
    let (mut clock, mut is_stale) = (Instant::now(), true);
    loop {
        while controls.is_growing {
            match frames.try_recv() {
                Ok(frame) => controls.reel.push(frame),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    controls.is_growing = false;
                    // The referee and its players may have written over the screen.
                    canvas.wipe();
                }
            }
            is_stale = true;
        }
        let elapsed = std::mem::replace(&mut clock, Instant::now()).elapsed();
        if controls.let_pass(elapsed) || is_stale {
            canvas.draw(|buffer| view::draw(&controls, colour, buffer))?;
        }
        let event = keyboard.next(REFRESH)?;
        is_stale = event.is_some();
        if let Some(Event::Key(key)) = event {
            match controls.press(key) {
                Some(Request::Quit) => return Ok(()),
                Some(Request::Redraw) => canvas.wipe(),
                None => {}
            }
        }
    }
}
