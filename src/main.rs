#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// mimalloc reserves a gigabyte at a time, which under `ulimit -v` leaves nothing for zstd and the
/// index. The first allocation comes before `main`, so this runs as the program is loaded.
#[cfg(target_os = "linux")]
#[used]
#[unsafe(link_section = ".init_array")]
static RESERVE_LESS: extern "C" fn() = {
    /// `mi_option_arena_reserve`, in KiB. The crate has no name for it.
    const ARENA_RESERVE: std::ffi::c_int = 23;
    unsafe extern "C" {
        safe fn mi_option_set(option: std::ffi::c_int, value: std::ffi::c_long);
    }
    extern "C" fn reserve_less() {
        mi_option_set(ARENA_RESERVE, 64 << 10);
    }
    reserve_less
};

fn main() -> std::process::ExitCode {
    pgnlike::run()
}
