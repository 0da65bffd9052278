//! Who plays with whom, checked on generated nights by counting afresh.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Instant,
};

use pegs_circle::DeviceToken;
use pegs_protocol::MemberId;
use pegs_table::TokenHash;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::json;

use super::{Club, ids, teams_of};
use crate::{NOW, act};

type Pairs = BTreeSet<[MemberId; 2]>;

fn partners(teams: &[[Vec<MemberId>; 2]]) -> Pairs {
    teams.iter().flatten().map(|team| [team[0].min(team[1]), team[0].max(team[1])]).collect()
}

/// Tries every way of pairing these people up.
fn can_all_be_new(people: &[MemberId], had: &Pairs) -> bool {
    let [first, rest @ ..] = people else { return true };
    rest.iter()
        .filter(|&other| !had.contains(&[*first, *other]))
        .any(|other| can_all_be_new(&rest.iter().copied().filter(|it| it != other).collect::<Vec<_>>(), had))
}

#[test]
fn while_people_come_and_go_nobody_has_a_partner_twice_needlessly_and_byes_go_round() {
    let mut rounds = 0;
    for seed in 0..std::env::var("PEGS_MODEL_SEEDS").map_or(8, |seeds| seeds.parse().unwrap()) {
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut club = Club::open(6 + seed as usize % 10, json!({}));
        let (mut present, mut had, mut played) = (BTreeSet::new(), Pairs::new(), BTreeMap::<_, u32>::new());
        for _ in 0..7 {
            for id in club.ids.clone() {
                let is_in = rng.random_bool(if present.contains(&id) { 0.95 } else { 0.7 });
                club.check_in(id, is_in);
                _ = if is_in { present.insert(id) } else { present.remove(&id) };
            }
            let round = match club.play_round() {
                Err(refusal) => {
                    assert!(present.len() < 4 && refusal == "too_few_players", "seed {seed}: {refusal}");
                    continue;
                }
                Ok(round) => round,
            };
            let (teams, byes) = (teams_of(&round), ids(&round["byes"]));
            let mut seated: Vec<_> = teams.iter().flatten().flatten().copied().collect();
            seated.sort();
            assert_eq!((seated.len(), byes.len()), (present.len() / 4 * 4, present.len() % 4), "seed {seed}");
            assert_eq!(BTreeSet::from_iter([&seated[..], &byes].concat()), present, "seed {seed}");
            let count = |id: &MemberId| played.get(id).copied().unwrap_or(0);
            assert!(byes.iter().all(|bye| seated.iter().all(|it| count(it) <= count(bye))), "seed {seed}");
            assert!(partners(&teams).is_disjoint(&had) || !can_all_be_new(&seated, &had), "seed {seed}");
            had.extend(partners(&teams));
            seated.iter().for_each(|&id| *played.entry(id).or_default() += 1);
            rounds += 1;
        }
    }
    assert!(rounds > 40);
}

#[test]
fn the_same_people_have_every_partner_before_any_twice_and_their_opponents_vary() {
    for (people, rounds) in [(4, 3), (5, 5), (8, 7), (9, 9), (12, 11)] {
        let mut club = Club::with_everyone(people, json!({}));
        let all: Vec<_> = (0..rounds).flat_map(|_| teams_of(&club.play_round().unwrap())).collect();
        assert_eq!(partners(&all).len(), people * (people - 1) / 2, "{people} people");
    }
    let mut club = Club::with_everyone(40, json!({}));
    let all: Vec<_> = (0..4).flat_map(|_| teams_of(&club.play_round().unwrap())).collect();
    let opponents =
        all.iter().flat_map(|[one, other]| one.iter().flat_map(|a| other.iter().map(move |b| [a.min(b), a.max(b)])));
    assert_eq!(opponents.collect::<BTreeSet<_>>().len(), 4 * all.len(), "nobody meets an opponent twice");
}

#[test]
fn bots_or_other_sizes_fill_in_for_byes() {
    for (people, night, sizes, byes) in [
        (14, json!({"fill": "bots"}), vec![4, 4, 4, 4], 0),
        (14, json!({"fill": "bots", "wooden": true}), vec![4, 4, 4], 2),
        (14, json!({"fill": "larger"}), vec![6, 4, 4], 0),
        (15, json!({"fill": "larger"}), vec![6, 4, 4], 1),
        (12, json!({"fill": "larger", "seats": 8}), vec![8, 4], 0),
        (5, json!({"seats": 6}), vec![4], 1),
        (1, json!({"fill": "bots"}), vec![4], 0),
    ] {
        let round = Club::with_everyone(people, night.clone()).play_round().unwrap();
        let seats =
            Vec::from_iter(round["tables"].as_array().unwrap().iter().map(|it| it["seats"].as_array().unwrap().len()));
        assert_eq!((seats, ids(&round["byes"]).len()), (sizes, byes), "{people}: {night}");
    }
}

#[test]
fn those_without_a_device_share_one_wooden_table_and_those_with_one_between_them_an_online_one() {
    let mut club = Club::open(11, json!({"fill": "bots"}));
    let tablet =
        |name: &str| DeviceToken::new(TokenHash::of(name), None, NOW).unwrap().in_browser(Some(&"t".repeat(32)));
    let couple = ["Flo", "Gus"].map(|name| club.circle.join(name, tablet(name).unwrap()).unwrap());
    for name in ["Doris", "Ed"] {
        act(&mut club.circle, "Ann", json!({"type": "add_member", "name": name})).unwrap();
    }
    club.ids = club.circle.members().map(|(id, _)| id).collect();
    club.ids.clone().into_iter().for_each(|id| club.check_in(id, true));
    for _ in 0..4 {
        let round = club.play_round().unwrap();
        let tables: Vec<_> = teams_of(&round).iter().map(|teams| teams.concat()).collect();
        assert!(tables.iter().any(|table| couple.iter().all(|id| table.contains(id))));
        assert!(club.ids[13..].iter().all(|id| tables[0].contains(id)) && tables[0].len() == 4);
        assert_eq!(Vec::from_iter((0..4).map(|it| round["tables"][it]["wooden"] == true)), [true, false, false, false]);
    }
}

#[test]
fn fixed_pairs_all_meet_once_in_as_few_rounds_as_can_be() {
    for pairs in 2..=9 {
        let mut club = Club::with_everyone(2 * pairs, json!({"format": "pairs"}));
        let mut all = Vec::new();
        for _ in 0..(pairs - 1) | 1 {
            assert_eq!(club.page()["is_complete"], false);
            all.extend(teams_of(&club.play_round().unwrap()));
        }
        let meetings: BTreeSet<BTreeSet<_>> = all.iter().map(|teams| teams.iter().collect()).collect();
        assert_eq!((all.len(), meetings.len(), partners(&all).len()), (pairs * (pairs - 1) / 2, all.len(), pairs));
        assert_eq!(club.page()["is_complete"], true);
    }
}

#[test]
fn a_late_pair_meets_all_the_others_before_any_meet_again() {
    let mut club = Club::open(10, json!({"format": "pairs"}));
    club.ids.clone()[..9].iter().for_each(|&id| club.check_in(id, true));
    let mut all = teams_of(&club.play_round().unwrap());
    club.check_in(club.ids[9], true);
    while club.page()["is_complete"] == false {
        all.extend(teams_of(&club.play_round().unwrap()));
    }
    assert_eq!((all.len(), BTreeSet::from_iter(all.iter().map(BTreeSet::from_iter)).len()), (10, 10));
}

#[test]
fn a_knock_out_leaves_only_one_pair_unbeaten_over_however_many_nights() {
    for pairs in 2..=11 {
        let mut club = Club::with_everyone(2 * pairs, json!({"format": "knockout"}));
        let mut beaten = BTreeSet::new();
        while club.page()["is_complete"] == false {
            for [winners, losers] in teams_of(&club.play_round().unwrap()) {
                assert!(!beaten.contains(&winners) && beaten.insert(losers));
            }
            if club.page()["is_complete"] == false {
                // A week passes, with a night of another kind.
                club.now += 7 * crate::DAY;
                assert_eq!(club.page()["status"], "adjourned");
                club.reopen(json!({})).unwrap();
                club.reopen(json!({"format": "knockout"})).unwrap();
                assert_eq!(
                    club.start_as("Ann").unwrap_err(),
                    "opponents_missing",
                    "nobody loses by not being there yet"
                );
                club.ids.clone().into_iter().for_each(|id| club.check_in(id, true));
            }
        }
        let champions = ids(&club.page()["winners"]);
        assert_eq!((beaten.len(), champions.len(), beaten.contains(&champions)), (pairs - 1, 2, false));
        assert_eq!(club.start_as("Ann").unwrap_err(), "night_complete");
    }
}

#[test]
#[ignore = "a measurement: docs/performance.md says how to run it"]
fn measure_pairing() {
    for (people, format) in
        [(20, "mixed"), (200, "mixed"), (202, "mixed"), (300, "mixed"), (200, "pairs"), (300, "pairs")]
    {
        let (mut club, mut slowest) = (Club::with_everyone(people, json!({"format": format})), 0);
        for round in 0..20 {
            // Someone different is away each time, so that no rotation serves.
            club.check_in(club.ids[round], round < 10);
            let began = Instant::now();
            club.circle.next_pairings(club.now).unwrap();
            slowest = slowest.max(began.elapsed().as_micros());
            club.play_round().unwrap();
        }
        println!("{people} people, {format}: {slowest} µs for the slowest of 20 rounds");
    }
}
