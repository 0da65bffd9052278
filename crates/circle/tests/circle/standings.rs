//! Adding games up, and writing them out.

use pegs_circle::{HistoryFile, Separator};
use pegs_table::TokenHash;
use serde_json::json;

use crate::{DAY, NOW, act, circle_of, counted, game, table};

#[test]
fn people_pairs_streaks_and_records_add_up() {
    let (mut circle, [a, b, c, d]) = circle_of(["Ann", "Bo", "Cy", "Di"]);
    let mut games = vec![
        game(&[&[a, b], &[c, d]], NOW - 400 * DAY),
        game(&[&[a, c], &[b, d]], NOW),
        game(&[&[a, b], &[c, d]], NOW),
        game(&[&[c, d], &[a, b]], NOW),
        game(&[&[d], &[a], &[b]], NOW),
        game(&[&[b, c], &[a, d]], NOW),
    ];
    games[5].winner = None;
    (games[1].teams[1][1].1, games[2].teams[0][0].1) = (7, 7);
    (games[2].comeback, games[0].rounds, games[3].rounds) = (30, 50, 40);
    assert_eq!(table(&circle, &games), json!([["Ann", 5, 3], ["Cy", 4, 2], ["Bo", 5, 2], ["Di", 5, 2]]));

    let me = circle.sign_in(Some(&TokenHash::of("Ann"))).unwrap();
    let page = json!(circle.page(me, &counted(&circle, &games), &[], circle.now(a, &[], &[], String::new(), NOW)));
    let ann = &page["members"][0];
    assert_eq!(json!([ann["year"], ann["streak"], ann["best_streak"]]), json!([{"played": 4, "won": 2}, -2, 3]));
    let records = page["records"].as_array().unwrap().iter();
    assert_eq!(
        json!(Vec::from_iter(records.map(|it| json!([it["kind"], it["value"], it["members"], it["game"]])))),
        json!([
            ["most_hits", 7, [d], 2],
            ["biggest_comeback", 30, [a, b], 3],
            ["longest_streak", 3, [a], 3],
            ["quickest_win", 40, [c, d], 4]
        ])
    );

    let bo_with_ann = |year| {
        let pairs = circle.pairs(&counted(&circle, &games), Some(b), year).pairs;
        pairs.iter().find(|pair| pair.members == [b, a]).map(|pair| json!([pair.together, pair.against]))
    };
    assert_eq!(bo_with_ann(None), Some(json!([{"played": 3, "won": 2}, {"played": 2, "won": 0, "lost": 1}])));
    assert_eq!(bo_with_ann(Some(NOW)), Some(json!([{"played": 2, "won": 1}, {"played": 2, "won": 0, "lost": 1}])));
    assert_eq!(bo_with_ann(Some(NOW + 400 * DAY)), None);

    act(&mut circle, "Ann", json!({"type": "strike", "game": 4, "on": true})).unwrap();
    assert_eq!(table(&circle, &games), json!([["Ann", 4, 3], ["Bo", 4, 2], ["Cy", 3, 1], ["Di", 4, 1]]));
}

#[test]
fn the_year_begins_by_the_circles_own_clocks() {
    let (mut circle, [ann]) = circle_of(["Ann"]);
    let two_hours_into_2026 = [game(&[&[ann]], 1_767_232_800_000)];
    for (utc_offset, this_year) in [(0, 1), (-300, 0)] {
        circle.set_utc_offset(utc_offset).unwrap();
        assert_eq!(circle.standings(&counted(&circle, &two_hours_into_2026), NOW)[0].year.played, this_year);
    }
}

#[test]
fn a_chart_has_few_points_and_each_is_exact() {
    let (circle, [ann, bo]) = circle_of(["Ann", "Bo"]);
    let games: Vec<_> =
        (1..=301).map(|n| if n > 100 { game(&[&[bo], &[ann]], n) } else { game(&[&[ann]], n) }).collect();
    for (length, points) in [(1, 1), (64, 64), (65, 33), (301, 38)] {
        let chart = circle.chart(&counted(&circle, &games[..length]));
        let numbers: Vec<_> = chart.points.iter().map(|point| point.game).collect();
        assert_eq!((numbers.len(), numbers.last()), (points, Some(&(length as u64))));
        assert_eq!(chart.lines[0].played, numbers);
        let wins_of_bo = Vec::from_iter(numbers.iter().map(|n| n.saturating_sub(100)));
        assert_eq!(chart.lines.get(1).map(|line| &line.won), (length > 100).then_some(&wins_of_bo));
    }
}

#[test]
fn no_cell_of_a_file_is_a_formula_whichever_separator_is_expected() {
    let (circle, [a, b, c, d]) = circle_of(["=1+1", "Zoë;@x", "-\"Q\", +1", "007"]);
    let games = [game(&[&[a, b], &[c, d]], NOW)];
    let standings = String::from_utf8(circle.standings_csv(&counted(&circle, &games), Separator::Comma, NOW)).unwrap();
    let expected = "\u{feff}name,played,won,played this year,won this year,streak,best streak,status\r\n\
                    '=1+1,1,1,1,1,1,1,member\r\nZoë;'@x,1,1,1,1,1,1,member\r\n\
                    \"'-\"\"Q\"\",' +1\",1,0,1,0,-1,0,member\r\n'007,1,0,1,0,-1,0,member\r\n";
    assert_eq!(standings, expected);
    let owners: Vec<_> = circle.read_tally(standings.as_bytes()).rows.iter().map(|row| row.line.member).collect();
    assert_eq!(owners, [a, b, c, d].map(Some), "our own file should be read back");

    let mut history = HistoryFile::new(&circle, Separator::Semicolon);
    history.add(1, &game(&[&[a, d], &[b]], NOW));
    let history = String::from_utf8(history.finish()).unwrap();
    assert!(history.ends_with("\r\n1;2026-06-01;'=1+1 & 007;\"Zoë;'@x\";0;counted\r\n"), "{history}");
}
