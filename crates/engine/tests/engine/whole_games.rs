//! What holds in every game, at every size and under random house rules and sheets.

use std::collections::HashSet;

use pegs_engine::{
    Action, Board, Card, Choice, Game, Jump, Outcome, Phase, Place, RuleSet, Rules, Seat, Seed, SplitKind, Step,
    TableSize,
};
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};
use serde_json::Value;

use crate::{
    random_sheet::random_sheet,
    self_play::play_out,
    staging::{peg, seat},
};

const GAMES: u64 = 90;
/// The games from this one on have a sheet. They are short, since a sheet can make pegs slow and turns large.
const FIRST_SHEET: u64 = 54;
const WHIM: f64 = 0.2;

/// New games with the generators to play them by. The first of each size is standard.
fn games() -> impl Iterator<Item = (Game, StdRng)> {
    (0..GAMES).zip(TableSize::ALL.into_iter().cycle()).map(|(number, size)| {
        let mut rng = StdRng::seed_from_u64(number);
        let mut pick = |(key, values): (&str, Vec<Value>)| Some((key.to_owned(), values.choose(&mut rng)?.clone()));
        let asked = Rules::choices(size).into_iter().filter(|_| number >= 3).filter_map(&mut pick).collect();
        let rules = Rules::from_json(&Value::Object(asked), size).expect("offered rules");
        let rules = if number < FIRST_SHEET { rules.into() } else { short(random_sheet(size, &mut rng), size) };
        let dealer = seat(rng.random_range(0..size.into()));
        (Game::under(size, rules, dealer, Seed::from(rng.random::<[u8; 32]>())), rng)
    })
}

fn short(rules: RuleSet, size: TableSize) -> RuleSet {
    let mut sheet = serde_json::json!(rules);
    sheet["pegs_home"] = 3.into();
    RuleSet::from_json(&sheet, size).expect("a playable sheet")
}

/// Checks every state of every game, from before the cut to the win.
fn in_every_state(mut check: impl FnMut(&Game)) {
    for (mut game, mut rng) in games() {
        play_out(&mut game, WHIM, &mut rng, |game, _| check(game));
        check(&game);
    }
}

fn on_every_turn(mut check: impl FnMut(&Game, &[Choice])) {
    in_every_state(|game| {
        if game.phase() == Phase::Play {
            check(game, &game.position(game.turn()).legal_actions());
        }
    });
}

fn restored(like: &Game, seed: Seed, deck: Vec<Card>, outcomes: &[Outcome]) -> Game {
    let board = like.board();
    let mut game =
        Game::restore_under(board.size(), *board.rule_set(), like.dealer(), seed, deck).expect("a whole deck");
    for outcome in outcomes {
        game.apply(outcome).expect("an outcome of this game");
    }
    game
}

fn sorted(mut cards: Vec<Card>) -> Vec<Card> {
    cards.sort_unstable();
    cards
}

#[test]
fn no_card_is_lost_or_gained() {
    in_every_state(|game| {
        let size = game.board().size();
        let held = size.seats().flat_map(|seat| game.hand(seat));
        let cards = held.chain(game.draw_pile()).chain(game.discard_pile()).copied().collect();
        assert_eq!(sorted(cards), sorted(game.board().rule_set().deck(size)));
    });
}

#[test]
fn no_legal_play_leaves_two_pegs_in_a_hole_or_one_off_the_board() {
    on_every_turn(|game, choices| {
        for choice in choices {
            let Choice::Play(_, play) = choice else { continue };
            let mut board = *game.board();
            board.apply(play);
            assert_eq!(Board::from_places_under(board.places(), *board.rule_set()), Ok(board), "{play:?}");
        }
    });
}

#[test]
fn there_is_always_a_legal_action_and_none_is_listed_twice() {
    on_every_turn(|game, choices| {
        let distinct: HashSet<Action> = choices.iter().map(Choice::action).collect();
        assert!(!choices.is_empty() && distinct.len() == choices.len(), "{game:?}");
    });
}

#[test]
fn an_action_is_accepted_only_if_it_is_listed() {
    let mut rng = StdRng::seed_from_u64(0);
    on_every_turn(|game, choices| {
        let Some(Choice::Play(_, play)) = choices.choose(&mut rng) else { return };
        let board = game.board();
        let mut steps = play.steps.clone();
        let changed = rng.random_range(0..steps.len());
        match rng.random_range(0..4) {
            0 => steps[changed].peg = peg(rng.random_range(0..40)),
            1 => steps[changed].to = Place::Track(rng.random()),
            2 => steps.reverse(),
            _ => steps.truncate(1),
        }
        let card = *game.hand(game.turn()).choose(&mut rng).unwrap();
        let lowest = |step: &Step| match board.place(step.peg) {
            Place::Start => Step { peg: board.first_in_start(step.peg.seat()).unwrap(), ..*step },
            _ => *step,
        };
        let as_listed = Action::Play { card, steps: steps.iter().map(lowest).collect() };
        let listed = choices.iter().any(|choice| choice.action() == as_listed);
        assert_eq!(game.decide(game.turn(), &Action::Play { card, steps }).is_ok(), listed, "{as_listed:?} {game:?}");
    });
}

#[test]
fn a_card_without_a_play_has_a_reason_that_fits_it() {
    use pegs_engine::Refusal::*;
    on_every_turn(|game, choices| {
        let position = game.position(game.turn());
        for card in position.distinct_cards().filter(|&card| choices.iter().all(|choice| choice.card() != card)) {
            let (rules, powers) = (game.board().rule_set(), game.board().rule_set().powers(card.rank()));
            let (walks, splits) = (powers.walk.iter().count() > 0, powers.split != SplitKind::None);
            let fits = match position.why_unplayable(card.rank()) {
                NeedsComeOut => !powers.out,
                NoJokerTarget => card == Card::JOKER && powers.jump != Jump::None,
                NoTarget => powers.swap || powers.jump != Jump::None,
                NotOnCorner => powers.corner,
                NoPowers => {
                    !(walks || splits || powers.out || powers.swap || powers.corner || powers.jump != Jump::None)
                }
                SplitIncomplete => splits,
                MustSplit => powers.must_split,
                MustWait => rules.waits(),
                TeammateInWay => serde_json::json!(rules)["partner_hit"] == "forbidden",
                HomeIsFinal | NoRoomInHome | OwnPegInWay | InSpotTaken | MustEnterHome => true,
                _ => false,
            };
            assert!(fits, "{card}: {:?} in {position:?}", position.why_unplayable(card.rank()));
        }
    });
}

#[test]
fn a_game_is_won_exactly_when_a_team_has_every_peg_home() {
    in_every_state(|game| {
        let board = game.board();
        let all_home = board.rules().teams.all().find(|team| board.progress()[team.index()] == 100);
        assert_eq!(all_home.map(|team| Phase::Over(Some(team))), Some(game.phase()).filter(is_over));
    });
}

fn is_over(phase: &Phase) -> bool {
    matches!(phase, Phase::Over(_))
}

#[test]
fn replaying_the_outcomes_gives_the_same_game() {
    for (mut game, mut rng) in games() {
        let deck = game.draw_pile().clone().into();
        let outcomes = play_out(&mut game, WHIM, &mut rng, |_, _| {});
        assert_eq!(restored(&game, game.seed(), deck, &outcomes), game);
    }
}

#[test]
fn games_that_differ_only_in_hidden_cards_look_the_same_to_a_seat() {
    for (start, mut rng) in games() {
        let mut outcomes = play_out(&mut start.clone(), WHIM, &mut rng, |_, _| {});
        // Until a pile runs out, every card still has its place in the first deck.
        let first_pile =
            outcomes.iter().take_while(|it| !matches!(it, Outcome::Turn { reshuffle: Some(_), .. })).count();
        outcomes.truncate(rng.random_range(2..100).min(first_pile));
        let viewer = seat(rng.random_range(0..start.board().size().into()));

        let deck = Vec::from(start.draw_pile().clone());
        let places = hidden_places(&start, &outcomes, viewer);
        let mut sources = places.clone();
        sources.shuffle(&mut rng);
        let mut other_deck = deck.clone();
        places.iter().zip(sources).for_each(|(&place, source)| other_deck[place] = deck[source]);

        let game = restored(&start, start.seed(), deck, &outcomes);
        let other = restored(&start, Seed::from([0; 32]), other_deck, &outcomes);
        let neighbour = game.board().size().left_of(viewer);
        assert_ne!(game.view(neighbour), other.view(neighbour));
        assert_eq!(game.view(viewer), other.view(viewer));
    }
}

/// Where in the uncut deck the cards lay that `viewer` hasn't seen after `outcomes`.
fn hidden_places(start: &Game, outcomes: &[Outcome], viewer: Seat) -> Vec<usize> {
    let [cut @ Outcome::Cut { at }, turns @ ..] = outcomes else { panic!("a game begins with the cut") };
    let (mut game, deck, size) = (start.clone(), start.draw_pile(), start.board().size());
    game.apply(cut).expect("the cut");
    let mut pile = (0..deck.len()).cycle().skip((*at).into()).take(deck.len());
    let round = size.seats().cycle().skip(game.turn().index()).take(deck.len() - game.draw_pile().len());
    let mut held: Vec<(Seat, usize)> = round.zip(&mut pile).collect();
    for outcome in turns {
        let Outcome::Turn { card, .. } = outcome else { panic!("a second cut") };
        let played = held.iter().position(|&(seat, place)| seat == game.turn() && deck[place] == *card);
        held.remove(played.expect("a held card"));
        held.extend(game.apply(outcome).expect("a turn").iter().map(|draw| draw.seat).zip(&mut pile));
    }
    held.into_iter().filter(|&(seat, _)| seat != viewer).map(|(_, place)| place).chain(pile).collect()
}
