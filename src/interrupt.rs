//! Ctrl-C asks long jobs to save their work and stop. A second one ends the process at once.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Only the command line calls this: a library leaves signals to its host.
pub(crate) fn listen() {
    for signal in [SIGINT, SIGTERM] {
        // Without a handler the signal just ends the process, which the index survives too.
        _ = flag::register_conditional_shutdown(signal, 2, REQUESTED.clone());
        _ = flag::register(signal, REQUESTED.clone());
    }
}

pub(crate) fn requested() -> bool {
    REQUESTED.load(Relaxed)
}
