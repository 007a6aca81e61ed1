//! The listening sockets.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::time::Duration;

use bomb_rules::wire::DEFAULT_PORT;
use launch::Moment;

/// Where Debian and Ubuntu put the machine's own name, which the original's example bot dials.
/// It is a loopback address too. Where the system has no such address, it is passed over.
const OWN_NAME: Ipv4Addr = Ipv4Addr::new(127, 0, 1, 1);
/// Room for a burst, so that the system need not make a connection wait a second and try again.
const BACKLOG: i32 = 4096;
/// How long to leave the sockets alone when the system can accept nothing.
const REST: Duration = Duration::from_millis(50);

/// Why the server has no socket to listen on.
#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {address}: {source}{}", advice(source))]
pub struct ListenError {
    address: String,
    source: io::Error,
}

fn advice(error: &io::Error) -> &'static str {
    match error.kind() {
        ErrorKind::AddrInUse => "; give --listen another port, or port 0 for a free one",
        ErrorKind::InvalidInput => "; --listen takes ADDRESS:PORT, such as 127.0.0.1:54321",
        _ => "",
    }
}

/// Where clients come in.
pub(crate) struct Listeners {
    sockets: Vec<TcpListener>,
    address: SocketAddr,
    /// A descriptor to give up when they run out, so that a client is refused rather than ignored.
    spare: Option<File>,
    rests_until: Option<Moment>,
}

impl Listeners {
    /// Listens on every address that `name` stands for, by default the loopback addresses.
    pub(crate) fn open(name: Option<&str>) -> Result<Self, ListenError> {
        let mut sockets = Vec::new();
        let mut bound: Option<SocketAddr> = None;
        let mut failure = None;
        for mut address in resolve(name)? {
            address.set_port(bound.map_or(address.port(), |first| first.port()));
            match listen(address) {
                Ok((listener, local)) => {
                    sockets.push(listener);
                    bound.get_or_insert(local);
                }
                // Half a port would send some bots to another program.
                Err(error) if error.kind() == ErrorKind::AddrInUse => {
                    return Err(refused(address, error));
                }
                Err(error) => failure = failure.or(Some(refused(address, error))),
            }
        }
        let no_address = || refused(name.unwrap_or_default(), ErrorKind::NotFound.into());
        Ok(Self {
            address: bound.ok_or_else(|| failure.unwrap_or_else(no_address))?,
            sockets,
            spare: spare_descriptor(),
            rests_until: None,
        })
    }

    /// The first address listened on.
    pub(crate) fn address(&self) -> SocketAddr {
        self.address
    }

    /// The sockets worth waiting on.
    pub(crate) fn sockets(&self, now: Moment) -> &[TcpListener] {
        match self.rests_until {
            Some(time) if now < time => &[],
            _ => &self.sockets,
        }
    }

    /// The next client in line, if there is one and a descriptor for it.
    pub(crate) fn accept(&mut self) -> Option<TcpStream> {
        match self.next_in_line() {
            Ok(client) => client,
            Err(_) => {
                self.spare = None;
                match self.next_in_line() {
                    Ok(client) => client.into_iter().for_each(turn_away),
                    Err(_) => self.rests_until = Some(Moment::now() + REST),
                }
                self.spare = spare_descriptor();
                None
            }
        }
    }

    fn next_in_line(&self) -> io::Result<Option<TcpStream>> {
        use ErrorKind::{ConnectionAborted, Interrupted, WouldBlock};
        for listener in &self.sockets {
            match listener.accept() {
                Ok((client, _)) => return Ok(Some(client)),
                Err(error)
                    if matches!(error.kind(), WouldBlock | Interrupted | ConnectionAborted) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }
}

/// Closes a connection with no bytes.
pub(crate) fn turn_away(client: TcpStream) {
    // Without this, a client that has already spoken would see a reset instead of the end.
    let _ = client.shutdown(Shutdown::Write);
}

fn resolve(name: Option<&str>) -> Result<Vec<SocketAddr>, ListenError> {
    let mut addresses = match name {
        Some(name) => cli::resolve(name).map_err(|e| refused(name, e))?,
        None => vec![
            (Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(),
            (OWN_NAME, DEFAULT_PORT).into(),
            (Ipv6Addr::LOCALHOST, DEFAULT_PORT).into(),
        ],
    };
    addresses.sort();
    addresses.dedup();
    Ok(addresses)
}

fn listen(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let listener = TcpListener::bind(address)?;
    rustix::net::listen(&listener, BACKLOG)?;
    listener.set_nonblocking(true)?;
    let local = listener.local_addr()?;
    Ok((listener, local))
}

fn spare_descriptor() -> Option<File> {
    File::open("/dev/null").ok()
}

fn refused(address: impl ToString, source: io::Error) -> ListenError {
    ListenError {
        address: address.to_string(),
        source,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_addresses_are_loopback_with_the_usual_one_first() {
        let addresses = resolve(None).unwrap();
        let expected = ["127.0.0.1:54321", "127.0.1.1:54321", "[::1]:54321"];
        assert!(addresses.iter().map(ToString::to_string).eq(expected));
    }
}
