//! What a handler is given, and what it gives back.

use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::http::request::Parts;

/// A viewer's request.
#[derive(Debug)]
pub struct Request(pub(crate) Parts);

impl Request {
    /// The path as it was sent: neither decoded nor cleared of `..`, so match it and never open it.
    pub fn path(&self) -> &str {
        self.0.uri.path()
    }

    /// The decoded value of `name` in the query.
    pub fn query(&self, name: &str) -> Option<String> {
        form_urlencoded::parse(self.0.uri.query()?.as_bytes())
            .find_map(|(key, value)| (key == name).then(|| value.into_owned()))
    }

    /// The value of a header, such as the `Last-Event-ID` of a stream that is being resumed.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.0.headers.get(name)?.to_str().ok()
    }
}

/// The answer to a [`Request`]. Browsers are told not to cache it.
pub struct Response {
    pub(crate) status: StatusCode,
    pub(crate) content_type: &'static str,
    pub(crate) content: Content,
}

pub(crate) enum Content {
    Whole(Bytes),
    Stream(Box<dyn Iterator<Item = Vec<u8>> + Send>),
}

impl Response {
    /// All of `body`. It is not copied, so an `Arc<[u8]>` serves any number of viewers.
    pub fn whole(content_type: &'static str, body: impl AsRef<[u8]> + Send + 'static) -> Self {
        Self {
            status: StatusCode::OK,
            content_type,
            content: Content::Whole(Bytes::from_owner(body)),
        }
    }

    /// A page.
    pub fn html(body: impl AsRef<[u8]> + Send + 'static) -> Self {
        Self::whole("text/html; charset=utf-8", body)
    }

    /// Each of `chunks` as soon as it comes, and no faster than the viewer reads.
    ///
    /// The iterator may wait, but it is dropped only between chunks: one that can be idle for long
    /// should yield a heartbeat. A connection is cut after ten minutes, so let viewers resume.
    pub fn stream(
        content_type: &'static str,
        chunks: impl Iterator<Item = Vec<u8>> + Send + 'static,
    ) -> Self {
        Self {
            status: StatusCode::OK,
            content_type,
            content: Content::Stream(Box::new(chunks)),
        }
    }

    /// Status 404.
    pub fn not_found() -> Self {
        Self::refusal(StatusCode::NOT_FOUND)
    }

    pub(crate) fn refusal(status: StatusCode) -> Self {
        Self {
            status,
            ..Self::whole("text/plain; charset=utf-8", format!("{status}\n"))
        }
    }
}
