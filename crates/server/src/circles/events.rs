//! What happens in a circle that its members may want to hear of while their page is closed.

use pegs_protocol::{MemberId, TableCode, circle::CircleCode};

use super::Circles;

#[derive(Debug, Clone, Copy)]
pub(crate) enum CircleEvent {
    TableOpened {
        circle: CircleCode,
        table: TableCode,
        by: MemberId,
    },
    /// A device waits to be let in as this member's.
    SomeoneWaits {
        circle: CircleCode,
        member: MemberId,
    },
}

impl Circles {
    /// Called once for each event, after it is stored, on the node that stored it. It must not wait for anything.
    pub(crate) fn announce(&self, event: CircleEvent) {
        match event {
            CircleEvent::TableOpened { circle, table, by } => {
                tracing::debug!(%circle, %table, by = by.0, "a table was opened");
            }
            CircleEvent::SomeoneWaits { circle, member } => {
                tracing::debug!(%circle, member = member.0, "a device waits to be let in");
            }
        }
    }
}
