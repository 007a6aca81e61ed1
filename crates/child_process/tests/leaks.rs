//! Alone in its file, since it counts what the whole process holds.

use std::fs;
use std::process::Stdio;
use std::time::{Duration, Instant};

use child_process::{Child, command};
use rustix::io::Errno;
use rustix::process::{WaitOptions, wait};

#[test]
fn a_thousand_children_leave_no_descriptor_and_no_zombie() {
    let descriptors = || fs::read_dir("/dev/fd").unwrap().count();
    let before = descriptors();
    for round in 0..1000 {
        let child = Child::spawn(command("cat").stdin(Stdio::piped())).unwrap();
        if round % 2 == 0 {
            assert!(
                child
                    .finish(Instant::now() + Duration::from_secs(60))
                    .unwrap()
                    .success()
            );
        }
    }
    assert_eq!(descriptors(), before);
    assert_eq!(wait(WaitOptions::NOHANG).unwrap_err(), Errno::CHILD);
}
