//! The routes under `/api/circles`.

mod caller;
mod download;
mod entry;
mod night;
mod page;
mod routes;
mod seats;
mod tally;

pub(super) use self::{caller::CircleCaller, routes::routes, seats::AtTable};
