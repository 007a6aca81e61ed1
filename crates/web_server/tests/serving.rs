//! A server on loopback, and plain sockets as its viewers.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};

use web_server::{Request, Response, Server};

fn start(handler: impl Fn(&Request) -> Response + Send + Sync + 'static) -> SocketAddr {
    let server = Server::bind("0").unwrap();
    let address = server.address();
    assert!(address.ip().is_loopback());
    server.spawn(handler).unwrap();
    address
}

fn ask(address: SocketAddr, request: &str) -> TcpStream {
    let mut socket = TcpStream::connect(address).unwrap();
    write!(socket, "{request} HTTP/1.1\r\nConnection: close\r\n\r\n").unwrap();
    socket
}

fn fetch(address: SocketAddr, request: &str) -> String {
    std::io::read_to_string(ask(address, request)).unwrap()
}

#[test]
fn a_handler_sees_the_path_and_the_query() {
    let address = start(|request| match request.path() {
        "/echo" => Response::html(request.query("a b").unwrap_or_default()),
        "/parts" => Response::stream("text/plain", [b"one".into(), b"two".into()].into_iter()),
        _ => Response::not_found(),
    });
    assert!(fetch(address, "GET /echo?x=1&a+b=%C3%A9").ends_with("\r\n\r\né"));
    assert!(fetch(address, "GET /parts").ends_with("3\r\none\r\n3\r\ntwo\r\n0\r\n\r\n"));
    assert!(fetch(address, "GET /other").starts_with("HTTP/1.1 404"));
    assert!(fetch(address, "POST /echo").starts_with("HTTP/1.1 501"));
}

#[test]
fn a_stalled_viewer_holds_up_nobody_and_is_sent_a_bounded_amount() {
    const CHUNK: usize = 64 << 10;
    static MADE: [AtomicUsize; 2] = [AtomicUsize::new(0), AtomicUsize::new(0)];
    let address = start(|request| {
        let made = &MADE[usize::from(request.path() == "/eager")];
        let chunks = std::iter::repeat_with(|| {
            made.fetch_add(CHUNK, Ordering::Relaxed);
            vec![0; CHUNK]
        });
        Response::stream("text/plain", chunks)
    });
    let mut stalled = ask(address, "GET /stalled");
    stalled.read_exact(&mut [0]).unwrap();
    let mut eager = ask(address, "GET /eager").take(128 << 20);
    assert_eq!(
        std::io::copy(&mut eager, &mut std::io::sink()).unwrap(),
        128 << 20
    );
    // The kernel's buffers hold a few MiB.
    assert!(MADE[0].load(Ordering::Relaxed) < 32 << 20);
}

#[test]
fn a_bad_address_is_named() {
    let error = Server::bind("127.0.0.1").unwrap_err().to_string();
    assert!(error.starts_with("cannot listen on 127.0.0.1: "), "{error}");
}

#[test]
fn loopback_answers_only_to_its_own_names() {
    let address = start(|_| Response::html("here"));
    for (host, is_served) in [
        ("localhost:1", true),
        ("[::1]", true),
        ("127.0.0.1:80", true),
        ("localhost.example:1", false),
    ] {
        let mut socket = TcpStream::connect(address).unwrap();
        write!(
            socket,
            "GET / HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n"
        )
        .unwrap();
        assert_eq!(
            std::io::read_to_string(socket).unwrap().ends_with("here"),
            is_served,
            "{host}"
        );
    }
}
