//! One game: turns come from the referee, keys from the person, and hints from a thread.

use std::io::{self, ErrorKind, IsTerminal};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::thread;
use std::time::Duration;

use filler_rules::RESIGNATION;
use filler_rules::wire::ReadError;
use grid_core::Point;
use launch::Interrupts;
use ratatui::layout::Position;
use rustix::process::{Signal, kill_current_process_group};
use spectator::terminal::{self, Canvas, Keyboard};

use crate::hand::Hand;
use crate::hint;
use crate::keys::{self, Action};
use crate::screen::{self, Notice};
use crate::turns::{self, Question};
use crate::window::Window;

/// How long a turn or a hint may wait to be noticed.
const GLANCE: Duration = Duration::from_millis(20);
/// The time for our other threads to notice a signal, or that the terminal has been given back.
const TIDYING: Duration = Duration::from_millis(200);

/// Why a game could not be played to its end.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It was started by hand.
    #[error("this is a player, for a referee to start (see --help)")]
    NoReferee,
    /// The referee sent something that is not a turn.
    #[error("stdin: {0}")]
    Turn(#[from] ReadError),
    /// The referee hung up while the person was thinking.
    #[error(
        "the referee did not wait for your move: give it -t 0, or -t 9999 if it is 01-edu's own"
    )]
    OutOfTime,
    /// A reply could not be sent.
    #[error("stdout: {0}")]
    Reply(io::Error),
    /// There is no terminal, or it has gone.
    #[error("cannot use the terminal: {0}")]
    Terminal(#[from] io::Error),
}

/// Answers each turn on stdin with the move that the person chooses.
pub fn play() -> Result<(), Error> {
    if io::stdin().is_terminal() {
        return Err(Error::NoReferee);
    }
    let interrupts = Arc::new(Interrupts::watch(TIDYING)?);
    let turns = turns::listen();
    let Ok(first) = turns.recv() else {
        return Ok(());
    };
    let mut session = Session::new(first?, turns);
    // The screen is given back first, so that the referee's last lines stay in sight.
    loop {
        let ending = session.attend(terminal::open(Arc::clone(&interrupts))?);
        interrupts.exit_if_received();
        // In raw mode the terminal leaves it to us to turn these two keys into signals.
        let signal = match ending? {
            Ending::Over => return Ok(()),
            Ending::Resign => return session.reply(RESIGNATION),
            Ending::Interrupt => Signal::INT,
            Ending::Suspend => Signal::TSTP,
        };
        // The old keyboard must have stopped reading, or it would take keys from the next.
        thread::sleep(TIDYING);
        kill_current_process_group(signal).map_err(io::Error::from)?;
        thread::sleep(TIDYING);
        interrupts.exit_if_received();
    }
}

/// Why the screen is given back.
enum Ending {
    Over,
    Resign,
    Interrupt,
    Suspend,
}

struct Session {
    turns: Receiver<Result<Question, ReadError>>,
    hand: Hand,
    /// The turn, as another player would be sent it.
    text: Vec<u8>,
    coming_hint: Option<Receiver<io::Result<Point>>>,
    notice: Option<Notice>,
    window: Window,
    /// Where the mouse last put the piece, unless something has moved it since.
    pointer: Option<Position>,
}

impl Session {
    fn new(first: Question, turns: Receiver<Result<Question, ReadError>>) -> Self {
        Self {
            turns,
            hand: Hand::new(first.turn, None),
            text: first.text,
            coming_hint: None,
            notice: None,
            window: Window::default(),
            pointer: None,
        }
    }

    fn attend(&mut self, (keyboard, mut canvas): (Keyboard, Canvas)) -> Result<Ending, Error> {
        self.draw(&mut canvas)?;
        canvas.capture_mouse()?;
        loop {
            let action = match keyboard.next(GLANCE) {
                Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(Ending::Over),
                event => event?.as_ref().and_then(keys::action),
            };
            if let Some(action) = action
                && let Some(ending) = self.act(action)?
            {
                return Ok(ending);
            }
            let question = match self.turns.try_recv() {
                Ok(question) => Some(question?),
                Err(TryRecvError::Empty) => None,
                Err(TryRecvError::Disconnected) if self.hand.is_played => return Ok(Ending::Over),
                Err(TryRecvError::Disconnected) => return Err(Error::OutOfTime),
            };
            let is_new = question.map(|question| self.take_up(question)).is_some();
            // The referee and the opponent share the terminal, and may have written over the screen.
            if is_new || action == Some(Action::Redraw) {
                canvas.wipe();
            }
            if self.take_hint() || is_new || action.is_some() {
                self.draw(&mut canvas)?;
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) -> io::Result<()> {
        canvas
            .draw(|buffer| screen::draw(&self.hand, self.notice.as_ref(), &mut self.window, buffer))
    }

    fn take_up(&mut self, question: Question) {
        self.hand = Hand::new(question.turn, Some(&self.hand));
        (self.text, self.coming_hint, self.pointer) = (question.text, None, None);
    }

    /// Says whether a hint has come.
    fn take_hint(&mut self) -> bool {
        let Some(Ok(hint)) = self.coming_hint.as_ref().map(Receiver::try_recv) else {
            return false;
        };
        (self.coming_hint, self.notice, self.pointer) = (None, None, None);
        match hint {
            Ok(corner) if self.hand.legal.contains(&corner) => {
                (self.hand.hint, self.hand.corner) = (Some(corner), corner);
            }
            Ok(_) => self.notice = Some(Notice::NoHint("its move is not legal".to_owned())),
            Err(error) => self.notice = Some(Notice::NoHint(error.to_string())),
        }
        true
    }

    fn act(&mut self, action: Action) -> Result<Option<Ending>, Error> {
        let (notice, pointer) = (self.notice.take(), self.pointer.take());
        let is_stuck = self.hand.legal.is_empty();
        match action {
            Action::Interrupt => return Ok(Some(Ending::Interrupt)),
            Action::Suspend => return Ok(Some(Ending::Suspend)),
            Action::Resign if self.hand.is_played => {}
            Action::Resign if is_stuck || notice == Some(Notice::Resigning) => {
                return Ok(Some(Ending::Resign));
            }
            Action::PutDown | Action::Click(_) if is_stuck => return Ok(Some(Ending::Resign)),
            Action::Resign => self.notice = Some(Notice::Resigning),
            Action::Redraw => {}
            _ if self.hand.is_played || is_stuck => {}
            Action::Shift(step) => self.hand.move_to(self.hand.grip() + step),
            Action::Cycle { forwards } => self.hand.cycle(forwards),
            // Where a terminal does not report the mouse's moves, it takes a second click.
            Action::Click(spot) if pointer == Some(spot) => self.put_down()?,
            Action::Click(spot) | Action::Point(spot) => {
                if let Some(cell) = self.window.cell_at(spot) {
                    self.hand.move_to(cell);
                    self.pointer = Some(spot);
                }
            }
            Action::PutDown => self.put_down()?,
            Action::Hint => {
                let ask = || hint::ask(self.hand.protocol(), self.text.clone());
                self.coming_hint.get_or_insert_with(ask);
                self.notice = Some(Notice::Thinking);
            }
        }
        Ok(None)
    }

    fn put_down(&mut self) -> Result<(), Error> {
        if let Err(why) = self.hand.check() {
            self.notice = Some(Notice::Refused(why));
            return Ok(());
        }
        (self.hand.is_played, self.coming_hint) = (true, None);
        self.reply(self.hand.corner)
    }

    fn reply(&self, corner: Point) -> Result<(), Error> {
        cli::print(self.hand.turn.dialect.reply(corner)).map_err(Error::Reply)
    }
}
