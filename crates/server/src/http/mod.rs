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
mod preview;
mod public;
mod push;
mod records;
mod reviews;
mod routes;
mod service;
mod state;
mod tables;

pub(crate) use self::{assets::WEB_BUILD, routes::serve, state::AppState};
use self::{failure::Failure, state::SharedState};
