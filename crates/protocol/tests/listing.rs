//! However many plays a turn has, each message stays small and every play can be reached.
#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as it does")]

#[path = "../../engine/tests/support/random_sheet.rs"]
mod random_sheet;

use std::collections::HashSet;

use pegs_engine::{Action, Board, Card, Choice, Place, Position, Rank, RuleSet, Seat, Suit, TableSize};
use pegs_protocol::{More, Offer, offers, offers_from};
use rand::{
    SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};
use serde_json::{Value, json};

/// A hand of six ranks, with this many of each colour's pegs on the track.
fn crowded(size: TableSize, rules: RuleSet, on_track: usize, rng: &mut StdRng) -> Position {
    let mut track: Vec<_> = (0..size.track_length()).map(Place::Track).collect();
    track.shuffle(rng);
    let colour = |_| std::array::from_fn(|peg| if peg < on_track { track.pop().unwrap() } else { Place::Start });
    let board = Board::from_places_under(&size.seats().map(colour).collect::<Vec<_>>(), rules).unwrap();
    let hand = Rank::ALL.sample(rng, 6).map(|&rank| Card::new(rank, Suit::Hearts)).collect();
    Position { board, seat: Seat::FIRST, hand, discards: 0 }
}

/// Follows every offer that stands for others, as a page would. Returns how many lists that took.
fn unfold(position: &Position, listed: Vec<Offer>, found: &mut HashSet<Action>) -> usize {
    assert!(json!(listed).to_string().len() <= 32 * 1024, "{} offers in {position:?}", listed.len());
    let mut asked = HashSet::new();
    for offer in listed {
        if let (Action::Play { card, steps }, Some(more)) = (offer.action.action(), offer.more) {
            let (peg, to) = ((more != More::Card).then_some(steps[0].peg), (more == More::Step).then_some(steps[0].to));
            asked.insert((card, peg, to));
        }
        found.insert(offer.action.action());
    }
    let ask = |(card, peg, to)| serde_json::from_value(json!({"card": card, "peg": peg, "to": to})).unwrap();
    1 + asked.into_iter().map(|it| unfold(position, offers_from(position, ask(it)), found)).sum::<usize>()
}

fn lists_to_reach_all(position: &Position) -> usize {
    let mut found = HashSet::new();
    let lists = unfold(position, offers(position), &mut found);
    assert!(found == position.legal_actions().iter().map(Choice::action).collect(), "{position:?}");
    lists
}

#[test]
fn under_random_sheets_every_play_can_be_reached() {
    let rng = &mut StdRng::seed_from_u64(1);
    let mut folded = 0;
    for (size, on_track) in TableSize::ALL.into_iter().cycle().zip((0..=3).cycle()).take(60) {
        let position = crowded(size, random_sheet::random_sheet(size, rng), on_track, rng);
        if position.board.rule_set().changes_cards() {
            folded += usize::from(lists_to_reach_all(&position) > 1);
        }
    }
    assert!((5..55).contains(&folded), "{folded} turns were folded");
}

#[test]
fn the_largest_turn_of_all_fits() {
    let everything = json!({"walk": [1, -15], "split": "any_colours", "jump": "any", "corner": true, "out": true});
    let cards: Value = Rank::ALL[1..13].iter().map(|rank| (rank.to_string(), everything.clone())).collect();
    let rules = RuleSet::from_json(&json!({"team_pegs": true, "faces": "ranked", "cards": cards}), TableSize::Eight);
    let position = crowded(TableSize::Eight, rules.unwrap(), 5, &mut StdRng::seed_from_u64(1));
    let mut listed = offers(&position);
    assert!(listed.iter().any(|offer| offer.more == Some(More::Card)));
    // One way down is enough: all the ways are checked under smaller sheets.
    while let Some(offer) = listed.iter().rfind(|offer| offer.more.is_some()) {
        assert!(json!(listed).to_string().len() <= 32 * 1024);
        let Action::Play { card, steps } = offer.action.action() else { panic!("only plays are folded") };
        let asked = match offer.more {
            Some(More::Card) => json!({"card": card}),
            Some(More::Peg) => json!({"card": card, "peg": steps[0].peg}),
            _ => json!({"card": card, "peg": steps[0].peg, "to": steps[0].to}),
        };
        listed = offers_from(&position, serde_json::from_value(asked).unwrap());
    }
    assert!(!listed.is_empty() && json!(listed).to_string().len() <= 32 * 1024);
}

#[test]
fn without_cards_in_the_rules_the_list_is_whole() {
    let rules = RuleSet::from_json(&json!({"team_pegs": true, "nine": "may_split", "decks": 2}), TableSize::Eight);
    let mut position = crowded(TableSize::Eight, rules.unwrap(), 4, &mut StdRng::seed_from_u64(1));
    position.hand = ["9S".parse().unwrap()].into_iter().collect();
    assert!(offers(&position).len() > 1000 && offers(&position).len() == position.legal_actions().len());
}
