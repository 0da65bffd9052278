//! What nodes tell each other of a table, and where that news goes at this node.

use std::time::Duration;

use futures_util::future::BoxFuture;
use pegs_protocol::{CallerId, ReactionCount, TableCode};
use pegs_table::{Millis, TokenHash};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// How often a shared table repeats who is connected to it.
pub(crate) const REVIEW_EVERY: Duration = Duration::from_secs(5);

/// What a node says of a table when it stores an entry or its audience changes. It holds no token and no
/// card. It has no `Debug`, because a signal holds a player's addresses and must not be logged.
///
/// Nodes of different releases read each other's during an upgrade, so its JSON may only gain optional fields.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Announcement {
    pub(crate) node: Uuid,
    pub(crate) code: TableCode,
    pub(crate) seq: u64,
    pub(crate) players: Vec<TokenHash>,
    pub(crate) spectators: usize,
    /// The sender would like to hear who is at the other nodes.
    #[serde(rename = "curious")]
    pub(crate) wants_presence: bool,
    /// Those of the sender's spectators, since its last announcement.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) reactions: Vec<ReactionCount>,
    /// Those who joined the call at the sender.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) callers: Vec<Participant>,
    /// What they have sent to callers at other nodes, since its last announcement.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) signals: Vec<Signal>,
}

/// One person in a call, on one socket.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Participant {
    pub(crate) token: TokenHash,
    pub(crate) device: CallerId,
    pub(crate) microphone: bool,
    /// False while their place is kept after their socket has closed.
    pub(crate) is_connected: bool,
    /// When they asked for the call on this device.
    pub(crate) since: Millis,
    /// When this socket joined it.
    pub(crate) joined_at: Millis,
}

/// What one device in a call tells another, in order to connect.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Signal {
    pub(crate) from: CallerId,
    pub(crate) to: CallerId,
    pub(crate) data: String,
}

/// The tables in this node's memory.
pub(crate) trait LocalTables: Send + Sync {
    fn is_empty(&self) -> bool;

    fn codes(&self) -> Vec<TableCode>;

    /// Tells a table what another node said of it. A busy table misses it, and learns the same from a later one.
    fn announced(&self, announcement: Announcement);

    /// Tells a table the `seq` of its latest stored entry, which is 0 if it has been deleted.
    fn polled(&self, code: TableCode, head: u64);

    /// Has these tables look at which nodes are alive, and announce who is here.
    fn review_presence(&self, codes: &[TableCode]);

    /// Sends every client to another node.
    fn disconnect_everyone(&self) -> BoxFuture<'_, ()>;
}
