//! Serves pages and live streams over HTTP, from a plain blocking handler.
//!
//! Each request gets a thread, so a handler may read files or wait. A viewer that stops reading
//! holds up only its own response, of which the server keeps a bounded part.

mod connection;
mod message;

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread;

pub use message::{Request, Response};

/// A socket that viewers can already connect to.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
}

impl Server {
    /// Listens on `ADDRESS:PORT`, or on loopback for a bare `PORT` or `:PORT`. Port 0 is any free one.
    pub fn bind(address: &str) -> io::Result<Self> {
        let listener = match address.strip_prefix(':').unwrap_or(address).parse() {
            Ok(port) => TcpListener::bind((Ipv4Addr::LOCALHOST, port)),
            Err(_) => cli::resolve(address).and_then(|all| TcpListener::bind(&all[..])),
        }
        .map_err(|error| {
            io::Error::new(error.kind(), format!("cannot listen on {address}: {error}"))
        })?;
        let address = listener.local_addr()?;
        Ok(Self { listener, address })
    }

    /// Where it listens, with the port that it was given.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Writes `listening on ADDRESS:PORT` to stderr, for people and for scripts.
    pub fn announce(&self) {
        // With stderr gone there is nobody to tell.
        let _ = io::stderr().write_all(format!("listening on {}\n", self.address).as_bytes());
    }

    /// Answers `GET` and `HEAD` with `handler`, in the background, until the program ends.
    pub fn spawn(
        self,
        handler: impl Fn(&Request) -> Response + Send + Sync + 'static,
    ) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(2 * connection::MOST_AT_ONCE)
            .build()?;
        self.listener.set_nonblocking(true)?;
        let listener = {
            let _within = runtime.enter();
            tokio::net::TcpListener::from_std(self.listener)?
        };
        let accept = connection::accept_all(listener, Arc::new(handler));
        thread::Builder::new().spawn(move || runtime.block_on(accept))?;
        Ok(())
    }
}
