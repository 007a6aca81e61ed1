//! A small puzzle is solved in far less time than a process takes to start, so with glibc the
//! program skips two parts of the usual start. Together they cost about a fifth of a run.

#![expect(unsafe_code, reason = "the entry point and the link are not checked")]

// GCC's static unwinder spares loading the shared one.
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}

/// Rust's own entry point reads `/proc/self/maps`, only to name a stack overflow as one. The
/// arguments still reach `std::env`, to which glibc hands them itself.
// SAFETY: `no_main` leaves this symbol undefined.
#[unsafe(no_mangle)]
extern "C" fn main() -> libc::c_int {
    // SAFETY: ignoring a signal installs no code. A closed pipe is then an error, as usual in Rust.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    crate::run().into()
}
