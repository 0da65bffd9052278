//! A "no" names the rule behind it. Seat 0's in-spot is T3 and its come-out T8; its teammate's in-spot is T39.

use pegs_engine::{
    Action, Game,
    Rank::{self, *},
    Refusal::{self, *},
    Rules, Seed, TableSize,
};
use serde_json::json;

use crate::staging::{SEED, act, card, play, seat, staged, staged_under};

const FULL_HOME: [(u8, &str); 5] = [(0, "H1"), (1, "H2"), (2, "H3"), (3, "H4"), (4, "H5")];

#[track_caller]
fn refuses(game: &Game, action: &Action, why: Refusal) {
    assert_eq!(game.decide(game.turn(), action), Err(why));
}

#[track_caller]
fn unplayable(pegs: &[(u8, &str)], rank: Rank, why: Refusal) {
    let position = staged(pegs, &[rank]).position(seat(0));
    assert!(position.legal_actions().iter().all(|choice| matches!(choice.action(), Action::Discard { .. })));
    assert_eq!(position.why_unplayable(rank), why);
}

#[test]
fn a_number_card_brings_no_peg_out() {
    refuses(&staged(&[], &[Five]), &play("5S", &[(0, "T8")]), NeedsComeOut);
    unplayable(&[], Five, NeedsComeOut);
}

#[test]
fn a_peg_neither_passes_nor_lands_on_its_own_colour() {
    let game = staged(&[(0, "T10"), (1, "T13")], &[Three, Five, Ace]);
    refuses(&game, &play("3S", &[(0, "T13")]), OwnPegInWay);
    refuses(&game, &play("5S", &[(0, "T15")]), OwnPegInWay);
    refuses(&staged(&[(0, "T8")], &[Ace]), &play("AS", &[(1, "T8")]), OwnPegInWay);
}

#[test]
fn a_peg_does_not_back_past_its_own_colour() {
    refuses(&staged(&[(0, "T10"), (1, "T13")], &[Eight]), &play("8S", &[(1, "T5")]), OwnPegInWay);
}

#[test]
fn a_peg_does_not_pass_its_own_colour_in_home() {
    refuses(&staged(&[(0, "T3"), (1, "H1")], &[Two]), &play("2S", &[(0, "H2")]), OwnPegInWay);
    unplayable(&[(0, "H1"), (1, "H2"), (2, "H3"), (3, "H4")], Two, OwnPegInWay);
}

#[test]
fn a_count_must_fit_in_home() {
    let game = staged(&[(0, "H3")], &[Three, Two]);
    refuses(&game, &play("3S", &[(0, "H5")]), NoRoomInHome);
    refuses(&game, &play("2S", &[(0, "H4")]), WrongDistance);
}

#[test]
fn a_peg_in_home_takes_no_eight_and_no_joker() {
    let game = staged(&[(0, "H1"), (5, "T20")], &[Eight, Joker]);
    refuses(&game, &play("8S", &[(0, "T68")]), HomeIsFinal);
    refuses(&game, &play("JOKER", &[(0, "T20")]), HomeIsFinal);
}

#[test]
fn a_joker_needs_another_colour_on_the_track() {
    let game = staged(&[(0, "T10"), (1, "T12"), (5, "T20")], &[Joker]);
    for to in ["T21", "T12", "H1"] {
        refuses(&game, &play("JOKER", &[(0, to)]), NoJokerTarget);
    }
    unplayable(&[(0, "T10"), (5, "H1")], Joker, NoJokerTarget);
}

#[test]
fn a_teammate_is_not_hit_while_its_in_spot_is_taken() {
    let pegs = [(0, "T10"), (10, "T15"), (11, "T39")];
    refuses(&staged(&pegs, &[Five]), &play("5S", &[(0, "T15")]), InSpotTaken);
    unplayable(&pegs, Five, InSpotTaken);
    unplayable(&pegs, Joker, InSpotTaken);
}

#[test]
fn a_teammate_on_its_own_in_spot_is_not_hit() {
    refuses(&staged(&[(0, "T34"), (10, "T39")], &[Five]), &play("5S", &[(0, "T39")]), InSpotTaken);
}

#[test]
fn a_split_uses_two_pegs_and_the_whole_count() {
    let game = staged(&[(0, "T10"), (1, "T30")], &[Seven]);
    refuses(&game, &play("7S", &[(0, "T13")]), SplitIncomplete);
    refuses(&game, &play("7S", &[(0, "T13"), (1, "T33")]), SplitIncomplete);
    refuses(&game, &play("7S", &[(0, "T13"), (0, "T17")]), SplitIncomplete);
}

#[test]
fn a_nine_that_must_split_needs_a_second_peg() {
    let game = staged_under(&json!({"nine": "must_split"}), &[(0, "T10")], &[Nine]);
    refuses(&game, &play("9S", &[(0, "T19")]), WrongDistance);
    assert_eq!(game.position(seat(0)).why_unplayable(Nine), SplitIncomplete);
}

#[test]
fn a_peg_turns_in_where_home_entry_is_automatic() {
    let game = staged_under(&json!({"home_entry": "automatic"}), &[(0, "T1")], &[Five]);
    refuses(&game, &play("5S", &[(0, "T6")]), MustEnterHome);
}

#[test]
fn a_card_moves_its_own_count() {
    let game = staged(&[(0, "T10")], &[Five, Eight, King]);
    for action in [play("5S", &[(0, "T16")]), play("8S", &[(0, "T18")]), play("KS", &[(1, "T9")]), play("5S", &[])] {
        refuses(&game, &action, WrongDistance);
    }
}

#[test]
fn nothing_is_discarded_while_a_card_can_be_played() {
    refuses(&staged(&[], &[Five, Ace]), &Action::Discard { card: card("5S") }, MustPlay);
}

#[test]
fn only_a_held_card_is_played_or_discarded() {
    let game = staged(&[], &[Five]);
    refuses(&game, &play("AS", &[(0, "T8")]), CardNotHeld);
    refuses(&game, &Action::Discard { card: card("AS") }, CardNotHeld);
}

#[test]
fn a_teammates_pegs_are_moved_only_after_finishing() {
    let theirs = play("5S", &[(10, "T55")]);
    refuses(&staged(&[(10, "T50")], &[Five]), &theirs, NotYourPeg);
    let mut game = staged(&[FULL_HOME.as_slice(), &[(10, "T50"), (5, "T20")]].concat(), &[Five]);
    refuses(&game, &play("5S", &[(5, "T25")]), NotYourPeg);
    act(&mut game, &theirs);
}

#[test]
fn a_small_board_lacks_the_pegs_and_holes_of_a_large_one() {
    let game = staged(&[(0, "T70")], &[Five]);
    refuses(&game, &play("5S", &[(20, "T8")]), NoSuchPeg);
    refuses(&game, &play("5S", &[(0, "T75")]), NoSuchPlace);
}

#[test]
fn the_cut_comes_first_and_once_and_is_less_than_the_deck() {
    let mut game = Game::new(TableSize::Four, Rules::default(), seat(0), Seed::from(SEED));
    refuses(&game, &play("AS", &[(15, "T62")]), MustCut);
    refuses(&game, &Action::Cut { at: 162 }, CutOutOfRange);
    act(&mut game, &Action::Cut { at: 161 });
    refuses(&game, &Action::Cut { at: 0 }, AlreadyCut);
}

#[test]
fn only_the_seat_on_turn_acts() {
    let game = staged(&[], &[Ace]);
    assert_eq!(game.decide(seat(1), &play("AS", &[(0, "T8")])), Err(NotYourTurn));
}

#[test]
fn nothing_is_played_in_a_game_that_has_ended() {
    let mut game = staged(&[], &[Ace]);
    game.abandon();
    refuses(&game, &play("AS", &[(0, "T8")]), GameOver);
}
