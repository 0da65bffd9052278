//! What `sqlite` and `postgres` both provide to the rest of the store.

/// The first step in deleting table `$1`, unless it has been used since `$2`. It makes the table look like an unlisted
/// lobby that was never used, so that the sweep finishes the job if the deletion is cut short.
pub(super) const MARK: &str =
    "UPDATE tables SET listing = NULL, started = false, used_at = 0 WHERE code = $1 AND used_at < $2";

/// What became of one entry of a batch that was committed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Insertion {
    Inserted,
    Conflict,
    /// Someone else is in the middle of writing to its table, so it was left out.
    Locked,
}

/// One database's queries for the entries of table `$1`, each named for the method that uses it.
pub(super) struct HistoryQueries {
    /// `$2` is the size of the page and `$3` that of the chat. Each row begins with `from`; they come in any order.
    pub(super) opening: &'static str,
    /// `$2` is the size of the page and `$3` its first `seq`. The rows come in any order.
    pub(super) page: &'static str,
    pub(super) latest: &'static str,
    pub(super) from: &'static str,
    pub(super) game: &'static str,
}

/// What deleting one piece of a table came to.
pub(super) enum Deletion {
    /// There is no such table, or it is in use after all.
    Spared,
    Partly,
    Deleted,
}
