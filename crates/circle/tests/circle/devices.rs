//! Asking to be let in, provisional devices, and signing out.

use pegs_access::Fingerprint;
use pegs_circle::Circle;
use pegs_protocol::TableCode;
use pegs_table::TokenHash;
use serde_json::json;

use crate::{DAY, NOW, act, cause, circle_of, confirm, device, let_in, me, page};

fn is_in(circle: &Circle, token: &str) -> bool {
    circle.device_with(&TokenHash::of(token)).is_some()
}

#[test]
fn requests_wait_side_by_side_for_a_day_and_only_a_refused_one_is_told_so() {
    let (mut circle, [ann]) = circle_of(["Ann"]);
    let door = |circle: &Circle, token, at| circle.door(Some(&TokenHash::of(token)), at);
    let words = ["first", "second"].map(|token| {
        circle.claim(ann, device(token)).unwrap();
        door(&circle, token, NOW).you.unwrap().word
    });
    let requests = page(&circle, "Ann", &[])["now"]["requests"].clone();
    assert!(words[0] != words[1] && json!(words) == json!([requests[0]["word"], requests[1]["word"]]));

    act(&mut circle, "Ann", json!({"type": "answer_request", "request": requests[1]["id"], "accept": false})).unwrap();
    let [lapsed, refused] = ["first", "second"].map(|token| door(&circle, token, NOW + DAY));
    assert_eq!((lapsed.you, lapsed.declined, refused.declined), (None, false, true));
}

#[test]
fn one_address_cannot_fill_the_queue() {
    let (mut circle, [ann]) = circle_of(["Ann"]);
    let mut claim =
        |token: &str, address| circle.claim(ann, device(token).at_address(Fingerprint::of(circle.code(), address)));
    assert_eq!((0..100).filter(|n| claim(&n.to_string(), "the stranger's").is_ok()).count(), 16);
    claim("her tablet", "Ann's").unwrap();
}

#[test]
fn a_device_that_another_member_lets_in_is_provisional_until_its_member_speaks() {
    let (mut circle, [ann, bo]) = circle_of(["Ann", "Bo"]);
    confirm(&mut circle, bo);
    let_in(&mut circle, "tablet", ann, "Bo").unwrap();
    let (tablet, phone) = (me(&circle, "tablet"), me(&circle, "Ann"));
    for action in [
        json!({"type": "sign_out", "device": phone.device}),
        json!({"type": "confirm_device", "device": tablet.device}),
        json!({"type": "remove", "member": ann, "erase": true}),
        json!({"type": "remove", "member": bo}),
        json!({"type": "set_organiser", "member": bo, "on": true}),
        json!({"type": "configure", "closed": true}),
    ] {
        assert_eq!(act(&mut circle, "tablet", action.clone()).unwrap_err(), "provisional_device", "{action}");
    }
    assert_eq!(cause(circle.delete(tablet, NOW + 7 * DAY - 1).unwrap_err()), "provisional_device");
    assert_eq!(cause(circle.make_link(tablet, ann, TokenHash::of("link"), NOW).unwrap_err()), "provisional_device");
    circle.clone().delete(tablet, NOW + 7 * DAY).unwrap();

    assert_eq!(page(&circle, "Ann", &[])["now"]["unconfirmed"][0]["id"], tablet.device);
    act(&mut circle, "Ann", json!({"type": "confirm_device", "device": tablet.device})).unwrap();
    let_in(&mut circle, "Bo's tablet", bo, "tablet").unwrap();
    assert_eq!(page(&circle, "Bo's tablet", &[])["you"]["may"], json!(["own_affairs", "vouch"]));
}

#[test]
fn signing_out_covers_everyone_in_that_browser_and_the_list_says_so() {
    let (mut circle, [ann, bo, _]) = circle_of(["Ann", "Bo", "Cy"]);
    let_in(&mut circle, "Ann on the tablet", ann, "Ann").unwrap();
    for token in ["Ann on the tablet", "Bo"] {
        act(&mut circle, token, json!({"type": "identify", "browser": "t".repeat(32)})).unwrap();
    }
    circle.set_link(bo, bo, TokenHash::of("Bo's link")).unwrap();
    let shown = page(&circle, "Ann", &[]);
    let tablet = &shown["devices"][1];
    assert_eq!((&tablet["shared_with"], &shown["links"][0]["member"]), (&json!([bo]), &json!(bo)));
    assert_eq!((&tablet["stops_links"], &shown["devices"][0]["stops_links"]), (&json!(true), &json!(null)));
    assert_ne!(tablet["word"], shown["devices"][0]["word"]);

    let mut without_link = circle.clone();
    act(&mut without_link, "Ann", json!({"type": "sign_out", "device": shown["links"][0]["id"]})).unwrap();
    act(&mut circle, "Ann", json!({"type": "sign_out", "device": tablet["id"]})).unwrap();
    assert_eq!(["Ann", "Ann on the tablet", "Bo", "Cy"].map(|token| is_in(&circle, token)), [true, false, false, true]);
    assert!([circle, without_link].iter().all(|circle| !circle.knows(&TokenHash::of("Bo's link"))));
}

#[test]
fn a_visitor_on_her_tablet_goes_alone_if_he_is_not_known_or_asks_to() {
    for (is_known, action, ann_stays) in
        [(false, "sign_out", true), (true, "sign_out_alone", true), (true, "sign_out", false)]
    {
        let (mut circle, [ann, joe]) = circle_of(["Ann", "Joe"]);
        circle.set_link(ann, ann, TokenHash::of("Ann's link")).unwrap();
        for token in ["Ann", "Joe"] {
            act(&mut circle, token, json!({"type": "identify", "browser": "t".repeat(32)})).unwrap();
        }
        let_in(&mut circle, "Joe's phone", joe, "Joe").unwrap();
        if is_known {
            confirm(&mut circle, joe);
        }
        let tablet = page(&circle, "Joe's phone", &[])["devices"][0].clone();
        assert_eq!(tablet["spared"], if is_known { json!(null) } else { json!([ann]) });
        act(&mut circle, "Joe's phone", json!({"type": action, "device": tablet["id"]})).unwrap();
        let still_count = ["Joe", "Ann", "Ann's link"].map(|token| circle.knows(&TokenHash::of(token)));
        assert_eq!(still_count, [false, ann_stays, ann_stays], "{action}");
    }
}

#[test]
fn a_device_is_signed_out_of_its_latest_seats_and_of_a_game_that_was_paused_long_ago() {
    let (mut circle, _) = circle_of(["Ann"]);
    let (ann, tables) = (me(&circle, "Ann"), Vec::from_iter((0..10).map(TableCode::from_random)));
    for &table in &tables {
        circle.add_table(table, true, &tables[..1], NOW).unwrap();
        circle.give_seat(ann, (table, TokenHash::of("seat"))).unwrap();
    }
    let seats: Vec<_> = circle.seats_of(ann.device).map(|(table, _)| table).collect();
    assert_eq!(seats, [&tables[..1], &tables[5..]].concat());
}
