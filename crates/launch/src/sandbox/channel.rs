//! Messages and descriptors between the warden and the outside.

use std::io::{self, IoSlice, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::usage::Usage;

const CONTROL_BYTES: usize = rustix::cmsg_space!(ScmRights(3));

/// It comes with the bot's stdin, stdout and stderr.
#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub has_port: bool,
    pub is_build: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Report {
    /// It comes with the scratch folders, and then any port.
    Started,
    CannotStart(String),
    /// With the status as `wait` gives it.
    Ended(i32, Usage),
}

pub(super) fn send(
    line: &UnixStream,
    message: &impl Serialize,
    fds: &[BorrowedFd],
) -> io::Result<()> {
    let json = serde_json::to_vec(message)?;
    let mut space = [MaybeUninit::uninit(); CONTROL_BYTES];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(fds));
    let length = (json.len() as u16).to_le_bytes();
    sendmsg(
        line,
        &[&length[..], &json].map(IoSlice::new),
        &mut control,
        SendFlags::empty(),
    )?;
    Ok(())
}

pub(super) fn receive<T: DeserializeOwned>(line: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let (mut space, mut length) = ([MaybeUninit::uninit(); CONTROL_BYTES], [0; 2]);
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| {
        recvmsg(
            line,
            &mut [IoSliceMut::new(&mut length)],
            &mut control,
            RecvFlags::empty(),
        )
    })?;
    // Descriptors for which there is no room are dropped in silence.
    if received.flags.contains(rustix::net::ReturnFlags::CTRUNC) {
        return Err(rustix::io::Errno::MFILE.into());
    }
    let mut fds = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            fds.extend(rights);
        }
    }
    fds.iter()
        .try_for_each(|fd| fcntl_setfd(fd, FdFlags::CLOEXEC))?;
    let mut json = vec![0; u16::from_le_bytes(length).into()];
    (&mut &*line).read_exact(&mut json)?;
    Ok((serde_json::from_slice(&json)?, fds))
}
