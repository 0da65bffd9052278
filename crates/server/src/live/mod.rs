//! Tables in memory. One task owns each; everything else sends it messages through a [`TableHandle`].

mod audience;
mod commit;
mod hall;
mod handle;
mod presence;
mod schedule;
mod task;
mod thinkers;

pub(crate) use self::{audience::Client, hall::Hall, handle::TableHandle, thinkers::Thinkers};
