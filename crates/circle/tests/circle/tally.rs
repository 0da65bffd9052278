//! The tally file, as people save it.

use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1254};
use pegs_circle::Separator;
use serde_json::{Value, json};

use crate::{NOW, act, cause, circle_of, confirm, counted, device, game, page, table};

fn read(file: &[u8]) -> Value {
    let reading = circle_of(["Zoë"]).0.read_tally(file);
    assert_eq!(reading.problems, [], "{}", String::from_utf8_lossy(file));
    reading.rows.iter().map(|row| json!([row.line.name, row.line.played, row.line.won])).collect()
}

fn problems(file: &[u8]) -> Value {
    let (mut circle, [ann]) = circle_of(["Ann"]);
    let (reading, before) = (circle.read_tally(file), circle.clone());
    assert_eq!(cause(circle.keep_tally(ann, &reading).unwrap_err()), "bad_tally");
    assert!(circle == before && reading.problems.iter().all(|it| it.message.starts_with(&format!("row {}: ", it.row))));
    reading.problems.iter().map(|problem| json!([problem.row, problem.kind])).collect()
}

#[test]
fn every_usual_way_of_saving_gives_the_same_tally() {
    let plain = "name,played,won\nZoë,1200,600\nBo,3,0\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", plain.replace(',', "\t")).encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let files: [&[u8]; 12] = [
        plain.as_bytes(),
        "\u{feff}\"NAME\",\"Played\",\" Won \"\r\n\"Zoë\",\"1,200\",\"600\"\r\nBo,3.0,0".as_bytes(),
        b"sep=;\r\nWon;Name;Played\r\n600;Zo\xeb;1.200\r\n0;Bo;3\r\n;;\r\n",
        b"Player,Games,Wins\rZo\x91,1200,600\rBo,3,0\r",
        &utf16(u16::to_le_bytes),
        &utf16(u16::to_be_bytes),
        "Sundays, 2004; so far\n\n,,,\n,name,played,won\n\n,Zoë,1 200,600\n,,,\n,Bo,3,0\n,Total,1203,600".as_bytes(),
        "name | played | won | notes\nZoë | 1200 | 600 | since 2004\nBo | 3 | 0\n | 1203 | 600".as_bytes(),
        "name,played,won\nZoë,1200,600,,\nname,played,won\nBo,3,0,new\n\nSource: the blue notebook".as_bytes(),
        "#,name,games,played,won\n1,Zoë,9,1200,600\n2,Bo,9,3,0".as_bytes(),
        "Oyunçu;Oyun;Qələbə\nZoë;1200;600\nBo;3;0".as_bytes(),
        "games_played,games_won,player_name\n1200,600,Zoe\u{308}\n3,0, Bo ".as_bytes(),
    ];
    for file in files {
        assert_eq!(read(file), json!([["Zoë", 1200, 600], ["Bo", 3, 0]]), "{}", String::from_utf8_lossy(file));
    }
}

#[test]
fn excels_plain_csv_is_read_in_the_code_page_of_the_system_that_saved_it() {
    let families = [
        (WINDOWS_1252, ["Jürgen", "Käthe", "Renée", "José", "Anna", "Björn"]),
        (WINDOWS_1254, ["Ayşe", "Mehmet", "Çağla", "İsmail", "Gül", "Işıl"]),
        (WINDOWS_1254, ["Aygün", "Rauf", "İlham", "Şahin", "Çingiz", "Toğrul"]),
        (WINDOWS_1250, ["Łukasz", "Anna", "Paweł", "Małgosia", "Staś", "Żaneta"]),
        (WINDOWS_1251, ["Анна", "Иван", "Оля", "Пётр", "Маша", "Дима"]),
    ];
    for (code_page, names) in families {
        let text = format!("name;played;won\r\n{}", names.map(|name| format!("{name};12;5\r\n")).concat());
        assert_eq!(read(&code_page.encode(&text).0), json!(names.map(|name| json!([name, 12, 5]))));
    }
}

#[test]
fn a_turkish_or_azerbaijani_circle_has_even_two_names_read_in_its_code_page() {
    let (circle, _) = circle_of(["Gülnarə"]);
    let names = ["Ayşe", "Mehmet", "Çağla", "İsmail", "Gül", "Işıl", "Ömer", "Barış", "Doğan", "Şule", "Qızılgül"];
    for pair in names.windows(2) {
        let text = format!("name;played;won\r\n{};12;5\r\n{};12;7\r\n", pair[0], pair[1]);
        let reading = circle.read_tally(&WINDOWS_1254.encode(&text).0);
        assert_eq!(Vec::from_iter(reading.rows.iter().map(|row| row.line.name.as_str())), pair);
    }
}

#[test]
fn each_problem_is_named_with_its_row_as_a_spreadsheet_counts() {
    let file = b"\"Our\ntally\"\r\n\r\nname,played,won\r\nAnn,3,4\r\n\r\n\r\nBo,1.200,1\r\nann,3,1\r\nCy,,\r\n,5,1\r\nDi,1,200,600";
    let expected = json!([
        [4, "wins_above_games"],
        [7, "doubtful_number"],
        [8, "name_twice"],
        [9, "missing_number"],
        [10, "bad_name"],
        [11, "extra_cells"]
    ]);
    assert_eq!(problems(file), expected);
    assert_eq!(problems(b"name,played,won,Won\nAnn,3,1,2"), json!([[1, "column_twice"]]));
    assert_eq!(problems(b"PK\x03\x04\x14\0\x06\0[Content_Types].xml"), json!([[1, "not_text"]]));
    for file in [&b""[..], b"Ann,3,1", b"name,won\nAnn,1"] {
        assert_eq!(problems(file), json!([[1, "no_header"]]));
    }
    let long: String = (0..501).map(|n| format!("\nP{n},1,0")).collect();
    assert_eq!(problems(format!("name,played,won{long}").as_bytes()), json!([[502, "too_many_rows"]]));
}

#[test]
fn a_line_is_kept_for_whoever_claims_it_and_stays_theirs() {
    let (mut circle, [ann, bo]) = circle_of(["Ann", "Bo"]);
    circle.keep_tally(ann, &circle.read_tally(b"name,played,won\nGrandpa,9,8\nCY,5,4")).unwrap();
    assert_eq!(circle.door(None, 0).unclaimed, ["Grandpa", "CY"]);
    let cy = circle.join("Cy", device("Cy")).unwrap();
    [bo, cy].into_iter().for_each(|member| crate::confirm(&mut circle, member));
    act(&mut circle, "Bo", json!({"type": "claim_tally", "member": bo, "name": "grandpa"})).unwrap();
    let again = json!({"type": "claim_tally", "member": ann, "name": "Grandpa"});
    assert_eq!(act(&mut circle, "Ann", again).unwrap_err(), "name_taken");
    assert_eq!(table(&circle, &[]), json!([["Bo", 9, 8], ["Cy", 5, 4], ["Ann", 0, 0]]));

    let corrected = circle.read_tally(b"name,played,won\nGrandpa,10,8");
    assert_eq!(cause(circle.keep_tally(bo, &corrected).unwrap_err()), "organiser_only");
    circle.keep_tally(ann, &corrected).unwrap();
    assert_eq!(table(&circle, &[]), json!([["Bo", 10, 8], ["Ann", 0, 0], ["Cy", 0, 0]]));
}

/// The benchmark shows that the time is linear; this, that such a file is read rightly.
#[test]
fn a_very_wide_header_over_many_short_rows_is_read_like_any_other() {
    let (circle, _) = circle_of(["Ann"]);
    let file = format!("name,played,won{}\n{}Ann,2,1\nBo,3,1\n,5,2\n", ",".repeat(100_000), "#\n".repeat(50_000));
    let read = circle.read_tally(file.as_bytes());
    assert_eq!((read.rows.len(), read.skipped.len(), read.problems), (2, 50_001, vec![]));
}

#[test]
fn other_peoples_headings_and_summary_rows_are_understood() {
    for file in [
        "Player,Wins,Losses\nZoë,600,600\nMax,0,3",
        "Name;GP;W;L\nZoë;1200;600;600\nMax;3;0;3",
        "Name,Total Games,Total Wins,Win %\nZoë,1200,600,50\nMax,3,0,0\nAverage,601.5,300\nTotal games,1203,600",
        "Member\t# of games\tLosses\nZoë\t1200\t600\nMax\t3\t3\nAVG.\t1\t1\nClub total:\t1203\t603",
        "Name,Games,Wins\n1. Zoë,1200,600\n2) Max,3,-\nTOT,1203,600\nMin,3,0\nMost wins,,600\nUpdated March 2024,,",
        "Ad;Oyun;Q?l?b?\nZoë;1200;600\nMax;3;0\nC?mi;1203;600",
    ] {
        assert_eq!(read(file.as_bytes()), json!([["Zoë", 1200, 600], ["Max", 3, 0]]), "{file}");
    }
    let reading = circle_of(["Ann"]).0.read_tally(b"name,played,won\nAnn,2,1\nAverage,10,5\nTotal games,20,10");
    assert_eq!(json!([reading.skipped, reading.skipped_names]), json!([[3, 4], ["Average", "Total games"]]));
}

#[test]
fn columns_in_doubt_are_offered_and_can_be_chosen() {
    let (circle, _) = circle_of(["Ann"]);
    let chosen = serde_json::from_value(json!({"name": 0, "played": 2, "won": 1})).unwrap();
    for file in ["Who's who;Up;All\nAnn;4;9\nBo;1;2", "Ann\t4\t9\nBo\t1\t2", "Name,2025,2026\nAnn,4,9\nBo,1,2"] {
        let doubtful = circle.read_tally(file.as_bytes());
        assert_eq!(json!([doubtful.problems[0].kind, doubtful.samples[2].last()]), json!(["no_header", "2"]));
        let read = circle.read_tally_with(file.as_bytes(), chosen, &counted(&circle, &[]));
        let lines: Value = read.rows.iter().map(|it| json!([it.line.name, it.line.played, it.line.won])).collect();
        assert_eq!(json!([read.problems, lines]), json!([[], [["Ann", 9, 4], ["Bo", 2, 1]]]), "{file}");
    }
}

#[test]
fn a_name_with_a_lost_letter_is_matched_or_flagged() {
    let (circle, [_, rashad, ..]) = circle_of(["Ann", "Rəşad", "Lalə", "Lalı"]);
    for file in
        ["name,played,won\nR?şad,2,1".as_bytes(), b"name,played,won\nR?\xfead,2,1", b"name,played,won\nr?sad,2,1"]
    {
        let line = circle.read_tally(file).rows.remove(0).line;
        assert_eq!((line.name.as_str(), line.member), ("Rəşad", Some(rashad)));
    }
    let reading = circle.read_tally(b"name,played,won\nLal?,2,1\nS?bin?,1,1");
    assert!(reading.problems.len() == 2 && reading.problems.iter().all(|it| it.message.contains("paste the cells")));
}

#[test]
fn the_circles_own_standings_are_refused_however_they_are_trimmed_but_can_start_another_circle() {
    let (circle, [ann, bo]) = circle_of(["Ann", "Bo"]);
    let totals = counted(&circle, &[game(&[&[ann], &[bo]], NOW), game(&[&[ann], &[bo]], NOW)]);
    let own = circle.standings_csv(&totals, Separator::Semicolon, NOW);
    let later = counted(&circle, &vec![game(&[&[ann], &[bo]], NOW); 3]);
    for (file, totals) in [(&own[..], &later), (b"Player\tW\tL\nAnn\t2\t0\nBo\t0\t2", &totals)] {
        assert_eq!(json!(circle.read_tally_with(file, Default::default(), totals).problems[0].kind), "own_standings");
    }
    let may_count_twice = |file: &[u8]| circle.read_tally_with(file, Default::default(), &later).may_count_twice;
    assert!(
        may_count_twice(b"name,played,won\nAnn,2,2\nBo,2,0") && !may_count_twice(b"name,played,won\nAnn,20,2\nBo,20,9")
    );
    assert_eq!(circle.read_tally_with(&own, Default::default(), &counted(&circle, &[])).problems, []);
}

#[test]
fn someone_who_rejoins_is_offered_their_old_place_and_saving_the_tally_moves_nothing() {
    for is_the_same in [true, false] {
        let (mut circle, [ann, first]) = circle_of(["Ann", "İlkin"]);
        assert_eq!(cause(circle.clone().join("ilkin", device("twin")).unwrap_err()), "name_taken");
        let (file, games) = ("name,played,won\nİlkin,10,4".as_bytes(), [game(&[&[first], &[ann]], NOW)]);
        circle.keep_tally(ann, &circle.read_tally(file)).unwrap();
        act(&mut circle, "Ann", json!({"type": "remove", "member": first})).unwrap();
        let again = circle.join("ilkin", device("again")).unwrap();
        let offer = page(&circle, "again", &[])["now"]["line_requests"][0].clone();
        assert_eq!(json!([offer["line"], offer["former"]]), json!(["İlkin", true]));
        if !is_the_same {
            act(&mut circle, "again", json!({"type": "confirm_member", "member": again, "accept": false})).unwrap();
        }
        confirm(&mut circle, again);
        circle.keep_tally(ann, &circle.read_tally(file)).unwrap();
        let shown = page(&circle, "Ann", &games);
        let owner = if is_the_same { &shown["members"][0] } else { &shown["former"][0] };
        assert_eq!(json!([owner["played"], owner["won"], shown["now"]["line_requests"]]), json!([11, 5, []]));
        assert_eq!(shown["former"].as_array().unwrap().len(), usize::from(!is_the_same));
    }
}
