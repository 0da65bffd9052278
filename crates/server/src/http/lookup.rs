//! Finding a table by a code that may be a guess.

use std::sync::Arc;

use pegs_protocol::{Error, ErrorCode, TableView};

use super::extract::Caller;
use crate::{live::TableHandle, node::Node};

impl Caller {
    /// The table with this code. An address with too many misses gets the same answer for right codes and wrong
    /// ones, unless it shows one of the table's tokens.
    pub(super) async fn find(&self, node: &Arc<Node>, code: &str) -> Result<(TableHandle, TableView), Error> {
        if self.token.is_none() {
            node.limits.may_guess(self.address)?;
        }
        let found = async {
            let handle = TableHandle::open(node, code.parse()?)?;
            let peek = handle.peek(self.token).await?;
            Ok::<_, Error>((handle, peek))
        };
        match found.await {
            Ok((handle, peek)) if peek.knows_token => Ok((handle, peek.table)),
            // Asked again, or guesses sent together would all get past the check above.
            Ok((handle, peek)) => node.limits.may_guess(self.address).map(|()| (handle, peek.table)),
            Err(error) if error.code == ErrorCode::NotFound => node.limits.miss(self.address).and(Err(error)),
            Err(error) => Err(error),
        }
    }
}
