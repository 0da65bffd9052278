//! Whatever an organiser destroys can be undone for 30 days.

use pegs_circle::{Circle, GameResult};
use pegs_protocol::MemberId;
use pegs_table::TokenHash;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::{DAY, NOW, act, cause, changes, circle_of, confirm, device, game, me, page};

/// A circle with a paper tally, links and games.
pub fn family() -> (Circle, [MemberId; 4], Vec<GameResult>) {
    let (mut circle, ids @ [ann, bo, cy, di]) = circle_of(["Ann", "Bo", "Cy", "Di"]);
    circle.keep_tally(ann, &circle.read_tally(b"name,played,won\nAnn,9,1\nBo,8,2\nCy,7,3\nNan,40,30")).unwrap();
    for (id, name) in ids.into_iter().zip(["Ann", "Bo", "Cy", "Di"]) {
        confirm(&mut circle, id);
        circle.give_seat(me(&circle, name), (circle.code(), TokenHash::of("seat"))).unwrap();
    }
    circle.set_link(cy, cy, TokenHash::of("Cy's link")).unwrap();
    act(&mut circle, "Ann", json!({"type": "set_organiser", "member": bo, "on": true})).unwrap();
    let games = vec![game(&[&[ann, bo], &[cy, di]], NOW), game(&[&[cy, bo], &[ann, di]], NOW)];
    (circle, ids, games)
}

fn undo(circle: &mut Circle, change: &Value) -> Result<(), String> {
    act(circle, "Ann", json!({"type": "undo", "change": change["id"]}))
}

#[test]
fn any_run_of_changes_undone_from_the_newest_leaves_the_page_as_it_was() {
    let mut kinds = std::collections::BTreeSet::new();
    for seed in 0..300 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let (mut circle, ids, games) = family();
        let before = page(&circle, "Ann", &games);
        for step in 0..rng.random_range(1..8) {
            let (member, into) = (*ids[1..].choose(rng).unwrap(), *ids.choose(rng).unwrap());
            let action = match rng.random_range(0..9) {
                0 | 1 => json!({"type": "remove", "member": member, "erase": rng.random::<bool>()}),
                2 => json!({"type": "merge", "member": member, "into": into}),
                3 => json!({"type": "rename", "member": member, "name": format!("Wrong {step}")}),
                4 => json!({"type": "set_organiser", "member": member, "on": false}),
                5 => json!({"type": "strike", "game": rng.random_range(1..=2), "on": true}),
                6 => json!({"type": "claim_tally", "member": member, "name": "Nan"}),
                7 => json!({"type": "configure", "title": format!("Title {step}"), "seats": 8, "utc_offset": step}),
                _ => {
                    let file = circle.read_tally(format!("name,played,won\nDi,{step},0").as_bytes());
                    circle.replace_tally(me(&circle, "Ann"), &file, NOW).unwrap();
                    continue;
                }
            };
            act(&mut circle, "Ann", action).ok();
        }
        for change in changes(&circle) {
            kinds.insert(change["kind"].to_string());
            (0..2).for_each(|_| undo(&mut circle, &change).unwrap());
        }
        assert_eq!(page(&circle, "Ann", &games), before, "seed {seed}");
        assert!(["Bo", "Cy", "Di", "Cy's link"].iter().all(|token| circle.knows(&TokenHash::of(token))));
    }
    assert_eq!(kinds.len(), 9, "{kinds:?}");
}

#[test]
fn an_undo_keeps_what_has_happened_since() {
    let (mut circle, [_, _, cy, _], games) = family();
    act(&mut circle, "Bo", json!({"type": "remove", "member": cy, "erase": true})).unwrap();
    assert!(circle.door(Some(&TokenHash::of("Cy")), NOW).may_return);
    let namesake = circle.join("Cy", device("another Cy")).unwrap();
    let erased = changes(&circle).remove(0);
    assert_eq!(json!([erased["kind"], erased["by"], erased["name"]]), json!(["erased", "Bo", "Cy"]));
    undo(&mut circle, &erased).unwrap();
    assert_eq!(crate::table(&circle, &games)[0], json!(["Cy", 9, 4]));
    assert_eq!(circle.name_of(namesake), Some("Cy 2"));
    assert_eq!((me(&circle, "Cy").member, &changes(&circle)[0]["undone_by"]), (cy, &json!("Ann")));
}

#[test]
fn undoing_a_tally_keeps_the_claims_that_were_made_or_undone_since() {
    let replace = |circle: &mut Circle| {
        let file = circle.read_tally(b"name,played,won\nAnn,90,1\nNan,40,30");
        circle.replace_tally(me(circle, "Ann"), &file, NOW).unwrap();
    };
    let (mut claimed, [.., di], _) = family();
    let (mut taken_back, claim) = (claimed.clone(), json!({"type": "claim_tally", "member": di, "name": "Nan"}));

    replace(&mut claimed);
    act(&mut claimed, "Di", claim.clone()).unwrap();
    let replacement = changes(&claimed).remove(1);
    undo(&mut claimed, &replacement).unwrap();

    act(&mut taken_back, "Di", claim).unwrap();
    replace(&mut taken_back);
    changes(&taken_back)[..2].iter().rev().for_each(|change| undo(&mut taken_back, change).unwrap());

    let tallies = [claimed, taken_back].map(|circle| circle.tally().rows);
    assert_eq!(tallies.map(|rows| (rows[0].played, rows[3].member)), [(9, Some(di)), (9, None)]);
}

#[test]
fn a_tally_that_is_put_back_reaches_those_who_have_joined_or_been_erased_since() {
    let (mut circle, [_, _, cy, _], _) = family();
    circle.replace_tally(me(&circle, "Ann"), &circle.read_tally(b"name,played,won\nCy,1,0"), NOW).unwrap();
    let nan = circle.join("Nan", device("Nan")).unwrap();
    confirm(&mut circle, nan);
    act(&mut circle, "Ann", json!({"type": "remove", "member": cy, "erase": true})).unwrap();
    changes(&circle)[..2].iter().rev().for_each(|change| undo(&mut circle, change).unwrap());
    let played = |id| circle.tally().rows.iter().find(|line| line.member == Some(id)).map(|line| line.played);
    assert_eq!([cy, nan].map(played), [Some(7), Some(40)]);
}

#[test]
fn undoing_a_removal_does_not_sign_in_a_browser_that_has_been_signed_out() {
    let (mut circle, [_, _, cy, _], _) = family();
    for token in ["Cy", "Di"] {
        act(&mut circle, token, json!({"type": "identify", "browser": "t".repeat(32)})).unwrap();
    }
    act(&mut circle, "Ann", json!({"type": "remove", "member": cy})).unwrap();
    let (removal, tablet) = (changes(&circle).remove(0), me(&circle, "Di").device);
    act(&mut circle, "Ann", json!({"type": "sign_out", "device": tablet})).unwrap();
    undo(&mut circle, &removal).unwrap();
    assert!(circle.members().any(|(id, _)| id == cy));
    assert!(!["Cy", "Cy's link"].iter().any(|token| circle.knows(&TokenHash::of(token))));
}

#[test]
fn a_deleted_circle_can_be_brought_back_for_30_days_and_is_then_to_be_purged() {
    let (mut circle, ..) = family();
    circle.delete(me(&circle, "Bo"), NOW).unwrap();
    assert!(circle.is_deleted() && circle.clone().purge(NOW + 30 * DAY - 1) && !circle.clone().purge(NOW + 30 * DAY));
    let action = serde_json::from_value(json!({"type": "undo", "change": changes(&circle)[0]["id"]})).unwrap();
    let ann = me(&circle, "Ann");
    assert_eq!(cause(circle.act(ann, &action, 0, NOW + 30 * DAY).unwrap_err()), "nothing_to_undo");
    circle.act(ann, &action, 0, NOW + 29 * DAY).unwrap();
    assert!(!circle.is_deleted() && circle.purge(NOW + 30 * DAY));
}

#[test]
fn no_flood_of_changes_pushes_a_removal_or_the_first_tally_off_the_list() {
    let (mut circle, [_, _, cy, _], games) = family();
    let (before, ann) = (page(&circle, "Ann", &games), me(&circle, "Ann"));
    act(&mut circle, "Ann", json!({"type": "remove", "member": cy})).unwrap();
    for n in 0..1100 {
        let title =
            serde_json::from_value(json!({"type": "configure", "call_link": format!("https://example.org/{n}")}));
        circle.act(ann, &title.unwrap(), 0, NOW).unwrap();
        circle.replace_tally(ann, &circle.read_tally(format!("name,played,won\nDi,{n},0").as_bytes()), NOW).unwrap();
    }
    let listed = changes(&circle);
    assert_eq!(listed.len(), 1000);
    listed[998..].iter().for_each(|change| undo(&mut circle, change).unwrap());
    assert_eq!(page(&circle, "Ann", &games)["members"], before["members"]);
}

#[test]
fn a_merge_is_undone_only_after_a_later_removal_and_takes_back_what_the_twin_got_meanwhile() {
    let (mut circle, [_, bo, cy, _], _) = family();
    act(&mut circle, "Ann", json!({"type": "merge", "member": bo, "into": cy})).unwrap();
    let (twin, seat, link) =
        (me(&circle, "Bo"), (circle.code(), TokenHash::of("Cy's seat")), TokenHash::of("new link"));
    circle.give_seat(twin, seat).unwrap();
    circle.make_link(twin, cy, link, NOW).unwrap();
    circle.redeem(Some(&link), device("Bo again")).unwrap();
    act(&mut circle, "Ann", json!({"type": "remove", "member": cy})).unwrap();

    let listed = changes(&circle);
    let (removal, merge) = (&listed[0], &listed[1]);
    assert_eq!(undo(&mut circle, merge).unwrap_err(), "undo_later_first");
    undo(&mut circle, removal).unwrap();
    let action = serde_json::from_value(json!({"type": "undo", "change": merge["id"]})).unwrap();
    assert_eq!(circle.act(me(&circle, "Ann"), &action, 0, NOW), Ok(vec![seat]));
    assert_eq!((me(&circle, "Bo").member, circle.knows(&link)), (bo, false));
    assert_eq!(page(&circle, "Cy", &[])["now"]["unconfirmed"][0]["id"], me(&circle, "Bo again").device);
}

#[test]
fn an_undone_change_holds_on_to_nothing() {
    let (mut circle, [_, _, cy, _], _) = family();
    for _ in 0..5 {
        act(&mut circle, "Ann", json!({"type": "remove", "member": cy, "erase": true})).unwrap();
        let erased = changes(&circle).remove(0);
        undo(&mut circle, &erased).unwrap();
    }
    assert_eq!(circle.encode().matches(&TokenHash::of("Cy").to_hex()).count(), 1);
}

#[test]
fn a_line_is_taken_back_only_after_the_erasure_that_took_it_along() {
    let (mut circle, [.., di], _) = family();
    act(&mut circle, "Ann", json!({"type": "claim_tally", "member": di, "name": "Nan"})).unwrap();
    act(&mut circle, "Di", json!({"type": "remove", "member": di, "erase": true})).unwrap();
    let listed = changes(&circle);
    assert_eq!(undo(&mut circle, &listed[1]).unwrap_err(), "undo_later_first");
    listed[..2].iter().for_each(|change| undo(&mut circle, change).unwrap());
    assert_eq!(circle.door(None, NOW).unclaimed, ["Nan"]);
}
