//! Finding a table by a code that may be a guess.

use std::sync::Arc;

use pegs_protocol::{Error, Reason, TableView};

use super::extract::Caller;
use crate::{live::TableHandle, node::Node};

impl Caller {
    /// The table with this code, within the limit on guessing.
    pub(super) async fn find(&self, node: &Arc<Node>, code: &str) -> Result<(TableHandle, TableView), Error> {
        let find = async {
            let handle = TableHandle::open(node, code.parse()?)?;
            handle.peek(self.token).await.map(|peek| (handle, peek))
        };
        let found = node.limits.look_up(self.address, self.token.is_some(), find, |(_, peek)| peek.knows_token).await;
        if found.as_ref().is_err_and(|error| error.is(Reason::TooManyGuesses)) {
            node.limits.forgive_request(self.address);
        }
        found.map(|(handle, peek)| (handle, peek.table))
    }
}
