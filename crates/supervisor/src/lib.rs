//! Measures, limits and confines one bot for the length of one game.
//!
//! A supervisor is a process between a referee and a bot. The bot keeps the referee's pipes or
//! socket, so the game is the same with or without it:
//!
//! ```text
//! tournament ── Brief ──▶ referee ──▶ supervisor ──▶ [bubblewrap ──▶] bot
//!      ▲                                  │
//!      └───────────── Account ────────────┘
//! ```
//!
//! It is no program of its own. A program that hands out a [`Brief`] is started again as the
//! supervisor, and must call [`take_over`] before anything else.

mod account;
mod bridge;
mod brief;
mod processes;
mod sandbox;
mod watch;

use std::ffi::OsString;
use std::io::{self, Write};
use std::{env, process};

pub use account::{Account, End};
pub use brief::{Brief, Limits};
pub use sandbox::{Sandbox, SandboxError};

/// A shell's status for a command that it cannot run.
const CANNOT_RUN: i32 = 127;

/// If this process was started as a supervisor, or as the first step in a sandbox, does that job
/// and never returns.
pub fn take_over() {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let error = match (&arguments[..], Brief::from_environment()) {
        ([role, seat, line], Some(brief)) if role == brief::SUPERVISE => {
            let seat = seat.to_str().and_then(|seat| seat.parse().ok());
            let Err(error) = watch::supervise(&brief, seat.unwrap_or(0), line);
            error
        }
        ([role, line], _) if role == sandbox::ENTER => sandbox::enter(line),
        _ => return,
    };
    let _ = writeln!(io::stderr(), "{error}");
    process::exit(CANNOT_RUN);
}
