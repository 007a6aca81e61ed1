//! Serving a site's own files, and nothing else that may lie in its folder.

use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io};

use web_server::{Response, Server};

/// A `stage` has its path, and the count that it raises by asking for itself with `?shown=COUNT`.
pub(crate) fn serve(
    folder: PathBuf,
    address: &str,
    stage: Option<(String, Arc<AtomicUsize>)>,
) -> io::Result<()> {
    let server = Server::bind(address)?;
    server.announce();
    if let Some((path, _)) = &stage {
        // Browsers refuse the address that stands for every address.
        let mut address = server.address();
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        cli::report(
            "tournament",
            format_args!(
                "open the stage on the projector, and tell nobody its address: http://{address}/{path}"
            ),
        );
    }
    server.spawn(move |request| {
        let name = match request.path() {
            "/" => "index.html",
            "/projector" => "projector.html",
            "/finals" => "finals.html",
            path => path.strip_prefix('/').unwrap_or_default(),
        };
        if let Some((_, staged)) = stage.as_ref().filter(|(path, _)| path == name)
            && let Some(Ok(count)) = request.query("shown").map(|count| count.parse())
        {
            staged.fetch_max(count, Ordering::Relaxed);
        }
        let found = |kind| Some(Response::whole(kind, fs::read(folder.join(name)).ok()?));
        content_type(name)
            .and_then(found)
            .unwrap_or_else(Response::not_found)
    })
}

/// `None` for any name that a site does not have.
fn content_type(name: &str) -> Option<&'static str> {
    let (stem, extension) = name.split_once('.')?;
    let is_in = |folder| {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
        stem.strip_prefix(folder)
            .is_some_and(|stem: &str| stem.bytes().all(is_plain))
    };
    match (stem, extension) {
        ("index" | "finals" | "projector", "html") => Some("text/html; charset=utf-8"),
        (_, "html") if is_in("bots/") || is_in("games/") || is_in("private/") => {
            Some("text/html; charset=utf-8")
        }
        (_, "gz") if is_in("games/") => Some("application/gzip"),
        ("games/index", "jsonl") => Some("application/jsonl"),
        (_, "js") if is_in("games/viewer-") => Some("text/javascript; charset=utf-8"),
        (_, "css") if is_in("games/viewer-") => Some("text/css; charset=utf-8"),
        ("site" | "show" | "live", "js") => Some("text/javascript; charset=utf-8"),
        ("site" | "show", "css") => Some("text/css; charset=utf-8"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::content_type;

    #[test]
    fn only_the_sites_own_names_are_served() {
        for name in [
            "index.html",
            "bots/ada-1f.html",
            "games/00ff.gz",
            "games/index.jsonl",
            "live.js",
        ] {
            assert!(content_type(name).is_some(), "{name}");
        }
        for name in [
            "log.jsonl",
            "../a.html",
            "games/../../a.html",
            "/etc/a.html",
            "bots/a/b.html",
        ] {
            assert_eq!(content_type(name), None, "{name}");
        }
    }
}
