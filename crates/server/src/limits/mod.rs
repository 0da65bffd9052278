//! What one client may use. `docs/limits.md` lists the figures; all are well above what a family does.

mod address;
mod bucket;
mod guess;
mod storage;
mod usage;
mod work;

pub(crate) use self::{
    address::{Address, is_proxy},
    storage::Cost,
    usage::{CLIENT_TIMEOUT, Limits, Open, Permit, SocketUsage},
    work::Work,
};
