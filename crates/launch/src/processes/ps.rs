//! Asking `ps`.

use std::io::{self, Read};
use std::process::Command;
use std::time::Duration;

use rustix::process::Pid;

use super::Snapshot;
use crate::child::Child;
use crate::groups::pipe;

/// `root` and every process below it, each after its parent.
pub(crate) fn family(root: Pid) -> io::Result<Vec<Snapshot>> {
    let (mut output, its_end) = pipe()?;
    let mut ps = Command::new("ps");
    ps.args([
        "-A", "-o", "ppid=", "-o", "pid=", "-o", "rss=", "-o", "time=",
    ])
    .stdout(its_end);
    let (_ps, mut listing) = (
        Child::spawn(ps, false).map_err(io::Error::other)?,
        String::new(),
    );
    output.read_to_string(&mut listing)?;
    Ok(family_in(root, &listing))
}

fn family_in(root: Pid, listing: &str) -> Vec<Snapshot> {
    let mut others = Vec::from_iter(listing.lines().filter_map(parse_line));
    let mut found = Vec::from_iter(others.extract_if(.., |(_, it)| it.pid == root));
    let mut visited = 0;
    while let Some(parent) = found.get(visited).map(|(_, it)| it.pid) {
        found.extend(others.extract_if(.., |(its_parent, _)| *its_parent == Some(parent)));
        visited += 1;
    }
    found.into_iter().map(|(_, process)| process).collect()
}

/// A process with its parent. The time is `HH:MM:SS` on Linux, and `M:SS.CC` on macOS.
fn parse_line(line: &str) -> Option<(Option<Pid>, Snapshot)> {
    let [parent, pid, resident, time] = Vec::from_iter(line.split_whitespace())[..] else {
        return None;
    };
    let add_part = |seconds: f64, part: &str| Some(60.0 * seconds + part.parse::<f64>().ok()?);
    let process = Snapshot {
        pid: Pid::from_raw(pid.parse().ok()?)?,
        cpu: Duration::try_from_secs_f64(time.split(':').try_fold(0.0, add_part)?).ok()?,
        resident_kib: resident.parse().ok()?,
        peak_kib: 0,
    };
    Some((Pid::from_raw(parent.parse().ok()?), process))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_gives_grandchildren_and_no_strangers() {
        let listing = "  20 30 500 01:00:02\n 1 10 9 0:00.00\n 10 20 40 1:02.50\n 1 11 9 0:09.00\n";
        let facts = |it: &Snapshot| {
            (
                it.pid.as_raw_nonzero().get(),
                it.resident_kib,
                it.cpu.as_millis(),
            )
        };
        let found = Vec::from_iter(
            family_in(Pid::from_raw(10).unwrap(), listing)
                .iter()
                .map(facts),
        );
        assert_eq!(found, [(10, 9, 0), (20, 40, 62_500), (30, 500, 3_602_000)]);
    }
}
