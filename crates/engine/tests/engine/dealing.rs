//! The cut, the deal, the draws, and what `apply` takes for damage.

use pegs_engine::{Action, Card, Game, Outcome, Phase, Rank::*, Relocation, Rules, Seed, TableSize};
use serde_json::{Value, json};

use crate::staging::{SEED, act, card, peg, place, play, rules, seat, staged};

fn dealt(house_rules: &Value, cut: u16) -> Game {
    let mut game = Game::new(TableSize::Four, rules(house_rules), seat(1), Seed::from(SEED));
    act(&mut game, &Action::Cut { at: cut });
    game
}

fn hand_sizes(game: &Game) -> Vec<usize> {
    game.board().size().seats().map(|seat| game.hand(seat).len()).collect()
}

fn take_any_turn(game: &mut Game) -> Outcome {
    let action = game.position(game.turn()).legal_actions()[0].action();
    act(game, &action)
}

#[test]
fn four_or_six_play_with_three_decks_and_eight_with_four() {
    let counts = TableSize::ALL.map(|size| {
        let cards = Card::all(size);
        (cards.len(), cards.iter().filter(|&&card| card == Card::JOKER).count())
    });
    assert_eq!(counts, [(162, 6), (162, 6), (216, 8)]);
}

#[test]
fn the_dealers_right_cuts_and_the_dealers_left_begins() {
    let mut game = Game::new(TableSize::Six, Rules::default(), seat(0), Seed::from(SEED));
    assert_eq!((game.phase(), game.turn(), hand_sizes(&game)), (Phase::Cut, seat(5), vec![0; 6]));
    act(&mut game, &Action::Cut { at: 0 });
    assert_eq!((game.phase(), game.turn(), hand_sizes(&game)), (Phase::Play, seat(1), vec![5, 6, 5, 5, 5, 5]));
}

#[test]
fn cards_are_dealt_singly_from_the_dealers_left_and_the_cut_goes_underneath() {
    let deck = Seed::from(SEED).deck(TableSize::Four);
    let game = dealt(&json!({}), 40);
    assert_eq!(game.hand(seat(2)).as_slice(), [40, 44, 48, 52, 56, 60].map(|index| deck[index]));
    assert_eq!(game.hand(seat(1)).as_slice(), [43, 47, 51, 55, 59].map(|index| deck[index]));
    assert_eq!(*game.draw_pile(), [&deck[61..], &deck[..40]].concat());
}

#[test]
fn after_a_play_the_next_seat_draws_up_to_six() {
    let mut game = staged(&[], &[Ace]);
    let top = game.draw_pile()[0];
    act(&mut game, &play("AS", &[(0, "T8")]));
    assert_eq!(hand_sizes(&game), [5, 6, 5, 5]);
    assert_eq!((game.hand(seat(1))[5], game.discard_pile().last()), (top, Some(&card("AS"))));
}

#[test]
fn a_discard_is_replaced_at_once_and_the_seats_next_turn_draws_nothing() {
    let mut game = staged(&[], &[Five]);
    let top = game.draw_pile()[0];
    act(&mut game, &Action::Discard { card: card("5S") });
    assert_eq!((hand_sizes(&game), game.hand(seat(0))[5]), (vec![6, 6, 5, 5], top));
    let hand = game.hand(seat(0)).clone();
    while game.turn() != seat(0) {
        take_any_turn(&mut game);
    }
    assert_eq!(*game.hand(seat(0)), hand);
}

#[test]
fn where_cards_are_drawn_after_the_turn_hands_stay_at_five() {
    let mut game = dealt(&json!({"draw": "after"}), 0);
    for _ in 0..40 {
        let (player, top) = (game.turn(), game.draw_pile()[0]);
        assert_eq!(hand_sizes(&game), [5; 4]);
        take_any_turn(&mut game);
        assert_eq!(game.hand(player)[4], top);
    }
}

#[test]
fn the_discards_are_shuffled_only_when_a_card_must_come_from_an_empty_pile() {
    let mut game = dealt(&json!({"draw": "after"}), 0);
    for number in [1, 2] {
        while !game.draw_pile().is_empty() {
            assert!(matches!(take_any_turn(&mut game), Outcome::Turn { reshuffle: None, .. }));
        }
        let (player, mut discards) = (game.turn(), game.discard_pile().to_vec());
        let Outcome::Turn { card, reshuffle, .. } = take_any_turn(&mut game) else { panic!("not a turn") };
        discards.push(card);
        game.seed().shuffle(number, &mut discards);
        assert_eq!(reshuffle.as_ref(), Some(&discards));
        assert_eq!(game.hand(player)[4], discards[0]);
        assert_eq!(*game.draw_pile(), &discards[1..]);
        assert_eq!(game.discard_pile(), []);
    }
}

#[test]
fn any_peg_in_start_stands_for_the_lowest() {
    let game = staged(&[(0, "T20"), (5, "T30")], &[King, Joker]);
    for (card, to) in [("KS", "T8"), ("JOKER", "T30")] {
        let lowest = game.decide(seat(0), &play(card, &[(1, to)])).unwrap();
        assert_eq!(game.decide(seat(0), &play(card, &[(4, to)])), Ok(lowest));
    }
}

#[test]
fn the_last_peg_of_a_team_wins_at_once_and_nobody_draws() {
    let homes = ["H2", "H3", "H4", "H5"];
    let mut pegs = vec![(0, "T2"), (10, "H1")];
    pegs.extend((1..).zip(homes).chain((11..).zip(homes)));
    let mut game = staged(&pegs, &[Two]);
    let pile = game.draw_pile().clone();
    act(&mut game, &play("2S", &[(0, "H1")]));
    assert_eq!(game.phase(), Phase::Over(Some(game.board().team(seat(0)))));
    assert_eq!((game.draw_pile(), game.board().progress().as_slice()), (&pile, [100, 0].as_slice()));
    assert_eq!(game.position(seat(1)).legal_actions(), []);

    let won = game.clone();
    game.abandon();
    assert_eq!(game, won);
}

#[test]
fn an_outcome_that_does_not_fit_changes_nothing() {
    let game = staged(&[(0, "T10"), (1, "H1"), (5, "T15")], &[Five]);
    let turn = |card_text, number, from, to| Outcome::Turn {
        card: card(card_text),
        moves: [Relocation { peg: peg(number), from: place(from), to: place(to), by: Some(5), hit: false }]
            .into_iter()
            .collect(),
        reshuffle: None,
    };
    let misfits = [
        (Outcome::Cut { at: 0 }, "not the time"),
        (turn("6S", 0, "T10", "T16"), "not held"),
        (turn("5S", 0, "T11", "T16"), "not where it should be"),
        (turn("5S", 0, "T10", "T72"), "not where it should be"),
        (turn("5S", 20, "S", "T16"), "not where it should be"),
        (turn("5S", 0, "T10", "T15"), "share a hole"),
        (turn("5S", 0, "T10", "H1"), "share a hole"),
        (Outcome::Turn { card: card("5S"), moves: Default::default(), reshuffle: Some(vec![]) }, "reshuffle"),
    ];
    for (outcome, why) in misfits {
        let mut tried = game.clone();
        assert!(tried.apply(&outcome).unwrap_err().to_string().contains(why), "{outcome:?}");
        assert_eq!(tried, game);
    }
}

#[test]
fn a_stored_game_needs_the_whole_deck_and_a_dealer_at_the_table() {
    let restore = |dealer, deck| Game::restore(TableSize::Four, Rules::default(), seat(dealer), Seed::from(SEED), deck);
    let deck = Card::all(TableSize::Four);
    assert!(restore(3, deck.clone()).is_ok());
    assert!(restore(4, deck.clone()).is_err());
    assert!(restore(3, deck[1..].to_vec()).is_err());
    assert!(restore(3, [&deck[1..], &[Card::JOKER]].concat()).is_err());
}
