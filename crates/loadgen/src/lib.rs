//! Plays many tables against a Pegs server, and measures it beside a bare relay and two other game servers.
//!
//! [`play`] loads a server that is already running. [`bench`](mod@bench) starts its own; `bench/README.md` explains it.

pub mod bench;
mod load;
pub mod play;
mod report;
mod usage;

/// Lets this process, and those it starts, open as many sockets as the system allows.
pub fn raise_open_file_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        if let Err(error) = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }) {
            eprintln!("can't raise the open-file limit: {error}");
        }
    }
}
