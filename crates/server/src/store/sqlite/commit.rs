//! Committing a batch to SQLite.

use sqlx::{Connection, SqliteConnection};

use crate::store::{Append, dialect::Insertion, rows::insert_result};

pub(in crate::store) async fn commit(
    connection: &mut SqliteConnection,
    batch: &[Append],
) -> sqlx::Result<Vec<Insertion>> {
    if batch.iter().all(Append::is_only_an_entry) {
        // One statement is its own transaction.
        return insert_entries(connection, batch).await;
    }
    let mut transaction = connection.begin().await?;
    for entry in batch.iter().filter(|entry| entry.write.seq == 1) {
        let sql = "INSERT INTO tables (code, summary, listing, started, created_at, used_at)
                   VALUES ($1, $2, $3, $4, $5, $5) ON CONFLICT DO NOTHING";
        write_row(&mut transaction, sql, entry).await?;
    }
    let outcomes = insert_entries(&mut transaction, batch).await?;
    for (entry @ Append { write, result, .. }, _) in
        batch.iter().zip(&outcomes).filter(|(_, outcome)| **outcome == Insertion::Inserted)
    {
        if write.seq > 1 {
            let sql = "UPDATE tables SET summary = $2, listing = $3, started = $4, used_at = $5 WHERE code = $1";
            write_row(&mut transaction, sql, entry).await?;
        }
        if let Some(game) = write.game {
            let query = sqlx::query("INSERT INTO games (code, number, seq) VALUES ($1, $2, $3)");
            query.bind(write.code.as_str()).bind(game).bind(write.seq as i64).execute(&mut *transaction).await?;
        }
        if let Some(result) = result {
            insert_result!(&**result).execute(&mut *transaction).await?;
        }
    }
    transaction.commit().await.map(|()| outcomes)
}

/// Does nothing for an entry that leaves the row alone.
async fn write_row(connection: &mut SqliteConnection, sql: &'static str, entry: &Append) -> sqlx::Result<()> {
    let Some(row) = &entry.write.heading else { return Ok(()) };
    let query = sqlx::query(sql).bind(row.summary.code.as_str()).bind(entry.summary_json()).bind(row.listing());
    query.bind(row.started).bind(row.at as i64).execute(connection).await.map(drop)
}

async fn insert_entries(connection: &mut SqliteConnection, batch: &[Append]) -> sqlx::Result<Vec<Insertion>> {
    let rows: Vec<_> = batch
        .iter()
        .map(|Append { write, checkpoint, chat, .. }| (write.code.as_str(), write.seq, checkpoint, chat, &write.body))
        .collect();
    let done = sqlx::query(
        "INSERT INTO entries (previous, code, seq, checkpoint, chat, body)
         SELECT entry, code, seq + 1, value ->> 2, value ->> 3, value ->> 4 FROM jsonb_each($1) CROSS JOIN heads
         WHERE code = value ->> 0 AND seq + 1 = value ->> 1",
    )
    .bind(serde_json::to_string(&rows).map_err(|error| sqlx::Error::Encode(error.into()))?)
    .execute(&mut *connection)
    .await?;
    if done.rows_affected() == batch.len() as u64 {
        return Ok(vec![Insertion::Inserted; batch.len()]);
    }
    // Asked only now, because RETURNING would hand every row of every commit from SQLite's thread to ours.
    let query = sqlx::query_scalar("SELECT code FROM entries WHERE id > $1 - $2 AND id <= $1");
    let inserted: Vec<String> =
        query.bind(done.last_insert_rowid()).bind(done.rows_affected() as i64).fetch_all(connection).await?;
    let is_inserted = |entry: &Append| inserted.iter().any(|code| code == entry.write.code.as_str());
    Ok(batch.iter().map(|entry| if is_inserted(entry) { Insertion::Inserted } else { Insertion::Conflict }).collect())
}
