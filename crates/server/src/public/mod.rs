//! What a visitor with no link is offered: the public lists, Play now, and the television.

mod exhibition;
mod lists;
mod play;
mod television;

pub(crate) use self::{lists::PublicLists, play::Matchmaker, television::Television};
