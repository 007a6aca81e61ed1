//! From a host's name to its addresses.

use std::io;
use std::net::{SocketAddr, ToSocketAddrs};

/// Every address that `name` stands for. Use this wherever a user can name a host.
pub fn resolve(name: impl ToSocketAddrs) -> io::Result<Vec<SocketAddr>> {
    #[cfg(all(target_env = "gnu", target_feature = "crt-static"))]
    keep_to_built_in_services();
    Ok(name.to_socket_addrs()?.collect())
}

/// A static program crashes if `nsswitch.conf` makes it load a plug-in such as `myhostname`.
#[cfg(all(target_env = "gnu", target_feature = "crt-static"))]
#[expect(unsafe_code, reason = "the standard library has no such call")]
fn keep_to_built_in_services() {
    use std::ffi::{c_char, c_int};

    unsafe extern "C" {
        fn __nss_configure_lookup(database: *const c_char, services: *const c_char) -> c_int;
    }
    static CONFIGURED: std::sync::Once = std::sync::Once::new();
    // SAFETY: this is the signature in glibc's <nss.h>, both strings end in NUL, and every lookup
    // waits for the one call.
    CONFIGURED.call_once(|| unsafe {
        __nss_configure_lookup(c"hosts".as_ptr(), c"files dns".as_ptr());
    });
}
