//! Tables in memory. One task owns each; everything else sends it messages through a [`TableHandle`].

mod audience;
mod bot_pool;
mod chances;
mod circle;
mod commit;
mod handle;
mod hint;
mod history;
mod loaded;
mod presence;
mod registry;
mod reminders;
mod reviews;
mod schedule;
mod services;
mod task;
#[cfg(test)]
mod tests;

pub(crate) use self::{
    audience::Client,
    bot_pool::BotPool,
    circle::result_of,
    handle::TableHandle,
    history::{record, recorder},
    registry::TableRegistry,
    reviews::{ReviewState, Reviews},
    services::{Services, SqlTableStore},
};
