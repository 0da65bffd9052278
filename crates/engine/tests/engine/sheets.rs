//! Reading rule sheets, their decks and hands, and the names of their moves and refusals.

use pegs_engine::{
    Board, Card, Choice, Draft, EffectKind, Game, Place, Position, Rank, Refusal, RuleSet, Rules, Seat, SplitKind,
    TableSize,
};
use rand::{SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

use crate::{
    random_sheet::random_sheet,
    staging::{SEED, card, play},
};

fn rules(sheet: &Value) -> RuleSet {
    RuleSet::from_json(sheet, TableSize::Four).expect("a playable sheet")
}

/// Seat 0 is on turn, and each seat has these places for its lowest pegs.
fn position(sheet: &Value, pegs: [&str; 4], held: &str) -> Position {
    let place = |places: &str, peg| places.split_whitespace().nth(peg).map_or(Ok(Place::Start), str::parse);
    let places = pegs.map(|places| std::array::from_fn(|peg| place(places, peg).expect("a place")));
    let board = Board::from_places_under(&places, rules(sheet)).expect("a board");
    Position { board, seat: Seat::FIRST, hand: [card(held)].into_iter().collect(), discards: 0 }
}

#[test]
fn a_sheet_is_read_back_from_its_json_which_holds_only_what_differs() {
    let rng = &mut StdRng::seed_from_u64(1);
    for size in TableSize::ALL.into_iter().cycle().take(300) {
        let sheet = random_sheet(size, rng);
        assert_eq!(RuleSet::from_json(&json!(sheet), size), Ok(sheet));
    }
    let wordy =
        json!({"jokers": 2, "faces": "ranked", "cards": {"K": {"walk": [13], "out": false}, "A": {"out": true}}});
    assert_eq!(json!(rules(&wordy)), json!({"faces": "ranked", "cards": {"K": {"out": false}}}));
}

#[test]
fn house_rules_mean_the_same_as_a_sheet() {
    for (key, values) in Rules::choices(TableSize::Four) {
        for asked in values.iter().map(|value| json!({key: value})) {
            let (house, sheet) = (Rules::from_json(&asked, TableSize::Four).unwrap(), rules(&asked));
            assert_eq!((RuleSet::from(house), *sheet.house_rules(), json!(house)), (sheet, house, json!(sheet)));
            for (released, powers) in Rank::ALL.map(|rank| (rank.powers(&house), sheet.powers(rank))) {
                let pairs =
                    powers.first_parts().flat_map(|first| powers.second_parts(first).map(move |it| (first, it)));
                assert_eq!(released.splits, pairs.collect::<Vec<_>>());
            }
        }
    }
}

#[test]
fn an_impossible_sheet_is_refused_in_words_that_name_the_card_and_the_cause() {
    let no_out = json!({"out": false});
    for (cards, told) in [
        (json!({"7": {"swap": true}}), "the 7 can't both swap and split"),
        (json!({"A": {"split": "any"}}), "the ace (A) can't be split"),
        (json!({"JOKER": {"split": "forward"}}), "the joker (JOKER) can't be split"),
        (json!({"Q": {"must_split": true}}), "the queen (Q) has must_split, but no way to split"),
        (json!({"A": no_out, "J": no_out, "Q": no_out, "K": no_out, "JOKER": {"out": true}}), "must come out"),
        (json!({"A": {"walk": [11]}, "7": {"walk": [1], "must_split": true}}), "must walk 1 forward"),
        (json!({"4": {"walk": [4, 4]}}), r#""walk" of the 4 can't be [4,4]; allowed: a list of up to two different"#),
        (json!({"4": {"walk": [16]}}), "from -15 to 15"),
        (json!({"4": {"walk": [0]}}), "without 0"),
        (json!({"4": {"walk": 4}}), "a list"),
        (json!({"4": {"jump": true}}), r#""jump" of the 4 can't be true; allowed: "none", "track", "any""#),
        (json!({"4": {"fly": true}}), r#"the 4 has no power "fly""#),
        (json!({"1": {}}), r#""1" is not a rank"#),
        (json!([]), "cards must be an object"),
    ] {
        let error = RuleSet::from_json(&json!({"cards": cards}), TableSize::Four).unwrap_err().to_string();
        assert!(error.contains(told), "{error}");
    }
}

#[test]
fn a_draft_shows_its_powers_although_it_has_a_fault() {
    let draft = Draft::from_json(&json!({"two": "may_swap", "cards": {"2": {"split": "any"}}})).unwrap();
    assert_eq!(draft.powers(Rank::Two).split, SplitKind::Any);
    assert_eq!(json!(draft.fault()), json!({"cause": "swaps_and_splits", "rank": "2"}));
}

#[test]
fn the_deck_and_the_hands_are_as_the_sheet_says() {
    for (sheet, cards, jokers, hands) in [
        (json!({"decks": "each", "jokers": 0, "hand": 3}), 208, 0, [3, 2]),
        (json!({"decks": 1, "jokers": 4, "hand": 6, "draw": "after"}), 56, 4, [6, 6]),
        (json!({"decks": 8, "draw": "after"}), 432, 16, [5, 5]),
    ] {
        let mut game = Game::under(TableSize::Four, rules(&sheet), Seat::FIRST, SEED.into());
        let deck = game.draw_pile();
        assert_eq!((deck.len(), deck.iter().filter(|&&card| card == Card::JOKER).count()), (cards, jokers));
        game.apply(&pegs_engine::Outcome::Cut { at: 0 }).unwrap();
        assert_eq!([game.turn(), game.dealer()].map(|seat| game.hand(seat).len()), hands);
    }
}

#[test]
fn a_step_that_walks_no_holes_is_named_after_its_power() {
    let sheet = json!({"cards": {"5": {"walk": [], "out": true, "jump": "any", "corner": true}}});
    let position = position(&sheet, ["T0", "T18", "T8", ""], "5S");
    let named = |choice: &Choice| {
        let Choice::Play(card, play) = choice else { panic!("the card has plays") };
        let kind = position.board.effects(*card, &play.relocations(&position.board))[0].kind;
        (
            play.steps[0].peg.index(),
            play.steps[0].to.to_string(),
            kind,
            position.board.overshooting(Seat::FIRST, *card, play).len(),
        )
    };
    let expected = [
        (1, "T8", EffectKind::ComeOut, 0),
        (1, "T18", EffectKind::Joker, 0),
        (0, "T8", EffectKind::Joker, 0),
        (0, "T18", EffectKind::Corner, 1),
    ];
    let expected = expected.map(|(peg, to, kind, passing)| (peg, to.to_owned(), kind, passing));
    assert_eq!(position.legal_actions().iter().map(named).collect::<Vec<_>>(), expected);
}

#[test]
fn each_new_rule_has_a_refusal_of_its_own() {
    let pushing = json!({"cards": {"10": {"split": "any_colours", "must_split": true}}});
    for (sheet, pegs, action, why) in [
        (json!({"home_entry": "wait"}), ["T1", "", "", ""], play("9S", &[(0, "T10")]), Refusal::MustWait),
        (json!({"partner_hit": "forbidden"}), ["T1", "", "T3", ""], play("2S", &[(0, "T3")]), Refusal::TeammateInWay),
        (pushing.clone(), ["T10 T30", "", "", ""], play("10S", &[(0, "T20")]), Refusal::MustSplit),
        (pushing.clone(), ["T10 T30", "", "", ""], play("10S", &[(0, "T15"), (1, "T35")]), Refusal::SameColour),
        (pushing, ["T10", "T20", "", ""], play("10S", &[(0, "T18"), (5, "H1")]), Refusal::PushStaysOnTrack),
    ] {
        let pegs_engine::Action::Play { card, .. } = action else { unreachable!() };
        assert_eq!(position(&sheet, pegs, &card.to_string()).choice(&action), Err(why));
    }
    for (powers, why) in [
        (json!({"walk": []}), Refusal::NoPowers),
        (json!({"walk": [], "corner": true}), Refusal::NotOnCorner),
        (json!({"walk": [], "jump": "track"}), Refusal::NoTarget),
    ] {
        assert_eq!(
            position(&json!({"cards": {"5": powers}}), ["T10", "", "", ""], "5S").why_unplayable(Rank::Five),
            why
        );
    }
}
