//! One suite for the store, run against both databases.

use std::collections::BTreeSet;

use futures_util::future::join_all;
use pegs::store::{Access, Append, Cursor, Store, Stored, TableRow, Write, Writer};
use pegs_protocol::{Status, TableCode};
use prometheus_client::metrics::histogram::Histogram;
use serde_json::json;
use tempfile::TempDir;
use uuid::Uuid;

use crate::rig::Postgres;

const HOUR: u64 = 3_600_000;

macro_rules! on_both_databases {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            use super::*;

            #[tokio::test]
            async fn on_sqlite() {
                let folder = TempDir::new().unwrap();
                $test(open(&format!("sqlite:{}/pegs.db", folder.path().display())).await).await;
            }

            #[tokio::test]
            async fn on_postgres() {
                let postgres = Postgres::start().await;
                $test(open(&postgres.url()).await).await;
            }
        }
    )+};
}

on_both_databases!(
    entries_come_back_unchanged_by_game_and_from_any_point,
    a_table_opens_from_its_latest_checkpoint_or_deal_with_the_chat_before_it,
    a_long_history_is_read_in_pages_from_any_point,
    of_two_writers_of_an_entry_one_wins_and_no_batch_fails,
    the_public_list_is_paged_newest_first_and_follows_each_table,
    tables_are_deleted_whole_and_swept_only_when_unused,
    the_roll_names_the_other_living_nodes,
);

async fn open(url: &str) -> Store {
    Store::open(&url.parse().unwrap(), Access::Serve).await.unwrap()
}

fn writer(store: &Store) -> Writer {
    Writer::start(store.clone(), Histogram::new([1.0]))
}

fn code(number: u64) -> TableCode {
    TableCode::from_random(number)
}

fn entry(table: u64, seq: u64, body: &str) -> Write {
    Write { code: code(table), seq, body: body.to_owned(), game: None, heading: None }
}

/// An entry that also sets the table's row. A finished table is not listed.
fn headed(table: u64, seq: u64, status: Status, at: u64) -> Write {
    let summary = json!({"code": code(table), "status": status, "size": 4, "free": 3, "host": "Ann", "rules": {}});
    let (listed, started) = (status != Status::Finished, status != Status::Lobby);
    let heading = TableRow { summary: serde_json::from_value(summary).unwrap(), listed, started, at };
    Write { heading: Some(heading), ..entry(table, seq, "{}") }
}

async fn store_all(writer: &Writer, writes: impl IntoIterator<Item = impl Into<Append>>) {
    for write in writes {
        assert_eq!(writer.append(write).await, Stored::Yes);
    }
}

async fn entries_come_back_unchanged_by_game_and_from_any_point(store: Store) {
    let (writer, table) = (writer(&store), code(1));
    let seqs = |rows: Vec<(u64, String)>| rows.into_iter().map(|(seq, _)| seq).collect::<Vec<_>>();
    let awkward = r#"{"text":"'); \u0000 \"ə🃏\\"}"#;
    store_all(&writer, [headed(1, 1, Status::Lobby, 0), entry(1, 2, awkward)]).await;
    assert_eq!(store.latest_entries(table).await.unwrap(), [(1, "{}".to_owned()), (2, awkward.to_owned())]);

    let deal = |seq, game| Write { game: Some(game), ..entry(1, seq, "deal") };
    store_all(&writer, [deal(3, 1), entry(1, 4, "turn"), deal(5, 2), entry(1, 6, "turn")]).await;
    assert_eq!(seqs(store.latest_entries(table).await.unwrap()), [5, 6]);
    assert_eq!(seqs(store.entries_from(table, 4).await.unwrap()), [4, 5, 6]);
    for (game, expected) in [(0, &[][..]), (1, &[3, 4]), (2, &[5, 6]), (3, &[])] {
        assert_eq!(seqs(store.game_entries(table, game).await.unwrap()), expected);
    }
    assert_eq!(store.heads(&[table, code(2)]).await.unwrap(), [(table, 6), (code(2), 0)]);
    assert_eq!(writer.append(entry(2, 2, "for no table")).await, Stored::Conflict);
}

fn flagged(write: Write, checkpoint: bool, chat: bool) -> Append {
    let mut append = Append::from(write);
    (append.checkpoint, append.chat) = (checkpoint, chat);
    append
}

/// Entries whose bodies are their numbers.
fn numbered(seqs: impl IntoIterator<Item = u64>) -> Vec<(u64, String)> {
    seqs.into_iter().map(|seq| (seq, seq.to_string())).collect()
}

async fn a_table_opens_from_its_latest_checkpoint_or_deal_with_the_chat_before_it(store: Store) {
    let writer = writer(&store);
    let next = |seq: u64| entry(1, seq, &seq.to_string());
    let opening = async || {
        let opening = store.opening(code(1)).await.unwrap().unwrap();
        assert!(!opening.page.more);
        (opening.from, opening.chat, opening.page.entries)
    };
    assert_eq!(store.opening(code(1)).await.unwrap(), None);
    store_all(&writer, [Write { body: "1".to_owned(), ..headed(1, 1, Status::Lobby, 0) }]).await;
    store_all(&writer, [flagged(headed(2, 1, Status::Lobby, 0), true, true)]).await;
    store_all(&writer, (2..=60).map(|seq| flagged(next(seq), false, seq < 60))).await;
    assert_eq!(opening().await, (1, Vec::new(), numbered(1..=60)));

    store_all(&writer, [flagged(next(61), true, false), flagged(next(62), false, true)]).await;
    assert_eq!(opening().await, (61, numbered(10..60), numbered([61, 62])));
    store_all(&writer, [Write { game: Some(1), ..next(63) }]).await;
    assert_eq!(opening().await, (63, numbered((11..60).chain([62])), numbered([63])));
    store_all(&writer, [flagged(next(64), true, true)]).await;
    assert_eq!(opening().await, (64, numbered((11..60).chain([62])), numbered([64])));
    assert_eq!(
        (store.deal_seq(code(1), 1).await.unwrap(), store.deal_seq(code(1), 2).await.unwrap()),
        (Some(63), None)
    );
}

async fn a_long_history_is_read_in_pages_from_any_point(store: Store) {
    let writer = writer(&store);
    store_all(&writer, [Write { body: "1".to_owned(), ..headed(1, 1, Status::Lobby, 0) }]).await;
    store_all(&writer, (2..=700).map(|seq| entry(1, seq, &seq.to_string()))).await;
    for from in [1, 127, 128, 129, 188, 189, 640, 700, 701] {
        let page = store.page(code(1), from).await.unwrap();
        assert_eq!((page.entries, page.more), (numbered((from..=700).take(512)), from <= 188), "from {from}");
    }
    assert_eq!(store.opening(code(1)).await.unwrap().unwrap().page, store.page(code(1), 1).await.unwrap());
    assert_eq!(store.page(code(2), 1).await.unwrap().entries, []);
}

#[tokio::test]
async fn a_copy_to_postgres_keeps_the_flags() {
    let (folder, postgres) = (TempDir::new().unwrap(), Postgres::start().await);
    let (from, to) = (open(&format!("sqlite:{}/pegs.db", folder.path().display())).await, open(&postgres.url()).await);
    let entries = [flagged(headed(1, 1, Status::Lobby, 0), false, true), flagged(entry(1, 2, "{}"), true, false)];
    store_all(&writer(&from), entries).await;
    from.copy_to(&to).await.unwrap();
    let opening = to.opening(code(1)).await.unwrap().unwrap();
    assert_eq!((opening.from, opening.chat.len()), (2, 1));
}

#[test]
fn the_earlier_names_still_compile() {
    let _: Option<pegs::store::Heading> = headed(1, 1, Status::Lobby, 0).heading;
    match Stored::Conflict {
        Stored::Beaten => {}
        Stored::Yes | Stored::Unknown => panic!("the earlier name means something else"),
    }
}

async fn of_two_writers_of_an_entry_one_wins_and_no_batch_fails(store: Store) {
    let (first, second) = (writer(&store), writer(&store));
    for seq in 1..=12 {
        let write = |table, body: &str| match seq % 2 {
            1 => Write { body: body.to_owned(), ..headed(table, seq, Status::Lobby, 0) },
            _ => entry(table, seq, body),
        };
        // A new table's code is random, so only later entries are raced for. Opposite orders invite a deadlock.
        let rivals = if seq == 1 { 0..0 } else { 0..40 };
        let (firsts, mut seconds) = tokio::join!(
            join_all((0..40).map(|table| first.append(write(table, "first")))),
            join_all(rivals.rev().map(|table| second.append(write(table, "second")))),
        );
        for (table, outcome) in (0..).zip(firsts) {
            let winner = match (outcome, seconds.pop().unwrap_or(Stored::Conflict)) {
                (Stored::Yes, Stored::Conflict) => "first",
                (Stored::Conflict, Stored::Yes) => "second",
                outcomes => panic!("entry {seq} of table {table}: {outcomes:?}"),
            };
            assert_eq!(store.entries_from(code(table), seq).await.unwrap(), [(seq, winner.to_owned())]);
        }
    }
    assert_eq!(second.append(headed(0, 1, Status::Finished, 0)).await, Stored::Conflict);
    assert_eq!(second.append(headed(0, 12, Status::Finished, 0)).await, Stored::Conflict);
    assert_eq!(listed(&store, Some(Status::Lobby)).await.len(), 40, "a write that lost changes no row");
}

async fn listed(store: &Store, status: Option<Status>) -> Vec<TableCode> {
    let (mut codes, mut after) = (Vec::new(), Cursor::default());
    loop {
        let page = store.public_tables(status, &after).await.unwrap();
        assert!(page.tables.len() <= 50);
        codes.extend(page.tables.iter().map(|table| table.code));
        match page.next {
            Some(next) => after = next.parse().unwrap(),
            None => return codes,
        }
    }
}

async fn the_public_list_is_paged_newest_first_and_follows_each_table(store: Store) {
    let writer = writer(&store);
    // Sixty made at the same moment, so that a page ends among equals.
    store_all(&writer, (0..62).map(|table| headed(table, 1, Status::Lobby, table.saturating_sub(59)))).await;
    let all = listed(&store, None).await;
    assert_eq!(all[..2], [code(61), code(60)]);
    assert_eq!((all.len(), all.iter().map(TableCode::as_str).collect::<BTreeSet<_>>().len()), (62, 62));

    store_all(&writer, [headed(7, 2, Status::Playing, 9), headed(8, 2, Status::Finished, 9)]).await;
    assert_eq!(listed(&store, Some(Status::Playing)).await, [code(7)]);
    assert_eq!(listed(&store, Some(Status::Lobby)).await.len(), 60);
    store.unlist_unused(2).await.unwrap();
    assert_eq!(listed(&store, None).await, [code(61), code(7)]);
    assert_eq!(store.all_tables("").await.unwrap().len(), 62);
}

async fn tables_are_deleted_whole_and_swept_only_when_unused(store: Store) {
    let writer = writer(&store);
    store_all(&writer, (0..30).map(|table| headed(table, 1, Status::Lobby, 0))).await;
    let dealt = |table| Write { game: Some(1), ..headed(table, 2, Status::Playing, 0) };
    store_all(&writer, [dealt(0), dealt(1), headed(2, 2, Status::Lobby, 9 * HOUR)]).await;

    assert_eq!((store.delete(code(0)).await.unwrap(), store.delete(code(0)).await.unwrap()), (true, false));
    assert_eq!(writer.append(entry(0, 3, "late")).await, Stored::Conflict);
    // Nothing is left that would be in a new table's way.
    store_all(&writer, [headed(0, 1, Status::Lobby, 0), dealt(0)]).await;

    // A row may be an hour behind its latest entry, so the table used at 9 could have been used at 10.
    assert_eq!(store.delete_unused(false, 10 * HOUR).await.unwrap(), 27);
    assert_eq!(store.delete_unused(true, 10 * HOUR).await.unwrap(), 2);
    assert_eq!(listed(&store, None).await, [code(2)]);
    assert_eq!(store.entries_from(code(1), 0).await.unwrap(), []);
}

async fn the_roll_names_the_other_living_nodes(store: Store) {
    let (one, other) = (Uuid::new_v4(), Uuid::new_v4());
    assert!(store.roll_call(one).await.unwrap().is_empty());
    assert_eq!(store.roll_call(other).await.unwrap(), [one]);
    store.strike_off(one, 0).await.unwrap();
    assert!(store.roll_call(other).await.unwrap().is_empty());
}
