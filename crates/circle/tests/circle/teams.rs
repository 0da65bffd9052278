//! Teams, as a real table makes them from what the circle wishes.

use std::collections::BTreeSet;

use pegs_circle::{Circle, GameResult, Who};
use pegs_protocol::{MemberId, TableCode, circle::Pairing};
use pegs_table::{Attendance, CircleInput, Decision, Input, Table, TokenHash, Waits, decide};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use serde_json::json;

use crate::{NOW, circle_of, game};

/// Everyone sits down, in any order, at a table for pairs. `latest` is newest first.
fn evening(circle: &Circle, how: Pairing, latest: &[GameResult], rng: &mut StdRng) -> GameResult {
    let mut people: Vec<MemberId> = circle.members().map(|(id, _)| id).collect();
    people.shuffle(rng);
    let (mut table, pairs) = (Table::blank(TableCode::from_random(1)), people.len() / 2);
    let asked = serde_json::from_value(json!({"seats": people.len(), "rules": {"teams": pairs}})).unwrap();
    for (here, &id) in people.iter().enumerate() {
        let arrival = circle.arrival(id, TokenHash::of(&id.0.to_string()));
        let teams = circle.team_wish(Some(how), &people[..=here], latest);
        let input = match here {
            0 => circle.opening(arrival, &asked),
            _ => CircleInput::Sit { arrival, name: "P".into(), may_grow: false, teams },
        };
        let attendance = Attendance::new(Waits { bot: 0, offline: 0 });
        let Ok(Decision::Store(entry, _)) = decide(&table, Input::Circle(&input), &attendance, NOW, rng) else {
            panic!("{input:?} was refused");
        };
        table.apply(*entry).unwrap();
    }
    let seated: Vec<_> = table.sitters().map(|(_, sitter)| sitter.circle_member.unwrap()).collect();
    let teams: Vec<_> = (0..pairs).map(|team| [seated[team], seated[team + pairs]]).collect();
    game(&Vec::from_iter(teams.iter().map(|team| &team[..])), NOW)
}

/// How many different pairs there are in so many evenings.
fn partnerships(circle: &Circle, how: Pairing, evenings: usize) -> usize {
    let (rng, mut latest) = (&mut StdRng::seed_from_u64(1), Vec::new());
    (0..evenings).for_each(|_| latest.insert(0, evening(circle, how, &latest, rng)));
    let id = |who: &Who| if let Who::Member(id) = *who { id } else { unreachable!() };
    let pairs =
        latest.iter().flat_map(|game| &game.teams).map(|team| team.iter().map(|player| id(&player.0)).collect());
    pairs.collect::<BTreeSet<BTreeSet<_>>>().len()
}

#[test]
fn in_turn_everyone_partners_everyone() {
    assert_eq!(partnerships(&circle_of(["A", "B", "C", "D"]).0, Pairing::Rotate, 3), 6);
    // Five evenings would be perfect, but each is planned without knowing who comes to the next.
    assert_eq!(partnerships(&circle_of(["A", "B", "C", "D", "E", "F"]).0, Pairing::Rotate, 7), 15);
}

#[test]
fn as_last_time_keeps_the_pairs_and_a_lot_does_not() {
    let circle = circle_of(["A", "B", "C", "D", "E", "F"]).0;
    assert_eq!(partnerships(&circle, Pairing::Last, 4), 3);
    assert!(partnerships(&circle, Pairing::Random, 4) > 3);
}
