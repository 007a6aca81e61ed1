//! The one connection that may leave a sandbox: a Bomb bot's, to its own seat.
//!
//! A sandbox has a network of its own, with nothing on it. Its first step listens there, and passes
//! the listening socket out through a Unix socket. The supervisor then relays one connection.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::os::fd::AsFd;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::{env, fs, thread};

use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};

/// Where the server seems to be from inside: at its usual port, which some bots have written in.
pub(crate) const INSIDE: (Ipv4Addr, u16) = (Ipv4Addr::LOCALHOST, 54321);

/// The server that the referee told this bot to connect to, if any.
pub(crate) fn server() -> Option<SocketAddr> {
    let [host, port] = ["BOMB_HOST", "BOMB_PORT"].map(|name| env::var(name).ok());
    Some(SocketAddr::new(host?.parse().ok()?, port?.parse().ok()?))
}

/// Outside: relays to `server` the first connection to the socket that will arrive at `meeting`.
pub(crate) fn open(meeting: &Path, server: SocketAddr) -> io::Result<()> {
    // An earlier game in this folder may have left one.
    let _ = fs::remove_file(meeting);
    let meeting = UnixListener::bind(meeting)?;
    // If this fails, the bot sees its connection close.
    thread::Builder::new().spawn(move || -> io::Result<()> {
        let listener = receive_listener(&meeting.accept()?.0)?;
        drop(meeting);
        let (bot, _) = listener.accept()?;
        drop(listener);
        let server = TcpStream::connect(server)?;
        thread::scope(|scope| {
            scope.spawn(|| relay(&server, &bot));
            relay(&bot, &server);
        });
        Ok(())
    })?;
    Ok(())
}

/// Inside: listens for the bot, and hands that job to the supervisor at `meeting`.
pub(crate) fn pass_out(meeting: &Path) -> io::Result<()> {
    let listener = TcpListener::bind(INSIDE)?;
    let descriptors = [listener.as_fd()];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&descriptors));
    let outside = UnixStream::connect(meeting)?;
    sendmsg(
        outside,
        &[IoSlice::new(&[0])],
        &mut control,
        SendFlags::empty(),
    )?;
    Ok(())
}

fn receive_listener(inside: &UnixStream) -> io::Result<TcpListener> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    recvmsg(
        inside,
        &mut [IoSliceMut::new(&mut [0])],
        &mut control,
        RecvFlags::empty(),
    )?;
    let descriptor = control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next(),
        _ => None,
    });
    Ok(descriptor.ok_or(io::ErrorKind::UnexpectedEof)?.into())
}

/// Copies until either side is gone, and passes that on.
fn relay(mut from: &TcpStream, mut to: &TcpStream) {
    let _ = to.set_nodelay(true);
    let _ = io::copy(&mut from, &mut to);
    let _ = to.shutdown(Shutdown::Write);
}
