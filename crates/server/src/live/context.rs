//! What the parts of a live table that keep their own state are lent, so that they need none of the table's other fields.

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

impl<'a> Context<'a> {
    pub(super) const fn of(table: &'a Table, services: &'a Arc<Services>, registration: &'a Registration) -> Self {
        Self { table, services, registration }
    }
}
