//! Seasons, and the ladder.

use pegs_circle::{Circle, GameResult};
use pegs_protocol::MemberId;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use serde_json::{Value, json};

use crate::{DAY, NOW, act, changes, circle_of, counted, device, game};

#[test]
fn a_season_has_the_games_of_its_time_and_champions_once_it_has_ended() {
    let (mut circle, [ann, bo]) = circle_of(["Ann", "Bo"]);
    let won = |winner, loser, days_ago: u64| game(&[&[winner], &[loser]], NOW - days_ago * DAY);
    let games = [won(ann, bo, 40), won(bo, ann, 20), won(ann, bo, 5), won(ann, bo, 4)];
    let shown = |circle: &Circle| -> Value {
        let seasons = circle.seasons(&counted(circle, &games)).seasons;
        seasons.iter().map(|it| json!([it.season.name, it.standings[0].played, it.champions])).collect()
    };
    for (name, days_ago) in [("Spring", 30), ("Summer", 10), ("Summer", 10)] {
        act(&mut circle, "Ann", json!({"type": "start_season", "name": name, "from": NOW - days_ago * DAY})).unwrap();
    }
    let both = json!([["Summer", 2, []], ["Spring", 1, [bo]]]);
    assert_eq!(shown(&circle), both);
    let mut later = circle.clone();
    let summer = later.seasons(&counted(&later, &games)).seasons[0].season.id;
    act(&mut later, "Ann", json!({"type": "end_season", "season": summer})).unwrap();
    act(&mut later, "Ann", json!({"type": "start_season", "name": "Autumn", "from": NOW - 5 * DAY})).unwrap();
    assert_eq!(later.seasons(&counted(&later, &games)).seasons[0].standings, [], "a game is in one season");
    let spring = circle.seasons(&counted(&circle, &games)).seasons[1].season.id;
    assert_eq!(
        act(&mut circle, "Bo", json!({"type": "remove_season", "season": spring})).unwrap_err(),
        "organiser_only"
    );
    act(&mut circle, "Ann", json!({"type": "remove_season", "season": spring})).unwrap();
    assert_eq!(shown(&circle), json!([both[0]]));
    let removal = changes(&circle)[0]["id"].clone();
    act(&mut circle, "Ann", json!({"type": "undo", "change": removal})).unwrap();
    assert_eq!(shown(&circle), both);
}

/// The share of pairs of members whom a score puts in the order of their strength. A tie counts as half.
fn agreement(strengths: &[f64], scores: &[f64]) -> f64 {
    let pairs: Vec<_> = (0..scores.len()).flat_map(|one| (0..one).map(move |other| (one, other))).collect();
    let right =
        |&(one, other): &(usize, usize)| match (strengths[one] - strengths[other]) * (scores[one] - scores[other]) {
            0.0 => 0.5,
            product => f64::from(product > 0.0),
        };
    pairs.iter().map(right).sum::<f64>() / pairs.len() as f64
}

/// A year of weekly nights, three rounds each, for 24 members who come on 20 to 100% of them. With `by_strength`,
/// people mostly sit with their like. Gives the agreement of the ladder, of wins, and of the share of games won.
fn simulated_year(seed: u64, by_strength: bool) -> [f64; 3] {
    let (rng, (mut circle, _)) = (&mut StdRng::seed_from_u64(seed), circle_of(["Ann"]));
    let ids: Vec<MemberId> =
        (0..24).map(|it| circle.join(&format!("P{it}"), device(&format!("P{it}"))).unwrap()).collect();
    let (strengths, keenness): (Vec<f64>, Vec<f64>) =
        ids.iter().map(|_| (rng.random_range(-0.7..0.7), rng.random_range(0.2..1.0))).unzip();
    let (mut games, mut played, mut won) = (Vec::<GameResult>::new(), vec![0.0; 24], vec![0.0; 24]);
    for _ in 0..50 {
        let mut present: Vec<_> = (0..24).filter(|&it| rng.random_bool(keenness[it])).collect();
        for _ in 0..3 {
            present.shuffle(rng);
            if by_strength {
                present.sort_by_cached_key(|&it| (100.0 * (strengths[it] + rng.random_range(-0.7..0.7))) as i64);
            }
            for table in present.chunks_exact_mut(4) {
                table.shuffle(rng);
                let edge = strengths[table[0]] + strengths[table[1]] - strengths[table[2]] - strengths[table[3]];
                if !rng.random_bool(1.0 / (1.0 + (-edge).exp())) {
                    table.reverse();
                }
                table.iter().for_each(|&it| played[it] += 1.0);
                table[..2].iter().for_each(|&it| won[it] += 1.0);
                games.push(game(&[&[ids[table[0]], ids[table[1]]], &[ids[table[2]], ids[table[3]]]], NOW));
            }
        }
    }
    let mut ratings = pegs_circle::Standings::resume(&circle, None);
    games.iter().for_each(|game| ratings.add(&circle, game));
    let ladder = circle.ladder(&ratings).ratings;
    let rating = |id: &MemberId| ladder.iter().find(|it| it.id == *id).unwrap().rating as f64;
    let share = won.iter().zip(played).map(|(won, played)| won / played).collect();
    [ids.iter().map(rating).collect(), won, share].map(|scores: Vec<_>| agreement(&strengths, &scores))
}

#[test]
fn the_ladder_orders_members_by_strength_better_than_wins_do() {
    const YEARS: u64 = 40;
    for by_strength in [false, true] {
        let years: Vec<_> = (0..YEARS).map(|seed| simulated_year(seed, by_strength)).collect();
        let [ladder, wins, share] = [0, 1, 2].map(|it| years.iter().map(|year| year[it]).sum::<f64>() / YEARS as f64);
        println!(
            "seated by strength: {by_strength}; ladder {ladder:.3}, wins {wins:.3}, share of games won {share:.3}"
        );
        assert!(ladder > wins + 0.1 && ladder > share - 0.02);
    }
}

#[test]
fn two_colours_are_no_handicap_and_bots_alone_are_not_rated() {
    let (circle, [ann, bo, cy]) = circle_of(["Ann", "Bo", "Cy"]);
    let ratings = |games: &[GameResult]| {
        Vec::from_iter(circle.ladder(&counted(&circle, games)).ratings.iter().map(|it| it.rating))
    };
    let [won, lost, _] = ratings(&[game(&[&[ann], &[bo, cy]], NOW)])[..] else { panic!() };
    assert!(won > 1000 && won - 1000 == 1000 - lost);
    assert!(ratings(&[game(&[&[ann], &[]], NOW)]).is_empty());
}
