//! The limit on guessing table codes.

use pegs_protocol::{Error, ErrorCode, Reason};

use super::{Address, Limits, Permit};

/// A look-up under way. It counts as a miss until it ends. Otherwise any number of guesses sent together would be
/// answered.
struct Guess<'a> {
    limits: &'a Limits,
    permit: Option<Permit>,
}

impl Limits {
    /// Looks up a code that may be a guess. An address with too many misses gets the same refusal for right codes and
    /// wrong ones, unless it shows a token and `proves_token` finds that to be one of the table's.
    pub(crate) async fn look_up<T>(
        &self,
        from: Address,
        has_token: bool,
        find: impl Future<Output = Result<T, Error>>,
        proves_token: impl FnOnce(&T) -> bool,
    ) -> Result<T, Error> {
        let Some(_guess) = self.begin_guess(from).await else {
            return match if has_token { Some(find.await) } else { None } {
                Some(Ok(found)) if proves_token(&found) => Ok(found),
                Some(Err(error)) if error.code == ErrorCode::Unavailable => Err(error),
                _ => Err(Reason::TooManyGuesses.into()),
            };
        };
        let found = find.await;
        if found.as_ref().is_err_and(|error| error.code == ErrorCode::NotFound) {
            self.count_miss(from);
        }
        found
    }

    /// Waits until the address has a miss to spare beyond its look-ups under way. None if it has none at all.
    async fn begin_guess(&self, from: Address) -> Option<Guess<'_>> {
        loop {
            let another_ended = self.guess_ended().notified();
            match self.hold_guess(from) {
                Ok(permit) => return Some(Guess { limits: self, permit: Some(permit) }),
                Err(0) => return None,
                Err(_) => another_ended.await,
            }
        }
    }
}

impl Drop for Guess<'_> {
    fn drop(&mut self) {
        drop(self.permit.take());
        self.limits.guess_ended().notify_waiters();
    }
}
