//! Ctrl-C asks long jobs to save their work and stop. A second one ends the process at once.

use std::io::{self, Read};
use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Takes over the process's Ctrl-C. The library never does so by itself.
#[cfg(feature = "cli")]
pub fn listen() {
    use signal_hook::{
        consts::{SIGINT, SIGTERM},
        flag,
    };

    for signal in [SIGINT, SIGTERM] {
        // Without a handler the signal just ends the process, which the index survives too.
        _ = flag::register_conditional_shutdown(signal, 2, REQUESTED.clone());
        _ = flag::register(signal, REQUESTED.clone());
    }
}

/// Whether Ctrl-C has come since then.
pub fn requested() -> bool {
    REQUESTED.load(Relaxed)
}

/// Standard input, which ends at Ctrl-C even if whatever feeds it stays silent.
#[cfg(unix)]
pub(crate) fn stdin() -> io::Result<Box<dyn Read + Send>> {
    use std::os::fd::{AsFd, AsRawFd};

    struct Watched(std::fs::File);

    impl Read for Watched {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let mut wanted = libc::pollfd { fd: self.0.as_raw_fd(), events: libc::POLLIN, revents: 0 };
            while !requested() {
                // SAFETY: the pointer is to one live `pollfd`.
                if unsafe { libc::poll(&mut wanted, 1, 100) } != 0 && !requested() {
                    return self.0.read(buffer);
                }
            }
            Ok(0)
        }
    }

    Ok(Box::new(Watched(io::stdin().as_fd().try_clone_to_owned()?.into())))
}

#[cfg(not(unix))]
pub(crate) fn stdin() -> io::Result<Box<dyn Read + Send>> {
    Ok(Box::new(io::stdin()))
}
