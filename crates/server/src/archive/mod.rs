//! Finished games: their records and reviews. When a game ends every page asks for these, so each is built once for all.

mod records;
mod reviews;

pub(crate) use self::{
    records::{FinishedGame, Records},
    reviews::{ReviewState, Reviews},
};
