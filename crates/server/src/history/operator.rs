//! What the operator does to a stored table, from outside any server.

use pegs_protocol::{Error, MemberId, TableCode};
use pegs_table::{Attendance, Input, Waits, decide};

use super::{TableStore, append, load};
use crate::{clock, store::Stored};

/// A game under way may get its own entries in first.
const ATTEMPTS: usize = 32;

/// A server that holds the table finds the new entry as it would another node's.
pub(crate) async fn expel(store: &dyn TableStore, code: TableCode, member: MemberId) -> Result<(), Error> {
    let nobody = Attendance::new(Waits { bot: 0, offline: 0 });
    for _ in 0..ATTEMPTS {
        let table = load(store, code).await?;
        let decision = decide(&table, Input::Expel(member), &nobody, clock::now(), &mut rand::rng())?;
        let Some(entry) = decision.into_entry() else { return Ok(()) };
        if store.append(append(&table, entry)?.2).await == Stored::Yes {
            return Ok(());
        }
    }
    Err(Error::unavailable())
}
