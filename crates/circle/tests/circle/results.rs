//! Whose game it was.

use pegs_circle::GameResult;
use pegs_engine::{Seat, TableSize, Teams};
use pegs_protocol::{MemberId, TableCode};
use pegs_table::{PlayedGame, PlayedTurn, Sitter};
use serde_json::{Value, json};

/// A capital is the member of that number (A is 1) and a small letter their stand-in; `g` is a guest and `-` a bot.
fn sitter(letter: char) -> Sitter {
    let (id, person) = (MemberId(u64::from(letter.to_ascii_uppercase()) % 32), letter != '-');
    let circle_member = (person && letter != 'g').then_some(id);
    Sitter { name: if person { "Gus" } else { "Oak" }.to_owned(), member: person.then_some(id), circle_member }
}

/// A game that the first team wins, given who had each turn of each seat. Every turn hits one peg.
fn played(seats: [&str; 4]) -> PlayedGame {
    let seats = || TableSize::Four.seats().zip(seats);
    let turn = |seat, letter: char| {
        let by_bot = !letter.is_ascii_uppercase() && letter != 'g';
        PlayedTurn { seat, sitter: sitter(letter), by_bot, hits: 1, progress: vec![0, 0] }
    };
    PlayedGame {
        table: TableCode::from_random(1),
        number: 1,
        at: 0,
        teams: Teams::default(),
        winner: Some(Teams::default().of(Seat::FIRST)),
        seats: seats().map(|(seat, turns)| (seat, sitter(turns.chars().last().unwrap_or('E')))).collect(),
        turns: seats().flat_map(|(seat, turns)| turns.chars().map(move |letter| turn(seat, letter))).collect(),
    }
}

fn teams(seats: [&str; 4]) -> Value {
    json!(GameResult::from(&played(seats)).teams)
}

#[test]
fn a_stand_ins_turns_are_its_persons_but_its_hits_are_not() {
    let expected = json!([[[{"member": 1}, 1], [{"guest": "Gus"}, 4]], [[{"member": 2}, 4], [{"bot": "Oak"}, 4]]]);
    assert_eq!(teams(["Aaaa", "BBBB", "gggg", "----"]), expected);
}

#[test]
fn a_seat_that_changed_hands_counts_for_whoever_held_it_longest_or_else_later() {
    let expected = json!([[[{"member": 1}, 3], [{"member": 4}, 2]], [[{"bot": "Oak"}, 3], [{"member": 5}, 0]]]);
    assert_eq!(teams(["AAAF", "B---", "CCDD", ""]), expected);
}

#[test]
fn two_colours_count_once() {
    assert_eq!(teams(["AA", "BB", "AA", "BB"]), json!([[[{"member": 1}, 4]], [[{"member": 2}, 4]]]));
}

#[test]
fn someone_who_changed_sides_is_credited_once_and_their_second_seat_goes_to_another() {
    let expected = json!([[[{"member": 1}, 5], [{"member": 3}, 2]], [[{"member": 2}, 1], [{"member": 4}, 2]]]);
    assert_eq!(teams(["AAAF", "BAA", "CC", "DD"]), expected);
}

#[test]
fn a_comeback_is_the_winners_worst_deficit() {
    let mut game = played(["AAA", "BB", "CC", "DD"]);
    for (turn, progress) in game.turns.iter_mut().zip([[60, 10], [20, 45], [70, 80]]) {
        turn.progress = progress.into();
    }
    assert_eq!((GameResult::from(&game).comeback, GameResult::from(&game).rounds), (25, 3));
    game.winner = None;
    assert_eq!((GameResult::from(&game).comeback, GameResult::from(&game).winner), (0, None));
}
