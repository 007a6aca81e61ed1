//! One copy of the game's frames, and each viewer's place in it.
//!
//! Nothing is queued for a viewer, so one that stalls costs no memory and delays nobody. The feed
//! is in the format of server-sent events, which a browser resumes by itself from its last id.

use std::fmt;
use std::iter;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

use spectator::Frame;

use spectator::page::{Shell, frame_json};

/// A message stops at the first frame past this size.
const BATCH_BYTES: usize = 32 << 10;
/// A viewer that has caught up rests this long, so that a fast game wakes it for many frames at once.
const REST: Duration = Duration::from_millis(25);
/// The state is said again this often, which shows either side that the other is still there.
const HEARTBEAT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Live,
    Judging,
    Over,
}

pub(super) struct Broadcast {
    programme: Mutex<Programme>,
    changed: Condvar,
}

struct Programme {
    /// It changes when the frames start over, and differs between runs of the program.
    edition: u128,
    frames: Vec<String>,
    state: State,
}

/// How far a viewer has got.
#[derive(Clone, Copy, Default, PartialEq)]
struct Bookmark {
    edition: u128,
    frames: usize,
}

impl Broadcast {
    pub fn new() -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self {
            programme: Mutex::new(Programme {
                edition: now.as_micros() + 1,
                frames: Vec::new(),
                state: State::Live,
            }),
            changed: Condvar::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lock().frames.is_empty()
    }

    pub fn add(&self, frame: &Frame) {
        let json = frame_json(frame);
        self.update(|programme| programme.frames.push(json));
    }

    pub fn set_state(&self, state: State) {
        self.update(|programme| programme.state = state);
    }

    /// Replaces all the frames.
    pub fn start_over(&self, frames: &[Frame]) {
        let frames = frames.iter().map(frame_json).collect();
        self.update(|programme| {
            (programme.edition, programme.frames) = (programme.edition + 1, frames)
        });
    }

    /// The page, with the frames so far in it.
    pub fn page(self: &Arc<Self>, shell: &Arc<Shell>) -> impl Iterator<Item = Vec<u8>> + use<> {
        let (broadcast, shell) = (Arc::clone(self), Arc::clone(shell));
        let opening = shell.opening().to_owned();
        let end = self.lock().end();
        let mut place = Some(Bookmark { frames: 0, ..end });
        let rest = iter::from_fn(move || {
            let (bookmark, programme) = (place.as_mut()?, broadcast.lock());
            if programme.edition != end.edition || bookmark.frames >= end.frames {
                return Some(shell.closing(&place.take()?.to_string()));
            }
            let comma = if bookmark.frames > 0 { "," } else { "" };
            Some(format!("{comma}{}", programme.batch(bookmark)))
        });
        iter::once(opening).chain(rest).map(String::into_bytes)
    }

    /// The frames after `bookmark`, and the game's state, without end.
    pub fn feed(self: &Arc<Self>, bookmark: &str) -> impl Iterator<Item = Vec<u8>> + use<> {
        let (broadcast, mut bookmark) = (
            Arc::clone(self),
            Bookmark::parse(bookmark).unwrap_or_default(),
        );
        let mut told = None;
        let messages = iter::repeat_with(move || broadcast.next_message(&mut bookmark, &mut told));
        iter::once("retry: 1000\n\n".to_owned())
            .chain(messages)
            .map(String::into_bytes)
    }

    fn next_message(&self, bookmark: &mut Bookmark, told: &mut Option<State>) -> String {
        let has_no_news = |it: &mut Programme| it.end() == *bookmark && Some(it.state) == *told;
        if has_no_news(&mut self.lock()) {
            thread::sleep(REST);
        }
        let woken = self
            .changed
            .wait_timeout_while(self.lock(), HEARTBEAT, has_no_news);
        let (programme, _) = woken.unwrap_or_else(PoisonError::into_inner);
        let end = programme.end();
        if bookmark.edition != end.edition || bookmark.frames > end.frames {
            (*bookmark, *told) = (Bookmark { frames: 0, ..end }, None);
            format!("event: reset\nid: {bookmark}\ndata:\n\n")
        } else if bookmark.frames < end.frames {
            let frames = programme.batch(bookmark);
            format!("event: frames\nid: {bookmark}\ndata: [{frames}]\n\n")
        } else {
            *told = Some(programme.state);
            format!("event: state\ndata: {:?}\n\n", programme.state)
        }
    }

    fn lock(&self) -> MutexGuard<'_, Programme> {
        self.programme
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn update(&self, change: impl FnOnce(&mut Programme)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }
}

impl Programme {
    fn end(&self) -> Bookmark {
        Bookmark {
            edition: self.edition,
            frames: self.frames.len(),
        }
    }

    /// The next frames, parted by commas. It moves `bookmark` past them.
    fn batch(&self, bookmark: &mut Bookmark) -> String {
        let (rest, mut bytes) = (&self.frames[bookmark.frames..], 0);
        let has_room = |frame: &&String| {
            let before = bytes;
            bytes += frame.len();
            before < BATCH_BYTES
        };
        let count = rest.iter().take_while(has_room).count();
        bookmark.frames += count;
        rest[..count].join(",")
    }
}

impl Bookmark {
    fn parse(text: &str) -> Option<Self> {
        let (edition, frames) = text.split_once('-')?;
        Some(Self {
            edition: edition.parse().ok()?,
            frames: frames.parse().ok()?,
        })
    }
}

impl fmt::Display for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.edition, self.frames)
    }
}
