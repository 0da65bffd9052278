//! Finding a table or a circle by a code that may be a guess.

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
        let (handle, peek) = self.look_up(find, |(_, peek)| peek.preview.you.is_some()).await?;
        Ok((handle, peek.preview))
    }

    /// Awaits `find` within the limit on guessing. `knows_token` says whether the caller's token belongs to what was
    /// found.
    pub(super) async fn look_up<T>(
        &self,
        find: impl Future<Output = Result<T, Error>>,
        knows_token: impl FnOnce(&T) -> bool,
    ) -> Result<T, Error> {
        let found = self.limits.look_up(self.address, self.token.is_some(), find, knows_token).await;
        if found.as_ref().is_err_and(|error| error.is(Reason::TooManyGuesses)) {
            self.limits.refund_request(self.address);
        }
        found
    }
}

/// A link in a sentence often takes the full stop or a bracket with it.
pub(super) fn without_punctuation(code: &str) -> &str {
    code.trim_matches(|c: char| !c.is_alphanumeric())
}
