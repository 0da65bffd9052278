//! Whole games, for the tests and the benchmark.

use pegs_engine::{Action, Board, Choice, Game, Outcome, Phase};
use rand::{Rng, RngExt, seq::IndexedRandom};

/// Far more than any game takes.
const MAX_TURNS: usize = 20_000;

/// Plays `game` to its end, showing `before_each` the game and the action that is about to be taken.
/// Every seat is greedy, but for a share of `whim` of its turns, which it plays at random.
pub fn play_out(
    game: &mut Game,
    whim: f64,
    rng: &mut impl Rng,
    mut before_each: impl FnMut(&Game, &Action),
) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    while !matches!(game.phase(), Phase::Over(_)) {
        assert!(outcomes.len() < MAX_TURNS, "the game doesn't end: {game:?}");
        let action = choose(game, whim, rng);
        before_each(game, &action);
        let outcome = game.decide(game.turn(), &action).unwrap_or_else(|why| panic!("{action:?}: {why} in {game:?}"));
        game.apply(&outcome).unwrap_or_else(|why| panic!("{outcome:?}: {why} in {game:?}"));
        outcomes.push(outcome);
    }
    outcomes
}

fn choose(game: &Game, whim: f64, rng: &mut impl Rng) -> Action {
    if game.phase() == Phase::Cut {
        return Action::Cut { at: rng.random_range(0..game.draw_pile().len() as u16) };
    }
    let choices = game.position(game.turn()).legal_actions();
    let choice = if rng.random_bool(whim) {
        choices.choose(rng)
    } else {
        choices.iter().max_by_key(|choice| (lead_after(game, choice), rng.random::<u16>()))
    };
    choice.expect("there is always a legal action").action()
}

fn lead_after(game: &Game, choice: &Choice) -> i32 {
    let mut board: Board = *game.board();
    if let Choice::Play(_, play) = choice {
        board.apply(play);
    }
    let sign = |seat| if board.team(seat) == board.team(game.turn()) { -1 } else { 1 };
    board.size().pegs().map(|peg| sign(peg.seat()) * i32::from(board.distance_to_go(peg))).sum()
}
