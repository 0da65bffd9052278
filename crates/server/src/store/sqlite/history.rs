//! Reading entries from SQLite, where a table's are found by going back from one of them.

use sqlx::SqliteConnection;

use crate::store::dialect::HistoryQueries;

/// Selects table `$1`'s entries by going back from the id `$last`, or else from its head, to the `seq` `$first`.
macro_rules! chain {
    ($last:literal, $first:literal) => {
        concat!(
            "WITH RECURSIVE chain AS (
                 SELECT * FROM entries WHERE id = coalesce(",
            $last,
            ", (SELECT entry FROM heads WHERE code = $1 AND seq > 0))
                 UNION ALL
                 SELECT entries.* FROM chain JOIN entries ON entries.id = chain.previous
                 WHERE entries.code = $1 AND entries.seq < chain.seq AND chain.seq > ",
            $first,
            "
             )
             SELECT seq, body FROM chain WHERE id IS NOT ",
            $last,
            " AND seq >= ",
            $first,
            " ORDER BY seq"
        )
    };
}

/// Defines `page` as the ids of table `$1`'s first `$2` entries from the `seq` `$first` on, which is `start.first`.
/// It goes back from the nearest indexed entry after them, or else from the head, and reads no bodies on the way.
macro_rules! with_page {
    ($first:literal, $select:literal) => {
        concat!(
            "WITH RECURSIVE start (first) AS MATERIALIZED (SELECT ",
            $first,
            " FROM heads WHERE code = $1 AND seq > 0), chain AS (
                 SELECT id, previous, seq, first FROM start CROSS JOIN entries WHERE id = coalesce(
                     (SELECT id FROM entries WHERE code = $1 AND seq % 128 = 0 AND seq >= first + $2 - 1
                      ORDER BY seq LIMIT 1),
                     (SELECT entry FROM heads WHERE code = $1)
                 )
                 UNION ALL
                 SELECT entries.id, entries.previous, entries.seq, first
                 FROM chain JOIN entries ON entries.id = chain.previous
                 WHERE entries.code = $1 AND entries.seq < chain.seq AND chain.seq > first
             ), page AS (SELECT id, first FROM chain WHERE seq >= first ORDER BY seq LIMIT $2) ",
            $select
        )
    };
}

pub(in crate::store) const HISTORY: HistoryQueries = HistoryQueries {
    opening: with_page!(
        "max(coalesce((SELECT max(seq) FROM entries WHERE code = $1 AND checkpoint), 1),
             coalesce((SELECT seq FROM games WHERE code = $1 ORDER BY number DESC LIMIT 1), 1))",
        "SELECT first, seq, body FROM page CROSS JOIN entries USING (id)
         UNION ALL
         SELECT first, seq, body FROM start CROSS JOIN entries WHERE id IN (
             SELECT id FROM entries WHERE code = $1 AND chat AND seq < first ORDER BY seq DESC LIMIT $3
         )"
    ),
    page: with_page!("$3", "SELECT seq, body FROM page CROSS JOIN entries USING (id)"),
    latest: chain!("NULL", "coalesce((SELECT seq FROM games WHERE code = $1 ORDER BY number DESC LIMIT 1), $2)"),
    from: chain!("NULL", "$2"),
    game: chain!(
        "(SELECT entry FROM games WHERE code = $1 AND number = $2 + 1)",
        "(SELECT seq FROM games WHERE code = $1 AND number = $2)"
    ),
};

pub(in crate::store) async fn heads(
    connection: &mut SqliteConnection,
    codes: &[&str],
) -> sqlx::Result<Vec<(String, i64)>> {
    sqlx::query_as(
        "SELECT value, coalesce((SELECT seq FROM heads WHERE code = value AND seq > 0), 0) FROM json_each($1)",
    )
    .bind(serde_json::json!(codes).to_string())
    .fetch_all(connection)
    .await
}
