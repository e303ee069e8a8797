//! Ctrl-C asks long jobs to save their work and stop. A second one ends the process at once.

use std::{
    io::{self, Read},
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Takes over the process's Ctrl-C. The library never does so by itself.
#[cfg(all(feature = "cli", unix))]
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

/// Takes over the console's Ctrl-C and Ctrl-Break. The library never does so by itself.
#[cfg(all(feature = "cli", windows))]
pub fn listen() {
    use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;

    /// Windows runs this on a thread of its own.
    extern "system" fn handle(_event: u32) -> windows_sys::core::BOOL {
        if REQUESTED.swap(true, Relaxed) {
            std::process::exit(2);
        }
        true.into()
    }

    // SAFETY: the handler lives as long as the process.
    unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) };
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

/// The same. Windows has no read of a pipe with a time limit, so a thread reads it.
#[cfg(windows)]
pub(crate) fn stdin() -> io::Result<Box<dyn Read + Send>> {
    use std::{collections::VecDeque, sync::mpsc, time::Duration};

    const BLOCK_BYTES: u64 = 64 << 10;

    struct Watched {
        blocks: mpsc::Receiver<io::Result<Vec<u8>>>,
        block: VecDeque<u8>,
    }

    impl Read for Watched {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            while self.block.is_empty() && !requested() {
                match self.blocks.recv_timeout(Duration::from_millis(100)) {
                    Ok(block) => self.block = block?.into(),
                    Err(mpsc::RecvTimeoutError::Timeout) => {}
                    Err(mpsc::RecvTimeoutError::Disconnected) => break,
                }
            }
            self.block.read(buffer)
        }
    }

    let (sender, blocks) = mpsc::sync_channel(16);
    std::thread::Builder::new().spawn(move || {
        loop {
            let mut block = Vec::new();
            let read = io::stdin().take(BLOCK_BYTES).read_to_end(&mut block);
            let is_last = block.len() < BLOCK_BYTES as usize;
            if sender.send(read.map(|_| block)).is_err() || is_last {
                break;
            }
        }
    })?;
    Ok(Box::new(Watched { blocks, block: VecDeque::new() }))
}
