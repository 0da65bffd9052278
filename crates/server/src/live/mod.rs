//! Tables in memory. One task owns each; everything else sends it messages through a [`TableHandle`].

mod audience;
mod call;
mod chances;
mod clients;
mod context;
mod curve;
mod handle;
mod hint;
mod listing;
mod loaded;
mod presence;
mod reactions;
mod registry;
mod reminders;
mod replica;
mod result;
mod resume;
mod schedule;
mod services;
mod task;
#[cfg(test)]
mod tests;

pub(crate) use self::{
    audience::Client,
    handle::{FromCircle, TableHandle},
    registry::TableRegistry,
    resume::resume_games,
    services::Services,
};
