//! Turns a client's bytes into lines, however they are split.
//!
//! The original server took each read for whole lines, so some bots never send a newline. A line
//! that is unfinished at a tick therefore counts if it makes sense, and may still be continued.

use bomb_rules::Command;
use bomb_rules::wire::Request;

use super::connection::Departure;

const LINE_LIMIT: usize = 4096;

#[derive(Default)]
pub(crate) struct Inbox {
    unfinished: Vec<u8>,
    /// How much of `unfinished` had come by an earlier [`flush`](Self::flush).
    seen: usize,
    /// Whether the client has ended a line since it last sent a command with no newline.
    ends_its_lines: bool,
    /// Whether the last that came looked like a request, and was taken for more of its line.
    held_back: bool,
}

impl Inbox {
    /// Takes more bytes, and gives `on_line` each line that they finish.
    pub(crate) fn feed(
        &mut self,
        mut bytes: &[u8],
        on_line: &mut impl FnMut(&[u8]),
    ) -> Result<(), Departure> {
        while let Some(end) = memchr::memchr(b'\n', bytes) {
            self.append(&bytes[..end])?;
            self.finish_line(on_line);
            bytes = &bytes[end + 1..];
        }
        self.append(bytes)
    }

    /// Whether a whole command lacks only its newline.
    pub(crate) fn holds_a_command(&self) -> bool {
        is_command(&self.unfinished[self.seen..])
    }

    /// The unfinished line, if it has not counted as a request.
    pub(crate) fn unused(&self) -> Option<&[u8]> {
        let line = &self.unfinished[..];
        (!line.is_empty() && !is_whole(line)).then_some(line)
    }

    /// Gives `on_line` the unfinished line, if it is a whole request and has not been given before.
    pub(crate) fn flush(&mut self, on_line: &mut impl FnMut(&[u8])) {
        let fresh = &self.unfinished[self.seen..];
        let is_request = is_whole(fresh);
        if !is_request && may_become_whole(fresh) {
            return;
        }
        // Two requests in a row with no newline show that none is coming.
        self.held_back = is_request && !self.held_back && self.goes_on();
        if is_request && !self.held_back {
            self.unfinished.drain(..self.seen);
            self.ends_its_lines &= !is_command(&self.unfinished);
        }
        if is_whole(&self.unfinished) {
            on_line(&self.unfinished);
        }
        self.seen = self.unfinished.len();
    }

    /// Whether what is new seems to be more of an open line, as `BOMB` is after `SAY go `.
    fn goes_on(&self) -> bool {
        let (seen, fresh) = self.unfinished.split_at(self.seen);
        let has_blank_between = seen.ends_with(b" ") || fresh.starts_with(b" ");
        !seen.is_empty() && !is_closed(seen) && (self.ends_its_lines || has_blank_between)
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), Departure> {
        if self.unfinished.len() + bytes.len() > LINE_LIMIT {
            return Err(Departure::LongLine);
        }
        self.unfinished.extend_from_slice(bytes);
        Ok(())
    }

    fn finish_line(&mut self, on_line: &mut impl FnMut(&[u8])) {
        let (seen, fresh) = self.unfinished.split_at(self.seen);
        if is_command(seen) && fresh.trim_ascii().is_empty() {
            // The command has been used, and this is only its line end.
        } else if is_closed(seen) && is_whole(fresh) {
            on_line(fresh);
        } else {
            on_line(&self.unfinished);
        }
        self.unfinished.clear();
        (self.seen, self.ends_its_lines, self.held_back) = (0, true, false);
    }
}

/// Whether `text` is a request to which more words would add nothing.
fn is_closed(text: &[u8]) -> bool {
    is_whole(text) && !matches!(Request::parse(text), Request::Say(_))
}

fn is_command(text: &[u8]) -> bool {
    Command::from_word(text.trim_ascii()).is_some()
}

fn is_whole(text: &[u8]) -> bool {
    match Request::parse(text) {
        Request::Command(_) => is_command(text),
        Request::Nothing => false,
        Request::Name(_) | Request::Json | Request::Say(_) => true,
    }
}

fn may_become_whole(text: &[u8]) -> bool {
    let commands = Command::ALL.into_iter().map(Command::word);
    let mut openings = commands.chain(["NAME ", "JSON", "SAY "]);
    openings.any(|opening| opening.as_bytes().starts_with(text.trim_ascii_start()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The requests in `script`, where `|` stands for a tick.
    fn requests(script: &str) -> Vec<String> {
        let (mut inbox, mut heard) = (Inbox::default(), Vec::new());
        let mut hear = |line: &[u8]| heard.push(Request::parse(line).to_string());
        for part in script.split_inclusive('|') {
            let bytes = part.trim_end_matches('|').as_bytes();
            inbox.feed(bytes, &mut hear).unwrap();
            if part.ends_with('|') {
                inbox.flush(&mut hear);
            }
        }
        heard
    }

    #[test]
    fn a_line_may_span_ticks() {
        assert_eq!(requests("R|I|GH|T\nNAME| |Ada\n"), ["RIGHT", "NAME Ada"]);
        assert_eq!(requests("NAME A|da\n"), ["NAME A", "NAME Ada"]);
        assert_eq!(requests("SAY go |UP\n"), ["SAY go", "SAY go UP"]);
        assert_eq!(requests("X|UP\n"), ["WAIT"]);
    }

    #[test]
    fn a_request_with_no_newline_counts_once() {
        assert_eq!(requests("UP|||\r|\n"), ["UP"]);
        assert_eq!(requests("UP|UP|DO|WN|BOMB\n"), ["UP", "UP", "DOWN", "BOMB"]);
        assert_eq!(requests("NAME Ada|LEFT\n"), ["NAME Ada", "LEFT"]);
        assert_eq!(requests("PASS|LEFT|SAY hi|UP|"), ["LEFT", "SAY hi", "UP"]);
    }

    #[test]
    fn a_command_inside_a_split_line_is_not_run() {
        for script in [
            "SAY go |BOMB| now\n",
            "SAY go| BOMB|\n",
            "SAY a |BOMB|, a |BOMB|\n",
            "JSON\nSAY ka|BOMB|!\n",
            "JSON\nno |BOMB|\n",
        ] {
            assert!(!requests(script).contains(&"BOMB".into()), "{script}");
        }
    }

    #[test]
    fn a_client_that_ends_only_some_lines_loses_at_most_one_command() {
        let heard = requests("NAME x\nSAY hi|UP|DOWN|SAY ho|LEFT|");
        assert_eq!(heard[3..], ["DOWN", "SAY ho", "LEFT"]);
    }

    #[test]
    fn a_line_may_reach_its_limit_but_not_pass_it() {
        let (mut inbox, line) = (Inbox::default(), [b'x'; LINE_LIMIT]);
        for bytes in [&line[..], b"\n", &line[..]] {
            assert_eq!(inbox.feed(bytes, &mut |_| ()), Ok(()));
        }
        assert_eq!(inbox.feed(b"x\n", &mut |_| ()), Err(Departure::LongLine));
    }

    fn fragments() -> impl Strategy<Value = Vec<Vec<u8>>> {
        let words = [
            "UP", "BO", "MB", "NAME ", "SAY ", "JSON", " ", "\r", "\n", "\n",
        ];
        let word = prop::sample::select(words.to_vec()).prop_map(Vec::from);
        let noise = prop::collection::vec(any::<u8>(), 0..4);
        prop::collection::vec(prop_oneof![4 => word, 1 => noise], 0..40)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn splitting_within_a_tick_changes_nothing(parts in fragments(), chunk in 1..9usize) {
            let bytes = [parts.concat(), vec![b'\n']].concat();
            let lines = bytes[..bytes.len() - 1].split(|&byte| byte == b'\n');
            let expected: Vec<_> = lines.map(|line| Request::parse(line).to_string()).collect();
            let (mut inbox, mut heard) = (Inbox::default(), Vec::new());
            for part in bytes.chunks(chunk) {
                inbox.feed(part, &mut |line| heard.push(Request::parse(line).to_string())).unwrap();
            }
            prop_assert_eq!(heard, expected);
        }

        #[test]
        fn a_line_of_its_own_is_heard_whatever_came_before(parts in fragments()) {
            let (mut inbox, mut last) = (Inbox::default(), String::new());
            let mut hear = |line: &[u8]| last = Request::parse(line).to_string();
            for part in parts.iter().map(Vec::as_slice).chain([&b"\nLE"[..], b"FT"]) {
                inbox.feed(part, &mut hear).unwrap();
                inbox.flush(&mut hear);
            }
            prop_assert_eq!(last, "LEFT");
        }
    }
}
