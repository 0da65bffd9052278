//! Games of four, arranged so that seat 0 is on turn with chosen pegs and cards.

use pegs_engine::{
    Action, Card, Game, Outcome, Peg, Place, Rank, Relocation, Rules, Seat, Seed, Step, Suit, TableSize,
};
use serde_json::{Value, json};

pub const SEED: [u8; 32] = [7; 32];

pub fn seat(number: u8) -> Seat {
    Seat::try_from(number).expect("a seat")
}

pub fn peg(number: u8) -> Peg {
    Peg::try_from(number).expect("a peg")
}

pub fn card(text: &str) -> Card {
    text.parse().expect("a card")
}

pub fn place(text: &str) -> Place {
    text.parse().expect("a place")
}

pub fn rules(asked: &Value) -> Rules {
    Rules::from_json(asked, TableSize::Four).expect("house rules")
}

pub fn play(text: &str, steps: &[(u8, &str)]) -> Action {
    let steps = steps.iter().map(|&(number, to)| Step { peg: peg(number), to: place(to) }).collect();
    Action::Play { card: card(text), steps }
}

pub fn act(game: &mut Game, action: &Action) -> Outcome {
    let outcome = game.decide(game.turn(), action).expect("a legal action");
    game.apply(&outcome).expect("a fitting outcome");
    outcome
}

pub fn staged(pegs: &[(u8, &str)], ranks: &[Rank]) -> Game {
    staged_under(&json!({}), pegs, ranks)
}

/// Seat 0 holds only cards of `ranks`, each of them in spades at least. Pegs that aren't listed are in start.
pub fn staged_under(house_rules: &Value, pegs: &[(u8, &str)], ranks: &[Rank]) -> Game {
    let suits = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs].into_iter().cycle();
    let hand: Vec<Card> = suits.flat_map(|suit| ranks.iter().map(move |&rank| Card::new(rank, suit))).take(6).collect();
    let mut deck = Card::all(TableSize::Four);
    for card in &hand {
        deck.remove(deck.iter().position(|other| other == card).expect("a card of the decks"));
    }
    for (round, &card) in hand.iter().enumerate() {
        deck.insert(4 * round + 1, card);
    }
    let mut game = Game::restore(TableSize::Four, rules(house_rules), seat(2), Seed::from(SEED), deck).expect("a deal");
    act(&mut game, &Action::Cut { at: 0 });

    // `apply` doesn't ask what is legal, so seat 3's turn can set the board. Peg 19 makes it a play, come what may.
    let set = |&(number, to): &(u8, &str)| Relocation {
        peg: peg(number),
        from: Place::Start,
        to: place(to),
        by: Some(0),
        hit: false,
    };
    let moves = [(19, "S")].iter().chain(pegs).map(set).collect();
    game.apply(&Outcome::Turn { card: game.hand(seat(3))[0], moves, reshuffle: None }).expect("a possible board");
    game
}
