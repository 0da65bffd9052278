//! What each part of a live table may read besides its own state.

use std::sync::Arc;

use pegs_table::Table;

use super::{Services, loaded::Registration};

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) table: &'a Table,
    pub(super) services: &'a Arc<Services>,
    /// Gives a handle by which a task can send the table its answer.
    pub(super) registration: &'a Registration,
}
