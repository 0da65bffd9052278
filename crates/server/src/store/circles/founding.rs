//! Making a circle of a table's group, all or nothing.

use sqlx::Connection;

use crate::store::{
    Append, Founding, Pool, Store, Stored,
    dialect::Insertion,
    on_either, postgres,
    rows::{insert_result, write_circle},
    sqlite,
};

impl Store {
    /// Stores an entry and the circle that it founds in one transaction. A conflict means that the entry or the circle
    /// exists already.
    pub(crate) async fn found_circle(&self, entry: Append) -> Stored {
        let Some(Founding { circle, results }) = entry.founding.as_deref() else { return Stored::Conflict };
        macro_rules! found {
            ($pool:ident, $commit:path) => {
                on_either!(@ $pool, connection, {
                    let mut transaction = connection.begin().await?;
                    if $commit(&mut transaction, std::slice::from_ref(&entry)).await? != [Insertion::Inserted]
                        || write_circle!(circle).execute(&mut *transaction).await?.rows_affected() == 0
                    {
                        return transaction.rollback().await.map(|()| Stored::Conflict);
                    }
                    for result in results {
                        insert_result!(result).execute(&mut *transaction).await?;
                    }
                    transaction.commit().await.map(|()| Stored::Yes)
                })
            };
        }
        let stored = match self.maintaining().await.pool() {
            Pool::Sqlite(pool) => found!(pool, sqlite::commit),
            Pool::Postgres(pool) => found!(pool, postgres::commit),
        };
        stored.unwrap_or(Stored::Unknown)
    }
}
