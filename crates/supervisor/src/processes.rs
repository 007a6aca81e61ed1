//! The processes below this one, and what they use.

use std::fs;
use std::process::{self, Command, Stdio};

use rustix::process::Pid;

/// One process at one moment.
#[derive(Debug, PartialEq)]
pub(crate) struct Process {
    pub pid: Pid,
    /// On Linux this includes the children that it has reaped.
    pub cpu_ms: u64,
    pub resident_kib: u64,
}

/// Makes this process the parent of every orphan below it, so that `setsid` hides none.
pub(crate) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// Every process below this one, each after its parent.
pub(crate) fn descendants() -> Vec<Process> {
    let own = process::id();
    if fs::exists(format!("/proc/{own}/task/{own}/children")).unwrap_or(false) {
        from_proc(own)
    } else {
        from_ps(own).unwrap_or_default()
    }
}

/// The memory that `processes` hold together. A page that they share after `fork` counts once,
/// where the system can tell.
pub(crate) fn resident_kib(processes: &[Process]) -> u64 {
    let proportional = |process: &Process| {
        let path = format!("/proc/{}/smaps_rollup", process.pid.as_raw_nonzero());
        let text = fs::read_to_string(path).ok()?;
        let rest = text.lines().find_map(|line| line.strip_prefix("Pss:"))?;
        rest.split_whitespace().next()?.parse().ok()
    };
    let share = |process| proportional(process).unwrap_or(process.resident_kib);
    processes.iter().map(share).sum()
}

fn from_proc(root: u32) -> Vec<Process> {
    let mut found = Vec::new();
    let mut unread = children_in_proc(root);
    // A parent is read before its children, so one that it reaps meanwhile is not counted twice.
    while let Some(pid) = unread.pop() {
        let stat = fs::read(format!("/proc/{pid}/stat")).unwrap_or_default();
        found.extend(parse_stat(&String::from_utf8_lossy(&stat)));
        unread.extend(children_in_proc(pid));
    }
    found
}

fn children_in_proc(parent: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter();
    let lists: String = threads
        .flatten()
        .filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("children")).ok())
        .collect();
    let pids = lists.split_whitespace().filter_map(|pid| pid.parse().ok());
    pids.collect()
}

/// Reads a line of `/proc/PID/stat`, whose fields proc(5) numbers from 1.
fn parse_stat(stat: &str) -> Option<Process> {
    // The second field is a name that the process chooses, brackets and blanks included.
    let (pid, _) = stat.split_once(' ')?;
    let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
    Some(Process {
        pid: Pid::from_raw(pid.parse().ok()?)?,
        cpu_ms: ticks * 1000 / rustix::param::clock_ticks_per_second(),
        resident_kib: field(24)? * rustix::param::page_size() as u64 / 1024,
    })
}

fn from_ps(root: u32) -> Option<Vec<Process>> {
    let mut ps = Command::new("ps");
    ps.args([
        "-A", "-o", "ppid=", "-o", "pid=", "-o", "rss=", "-o", "time=",
    ]);
    let ps = ps.stdout(Stdio::piped()).spawn().ok()?;
    let ps_itself = Pid::from_child(&ps);
    let listing = String::from_utf8(ps.wait_with_output().ok()?.stdout).ok()?;
    let mut found = below(root as i32, &listing);
    found.retain(|process| process.pid != ps_itself);
    Some(found)
}

fn below(root: i32, listing: &str) -> Vec<Process> {
    let mut others: Vec<_> = listing.lines().filter_map(parse_ps_line).collect();
    let (mut found, mut parents) = (Vec::new(), vec![root]);
    while let Some(parent) = parents.pop() {
        for (_, child) in others.extract_if(.., |(its_parent, _)| *its_parent == parent) {
            parents.push(child.pid.as_raw_nonzero().get());
            found.push(child);
        }
    }
    found
}

/// A process with its parent's id. The time is `HH:MM:SS` on Linux, and `M:SS.CC` on macOS.
fn parse_ps_line(line: &str) -> Option<(i32, Process)> {
    let [parent, pid, resident, time] = Vec::from_iter(line.split_whitespace())[..] else {
        return None;
    };
    let add_part = |seconds: f64, part: &str| Some(60.0 * seconds + part.parse::<f64>().ok()?);
    let process = Process {
        pid: Pid::from_raw(pid.parse().ok()?)?,
        cpu_ms: (1000.0 * time.split(':').try_fold(0.0, add_part)?) as u64,
        resident_kib: resident.parse().ok()?,
    };
    Some((parent.parse().ok()?, process))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_forge_the_fields_after_it() {
        let fields = "S 1 7 7 0 -1 0 9 0 0 0 100 20 3 0 20 0 1 0 55 4096 256 0";
        let honest = parse_stat(&format!("7 (bot) {fields}")).unwrap();
        assert_eq!(
            honest.cpu_ms,
            123_000 / rustix::param::clock_ticks_per_second()
        );
        assert_eq!(parse_stat(&format!("7 (a) S 0 0) {fields}")), Some(honest));
    }

    #[test]
    fn a_listing_gives_grandchildren_and_no_strangers() {
        let listing = "  20 30 500 01:00:02\n 1 10 9 0:00.00\n 10 20 40 1:02.50\n 1 11 9 0:09.00\n";
        let facts = |p: &Process| (p.pid.as_raw_nonzero().get(), p.resident_kib, p.cpu_ms);
        let found = Vec::from_iter(below(10, listing).iter().map(facts));
        assert_eq!(found, [(20, 40, 62_500), (30, 500, 3_602_000)]);
    }

    #[test]
    fn both_ways_find_a_child() {
        let mut child = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        for found in [descendants(), from_ps(process::id()).unwrap()] {
            assert!(found.iter().any(|p| p.pid == Pid::from_child(&child)));
        }
        child.wait().unwrap();
    }
}
