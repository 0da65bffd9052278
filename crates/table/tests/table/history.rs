//! What is stored, and reading it again.

use pegs_table::{Presence, Shown, Table, Unreadable, view};
use serde_json::{Value, json};

use crate::evening::Evening;

#[test]
fn a_table_loaded_from_its_latest_checkpoint_is_the_table_that_played() {
    let mut evening = Evening::game(2);
    for game in 1..=3 {
        evening.ok(1, json!({"type": "chat", "text": format!("said in game {game}")}));
        evening.finish();
        assert_eq!(evening.load().as_ref(), Ok(&evening.table));
        evening.ok(0, json!({"type": "rematch"}));
        assert_eq!((evening.rows.last().unwrap().checkpoint, evening.load().as_ref()), (true, Ok(&evening.table)));
    }
    assert_eq!(evening.rows.iter().filter(|row| row.body.contains("said in game 1")).count(), 1);
}

#[test]
fn a_small_change_is_small_whatever_the_names_and_loading_reads_few_entries() {
    let long_name = |letter: char| format!("{}{letter}", "👨‍👩‍👧‍👦".repeat(23));
    let mut evening = Evening::create(1, json!({"seats": 8}));
    evening.ok(0, json!({"type": "set_name", "name": long_name('a')}));
    ('b'..='h').for_each(|letter| _ = evening.join(json!({"name": long_name(letter)})).unwrap());
    evening.start();
    (0..60).for_each(|_| evening.ok(1, json!({"type": "chat", "text": "🃏".repeat(300)})));
    (0..8).for_each(|client| evening.disconnect(client));
    let changes = [
        |on| json!({"type": "configure", "hints": !on}),
        |on| json!({"type": "pause", "on": on}),
        |on| json!({"type": "vote_end", "agree": on}),
        |on| json!({"type": "stand_in", "seat": 0, "on": on}),
        |_| json!({"type": "chat", "text": "Good move"}),
    ] as [fn(bool) -> _; 5];
    for change in changes {
        let first = evening.rows.len();
        (0..256).for_each(|count| evening.ok(0, change(count % 2 == 0)));
        let rows = &evening.rows[first..];
        let bytes = rows.iter().map(|row| row.body.len()).sum::<usize>() / rows.len();
        assert!(rows.len() == 256 && bytes <= 300, "{bytes} bytes for {}", change(true));
        assert_eq!(rows.iter().filter(|row| row.checkpoint).count(), 2);
    }
    assert_eq!(evening.load().as_ref(), Ok(&evening.table));
}

fn nine_turns() -> (Evening, usize) {
    let mut evening = Evening::game(2);
    (0..9).for_each(|_| evening.take_turn());
    let index = evening.rows.len() - 4;
    (evening, index)
}

#[test]
fn a_missing_repeated_or_garbled_entry_is_named_and_no_card_is_quoted() {
    let (mut evening, index) = nine_turns();
    let (sound, seq) = (evening.rows.clone(), evening.rows[index].seq);
    evening.rows.remove(index);
    assert_eq!(evening.load().unwrap_err().to_string(), format!("entry {seq} is damaged: it is missing"));
    let of_version_0 = sound[index].body.replace(r#""v":2"#, r#""v":0"#);
    for body in [&sound[index - 1].body, "{", r#"{"v":2,"at":"KH"}"#, r#"{"v":1,"at":0}"#, &of_version_0] {
        evening.rows.clone_from(&sound);
        evening.rows[index].body = body.to_owned();
        let damage = evening.load().unwrap_err().to_string();
        assert!(damage.starts_with(&format!("entry {seq} is damaged")) && !damage.contains("KH"), "{damage}");
    }
}

#[test]
fn what_a_newer_release_wrote_is_not_damage() {
    let (evening, index) = nine_turns();
    let deal = evening.rows.iter().position(|row| row.game.is_some()).unwrap();
    for (index, known, unknown) in [
        (index, r#""v":2"#, r#""v":3"#),
        (index, r#""v":2"#, r#""v":12"#),
        (index, r#""at":"#, r#""mood":1,"at":"#),
        (index, r#""turn":"#, r#""dance":"#),
        (index, r#""card":"#, r#""spin":1,"card":"#),
        (deal, r#""one_out":"#, r#""two_out":"#),
        (deal, r#""red""#, r#""teal""#),
        (deal, r#"{"host":"#, r#"{"butler":"#),
    ] {
        let mut newer = evening.clone();
        let row = &mut newer.rows[index];
        row.body = row.body.replacen(known, unknown, 1);
        let seq = row.seq;
        assert_eq!(newer.load(), Err(Unreadable::Newer { seq }), "{unknown}");
    }
}

#[test]
fn the_chat_stored_with_one_game_is_bounded() {
    let mut evening = Evening::game(2);
    (0..2).for_each(|client| evening.disconnect(client));
    let chat = json!({"type": "chat", "text": "again"});
    assert_eq!((0..2100).filter(|_| evening.ask(0, chat.clone()).is_ok()).count(), 2000);
    evening.restart();
    assert_eq!(evening.refused(1, chat), "chat_full");
}

/// The data is an evening with every kind of entry, and in its last line the view after it. Never change it.
#[test]
fn entries_of_version_2_still_show_what_they_did() {
    let rows: Vec<&str> = include_str!("../data/version-2.jsonl").lines().collect();
    let (shown, rows) = rows.split_last().unwrap();
    let shown: Value = serde_json::from_str(shown).unwrap();
    let rows: Vec<_> = (1..).zip(rows.iter().map(ToString::to_string)).collect();
    let checkpoints = rows.iter().filter(|(_, body)| body.contains(r#""checkpoint""#));
    assert!(checkpoints.clone().count() >= 3);
    for (first, body) in checkpoints {
        let (earlier, later) = (&rows[..*first as usize - 1], &rows[*first as usize..]);
        let mut table =
            Table::open(shown["table"]["code"].as_str().unwrap().parse().unwrap(), *first, body, earlier).unwrap();
        later.iter().for_each(|(seq, body)| _ = table.replay(*seq, body).unwrap());
        // Later releases may show more, but nothing else.
        let now = json!(view(Shown { table: &table, presence: Presence::default() }, None));
        let mut with_then = now.clone();
        json_patch::merge(&mut with_then, &shown);
        assert_eq!(with_then, now, "from entry {first}");
    }
}
