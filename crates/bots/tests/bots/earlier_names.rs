//! Programs written against the released names still compile and get the same values.

use pegs_bots::{
    Effort,
    Level::{self, Easy, Normal, Strong},
    Strategy,
    arena::{Foul, Match, Report, Thinking},
};
use pegs_engine::{Rules, TableSize};

#[test]
fn level_foul_and_thinking_name_the_same_types_as_before() {
    assert_eq!([Easy, Normal, Strong], Strategy::ALL);

    let series = Match { size: TableSize::Four, rules: Rules::default(), games: 1.try_into().unwrap(), seed: 1 };
    let easy = (Level::Easy, Effort::FULL);
    let played: Result<Report, Foul> = series.play([&easy, &easy], 1.try_into().unwrap(), |_| ());
    let [Thinking { moves, .. }, _] = played.unwrap().thinking;
    assert!(moves > 0);
}
