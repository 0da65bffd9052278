//! The Pegs server: the referee behind the `pegs` command. `docs/architecture.md` is the tour.
//!
//! A module imports only those that come after it in this table; `tests/server/floors.rs` checks that. What must travel the
//! other way goes through a channel or a value that is handed in at the start.
//!
//! | modules | job |
//! | --- | --- |
//! | [`cli`] | parses flags into a `Config`, and runs a command |
//! | `node` | builds the parts and wires them |
//! | `http`, `ws`, `sweep` | requests and sockets in; deleting what is old |
//! | `circles`, `public` | a circle's requests; the lists, Play now and the television. Both stand between the store and the tables |
//! | `live`, `archive` | a task for each table in memory; the records and reviews of finished games |
//! | `history`, `bots`, `notify` | between a table and its stored entries; the bots' searches; Web Push |
//! | `work` | the threads and queues for whatever takes long |
//! | `cluster`, [`store`], `limits` | other nodes; SQLite and PostgreSQL; what one client may use |
//! | `config`, `outbox`, `clock`, `metrics`, `gzip` | settings; a socket's sending half; the time; counters; compression |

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
mod node;
mod notify;
mod outbox;
mod public;
pub mod store;
mod sweep;
mod work;
mod ws;

// For `examples/stage.rs`.
#[doc(hidden)]
pub use history::append;

/// Locks a mutex even if a holder panicked: what ours guard is valid after every statement, and one table's panic
/// must not spread.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
