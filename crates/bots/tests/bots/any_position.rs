//! Positions that no game would reach, as `pegs suggest` may be given.

use pegs_bots::{Effort, Strategy, choose};
use pegs_engine::{Board, Card, Observation, PEGS_PER_SEAT, Place, Position, TableSize};
use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, IteratorRandom, SliceRandom},
};

use crate::{random_rules, random_sheet::random_sheet, seeded};

/// Pegs placed at random, with some homes full, and a hand of any length that may hold six of one card.
fn random_position(rng: &mut impl Rng) -> Position {
    let size = *TableSize::ALL.choose(rng).unwrap();
    let mut track: Vec<_> = (0..size.track_length()).map(Place::Track).collect();
    track.shuffle(rng);
    let colour = |_| {
        let mut places: [_; PEGS_PER_SEAT] = [1, 2, 3, 4, 5].map(Place::Home);
        places.shuffle(rng);
        for place in &mut places[rng.random_range(0..=PEGS_PER_SEAT)..] {
            *place = if rng.random_ratio(1, 3) { Place::Start } else { track.pop().unwrap() };
        }
        places
    };
    let places: Vec<_> = size.seats().map(colour).collect();
    let cards: Vec<_> = Card::all(size).sample(rng, 6).copied().collect();
    let cards = &cards[..rng.random_range(1..=6)];
    let rules = if rng.random() { random_sheet(size, rng) } else { random_rules(size, rng).into() };
    Position {
        board: Board::from_places_under(&places, rules).unwrap(),
        seat: size.seats().choose(rng).unwrap(),
        hand: (0..rng.random_range(0..=6)).map(|_| *cards.choose(rng).unwrap()).collect(),
        discards: *[0, 2, 5, u8::MAX].choose(rng).unwrap(),
    }
}

#[test]
fn every_strategy_chooses_a_legal_action_whenever_there_is_one() {
    let mut rng = seeded(1);
    for _ in 0..400 {
        let mut observation = Observation::from(random_position(&mut rng));
        // From nothing played to nothing left.
        let deck = observation.position.board.rule_set().deck(observation.position.board.size());
        let played = *[0, deck.len() / 2, deck.len() - 8, deck.len()].choose(&mut rng).unwrap();
        observation.played = deck.sample(&mut rng, played).copied().collect();

        let legal: Vec<_> = observation.position.legal_actions().iter().map(pegs_engine::Choice::action).collect();
        for strategy in Strategy::ALL {
            let action = choose(strategy, &observation, Effort::FULL.shared_by(12), &mut rng);
            assert!(action.map_or(legal.is_empty(), |action| legal.contains(&action)), "{strategy} in {observation:?}");
        }
    }
}

#[test]
fn strong_stops_sampling_deals_when_very_many_searches_wait() {
    let mut rng = seeded(2);
    let mut depends_on_luck = |searches| {
        let observation = Observation::from(random_position(&mut rng));
        let effort = Effort::FULL.shared_by(searches);
        choose(Strategy::Strong, &observation, effort, &mut rng)
            != choose(Strategy::Strong, &observation, effort, &mut rng)
    };
    assert!((0..100).any(|_| depends_on_luck(10)));
    assert!(!(0..100).any(|_| depends_on_luck(100_000)));
    assert_eq!(Effort::FULL.shared_by(0), Effort::FULL);
}
