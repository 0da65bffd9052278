//! Finding a table by a code that may be a guess.

use pegs_protocol::{Error, PreviewInfo, Reason};

use super::extract::Caller;
use crate::live::TableHandle;

impl Caller {
    /// The table with this code, within the limit on guessing.
    pub(super) async fn find(&self, code: &str) -> Result<(TableHandle, PreviewInfo), Error> {
        let find = async {
            let handle = self.tables.open(code.parse()?)?;
            handle.peek(self.token).await.map(|peek| (handle, peek))
        };
        let found =
            self.limits.look_up(self.address, self.token.is_some(), find, |(_, peek)| peek.preview.you.is_some()).await;
        if found.as_ref().is_err_and(|error| error.is(Reason::TooManyGuesses)) {
            self.limits.refund_request(self.address);
        }
        found.map(|(handle, peek)| (handle, peek.preview))
    }
}
