//! The native half of the Python package. It hands results over as JSON, and tables as Arrow's buffers.

mod columns;
mod errors;
mod games;
mod index;
mod job;
mod tables;

use std::ffi::OsString;

use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs the command, and gives its exit status.
#[pyfunction]
fn run(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| pgnlike::run_with(arguments))
}

#[pyfunction]
fn board_svg(fen: &str, marked: Vec<String>) -> String {
    pgnlike::board_svg(fen, &marked)
}

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::{
        board_svg,
        games::{NativeGames, analyze},
        index::NativeIndex,
        run,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
