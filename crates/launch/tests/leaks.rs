//! Alone in its file, since it counts what the whole process holds.

use std::time::Duration;
use std::{fs, thread};

use formats::Terms;
use launch::{Launch, Moment, Pipes, command};
use rustix::io::Errno;
use rustix::process::{WaitOptions, wait};

#[test]
fn many_children_leave_no_descriptor_and_no_zombie() {
    let descriptors = || fs::read_dir("/dev/fd").unwrap().count();
    let (before, terms) = (descriptors(), Terms::default());
    let patiently = Moment::now() + Duration::from_secs(60);
    for round in 0..200 {
        let launch = Launch::new(command("cat", None), Pipes::Plain);
        let child = launch
            .under((round % 3 == 0).then_some(&terms))
            .start()
            .unwrap();
        if round % 2 == 0 {
            assert!(child.finish(patiently).status.unwrap().success());
        }
    }
    // The threads that watched them end in their own time.
    while descriptors() != before && Moment::now() < patiently {
        thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(descriptors(), before);
    assert_eq!(wait(WaitOptions::NOHANG).unwrap_err(), Errno::CHILD);
}
