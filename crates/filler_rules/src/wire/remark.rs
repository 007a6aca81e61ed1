//! The lines that a referee prints between the boards and pieces of a transcript.

use super::Reply;
use crate::Seat;

/// How a transcript is set out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// As the Ruby referee prints it.
    #[default]
    Original,
    /// As the school's subject shows it.
    Subject,
}

/// A way to go out that the referee remarks on. An illegal move gets no remark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// No reply came in time.
    Timeout,
    /// The reply was not two words, or the player hung up.
    BadInput,
}

impl Fault {
    /// The referee's words for it.
    pub const fn text(self) -> &'static str {
        match self {
            Self::Timeout => "timedout",
            Self::BadInput => "error on input",
        }
    }
}

/// A death that the referee remarks on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// By SIGSEGV.
    Segfault,
    /// By SIGBUS.
    BusError,
}

impl Crash {
    /// The referee's words for it.
    pub const fn text(self) -> &'static str {
        match self {
            Self::Segfault => "Segfault",
            Self::BusError => "Bus error",
        }
    }
}

/// One such line. A player's name is the command that started it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark<'a> {
    /// The named player has started.
    Launched(&'a [u8]),
    /// A player has replied, legally or not.
    Got(Seat, Reply<'a>),
    /// A player is out.
    Out(Seat, Fault),
    /// The named player has died, with this score.
    Crashed(&'a [u8], Crash, u64),
    /// A final score.
    Score {
        /// Whose it is.
        seat: Seat,
        /// The number of pieces placed.
        score: u64,
        /// The game's seed, which the subject's layout shows.
        seed: u128,
    },
    /// The named player's death, said again under its final score.
    HadCrashed(&'a [u8], Crash),
}

impl<'a> Remark<'a> {
    /// The remark on `line`, which has no line end, and the layout that its spelling shows.
    pub fn parse(line: &'a [u8]) -> Option<(Self, Layout)> {
        let in_any_layout = || parse_out(line).or_else(|| parse_named(line));
        (parse_got(line).or_else(|| parse_score(line)))
            .or_else(|| Some((in_any_layout()?, Layout::Original)))
    }

    /// The line with its newline, or nothing if `layout` leaves it out.
    pub fn line(self, layout: Layout) -> Vec<u8> {
        let text = String::into_bytes;
        match (self, layout) {
            (Self::Launched(name), Layout::Original) => [b"launched ", name, b"\n"].concat(),
            (Self::Launched(_), Layout::Subject) => Vec::new(),
            (Self::Got(seat, reply), _) => got(seat, reply, layout),
            (Self::Out(seat, fault), _) => {
                text(format!("Player with {}: {}\n", seat.letter(), fault.text()))
            }
            (Self::Crashed(name, crash, score), _) => {
                [name, &text(format!(": {} at {score}\n", crash.text()))].concat()
            }
            (Self::Score { seat, score, .. }, Layout::Original) => {
                text(format!("== {} fin: {score}\n", seat.letter()))
            }
            (Self::Score { seat, score, seed }, Layout::Subject) => {
                text(format!("== {} fin : {score} [{seed}]\n", seat.letter()))
            }
            (Self::HadCrashed(name, crash), _) => {
                [name, b" ", crash.text().as_bytes(), b"\n"].concat()
            }
        }
    }
}

fn got(seat: Seat, reply: Reply, layout: Layout) -> Vec<u8> {
    let (letter, [row, col]) = (&[seat.letter() as u8], reply.words);
    match layout {
        Layout::Original => [b"<got (", &letter[..], b"): [", row, b", ", col, b"]\n"].concat(),
        Layout::Subject => {
            let corner = reply.corner();
            let end = format!("] ({},{})\n", corner.row, corner.col);
            [
                b"<got (",
                &letter[..],
                b") : [",
                row,
                b" ",
                col,
                end.as_bytes(),
            ]
            .concat()
        }
    }
}

fn parse_got(line: &[u8]) -> Option<(Remark<'_>, Layout)> {
    let (seat, rest) = after_seat(line, "<got (")?;
    let mut words = rest.split(|&byte| byte == b' ');
    let (row, col, layout) = match std::array::from_fn(|_| words.next()) {
        [Some(b"):"), Some(row), Some(col), None] => {
            (row.strip_suffix(b",")?, col, Layout::Original)
        }
        [Some(b")"), Some(b":"), Some(row), Some(col)] => (row, col, Layout::Subject),
        _ => return None,
    };
    let words = [row.strip_prefix(b"[")?, col.strip_suffix(b"]")?];
    Some((Remark::Got(seat, Reply { words }), layout))
}

fn parse_score(line: &[u8]) -> Option<(Remark<'_>, Layout)> {
    let (seat, rest) = after_seat(line, "== ")?;
    let rest = str::from_utf8(rest).ok()?;
    let ((score, seed), layout) = match rest.strip_prefix(" fin: ") {
        Some(score) => ((score, "0"), Layout::Original),
        None => {
            let numbers = rest.strip_prefix(" fin : ")?.strip_suffix(']')?;
            (numbers.split_once(" [")?, Layout::Subject)
        }
    };
    let (score, seed) = (score.parse().ok()?, seed.parse().ok()?);
    Some((Remark::Score { seat, score, seed }, layout))
}

fn parse_out(line: &[u8]) -> Option<Remark<'_>> {
    let (seat, rest) = after_seat(line, "Player with ")?;
    let is_named = |fault: &Fault| rest.strip_prefix(b": ") == Some(fault.text().as_bytes());
    let fault = [Fault::Timeout, Fault::BadInput]
        .into_iter()
        .find(is_named)?;
    Some(Remark::Out(seat, fault))
}

/// The remarks that hold a player's name, which can be any text.
fn parse_named(line: &[u8]) -> Option<Remark<'_>> {
    if let Some(name) = line.strip_prefix(b"launched ") {
        return Some(Remark::Launched(name));
    }
    let digits = line.iter().rev().take_while(|byte| byte.is_ascii_digit());
    let (words, score) = line.split_at(line.len() - digits.count());
    [Crash::Segfault, Crash::BusError]
        .into_iter()
        .find_map(|crash| {
            if let Some(name) = line.strip_suffix(format!(" {}", crash.text()).as_bytes()) {
                return Some(Remark::HadCrashed(name, crash));
            }
            let name = words.strip_suffix(format!(": {} at ", crash.text()).as_bytes())?;
            Some(Remark::Crashed(
                name,
                crash,
                str::from_utf8(score).ok()?.parse().ok()?,
            ))
        })
}

fn after_seat<'a>(line: &'a [u8], opening: &str) -> Option<(Seat, &'a [u8])> {
    let (&letter, rest) = line.strip_prefix(opening.as_bytes())?.split_first()?;
    let seat = Seat::ALL
        .into_iter()
        .find(|seat| seat.letter() == letter.into())?;
    Some((seat, rest))
}
