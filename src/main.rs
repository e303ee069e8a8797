#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// mimalloc reserves a gigabyte at a time, which under `ulimit -v` leaves nothing for zstd and the
/// index. It also keeps freed memory for a second, in which indexing frees 100 MB. The first allocation comes before
/// `main`, so this runs as the program is loaded.
#[cfg(target_os = "linux")]
#[used]
#[unsafe(link_section = ".init_array")]
static HOLD_LESS: extern "C" fn() = {
    // The crate has no names for `mi_option_arena_reserve`, in KiB, and `mi_option_purge_delay`, in milliseconds.
    const ARENA_RESERVE: std::ffi::c_int = 23;
    const PURGE_DELAY: std::ffi::c_int = 15;
    unsafe extern "C" {
        safe fn mi_option_set(option: std::ffi::c_int, value: std::ffi::c_long);
    }
    extern "C" fn hold_less() {
        mi_option_set(ARENA_RESERVE, 64 << 10);
        mi_option_set(PURGE_DELAY, 100);
    }
    hold_less
};

fn main() -> std::process::ExitCode {
    pgnlike::run()
}
