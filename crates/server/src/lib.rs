//! The Pegs server: the referee behind the `pegs` command. `docs/architecture.md` is the tour.
//!
//! | module | job |
//! | --- | --- |
//! | `table` | a table's logic, pure |
//! | `live` | the task that owns a table, and its audience |
//! | [`store`] | SQLite and PostgreSQL |
//! | `cluster` | hearing of other nodes |
//! | `http`, `ws` | routes and sockets |
//! | `limits` | what one client may use |
//! | [`cli`] | the commands |

pub mod cli;
mod clock;
mod cluster;
mod http;
mod limits;
mod live;
mod metrics;
mod node;
pub mod store;
mod sweep;
mod table;
mod token;
mod ws;

/// Locks a mutex even if a holder panicked: what ours guard is valid after every statement, and one table's panic
/// must not spread.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
