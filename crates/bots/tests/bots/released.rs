//! Programs written against the released names still compile and get the same values.

use pegs_bots::{
    Effort,
    Level::{self, Easy, Normal, Strong},
    Strategy,
    arena::{Foul, Match, Player, Report, Thinking},
    judging::{Score, scores},
};
use pegs_engine::{Action, Board, Observation, Place, Position, Rules, Seat, TableSize};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

#[test]
fn level_foul_and_thinking_name_the_same_types_as_before() {
    assert_eq!([Easy, Normal, Strong], Strategy::ALL);

    let series = Match { size: TableSize::Four, rules: Rules::default(), games: 1.try_into().unwrap(), seed: 1 };
    let easy = (Level::Easy, Effort::FULL);
    let played: Result<Report, Foul> = series.play([&easy, &easy], 1.try_into().unwrap(), |_| ());
    let [Thinking { moves, .. }, _] = played.unwrap().thinking;
    assert!(moves > 0);
}

#[test]
fn a_player_of_ones_own_still_plays_by_its_scores() {
    struct Best;

    impl Player for Best {
        fn choose(&self, observation: &Observation, _: &mut ChaCha8Rng) -> Option<Action> {
            let choices = observation.position.legal_actions();
            scores(observation, &choices, Effort::FULL, 1).first().map(|&Score { choice, behind: _ }| choice.action())
        }
    }

    let board = Board::from_places(&[[Place::Start; 5]; 4], Rules::default()).unwrap();
    let position =
        Position { board, seat: Seat::FIRST, hand: ["KS".parse().unwrap()].into_iter().collect(), discards: 0 };
    let (player, coming_out): (&dyn Player, _) = (&Best, position.legal_actions()[0].action());
    assert_eq!(player.choose(&position.into(), &mut ChaCha8Rng::seed_from_u64(1)), Some(coming_out));
}
