//! The Pegs server: the referee behind the `pegs` command. `docs/architecture.md` is the tour.
//!
//! The modules stand on floors, which that page lists. A module imports only from lower floors, and no files import
//! each other in a circle. `tests/server/floors.rs` checks both.

mod archive;
mod bots;
mod circles;
pub mod cli;
mod clock;
mod cluster;
mod config;
mod gzip;
mod history;
mod http;
mod limits;
mod live;
mod metrics;
mod mutex;
mod node;
mod notify;
mod outbox;
mod public;
mod released;
mod site;
pub mod store;
mod sweep;
mod voice;
mod work;
mod ws;

// For `examples/stage.rs`.
#[doc(hidden)]
pub use history::append;
use mutex::lock;
