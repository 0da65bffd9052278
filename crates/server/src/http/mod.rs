//! The HTTP routes.

mod app;
mod assets;
mod circles;
mod device;
mod extract;
mod failure;
mod listener;
mod lookup;
mod origin;
mod pages;
mod public;
mod push;
mod records;
mod reviews;
mod routes;
mod service;
mod state;
mod tables;

use self::{failure::Failure, state::SharedState};
pub(crate) use self::{routes::serve, state::AppState};
