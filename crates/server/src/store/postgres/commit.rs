//! Committing a batch to PostgreSQL.
//!
//! A batch is one statement, so a node that freezes holds no lock meanwhile. It skips the tables that someone else has
//! locked instead of waiting for them, so they delay no other table, and two batches can't deadlock.

use sqlx::PgConnection;

use crate::store::{Append, TableRow, dialect::Insertion};

/// Selects the place in the batch of each entry that was left out, and whether that was for a lock.
macro_rules! left_out {
    () => {
        "SELECT place, is_ours IS NULL AND (SELECT true FROM tables WHERE tables.code = new.code) IS NOT NULL
         FROM new WHERE code NOT IN (SELECT code FROM inserted)"
    };
}

const ONLY_ENTRIES: &str = concat!(
    "WITH new AS MATERIALIZED (
         SELECT *, (SELECT true FROM tables WHERE tables.code = batch.code FOR UPDATE SKIP LOCKED) AS is_ours
         FROM unnest($1::text[], $2::bigint[], $3::text[], $4::boolean[], $5::boolean[])
         WITH ORDINALITY AS batch (code, seq, body, checkpoint, chat, place)
     ), inserted AS (
         INSERT INTO entries (code, seq, body, checkpoint, chat)
         SELECT code, seq, body, checkpoint, chat FROM new WHERE is_ours ON CONFLICT DO NOTHING RETURNING code
     ) ",
    left_out!()
);

const WITH_ROWS_AND_GAMES: &str = concat!(
    "WITH new AS MATERIALIZED (
         SELECT *, (SELECT true FROM tables WHERE tables.code = batch.code FOR UPDATE SKIP LOCKED) AS is_ours
         FROM unnest($1::text[], $2::bigint[], $3::text[], $4::boolean[], $5::boolean[],
                     $6::bigint[], $7::text[], $8::text[], $9::boolean[], $10::bigint[],
                     $11::text[], $12::bigint[], $13::bigint[], $14::text[])
         WITH ORDINALITY AS batch (code, seq, body, checkpoint, chat, game, summary, listing, started, at,
                                   circle, ended_game, ended_at, result, place)
     ), created AS (
         INSERT INTO tables (code, summary, listing, started, created_at, used_at)
         SELECT code, summary, listing, started, at, at FROM new WHERE seq = 1 AND summary IS NOT NULL
         ORDER BY code ON CONFLICT DO NOTHING RETURNING code
     ), inserted AS (
         INSERT INTO entries (code, seq, body, checkpoint, chat)
         SELECT code, seq, body, checkpoint, chat FROM new WHERE is_ours OR code IN (SELECT code FROM created)
         ON CONFLICT DO NOTHING RETURNING code
     ), updated AS (
         UPDATE tables SET summary = new.summary, listing = new.listing, started = new.started, used_at = new.at
         FROM new WHERE tables.code = new.code AND seq > 1 AND new.summary IS NOT NULL
           AND new.code IN (SELECT code FROM inserted)
     ), dealt AS (
         INSERT INTO games (code, number, seq)
         SELECT code, game, seq FROM new WHERE game IS NOT NULL AND code IN (SELECT code FROM inserted)
     ), counted AS (
         INSERT INTO results (circle, table_code, game, ended_at, body)
         SELECT circle, code, ended_game, ended_at, result FROM new
         WHERE result IS NOT NULL AND code IN (SELECT code FROM inserted)
           AND (SELECT true FROM circles WHERE circles.code = new.circle FOR KEY SHARE)
         ON CONFLICT DO NOTHING
     ) ",
    left_out!()
);

pub(in crate::store) async fn commit(connection: &mut PgConnection, batch: &[Append]) -> sqlx::Result<Vec<Insertion>> {
    // A probe takes the longer statement, so that it meets any lock that a commit could.
    let only_entries = !batch.is_empty() && batch.iter().all(Append::is_only_an_entry);
    let mut query = sqlx::query_as(if only_entries { ONLY_ENTRIES } else { WITH_ROWS_AND_GAMES })
        .bind(column(batch, |entry| entry.write.code.as_str()))
        .bind(column(batch, |entry| entry.write.seq as i64))
        .bind(column(batch, |entry| entry.write.body.as_str()))
        .bind(column(batch, |entry| entry.checkpoint))
        .bind(column(batch, |entry| entry.chat));
    if !only_entries {
        let rows = column(batch, |entry| entry.write.heading.as_ref());
        let results = column(batch, |entry| entry.result.as_deref());
        query = query
            .bind(column(batch, |entry| entry.write.game.map(i64::from)))
            .bind(column(batch, Append::summary_json))
            .bind(column(&rows, |row| row.and_then(TableRow::listing)))
            .bind(column(&rows, |row| row.map(|row| row.started)))
            .bind(column(&rows, |row| row.map(|row| row.at as i64)))
            .bind(column(&results, |it| it.map(|it| it.circle.as_str())))
            .bind(column(&results, |it| it.map(|it| i64::from(it.game))))
            .bind(column(&results, |it| it.map(|it| it.at as i64)))
            .bind(column(&results, |it| it.map(|it| it.body.as_str())));
    }
    let left_out: Vec<(i64, bool)> = query.fetch_all(connection).await?;
    let mut outcomes = vec![Insertion::Inserted; batch.len()];
    for (place, is_locked) in left_out {
        outcomes[place as usize - 1] = if is_locked { Insertion::Locked } else { Insertion::Conflict };
    }
    Ok(outcomes)
}

fn column<'a, Row, Value>(rows: &'a [Row], value: impl Fn(&'a Row) -> Value) -> Vec<Value> {
    rows.iter().map(value).collect()
}
