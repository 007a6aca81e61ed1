//! The first process in a sandbox. All the others end with it.

use std::ffi::OsString;
use std::fs::File;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{self, Command};
use std::{env, io};

use rustix::process::{Resource, Rlimit, setrlimit};

use super::channel::{self, Report, Request};
use super::layout::SCRATCH_FOLDERS;
use crate::process::offer_port;
use crate::refusal::StartError;
use crate::usage::reap;

/// The warden's first argument. The bot's program and arguments follow.
pub(super) const ROLE: &str = "--sandbox-warden";
/// The sandbox has a network of its own, so its bot can have the port that some have written in.
const USUAL_PORT: u16 = 54321;
/// A bot's folder is on the organiser's disk, which an endless log must not fill.
const LARGEST_FILE: u64 = 1 << 30;

/// If this process was started as a warden, does that job and never returns. Any program that can
/// start a sandbox must call this before anything else.
pub fn take_over() {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_some_and(|role| role == ROLE) {
        if let Err(error) = guard(arguments) {
            eprintln!("{error}");
        }
        process::exit(0);
    }
}

fn guard(mut words: impl Iterator<Item = OsString>) -> io::Result<()> {
    // The bot has our user's rights, and could otherwise take the warden over.
    #[cfg(target_os = "linux")]
    rustix::process::set_dumpable_behavior(rustix::process::DumpableBehavior::NotDumpable)?;
    let line = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (request, streams): (Request, _) = channel::receive(&line)?;
    let [stdin, stdout, stderr] = streams.try_into().map_err(|_| io::ErrorKind::InvalidData)?;
    let program = words.next().unwrap_or_default();
    let mut command = Command::new(&program);
    command
        .args(words)
        .stdin(stdin)
        .stdout(stdout)
        .stderr(stderr);
    let mut handed_out = Vec::<OwnedFd>::new();
    for folder in SCRATCH_FOLDERS {
        handed_out.push(File::open(folder)?.into());
    }
    if request.has_port {
        handed_out.push(offer_port(&mut command, USUAL_PORT)?.into());
    }
    if !request.is_build {
        // This fails only if the limit is lower already.
        let _ = setrlimit(
            Resource::Fsize,
            Rlimit {
                current: Some(LARGEST_FILE),
                maximum: Some(LARGEST_FILE),
            },
        );
    }
    let bot = match command
        .spawn()
        .map_err(|error| StartError::of(error, program.as_ref(), Path::new(".")))
    {
        Ok(bot) => bot.id() as i32,
        Err(StartError::Program(cause)) => {
            return channel::send(&line, &Report::CannotStart(cause), &[]);
        }
        Err(StartError::Machine(error)) => return Err(error),
    };
    channel::send(
        &line,
        &Report::Started,
        &Vec::from_iter(handed_out.iter().map(AsFd::as_fd)),
    )?;
    // The referee must see it when the bot closes a stream, and the port must take one connection.
    drop((command, handed_out));
    loop {
        let (pid, status, usage) = reap(-1)?;
        if pid == bot {
            return channel::send(&line, &Report::Ended(status.into_raw(), usage), &[]);
        }
    }
}
