//! Reviews and reasons, on staged positions and on seeded games.
#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as it does")]

use pegs_bots::{Effort, Strategy, arena::self_play};
use pegs_engine::{Board, Choice, Game, GameState, Observation, Outcome, Place, Position, Rules, Seat, TableSize};
use pegs_protocol::{Colour, Explanation, Fact, GameRecord, Kind, RecordedSeat, Review, Verdict};
use pegs_review::{Judgement, Reviewer, describe, game_before, hint, judge};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

/// Seat 0 is on turn. Each seat's pegs that are not listed are in start.
fn position(pegs: [&str; 4], hand: &str) -> Observation {
    let places = pegs.map(|listed| {
        let mut listed = listed.split_whitespace().map(|place| place.parse().unwrap());
        std::array::from_fn(|_| listed.next().unwrap_or(Place::Start))
    });
    let board = Board::from_places(&places, Rules::default()).unwrap();
    let hand = hand.split(' ').map(|card| card.parse().unwrap()).collect();
    Position { board, seat: Seat::FIRST, hand, discards: 0 }.into()
}

fn judged(observation: &Observation, card: &str, to: &str) -> Judgement {
    let is_it = |choice: &Choice| match choice {
        Choice::Play(used, play) => used.to_string() == card && play.steps[0].to.to_string() == to,
        Choice::Discard(_) => false,
    };
    let played = observation.position.legal_actions().into_iter().find(is_it).unwrap();
    judge(observation, &played, Effort::FULL.shared_by(4), 1)
}

#[test]
fn a_move_that_is_described_without_a_search_claims_no_search() {
    let passing = |hand| {
        let position = position(["T1 H5 H4", "", "", ""], hand).position;
        let nine = position.legal_actions().into_iter().find(|choice| choice.card().to_string() == "9S");
        let advice = describe(&position, &nine.unwrap().action()).unwrap();
        assert!(matches!(advice.does, Fact::PassesHome { .. }));
        advice.why
    };
    assert_eq!(passing("5S 9S"), None);
    assert_eq!(passing("9S"), Some(Fact::AllPassHome));
}

#[test]
fn plain_mistakes_get_their_plain_reasons() {
    let card = |card: &str| card.parse().unwrap();
    let cases = [
        (["T1 H5 H4", "", "", ""], "5S 9S", "9S", "T10", Explanation::PassesHome),
        (["T12", "T17 H5 H4 H3 H2", "", ""], "5S 3S", "3S", "T15", Explanation::HitsOpponent { holes: 63 }),
        (["T40", "", "T45 H5 H4 H3 H2", ""], "5S 3S", "3S", "T43", Explanation::HelpsPartner { holes: 66 }),
        (["T8 H5 H4 H3 H2", "", "", ""], "8S 5S 4H", "5S", "T13", Explanation::Shortcut { holes: 64 }),
        (["T30", "", "", ""], "8S 4S 4H 5S", "8S", "T22", Explanation::SpendsOnly { card: card("8S") }),
        (["T70 H5 H4 H3 H2", "", "H1 H2 H3 H4 H5", ""], "6S 2S", "2S", "T0", Explanation::Wins),
    ];
    let found = cases.map(|(pegs, hand, card, to, _)| judged(&position(pegs, hand), card, to));
    assert_eq!(found.map(|it| (it.verdict, it.reason)), cases.map(|case| (Verdict::Mistake, case.4)));
}

#[test]
fn a_mistake_that_shows_only_later_is_explained_by_what_follows() {
    // Either move leaves a peg in reach of the opponent on T3, but many more cards walk 10 than 5.
    let observation = position(["T27 T8", "T3", "T46 T44", ""], "3S 4S 4H 5S 5H 5D");
    let Judgement { verdict, reason, .. } = judged(&observation, "5S", "T13");
    assert_eq!(verdict, Verdict::Mistake);
    assert!(matches!(reason, Explanation::AvoidsHit { from: 60.., to: ..40 }), "{reason:?}");
}

#[test]
fn a_choice_is_called_close_only_if_it_is_no_mistake_and_most_mistakes_have_a_reason() {
    let (mut game, outcomes) = played(TableSize::Four, Rules::default(), 100, 80);
    let mut reasons = Vec::new();
    for (seed, (turn, outcome)) in (0..).zip(record(game.clone(), &outcomes).turns.iter().zip(&outcomes)) {
        let observation = game.view(game.turn());
        let played = observation.position.legal_actions().into_iter().find(|choice| choice.action() == turn.action);
        let Judgement { verdict, reason, .. } = judge(&observation, &played.unwrap(), Effort::FULL.shared_by(4), seed);
        assert!(verdict != Verdict::Close || reason == Explanation::Close, "{reason:?}");
        reasons.extend((verdict == Verdict::Mistake).then_some(reason));
        game.apply(outcome).unwrap();
    }
    let unclear = reasons.iter().filter(|&&reason| reason == Explanation::Unclear).count();
    assert!(!reasons.contains(&Explanation::Close) && 4 * unclear < reasons.len(), "{reasons:?}");
}

#[test]
fn actions_that_come_to_the_same_are_no_choice() {
    let observation = position(["", "", "", ""], "KS QH 3D");
    let judgement = judged(&observation, "QH", "T8");
    assert_eq!((judgement.verdict, judgement.loss()), (Verdict::Forced, 0.0));
    assert_eq!(hint(&observation, Effort::FULL, 1).unwrap().1, Explanation::Forced);
}

#[test]
fn a_hint_gives_the_reason_that_a_review_would() {
    let observation = position(["T8 H5 H4 H3 H2", "", "", ""], "8S 5S 4H");
    let mistake = judged(&observation, "5S", "T13");
    assert_eq!(mistake.reason, Explanation::Shortcut { holes: 64 });
    assert_eq!(hint(&observation, Effort::FULL, 1), Some((mistake.other.unwrap().action(), mistake.reason)));
}

/// A game between `easy` bots: how it stood at its `from`-th turn, and the next `turns` outcomes.
fn played(size: TableSize, rules: Rules, from: usize, turns: usize) -> (Game, Vec<Outcome>) {
    let (mut steps, rng) = (Vec::new(), &mut ChaCha8Rng::seed_from_u64(1));
    self_play(size, rules, &(Strategy::Easy, Effort::FULL), rng, &mut |game, action| {
        steps.push((game.clone(), game.decide(game.turn(), action).unwrap()));
    });
    (steps[from].0.clone(), steps.into_iter().skip(from).take(turns).map(|(_, outcome)| outcome).collect())
}

fn record(game: Game, outcomes: &[Outcome]) -> GameRecord {
    let seat = |&colour| RecordedSeat { name: "Oak".into(), colour, kind: Kind::Bot };
    let seats = Colour::ALL[..game.board().size().count()].iter().map(seat).collect();
    pegs_record::build_from(game, String::new(), 1, seats, outcomes).unwrap()
}

fn review(record: &GameRecord) -> Review {
    let mut reviewer = Reviewer::new(record).unwrap();
    while reviewer.judge_next() {}
    reviewer.finish(None)
}

#[test]
fn a_turn_is_judged_alike_whatever_is_hidden_and_whatever_follows() {
    let (game, outcomes) = played(TableSize::Four, Rules::default(), 60, 24);
    let whole = review(&record(game.clone(), &outcomes));
    assert_eq!(whole, review(&record(game.clone(), &outcomes)));
    assert_eq!(whole.turns[..8], review(&record(game.clone(), &outcomes[..8])).turns);

    let mut hidden = GameState::from(&game);
    let opponent = game.board().size().left_of(game.turn()).index();
    hidden.draw_pile.reverse();
    hidden.hands[opponent].swap_with_slice(&mut hidden.draw_pile[..5]);
    assert_eq!(whole.turns[..1], review(&record(hidden.try_into().unwrap(), &outcomes[..1])).turns);
    assert_ne!(whole.turns[0].verdict, Verdict::Forced);

    let costliest: Vec<_> = whole.players.iter().flat_map(|player| &player.costliest).collect();
    assert!(!costliest.is_empty());
    for moment in costliest {
        let turn = &whole.turns[moment.turn];
        assert_eq!(
            (turn.verdict, turn.loss, &turn.best),
            (Verdict::Mistake, moment.gap, &moment.other.action.action())
        );
    }
}

#[test]
fn games_of_every_size_under_any_rules_replay_and_get_legal_best_actions() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for size in TableSize::ALL.into_iter().cycle().take(9) {
        let values = Rules::choices(size).map(|(key, values)| (key, values.choose(rng).unwrap().clone()));
        let rules = Rules::from_json(&values.into_iter().collect(), size).unwrap();
        let (game, outcomes) = played(size, rules, 9, usize::MAX);
        let mut record = record(game, &outcomes);
        assert_eq!(Reviewer::new(&record).unwrap().progress().total, outcomes.len());

        record.turns.truncate(8);
        for (index, turn) in review(&record).turns.iter().enumerate() {
            assert!(turn.loss >= 0.0 && turn.luck.is_finite(), "{turn:?} under {rules:?}");
            assert!(game_before(&record, index).unwrap().decide(turn.seat, &turn.best).is_ok());
        }
    }
}

#[test]
fn a_joker_is_a_lucky_card_and_an_unplayable_one_is_not() {
    let luck = |hand| pegs_bots::judging::luck(&position(["", "T2", "", ""], hand), 2);
    assert!(luck("3S 4S JOKER") > 2.0 && luck("3S 4S 5S") < 0.0);
}

#[test]
fn a_program_that_names_the_released_error_still_compiles() {
    let record = pegs_record::parse(include_bytes!("../../record/tests/data/version-1.json")).unwrap();
    let error: pegs_review::Unplayable = pegs_review::game_before(&record, usize::MAX).err().unwrap();
    assert!(error.to_string().starts_with("the game has"));
}
