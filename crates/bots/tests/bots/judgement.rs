//! Choices that any good player would make, on a board for four.

use std::collections::HashSet;

use pegs_bots::{Effort, Strategy, choose};
use pegs_engine::{Action, Board, Observation, Position, Rules, Seat};

use crate::seeded;

const LEARNED_STRATEGIES: [Strategy; 2] = [Strategy::Normal, Strategy::Strong];
const IN_START: &str = "S S S S S";
const FINISHED: &str = "H1 H2 H3 H4 H5";

/// Seat 0 on turn. Its in-spot is T3 and its come-out T8.
fn observation(pegs: [&str; 4], hand: &str) -> Observation {
    let places = |pegs: &str| pegs.split(' ').map(|place| place.parse().unwrap()).collect::<Vec<_>>();
    let board = Board::from_places(&pegs.map(|pegs| places(pegs).try_into().unwrap()), Rules::default()).unwrap();
    let hand = hand.split(' ').map(|card| card.parse().unwrap()).collect();
    Position { board, seat: Seat::FIRST, hand, discards: 0 }.into()
}

/// The card, then where each peg goes.
fn chosen(strategy: Strategy, observation: &Observation, seed: u64) -> String {
    match choose(strategy, observation, Effort::FULL, &mut seeded(seed)).unwrap() {
        Action::Play { card, steps } => steps.iter().fold(card.to_string(), |text, step| format!("{text} {}", step.to)),
        Action::Discard { card } => format!("discard {card}"),
        Action::Cut { .. } => panic!("a bot doesn't cut"),
    }
}

#[test]
fn easy_takes_the_largest_gain_in_holes_counting_hits() {
    let hits_opponent = observation(["T10 S S S S", "T12 S S S S", IN_START, IN_START], "2S 10S");
    assert_eq!(chosen(Strategy::Easy, &hits_opponent, 1), "2S T12");
    let hits_partner = observation(["T10 S S S S", IN_START, "T13 S S S S", IN_START], "3S 10S");
    assert_eq!(chosen(Strategy::Easy, &hits_partner, 1), "3S T13");
    let hits_nobody = observation(["T10 S S S S", IN_START, IN_START, IN_START], "2S 10S");
    assert_eq!(chosen(Strategy::Easy, &hits_nobody, 1), "10S T20");
}

#[test]
fn easy_breaks_ties_at_random() {
    let observation = observation(["T10 T30 S S S", IN_START, IN_START, IN_START], "2S 5S");
    let seen: HashSet<_> = (0..20).map(|seed| chosen(Strategy::Easy, &observation, seed)).collect();
    assert_eq!(seen, ["5S T15", "5S T35"].map(String::from).into());
}

#[test]
fn a_win_is_taken_however_tempting_a_hit_is() {
    let observation =
        observation(["T2 H2 H3 H4 H5", "T21 H2 H3 H4 H5", FINISHED, "T7 H2 H3 H4 H5"], "2S 5S JOKER JOKER");
    for strategy in LEARNED_STRATEGIES {
        assert_eq!(chosen(strategy, &observation, 1), "2S H1", "{strategy}");
    }
}

#[test]
fn a_peg_backs_up_from_its_come_out_to_save_the_lap() {
    let observation = observation(["T8 H2 H3 H4 H5", IN_START, IN_START, IN_START], "8S 4S 10S 9S");
    for strategy in LEARNED_STRATEGIES {
        assert_eq!(chosen(strategy, &observation, 1), "8S T0", "{strategy}");
    }
}

#[test]
fn a_peg_keeps_off_the_hole_where_an_opponent_comes_out() {
    // Seat 3 comes out on T62.
    let observation = observation(["T57 H2 H3 H4 H5", IN_START, IN_START, IN_START], "5S 6S");
    for strategy in LEARNED_STRATEGIES {
        assert_eq!(chosen(strategy, &observation, 1), "6S T63", "{strategy}");
    }
}

#[test]
fn a_joker_and_an_eight_are_not_thrown_away() {
    let observation = observation([IN_START; 4], "JOKER 8S 9S 9H 9D 9C");
    for strategy in LEARNED_STRATEGIES {
        assert!(chosen(strategy, &observation, 1).starts_with("discard 9"), "{strategy}");
    }
}

#[test]
fn a_level_is_read_from_its_name_and_a_wrong_name_is_told_the_right_ones() {
    assert_eq!(["easy", "normal", "strong"].map(str::parse), Strategy::ALL.map(Ok));
    let error = "hard".parse::<Strategy>().unwrap_err();
    assert_eq!(error.to_string(), "there is no level \"hard\"; the levels are easy, normal and strong");
}
