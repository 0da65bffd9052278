//! The facts that reviews and hints give, where it matters which is chosen. `tests/web/facts.test.js` checks that they are true.
#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as it does")]

use pegs_bots::{Effort, Strategy, arena::self_play};
use pegs_engine::{Rules, TableSize};
use pegs_protocol::{Colour, Explanation, GameRecord, Grade, Kind, Moment, RecordedSeat, Review};
use pegs_review::{Reviewer, compare, in_words};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// The first turns of a game between `easy` bots, and their review.
fn reviewed() -> (GameRecord, Review) {
    let (mut start, mut outcomes, rng) = (None, Vec::new(), &mut ChaCha8Rng::seed_from_u64(1));
    let rules = Rules { one_out: true, ..Rules::default() };
    self_play(TableSize::Four, rules, &(Strategy::Easy, Effort::FULL), rng, &mut |game, action| {
        start.get_or_insert_with(|| game.clone());
        outcomes.push(game.decide(game.turn(), action).unwrap());
    });
    let seat = |&colour| RecordedSeat { name: "Oak".into(), colour, kind: Kind::Bot };
    let seats = Colour::ALL[..4].iter().map(seat).collect();
    let record = pegs_record::build_from(start.unwrap(), String::new(), 1, seats, &outcomes[..30]).unwrap();
    let mut reviewer = Reviewer::new(&record).unwrap();
    while reviewer.judge_next() {}
    (record, reviewer.finish(None))
}

#[test]
fn a_review_without_facts_gets_the_same_as_a_new_one_but_a_best_move_that_was_close_gets_none() {
    let (record, review) = reviewed();
    let mut earlier = Review { version: 0, ..review.clone() };
    for moment in earlier.players.iter_mut().flat_map(|player| player.costliest.iter_mut().chain(&mut player.best)) {
        (moment.why, moment.advice) = (None, None);
    }
    let mut close = earlier.clone();
    assert!(!in_words(&earlier).contains("move takes") && earlier.players != review.players);
    Reviewer::new(&record).unwrap().add_facts(&mut earlier);
    assert_eq!(earlier, review);

    assert!(in_words(&review).contains("The best move was"));
    for best in close.players.iter_mut().flat_map(|player| &mut player.best) {
        best.reason = Explanation::Close;
    }
    Reviewer::new(&record).unwrap().add_facts(&mut close);
    assert!(!in_words(&close).contains("The best move was"));
}

#[test]
fn a_mistake_made_again_is_graded_as_in_the_review_and_the_better_move_as_the_same() {
    let (record, review) = reviewed();
    let mistakes: Vec<_> = review.players.iter().flat_map(|player| &player.costliest).collect();
    assert!(mistakes.len() > 3);
    for Moment { turn, played, other, gap, why, .. } in mistakes {
        let [played, better] = [played, other].map(|offer| offer.action.action());
        let again = compare(&record, *turn, &played, &better).unwrap();
        assert_eq!((again.grade, again.gap, again.why), (Grade::Worse, *gap, *why));
        assert_eq!(compare(&record, *turn, &better, &better).unwrap().grade, Grade::Same);
    }
}
