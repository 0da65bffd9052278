//! Which tables are also in another node's memory. Only those are announced and polled.
//!
//! A node announces every table that it loads, and a node that holds it too answers. From then on both repeat
//! themselves at each review. Whenever such a message may have been lost, every table counts as shared for a while.

use std::{collections::HashMap, time::Duration};

use pegs_protocol::TableCode;
use tokio::time::Instant;

use super::news::REVIEW_EVERY;

/// Longer than a table remembers a silent node's audience, so that its last review can forget them.
const SHARED_FOR: Duration = REVIEW_EVERY.saturating_mul(5);
/// Long enough to include a review.
const DOUBT_FOR: Duration = REVIEW_EVERY.saturating_mul(2);

#[derive(Default)]
pub(super) struct Sharing {
    /// When another node last announced each table, whether this one holds it or not.
    announced_at: HashMap<TableCode, Instant>,
    doubt_until: Option<Instant>,
}

impl Sharing {
    pub(super) fn is_shared(&self, code: TableCode) -> bool {
        self.announced_at.contains_key(&code) || self.is_in_doubt()
    }

    /// Notes that another node holds a table, and returns whether that is news.
    pub(super) fn announced(&mut self, code: TableCode) -> bool {
        self.announced_at.insert(code, Instant::now()).is_none()
    }

    /// Notes that another node may hold any table unannounced.
    pub(super) fn doubt(&mut self) {
        self.doubt_until = Some(Instant::now() + DOUBT_FOR);
    }

    pub(super) fn forget_silent(&mut self) {
        self.announced_at.retain(|_, at| at.elapsed() < SHARED_FOR);
        self.announced_at.shrink_to_fit();
    }

    fn is_in_doubt(&self) -> bool {
        self.doubt_until.is_some_and(|until| Instant::now() < until)
    }
}
