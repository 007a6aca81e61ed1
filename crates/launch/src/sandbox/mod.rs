//! Confining a program with bubblewrap.
//!
//! The running program is started again inside, as the *warden*. It is handed the bot's streams, so
//! that nothing else holds them, and tells exactly how the bot started and ended. Whatever bubblewrap
//! itself says is the machine's trouble.

mod channel;
mod layout;
mod warden;

use std::io::{self, Read};
use std::net::TcpListener;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use formats::{Sandbox, Terms};

use crate::child::Child;
use crate::refusal::StartError;
use crate::usage::Usage;
use crate::{Launch, Pipes, groups, strays};
use channel::{Report, Request};
pub use layout::every_sandbox_shows;
pub use warden::take_over;

/// A program that has started in its sandbox.
pub(crate) struct Inside {
    /// This is bubblewrap.
    pub child: Child,
    pub warden: Warden,
    pub port: Option<TcpListener>,
    pub scratch: Vec<OwnedFd>,
}

/// The line to the warden.
pub(crate) struct Warden(UnixStream);

impl Warden {
    /// Bubblewrap and the warden.
    pub const PROCESSES: usize = 2;

    /// How the bot ended, if that was before the sandbox did.
    pub fn last_word(self) -> Option<(ExitStatus, Usage)> {
        self.0.set_nonblocking(true).ok()?;
        match channel::receive(&self.0).ok()? {
            (Report::Ended(status, usage), _) => Some((ExitStatus::from_raw(status), usage)),
            _ => None,
        }
    }
}

pub(crate) fn start(
    bot: &Command,
    sandbox: &Sandbox,
    folder: Option<&Path>,
    streams: [OwnedFd; 3],
    has_port: bool,
) -> Result<Inside, StartError> {
    let mut bubblewrap = layout::bubblewrap(bot, sandbox, folder)?;
    let ((line, its_end), (mut complaints, stderr)) = (UnixStream::pair()?, groups::pipe()?);
    let request = Request {
        has_port,
        is_build: sandbox.is_build,
    };
    channel::send(&line, &request, &streams.each_ref().map(AsFd::as_fd))?;
    drop(streams);
    bubblewrap
        .stdin(OwnedFd::from(its_end))
        .stdout(Stdio::null())
        .stderr(stderr);
    strays::keep_track_of(&mut bubblewrap);
    let child = Child::spawn(bubblewrap, false)
        .map_err(|error| io::Error::other(format!("cannot run bwrap: {error}")))?;
    match channel::receive(&line) {
        Ok((Report::Started, mut scratch)) => {
            let port = scratch.pop_if(|_| has_port).map(TcpListener::from);
            Ok(Inside {
                child,
                warden: Warden(line),
                port,
                scratch,
            })
        }
        Ok((Report::CannotStart(cause), _)) => Err(StartError::Program(cause)),
        failed => {
            drop(child);
            let mut words = String::new();
            complaints.read_to_string(&mut words)?;
            let words = Some(words.trim()).filter(|words| !words.is_empty());
            let cause = words
                .map(str::to_owned)
                .or(failed.err().map(|error| error.to_string()));
            Err(io::Error::other(cause.unwrap_or_default()).into())
        }
    }
}

/// Tries an empty sandbox, since bubblewrap may be installed and yet not be able to work. The error
/// has the remedy.
pub fn check_sandbox() -> Result<(), String> {
    let terms = Terms {
        sandbox: Some(Sandbox::default()),
        ..Terms::default()
    };
    let tried = Launch::new(Command::new("/bin/sh"), Pipes::None)
        .under(Some(&terms))
        .start();
    tried.map(drop).map_err(|error| {
        let cause = error.to_string();
        format!(
            "the sandbox needs Linux and bubblewrap, and cannot be had ({cause}): {}",
            remedy(&cause)
        )
    })
}

fn remedy(cause: &str) -> &'static str {
    if !cfg!(target_os = "linux") {
        "use a Linux machine"
    } else if cause.contains("cannot run bwrap: No such file") {
        "install it, as with `apt install bubblewrap`"
    } else if cause.contains("--size") {
        "install bubblewrap 0.7 or later; the 0.6.1 of Ubuntu 22.04 is too old"
    } else if ["ermission", "not permitted", "namespace"]
        .iter()
        .any(|word| cause.contains(word))
    {
        "allow it user namespaces; Ubuntu 24.04 needs an AppArmor profile for that, which docs/sandbox.md has"
    } else {
        "mend that"
    }
}

#[cfg(test)]
mod tests {
    #[test]
    #[cfg(target_os = "linux")]
    fn what_ubuntu_says_has_its_remedy() {
        assert!(super::remedy("bwrap: Unknown option --size").contains("0.7 or later"));
        for said in [
            "bwrap: setting up uid map: Permission denied",
            "bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted",
        ] {
            assert!(super::remedy(said).contains("AppArmor"));
        }
    }
}
