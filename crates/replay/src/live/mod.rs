//! Serving the page of a game that may still be going on.

mod broadcast;
mod follow;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::{io, thread};

use spectator::Frame;
use spectator::games::Wording;
use web_server::{Request, Response, Server};

use crate::analysis::Analysis;
use crate::error::{Error, NAME};
use crate::source::Source;
use broadcast::{Broadcast, State};
use follow::{Follower, Signals};
use spectator::page::Shell;

/// Returns only if there is no game to show.
pub(crate) fn serve(
    address: &str,
    file: &Path,
    wording: &Wording,
    analyse: bool,
) -> Result<(), Error> {
    let failed = |error| Error::Output("--serve".to_owned(), error);
    let is_growing = file.as_os_str() != "-" && file.is_file();
    // A missing file is refused before anyone is invited.
    let stream = cli::open_input(file)?;
    let server = Server::bind(address).map_err(failed)?;
    server.announce();
    cli::report(
        NAME,
        format!("watch at http://{}/ (Ctrl-C ends it)", server.address()),
    );
    let stage = Stage {
        broadcast: Arc::new(Broadcast::new()),
        wording,
        analyse,
    };
    let (broadcast, shell) = (Arc::clone(&stage.broadcast), Arc::new(Shell::whole()));
    (server.spawn(move |request| answer(request, &broadcast, &shell))).map_err(failed)?;
    if is_growing {
        return stage.follow(file);
    }
    stage.settle(Source::new(file, stream).and_then(|source| stage.play(source, |_| ())))?;
    if file.as_os_str() == "-" {
        // After damage the referee may have more to write, and must not be held up.
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
    }
    loop {
        thread::park();
    }
}

fn answer(request: &Request, broadcast: &Arc<Broadcast>, shell: &Arc<Shell>) -> Response {
    match request.path() {
        "/" => Response::stream("text/html; charset=utf-8", broadcast.page(shell)),
        "/frames" => {
            let resumed = request.header("Last-Event-ID").map(str::to_owned);
            let bookmark = resumed.or_else(|| request.query("after"));
            Response::stream(
                "text/event-stream",
                broadcast.feed(&bookmark.unwrap_or_default()),
            )
        }
        _ => Response::not_found(),
    }
}

struct Stage<'a> {
    broadcast: Arc<Broadcast>,
    wording: &'a Wording,
    analyse: bool,
}

impl Stage<'_> {
    /// Shows a file as it grows, and starts again whenever a new game is written over it.
    fn follow(&self, path: &Path) -> Result<(), Error> {
        loop {
            let file = File::open(path).map_err(|error| Error::input(path, error))?;
            let signals = Arc::new(Signals::default());
            let mut follower = Follower::new(path, file, Arc::clone(&signals));
            let reader = follower
                .try_clone()
                .map_err(|error| Error::input(path, error))?;
            // A record can hold more games, but a judge cannot begin until the input ends.
            let note_end = |frame: &Frame| {
                let is_done = self.analyse && frame.moment.is_last;
                signals.has_enough.store(is_done, Ordering::Relaxed);
            };
            let played = Source::new(path, Box::new(reader)).and_then(|it| self.play(it, note_end));
            if !signals.is_replaced.load(Ordering::Relaxed) {
                self.settle(played)?;
                follower.wait_until_replaced();
            }
            self.broadcast.start_over(&[]);
        }
    }

    fn play(&self, source: Source, mut witness: impl FnMut(&Frame)) -> Result<(), Error> {
        let mut show = |frame: &Frame| {
            witness(frame);
            self.broadcast.add(frame);
            self.broadcast.set_state(match frame.moment.is_last {
                false => State::Live,
                true if self.analyse => State::Judging,
                true => State::Over,
            });
        };
        if !self.analyse {
            return source.read_frames(self.wording, |frame| show(&frame));
        }
        let analysis = Analysis::of(source, self.wording, "Judging", show)?;
        self.broadcast.start_over(&analysis.frames);
        Ok(())
    }

    /// A fault ends the program only if it leaves nothing to watch.
    fn settle(&self, played: Result<(), Error>) -> Result<(), Error> {
        self.broadcast.set_state(State::Over);
        match played {
            Err(error) if self.broadcast.is_empty() => return Err(error),
            Err(error) => cli::report(NAME, error),
            Ok(()) => {}
        }
        Ok(())
    }
}
