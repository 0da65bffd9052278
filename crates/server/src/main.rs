//! The `pegs` command.

use std::process::ExitCode;

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[global_allocator]
static ALLOCATOR: tikv_jemallocator::Jemalloc = tikv_jemallocator::Jemalloc;

fn main() -> ExitCode {
    pegs::cli::run().unwrap_or_else(|error| {
        eprintln!("pegs: {error:#}");
        ExitCode::FAILURE
    })
}
