//! The bridge from hyper's tasks to a blocking handler, and the limits on a viewer.

use std::convert::Infallible;
use std::net::IpAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use hyper::body::{Bytes, Frame, Incoming, SizeHint};
use hyper::header::{CACHE_CONTROL, CONTENT_TYPE, HOST, X_CONTENT_TYPE_OPTIONS};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use rustix::process::{Resource, getrlimit};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};

use crate::message::{Content, Request, Response};

/// Further connections wait for their turn.
pub(crate) const MOST_AT_ONCE: usize = 512;
/// Even a viewer that never reads gives up its place in the end.
const LONGEST_CONNECTION: Duration = Duration::from_secs(600);
const TIME_TO_ASK: Duration = Duration::from_secs(10);
/// Bounds a request's head, and what is queued of a response.
const BUFFER_BYTES: usize = 64 << 10;
/// After a failed accept, as when the process has run out of descriptors.
const RESPITE: Duration = Duration::from_millis(100);

type Handler = Arc<dyn Fn(&Request) -> Response + Send + Sync>;

pub(crate) async fn accept_all(listener: TcpListener, handler: Handler) {
    // Each connection may open a file too, and the program needs descriptors for its real work.
    let descriptors = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    let places = Arc::new(Semaphore::new(
        (descriptors / 8).clamp(1, MOST_AT_ONCE as u64) as usize,
    ));
    let is_local = listener
        .local_addr()
        .is_ok_and(|address| address.ip().is_loopback());
    let handler: Handler = Arc::new(move |request| match request.header(HOST.as_str()) {
        // A page from the internet can point its own name at loopback, and read what is there.
        Some(host) if is_local && !names_loopback(host) => {
            Response::refusal(StatusCode::MISDIRECTED_REQUEST)
        }
        _ => handler(request),
    });
    while let Ok(place) = Arc::clone(&places).acquire_owned().await {
        let Ok((socket, _)) = listener.accept().await else {
            sleep(RESPITE).await;
            continue;
        };
        let served = timeout(LONGEST_CONNECTION, serve(socket, Arc::clone(&handler)));
        tokio::spawn(async move {
            let _ = served.await;
            drop(place);
        });
    }
}

fn names_loopback(host: &str) -> bool {
    let name = host
        .rsplit_once(':')
        .filter(|_| !host.ends_with(']'))
        .map_or(host, |(name, _)| name);
    let name = name.trim_matches(['[', ']', '.']).to_ascii_lowercase();
    name == "localhost"
        || name.ends_with(".localhost")
        || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

/// A connection's errors concern only its viewer, who has seen them.
async fn serve(socket: TcpStream, handler: Handler) {
    let _ = socket.set_nodelay(true);
    let service = service_fn(|request| answer(request, Arc::clone(&handler)));
    let _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(TIME_TO_ASK)
        .max_buf_size(BUFFER_BYTES)
        .half_close(true)
        .serve_connection(TokioIo::new(socket), service)
        .await;
}

async fn answer(
    request: hyper::Request<Incoming>,
    handler: Handler,
) -> hyper::http::Result<hyper::Response<Body>> {
    let request = Request(request.into_parts().0);
    let response = match request.0.method {
        Method::GET | Method::HEAD => spawn_blocking(move || handler(&request))
            .await
            .unwrap_or_else(|_| Response::refusal(StatusCode::INTERNAL_SERVER_ERROR)),
        _ => Response::refusal(StatusCode::NOT_IMPLEMENTED),
    };
    hyper::Response::builder()
        .status(response.status)
        .header(CONTENT_TYPE, response.content_type)
        .header(CACHE_CONTROL, "no-store")
        .header(X_CONTENT_TYPE_OPTIONS, "nosniff")
        .body(Body::from(response.content))
}

enum Body {
    Whole(Option<Bytes>),
    Stream(mpsc::Receiver<Vec<u8>>),
}

impl From<Content> for Body {
    fn from(content: Content) -> Self {
        match content {
            Content::Whole(bytes) => Self::Whole(Some(bytes)),
            Content::Stream(mut chunks) => {
                let (sender, receiver) = mpsc::channel(1);
                spawn_blocking(move || chunks.try_for_each(|chunk| sender.blocking_send(chunk)));
                Self::Stream(receiver)
            }
        }
    }
}

impl hyper::body::Body for Body {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let next = match self.get_mut() {
            Self::Whole(bytes) => Poll::Ready(bytes.take()),
            Self::Stream(chunks) => chunks.poll_recv(context).map(|next| next.map(Bytes::from)),
        };
        next.map(|bytes| bytes.map(Frame::data).map(Ok))
    }

    fn size_hint(&self) -> SizeHint {
        match self {
            Self::Whole(bytes) => SizeHint::with_exact(bytes.as_ref().map_or(0, Bytes::len) as u64),
            Self::Stream(_) => SizeHint::default(),
        }
    }
}
