//! Where tables are kept: SQLite or PostgreSQL, behind one [`Store`].
//!
//! The store knows entries only as text. Both databases run the same SQL, except for what is in `sqlite` and
//! `postgres`.

mod backup;
mod catalogue;
mod circles;
mod committer;
mod copy;
mod database;
mod delete;
mod dialect;
mod error;
mod history;
mod migrations;
mod nodes;
mod open;
mod pacing;
mod play;
mod pool;
mod postgres;
mod push;
mod queue;
mod reports;
mod reviews;
mod rows;
mod schema;
mod sqlite;
mod write;
mod writer;

pub use self::{
    catalogue::{Cursor, StoredTable},
    circles::{ListedCircle, StoredCircle, StoredResult},
    database::Store,
    error::StoreError,
    history::{Opening, Page},
    open::DatabaseUrl,
    rows::{NewResult, TableRow},
    schema::Access,
    write::{Append, Write},
    writer::{Stored, Writer},
};
pub(crate) use self::{
    circles::Head,
    play::{PlayTable, Stage},
    push::{StoredSubscription, TokenScope},
    reports::AbuseReport,
    rows::CircleRow,
    write::Founding,
};
use self::{
    error::{STORE_TIMEOUT, in_time},
    pool::{Pool, on_either},
};
#[doc(hidden)]
pub use crate::released::Heading;
