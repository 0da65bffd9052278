//! Plays bots against each other, to measure them.

#![expect(clippy::disallowed_types, reason = "the referee holds the cards, and hands each bot its own view")]

mod report;

use std::{
    num::{NonZeroU64, NonZeroUsize},
    sync::mpsc,
    thread,
};

use cpu_time::ThreadTime;
use pegs_engine::{Action, Game, Phase, Rules, Seat, SeatView, Seed, TableSize};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
pub use report::{Report, Thinking};

use crate::{Effort, Level};

/// A game this long is given up, so that a match always ends.
const MOST_TURNS: u64 = 50_000;

/// One side of a match.
pub trait Player: Sync {
    /// What the player does on its turn.
    fn choose(&self, view: &SeatView, rng: &mut ChaCha8Rng) -> Option<Action>;
}

impl Player for (Level, Effort) {
    fn choose(&self, view: &SeatView, rng: &mut ChaCha8Rng) -> Option<Action> {
        crate::choose(self.0, view, self.1, rng)
    }
}

/// A series of games. The first player has one team and the second has the rest; each deal is played once for
/// every team, with the first player moving on a team each time.
#[derive(Debug, Clone, Copy)]
pub struct Match {
    /// The table's size.
    pub size: TableSize,
    /// The house rules, which must fit the size.
    pub rules: Rules,
    /// How many games to play.
    pub games: NonZeroU64,
    /// Every deal and every choice follows from this, on any number of threads.
    pub seed: u64,
}

/// A player passed or broke the rules.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("in game {game}, seat {seat} {fault}")]
pub struct Foul {
    game: u64,
    seat: Seat,
    fault: String,
}

impl Match {
    /// Plays the match, and shows `progress` the report so far after each game.
    pub fn play(
        &self,
        players: [&dyn Player; 2],
        threads: NonZeroUsize,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, Foul> {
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

    fn play_game(&self, number: u64, players: [&dyn Player; 2]) -> Result<Report, Foul> {
        let teams = self.rules.teams.index() as u64;
        let first_players_team = (number % teams) as usize;
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(number / teams);
        let dealer = self.size.seats().nth(rng.random_range(0..self.size.count())).unwrap_or(Seat::FIRST);
        let mut game = Game::new(self.size, self.rules, dealer, Seed::from(rng.random::<[u8; 32]>()));

        let mut report = Report { games: 1, ..Report::default() };
        while report.turns() < MOST_TURNS {
            let seat = game.turn();
            let action = match game.phase() {
                Phase::Cut => Some(Action::Cut { at: 0 }),
                Phase::Play => {
                    let side = usize::from(game.board().team(seat).index() != first_players_team);
                    let view = game.view(seat);
                    let began = ThreadTime::now();
                    let action = players[side].choose(&view, &mut rng);
                    report.thinking[side].add(&Thinking::once(began.elapsed()));
                    action
                }
                Phase::Over(winner) => {
                    report.wins = winner.is_some_and(|team| team.index() == first_players_team).into();
                    return Ok(report);
                }
            };
            take(&mut game, action).map_err(|fault| Foul { game: number + 1, seat, fault })?;
        }
        Ok(Report { unfinished: 1, ..report })
    }
}

fn take(game: &mut Game, action: Option<Action>) -> Result<(), String> {
    let action = action.ok_or("chose nothing")?;
    let outcome = game.decide(game.turn(), &action).map_err(|refusal| format!("chose {action:?}: {refusal}"))?;
    game.apply(&outcome).map(drop).map_err(|misfit| misfit.to_string())
}
