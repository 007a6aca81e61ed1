//! Turns a client's bytes into requests, however they are split.
//!
//! The original server took each read for whole lines, so some bots never send a newline. A line
//! that is unfinished at a tick therefore counts if it makes sense, and may still be continued.

use bomb_rules::Command;
use bomb_rules::wire::Request;

use super::Departure;

const LINE_LIMIT: usize = 4096;

#[derive(Default)]
pub(crate) struct Inbox {
    unfinished: Vec<u8>,
    /// How much of `unfinished` had come by an earlier [`flush`](Self::flush).
    seen: usize,
}

impl Inbox {
    /// Takes more bytes, and gives `obey` the request in each line that they finish.
    pub(crate) fn feed(
        &mut self,
        mut bytes: &[u8],
        obey: &mut impl FnMut(Request),
    ) -> Result<(), Departure> {
        while let Some(end) = memchr::memchr(b'\n', bytes) {
            self.append(&bytes[..end])?;
            self.finish_line(obey);
            bytes = &bytes[end + 1..];
        }
        self.append(bytes)
    }

    /// Whether a whole command lacks only its newline.
    pub(crate) fn holds_a_command(&self) -> bool {
        is_command(&self.unfinished[self.seen..])
    }

    /// Gives `obey` the unfinished line, if it is a whole request and has not been given before.
    pub(crate) fn flush(&mut self, obey: &mut impl FnMut(Request)) {
        let fresh = &self.unfinished[self.seen..];
        if is_whole(fresh) {
            self.unfinished.drain(..self.seen);
        } else if may_become_whole(fresh) {
            return;
        }
        if is_whole(&self.unfinished) {
            obey(Request::parse(&self.unfinished));
        }
        self.seen = self.unfinished.len();
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), Departure> {
        if self.unfinished.len() + bytes.len() > LINE_LIMIT {
            return Err(Departure::LongLine);
        }
        self.unfinished.extend_from_slice(bytes);
        Ok(())
    }

    fn finish_line(&mut self, obey: &mut impl FnMut(Request)) {
        let (seen, fresh) = self.unfinished.split_at(self.seen);
        if is_command(seen) && fresh.trim_ascii().is_empty() {
            // The command has been used, and this is only its line end.
        } else if is_whole(seen) && !seen.starts_with(b"SAY") && is_whole(fresh) {
            obey(Request::parse(fresh));
        } else {
            obey(Request::parse(&self.unfinished));
        }
        self.unfinished.clear();
        self.seen = 0;
    }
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
        let mut obey = |request: Request| heard.push(request.to_string());
        for part in script.split_inclusive('|') {
            let bytes = part.trim_end_matches('|').as_bytes();
            inbox.feed(bytes, &mut obey).unwrap();
            if part.ends_with('|') {
                inbox.flush(&mut obey);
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
                inbox.feed(part, &mut |request| heard.push(request.to_string())).unwrap();
            }
            prop_assert_eq!(heard, expected);
        }

        #[test]
        fn a_line_of_its_own_is_heard_whatever_came_before(parts in fragments()) {
            let (mut inbox, mut last) = (Inbox::default(), String::new());
            let mut obey = |request: Request| last = request.to_string();
            for part in parts.iter().map(Vec::as_slice).chain([&b"\nLE"[..], b"FT"]) {
                inbox.feed(part, &mut obey).unwrap();
                inbox.flush(&mut obey);
            }
            prop_assert_eq!(last, "LEFT");
        }
    }
}
