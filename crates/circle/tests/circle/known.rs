//! How a member becomes known, and what waits until then.

use pegs_circle::Circle;
use pegs_table::TokenHash;
use serde_json::json;

use crate::{NOW, act, changes, circle_of, confirm, device, game, let_in, page, table};

#[test]
fn someone_who_has_only_joined_lets_nobody_in_and_waits_for_a_line_of_the_tally() {
    let (mut circle, [ann, bo]) = circle_of(["Ann", "Bo"]);
    circle.keep_tally(ann, &circle.read_tally(b"name,played,won\nNan,9,8\nPop,5,4")).unwrap();
    assert_eq!(let_in(&mut circle, "not Ann's", ann, "Bo").unwrap_err(), "known_only");
    let nan = circle.join("nan", device("nan")).unwrap();
    act(&mut circle, "Bo", json!({"type": "claim_tally", "member": bo, "name": "Pop"})).unwrap();
    let word = |token| circle.door(Some(&TokenHash::of(token)), NOW).you.unwrap().word;
    assert_eq!(
        page(&circle, "Ann", &[])["now"]["line_requests"],
        json!([{"member": bo, "line": "Pop", "word": word("Bo")}, {"member": nan, "line": "Nan", "word": word("nan")}])
    );

    act(&mut circle, "Bo", json!({"type": "remove", "member": bo, "erase": true})).unwrap();
    assert_eq!(circle.door(None, NOW).unclaimed, ["Nan", "Pop"]);
    confirm(&mut circle, nan);
    assert_eq!(table(&circle, &[]), json!([["nan", 9, 8], ["Ann", 0, 0]]));
    assert_eq!(json!([changes(&circle)[0]["kind"], changes(&circle)[0]["by"]]), json!(["gave_line", "Ann"]));
}

#[test]
fn a_game_makes_someone_known_only_if_it_was_won_and_both_he_and_a_known_member_were_there() {
    let (mut circle, [ann, bo, cy]) = circle_of(["Ann", "Bo", "Cy"]);
    let may_vouch = |circle: &Circle| page(circle, "Bo", &[])["you"]["may"] == json!(["own_affairs", "vouch"]);
    let with_ann = game(&[&[bo], &[ann]], NOW);
    let [mut ended, mut without_ann, mut without_bo] = [(); 3].map(|()| with_ann.clone());
    (ended.winner, without_ann.absent, without_bo.absent) = (None, vec![ann], vec![bo]);
    for result in [game(&[&[bo], &[cy]], NOW), ended, without_ann, without_bo] {
        circle.vet(&result);
        assert!(!may_vouch(&circle), "{result:?}");
    }
    circle.vet(&with_ann);
    assert!(may_vouch(&circle));
}

#[test]
fn a_known_member_inherits_the_circle_before_one_who_joined_earlier() {
    let (mut circle, [ann, _, cy]) = circle_of(["Ann", "Outsider", "Cy"]);
    confirm(&mut circle, cy);
    act(&mut circle, "Ann", json!({"type": "remove", "member": ann})).unwrap();
    assert!(circle.as_organiser(cy).is_ok());
}

#[test]
fn a_corrected_tally_gives_no_line_to_an_unknown_namesake() {
    let (mut circle, [ann]) = circle_of(["Ann"]);
    let file = b"name,played,won\nGranny,9,8\nPop,5,4";
    circle.keep_tally(ann, &circle.read_tally(file)).unwrap();
    act(&mut circle, "Ann", json!({"type": "claim_tally", "member": ann, "name": "Granny"})).unwrap();
    ["Granny", "Pop"].into_iter().for_each(|name| _ = circle.join(name, device(name)).unwrap());
    assert_eq!(Vec::from_iter(circle.read_tally(file).rows.iter().map(|row| row.line.member)), [Some(ann), None]);
}

const PAPER: &[u8] = b"name,played,won\nGus,2,1\nJoe,9,8\nKay,5,4\nLou,3,3";

#[test]
fn erasing_someone_frees_the_lines_that_he_took_and_erases_only_those_that_were_his() {
    for eraser in ["Gus", "Ann"] {
        let (mut circle, [ann, gus]) = circle_of(["Ann", "Gus"]);
        circle.keep_tally(ann, &circle.read_tally(PAPER)).unwrap();
        confirm(&mut circle, gus);
        act(&mut circle, "Ann", json!({"type": "claim_tally", "member": gus, "name": "Lou"})).unwrap();
        act(&mut circle, "Gus", json!({"type": "claim_tally", "member": gus, "name": "Joe"})).unwrap();
        for name in ["Kay", "Gus"] {
            act(&mut circle, "Gus", json!({"type": "rename", "member": gus, "name": name})).unwrap();
        }
        assert_eq!(table(&circle, &[])[0], json!(["Gus", 19, 16]));
        act(&mut circle, eraser, json!({"type": "remove", "member": gus, "erase": true})).unwrap();
        assert_eq!(circle.door(None, NOW).unclaimed, ["Joe", "Kay"]);
        let undo = json!({"type": "undo", "change": changes(&circle)[0]["id"]});
        act(&mut circle, "Ann", undo).unwrap();
        assert_eq!(table(&circle, &[])[0], json!(["Gus", 5, 4]));
    }
}

#[test]
fn an_unknown_namesake_who_was_there_before_the_file_cannot_make_off_with_its_line() {
    let (mut circle, [ann, outsider]) = circle_of(["Ann", "Joe"]);
    circle.keep_tally(ann, &circle.read_tally(PAPER)).unwrap();
    for name in ["Mal", "Joe", "Mal"] {
        act(&mut circle, "Joe", json!({"type": "rename", "member": outsider, "name": name})).unwrap();
    }
    let [taken] = &changes(&circle)[..] else { panic!("{:?}", changes(&circle)) };
    let (undo, erase) =
        (json!({"type": "undo", "change": taken["id"]}), json!({"type": "remove", "member": outsider, "erase": true}));
    for (by, action) in [("Ann", undo), ("Joe", erase)] {
        let mut circle = circle.clone();
        act(&mut circle, by, action).unwrap();
        assert_eq!(circle.door(None, NOW).unclaimed, ["Gus", "Joe", "Kay", "Lou"]);
    }
}
