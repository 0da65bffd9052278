//! Tables in memory. One task owns each; everything else sends it messages through a [`TableHandle`].

mod audience;
mod bot_pool;
mod commit;
mod handle;
mod hint;
mod history;
mod loaded;
mod presence;
mod registry;
mod schedule;
mod services;
mod task;
#[cfg(test)]
mod tests;

pub(crate) use self::{
    audience::Client,
    bot_pool::BotPool,
    handle::TableHandle,
    history::record,
    registry::TableRegistry,
    services::{Services, SqlTableStore},
};
