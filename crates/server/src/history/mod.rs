//! Between a table and the store: what is written for an entry, and what is read for a table or a record.

mod append;
mod error;
mod load;
mod operator;
mod replay;
mod store;

pub use self::append::append;
pub(crate) use self::{
    error::{report, unreachable_store},
    load::load,
    operator::expel,
    replay::{Replay, replay_game},
    store::{SqlTableStore, TableStore},
};
