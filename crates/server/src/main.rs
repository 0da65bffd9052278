//! The `pegs` command.

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    pegs::cli::run().unwrap_or_else(|error| {
        eprintln!("pegs: {error:#}");
        ExitCode::FAILURE
    })
}
