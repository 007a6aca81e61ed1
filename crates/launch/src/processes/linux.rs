//! Asking `/proc`.

use std::collections::HashMap;
use std::net::{SocketAddr, TcpStream};
use std::os::fd::BorrowedFd;
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, io};

use procfs::process::{FDTarget, Process, Task, all_processes};
use procfs::{ProcError, ProcResult};
use rustix::io::Errno;
use rustix::process::Pid;

use super::{Reader, Snapshot, ps};

/// The most threads whose waits are read, so that a bot with thousands cannot slow its referee.
const MOST_THREADS: usize = 256;

/// A kernel can be built without this.
static LISTS_CHILDREN: LazyLock<bool> =
    LazyLock::new(|| fs::exists("/proc/thread-self/children").unwrap_or(false));

/// `root` and every process below it, each after its parent. An error means that some may be missing.
pub(crate) fn family(root: Pid) -> io::Result<Vec<Snapshot>> {
    if !*LISTS_CHILDREN {
        return ps::family(root);
    }
    let (mut found, mut unread) = (Vec::new(), vec![root]);
    // A parent is read before its children, so one that it reaps meanwhile is not counted twice.
    while let Some(pid) = unread.pop() {
        let read = open(pid).and_then(|process| {
            found.push(snapshot(pid, &process)?);
            for thread in process.tasks()? {
                unread.extend(children(&thread?)?);
            }
            Ok(())
        });
        // Any other error is from a process that has just ended.
        if let Err(ProcError::Io(error, _)) = read
            && matches!(
                Errno::from_io_error(&error),
                Some(Errno::MFILE | Errno::NFILE | Errno::NOMEM)
            )
        {
            return Err(error);
        }
    }
    Ok(found)
}

/// The children of the main thread, which is where orphans go.
pub(crate) fn children_of(parent: Pid) -> Vec<Pid> {
    let main = open(parent).and_then(|process| process.task_main_thread());
    main.and_then(|thread| children(&thread))
        .unwrap_or_default()
}

/// Its memory, with a page that it shares after `fork` split among the sharers.
pub(crate) fn share_kib(process: &Snapshot) -> u64 {
    let rollup = open(process.pid)
        .and_then(|process| process.smaps_rollup())
        .ok();
    let bytes = rollup.and_then(|it| {
        it.memory_map_rollup
            .0
            .first()?
            .extension
            .map
            .get("Pss")
            .copied()
    });
    bytes.map_or(process.resident_kib, |bytes| bytes / 1024)
}

/// How long each thread of this process and its descendants has been ready to run with no core.
pub(crate) fn waits_for_a_core() -> HashMap<i32, Duration> {
    let (mut waits, mut unread) = (HashMap::new(), vec![rustix::process::getpid()]);
    while let Some(pid) = unread.pop() {
        let threads = open(pid).and_then(|process| process.tasks());
        for thread in threads
            .into_iter()
            .flatten()
            .flatten()
            .take(MOST_THREADS - waits.len())
        {
            waits.extend(
                thread
                    .schedstat()
                    .map(|it| (thread.tid, Duration::from_nanos(it.run_delay))),
            );
            unread.extend(children(&thread).unwrap_or_default());
        }
    }
    waits
}

/// Whether the far end of `stream` belongs to `leader`, its group or its descendants. It is `None`
/// if nobody holds that end any more.
pub(crate) fn has_dialled(leader: Pid, stream: &TcpStream) -> Option<bool> {
    let plain = |address: SocketAddr| (address.ip().to_canonical(), address.port());
    let ends = [stream.peer_addr().ok()?, stream.local_addr().ok()?].map(plain);
    let mut sockets = [procfs::net::tcp, procfs::net::tcp6]
        .into_iter()
        .flat_map(|table| table().unwrap_or_default());
    let socket = sockets
        .find(|it| [it.local_address, it.remote_address].map(plain) == ends && it.inode != 0)?;
    let holds_it = |process: Process| {
        let mut fds = process.fd().into_iter().flatten().flatten();
        fds.any(|fd| matches!(fd.target, FDTarget::Socket(inode) if inode == socket.inode))
    };
    let in_group = |process: &Process| {
        process
            .stat()
            .is_ok_and(|it| Pid::from_raw(it.pgrp) == Some(leader))
    };
    let family = family(leader).ok()?.into_iter().flat_map(|it| open(it.pid));
    Some(
        family
            .chain(all_processes().ok()?.flatten().filter(in_group))
            .any(holds_it),
    )
}

/// What the program that has `pipe` as its stdin is doing.
pub fn reader_of(pipe: BorrowedFd) -> Reader {
    let inode = rustix::fs::fstat(pipe).map_or(0, |pipe| pipe.st_ino);
    let reads_it = |process: &Process| {
        (process.fd_from_fd(0))
            .is_ok_and(|stdin| matches!(stdin.target, FDTarget::Pipe(it) if it == inode))
    };
    let readers = all_processes()
        .into_iter()
        .flatten()
        .flatten()
        .filter(reads_it);
    let threads = Vec::from_iter(readers.flat_map(|it| it.tasks().into_iter().flatten().flatten()));
    let any_in = |states: &str| {
        threads
            .iter()
            .flat_map(Task::stat)
            .any(|it| states.contains(it.state))
    };
    if any_in("T") {
        Reader::Stopped
    } else if !any_in("RD") && threads.iter().any(is_reading_stdin) {
        Reader::Waiting
    } else {
        Reader::Unknown
    }
}

fn is_reading_stdin(thread: &Task) -> bool {
    let read =
        |name| fs::read_to_string(format!("/proc/{}/{name}", thread.tid)).unwrap_or_default();
    // The call's first argument is its descriptor. Some systems keep that to themselves.
    read("wchan").contains("pipe_")
        && matches!(read("syscall").split(' ').nth(1), Some("0x0") | None)
}

fn open(pid: Pid) -> ProcResult<Process> {
    Process::new(pid.as_raw_nonzero().get())
}

fn children(thread: &Task) -> ProcResult<Vec<Pid>> {
    let pids = thread.children()?.into_iter();
    Ok(pids.filter_map(|pid| Pid::from_raw(pid as i32)).collect())
}

fn snapshot(pid: Pid, process: &Process) -> ProcResult<Snapshot> {
    let (stat, status) = (process.stat()?, process.status()?);
    let time = |ticks: u64| Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
    // A tick is 10 ms, which is longer than many a game. The main thread has a finer count.
    let exact = process.schedstat().map_or(0, |it| it.sum_exec_runtime);
    let own = time(stat.utime + stat.stime).max(Duration::from_nanos(exact));
    Ok(Snapshot {
        pid,
        cpu: own + time((stat.cutime + stat.cstime) as u64),
        resident_kib: status.vmrss.unwrap_or(0),
        peak_kib: status.vmhwm.unwrap_or(0),
    })
}
