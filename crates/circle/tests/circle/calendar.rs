//! Time zones, and game nights in a calendar.

use pegs_circle::Circle;
use pegs_protocol::circle::CircleAction;
use serde_json::{Value, json};

use crate::{DAY, NOW, act, circle_of, game, me, page};

const HOUR: u64 = DAY / 24;

fn configure(circle: &mut Circle, mut changes: Value, now: u64) -> Result<(), String> {
    changes["type"] = json!("configure");
    let action: CircleAction = serde_json::from_value(changes).unwrap();
    circle.act(me(circle, "Ann"), &action, 0, now).map(drop).map_err(|error| error.to_string())
}

/// Each event's `UID`, `SEQUENCE` and `DTSTART`.
fn events(circle: &Circle, now: u64) -> Vec<[String; 3]> {
    let field = |event: &str, name| event.lines().find_map(|line| line.strip_prefix(name)).unwrap().to_owned();
    let feed = circle.calendar_feed(None, now);
    feed.split("BEGIN:VEVENT").skip(1).map(|it| ["UID:", "SEQUENCE:", "DTSTART:"].map(|name| field(it, name))).collect()
}

#[test]
fn a_time_zone_decides_the_year_in_winter_too() {
    let (mut circle, [ann, bo]) = circle_of(["Ann", "Bo"]);
    // 23:30 on 31 December 2026 in Chicago.
    let games = [game(&[&[ann], &[bo]], 1_798_781_400_000)];
    circle.set_utc_offset(-300).unwrap();
    assert_eq!(page(&circle, "Ann", &games)["members"][0]["year"]["played"], 0);
    configure(&mut circle, json!({"time_zone": "america/chicago"}), NOW).unwrap();
    let shown = page(&circle, "Ann", &games);
    assert_eq!(
        json!([shown["members"][0]["year"]["played"], shown["settings"]["time_zone"]]),
        json!([1, "America/Chicago"])
    );
    assert!(configure(&mut circle, json!({"time_zone": "Chicago"}), NOW).unwrap_err().contains("no such zone"));
    assert_eq!(act(&mut circle, "Bo", json!({"type": "configure", "time_zone": "UTC"})).unwrap_err(), "organiser_only");
}

#[test]
fn a_night_that_is_moved_stays_one_event_and_the_next_is_another() {
    let (mut circle, _) = circle_of(["Ann"]);
    configure(&mut circle, json!({"next_night": NOW + DAY}), NOW).unwrap();
    let [uid, ..] = events(&circle, NOW).remove(0);
    configure(&mut circle, json!({"next_night": NOW + DAY + HOUR}), NOW).unwrap();
    assert_eq!(events(&circle, NOW), [[&uid, "1", "20260602T130000Z"]]);
    let change = crate::changes(&circle)[0]["id"].clone();
    act(&mut circle, "Ann", json!({"type": "undo", "change": change})).unwrap();
    assert_eq!(events(&circle, NOW), [[&uid, "2", "20260602T120000Z"]]);

    let that_evening = NOW + DAY + 2 * HOUR;
    configure(&mut circle, json!({"next_night": NOW + 8 * DAY}), that_evening).unwrap();
    assert_ne!(events(&circle, that_evening)[0][0], uid);
    for (at, year) in [(NOW + 3653 * DAY, "2036"), (NOW - 365 * DAY, "2025"), (u64::MAX, "9999")] {
        assert!(
            configure(&mut circle, json!({"next_night": at}), NOW).unwrap_err().contains(&format!("the year {year}"))
        );
    }
}

#[test]
fn weekly_nights_keep_their_hour_and_their_events() {
    let (mut circle, _) = circle_of(["Ann"]);
    configure(&mut circle, json!({"next_night": NOW + HOUR, "weekly": true, "time_zone": "Europe/London"}), NOW)
        .unwrap();
    let (first, later) = (events(&circle, NOW), NOW + 150 * DAY);
    assert_eq!([&first[20][2], &first[21][2]], ["20261019T130000Z", "20261026T140000Z"]);
    assert_eq!(events(&circle, later)[..4], first[22..]);
    configure(&mut circle, json!({"next_night": NOW + 154 * DAY + 3 * HOUR}), later).unwrap();
    assert_eq!(events(&circle, later)[1], [&first[23][0], "1", "20261109T150000Z"]);
    configure(&mut circle, json!({"next_night": 0}), later).unwrap();
    assert!(events(&circle, later).is_empty() && circle.calendar(None, later).is_none());
}
