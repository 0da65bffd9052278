//! Circles. The store knows a circle, a result and standings only as text, and the SQL is the same for both databases.

mod catalogue;
mod founding;
mod results;
mod revisions;
mod tables;

pub(crate) use self::revisions::Head;
pub use self::{catalogue::ListedCircle, results::StoredResult, revisions::StoredCircle};
