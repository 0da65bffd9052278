//! Second colours, while the host tries other teams.

use serde_json::json;

use crate::evening::{Evening, NAMES};

#[test]
fn going_back_to_pairs_gives_everyone_their_second_colour_again() {
    for (people, pairs, others) in [(2, 2, &[4][..]), (3, 3, &[2, 6])] {
        for (here, &other) in (1..=people).flat_map(|here| others.iter().map(move |other| (here, other))) {
            let mut evening = Evening::create(1, json!({"people": people}));
            NAMES[1..here].iter().for_each(|name| _ = evening.join(json!({"name": name})).unwrap());
            let held = |evening: &Evening| -> Vec<_> {
                (0..here).map(|client| evening.you(client)["seats"].as_array().unwrap().len()).collect()
            };
            evening.ok(0, json!({"type": "configure", "rules": {"teams": other}}));
            assert!(other != 2 * people || held(&evening) == vec![1; here], "each plays alone");
            evening.ok(0, json!({"type": "configure", "rules": {"teams": pairs}}));
            assert_eq!(held(&evening), vec![2; here], "{here} of {people} people, after {other} teams");
        }
    }
}

#[test]
fn another_rule_gives_nobody_a_colour_that_they_gave_up() {
    let mut evening = Evening::create(1, json!({"people": 2}));
    evening.ok(0, json!({"type": "leave_seat", "seat": 2}));
    evening.ok(0, json!({"type": "configure", "rules": {"one_out": true}}));
    assert_eq!(evening.you(0)["seats"], json!([0]));
}
