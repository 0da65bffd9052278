//! Whether a notification that has had to wait is still true.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use pegs_circle::Circle;
use pegs_protocol::{Error, ErrorCode, MemberId, TableCode, circle::CircleCode};
use pegs_table::{Table, TokenHash};

use crate::clock;

/// What a notification is about.
#[derive(Clone, Copy)]
pub(crate) enum Occasion {
    /// It passes when the turn's id rises: the turn is played, a move is taken back, or the game is ended.
    Turn { table: TableCode, turn_id: u64 },
    /// It passes when the request is answered, is withdrawn or lapses.
    SeatRequest { table: TableCode, newcomer: MemberId },
    /// A request by the device with this token. It passes as a request for a seat does.
    CircleRequest { circle: CircleCode, device: TokenHash },
    /// Something that has happened, and so stays true.
    News,
}

/// Reads a table as it is stored now, whichever node changed it last.
pub(crate) trait TableSource: Send + Sync {
    fn current(&self, code: TableCode) -> BoxFuture<'_, Result<Table, Error>>;
}

/// Reads a circle as it is stored now, whichever node changed it last.
pub(crate) trait CircleSource: Send + Sync {
    fn current(&self, code: CircleCode) -> BoxFuture<'_, Result<Arc<Circle>, Error>>;
}

/// Where occasions are checked. These are traits because tables and circles are on the floors above this module.
pub(crate) struct Sources {
    pub(crate) tables: Arc<dyn TableSource>,
    pub(crate) circles: Arc<dyn CircleSource>,
}

impl Occasion {
    pub(super) async fn has_passed(self, Sources { tables, circles }: &Sources) -> Result<bool, Error> {
        let has_passed = match self {
            Self::Turn { table, turn_id } => tables.current(table).await.map(|table| table.turn_id() != turn_id),
            Self::SeatRequest { table, newcomer } => tables.current(table).await.map(|table| !waits(&table, newcomer)),
            Self::CircleRequest { circle, device } => circles.current(circle).await.map(|circle| {
                let asker = circle.door(Some(&device), clock::now()).you;
                asker.is_none_or(|asker| !asker.waiting)
            }),
            Self::News => Ok(false),
        };
        has_passed.or_else(|error| if error.code == ErrorCode::NotFound { Ok(true) } else { Err(error) })
    }
}

/// A member of a table who has no seat is waiting for an answer.
fn waits(table: &Table, newcomer: MemberId) -> bool {
    table.tokens_of(newcomer).any(|token| table.player_with(&token).is_none())
}
