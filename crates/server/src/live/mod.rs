//! Tables in memory. One task owns each; everything else sends it messages through a [`TableHandle`].

mod audience;
mod bot_pool;
mod chances;
mod circle;
mod commands;
mod commit;
mod handle;
mod hint;
mod history;
mod listing;
mod loaded;
mod operator;
mod presence;
mod reactions;
mod registry;
mod reminders;
mod resume;
mod reviews;
mod schedule;
mod services;
mod task;
#[cfg(test)]
mod tests;

pub use self::history::append;
pub(crate) use self::{
    audience::Client,
    bot_pool::BotPool,
    circle::result_of,
    handle::TableHandle,
    history::{record, recorder},
    operator::expel,
    registry::TableRegistry,
    resume::resume_games,
    reviews::{ReviewState, Reviews},
    services::{Services, SqlTableStore},
};
