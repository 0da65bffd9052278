//! Plays bots against each other, to measure them.

#![expect(clippy::disallowed_types, reason = "a match holds the cards, and gives each bot only what its seat knows")]

mod report;
mod self_play;

use std::{
    num::{NonZeroU64, NonZeroUsize},
    sync::mpsc,
    thread,
};

use cpu_time::ThreadTime;
use pegs_engine::{Action, Game, Observation, Phase, RuleSet, Seat, Seed, TableSize};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
pub use report::{Report, ThinkingTime};
pub use self_play::{play_on, self_play, self_play_under};

#[doc(hidden)]
pub use crate::released::{Foul, Match, Player, Thinking};
use crate::{Effort, Strategy};

/// A game this long is given up, so that a match always ends.
const MAX_TURNS: u64 = 50_000;

/// One side of a match. A `(Strategy, Effort)` is a contestant, and so is any bot of your own:
///
/// ```
/// use pegs_bots::{Effort, Strategy, arena::{Contestant, Match}};
/// use pegs_engine::{Action, Choice, Observation, Rules, TableSize};
/// use rand::seq::IndexedRandom;
/// use rand_chacha::ChaCha8Rng;
///
/// struct Random;
///
/// impl Contestant for Random {
///     fn choose(&self, observation: &Observation, rng: &mut ChaCha8Rng) -> Option<Action> {
///         observation.position.legal_actions().choose(rng).map(Choice::action)
///     }
/// }
///
/// let series = Match { size: TableSize::Four, rules: Rules::default(), games: 2.try_into()?, seed: 1 };
/// let report = series.play([&Random, &(Strategy::Normal, Effort::FULL)], 1.try_into()?, |_| ())?;
/// assert_eq!(report.wins, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Contestant: Sync {
    /// What the contestant does on its turn.
    fn choose(&self, observation: &Observation, rng: &mut ChaCha8Rng) -> Option<Action>;
}

impl Contestant for (Strategy, Effort) {
    fn choose(&self, observation: &Observation, rng: &mut ChaCha8Rng) -> Option<Action> {
        crate::choose(self.0, observation, self.1, rng)
    }
}

/// A series of games. The first player has one team and the second has the rest. Each deal is played once for every
/// team, so that the first player has each team's cards in turn.
///
/// ```
/// use pegs_bots::{Effort, Strategy, arena::Match};
/// use pegs_engine::{Rules, TableSize};
///
/// let series = Match { size: TableSize::Six, rules: Rules::default(), games: 10.try_into()?, seed: 1 };
/// let [normal, easy] = [Strategy::Normal, Strategy::Easy].map(|strategy| (strategy, Effort::FULL));
/// let report = series.play([&normal, &easy], 2.try_into()?, |so_far| eprintln!("{} played", so_far.games))?;
/// assert_eq!((report.games, report.wins), (10, 10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Series<R = RuleSet> {
    /// The table's size.
    pub size: TableSize,
    /// The rules, which must fit the size.
    pub rules: R,
    /// How many games to play.
    pub games: NonZeroU64,
    /// Every deal and every choice follows from this, on any number of threads.
    pub seed: u64,
}

/// A player chose an action that the rules refuse, or none.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("in game {game}, seat {seat} {fault}")]
pub struct IllegalAction {
    game: u64,
    seat: Seat,
    fault: String,
}

impl<R: Copy + Sync + Into<RuleSet>> Series<R> {
    /// Plays the match, and shows `progress` the report so far after each game.
    pub fn play(
        &self,
        players: [&dyn Contestant; 2],
        threads: NonZeroUsize,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, IllegalAction> {
        thread::scope(|scope| {
            let (finished, results) = mpsc::sync_channel(threads.get());
            for first in 0..threads.get() as u64 {
                let finished = finished.clone();
                let mut numbers = (first..self.games.get()).step_by(threads.get());
                scope.spawn(move || numbers.all(|number| finished.send(self.play_game(number, players)).is_ok()));
            }
            drop(finished);

            let mut report = Report::default();
            for game in results {
                report.add(&game?);
                progress(&report);
            }
            Ok(report)
        })
    }

    fn play_game(&self, number: u64, players: [&dyn Contestant; 2]) -> Result<Report, IllegalAction> {
        let rules: RuleSet = self.rules.into();
        let teams = rules.teams().index() as u64;
        let first_players_team = (number % teams) as usize;
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(number / teams);
        let dealer = self.size.seats().nth(rng.random_range(0..self.size.count())).unwrap_or(Seat::FIRST);
        let mut game = Game::under(self.size, rules, dealer, Seed::from(rng.random::<[u8; 32]>()));

        let mut report = Report { games: 1, ..Report::default() };
        while report.turns() < MAX_TURNS {
            let seat = game.turn();
            let action = match game.phase() {
                Phase::Cut => Some(Action::Cut { at: 0 }),
                Phase::Play => {
                    let side = usize::from(game.board().team(seat).index() != first_players_team);
                    let observation = game.view(seat);
                    let began = ThreadTime::now();
                    let action = players[side].choose(&observation, &mut rng);
                    report.thinking[side].add(&ThinkingTime::once(began.elapsed()));
                    action
                }
                Phase::Over(winner) => {
                    report.wins = winner.is_some_and(|team| team.index() == first_players_team).into();
                    return Ok(report);
                }
            };
            take_action(&mut game, action).map_err(|fault| IllegalAction { game: number + 1, seat, fault })?;
        }
        Ok(Report { unfinished: 1, ..report })
    }
}

fn take_action(game: &mut Game, action: Option<Action>) -> Result<(), String> {
    let action = action.ok_or("chose nothing")?;
    let outcome = game.decide(game.turn(), &action).map_err(|refusal| format!("chose {action:?}: {refusal}"))?;
    game.apply(&outcome).map(drop).map_err(|misfit| misfit.to_string())
}
