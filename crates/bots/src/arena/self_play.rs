//! Games in which one player has every seat, to measure what is said about positions and moves.

use pegs_engine::{Action, Game, Phase, RuleSet, Rules, Seat, Seed, TableSize, Team};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::{Contestant, MAX_TURNS, take_action};

/// [`self_play_under`] for house rules.
pub fn self_play(
    size: TableSize,
    rules: Rules,
    player: &dyn Contestant,
    rng: &mut ChaCha8Rng,
    watch: &mut dyn FnMut(&Game, &Action),
) -> Option<Team> {
    self_play_under(size, rules.into(), player, rng, watch)
}

/// Deals a game, which is not cut, and plays it as [`play_on`] does.
pub fn self_play_under(
    size: TableSize,
    rules: RuleSet,
    player: &dyn Contestant,
    rng: &mut ChaCha8Rng,
    watch: &mut dyn FnMut(&Game, &Action),
) -> Option<Team> {
    let mut game = Game::under(size, rules, Seat::FIRST, Seed::from(rng.random::<[u8; 32]>()));
    take_action(&mut game, Some(Action::Cut { at: 0 })).ok()?;
    play_on(game, player, rng, watch)
}

/// Plays a game to its end, and shows `watch` the game before each turn, with the turn's action. Returns the winner;
/// none if the player broke the rules or the game would not end.
pub fn play_on(
    mut game: Game,
    player: &dyn Contestant,
    rng: &mut ChaCha8Rng,
    watch: &mut dyn FnMut(&Game, &Action),
) -> Option<Team> {
    for _ in 0..MAX_TURNS {
        if let Phase::Over(winner) = game.phase() {
            return winner;
        }
        let action = player.choose(&game.view(game.turn()), rng)?;
        watch(&game, &action);
        take_action(&mut game, Some(action)).ok()?;
    }
    None
}
