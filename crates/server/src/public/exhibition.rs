//! The game between bots that is shown when no people are playing.
//!
//! The time alone decides its deal and how far it has got, so all nodes show the same, and it is played only when
//! someone asks. Nothing is stored.

use pegs_bots::{Effort, Strategy, choose};
use pegs_engine::{Action, Game, Rules, Seat, Seed, TableSize};
use pegs_protocol::{Error, Percentages, TableCode};
use pegs_table::{Attendance, Connections, Input, Presence, Shown, Table, Waits, decide, schedule};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::clock::{MINUTE, Millis};

/// A game begins this often, and is paced to fill the time: two or three seconds a turn.
const EVERY: Millis = 8 * MINUTE;
const RESULT_SHOWN_FOR: Millis = 15_000;
/// Several times the longest game of `normal` bots.
const MAX_TURNS: usize = 4000;

pub(super) struct Exhibition {
    number: u64,
    /// The whole game, of which `table` has had the first `played`.
    actions: Vec<Action>,
    played: usize,
    table: Table,
    chances: Vec<Percentages>,
}

impl Exhibition {
    /// The exhibition as it stands at a time. An earlier one saves work.
    pub(super) fn at(earlier: Option<Self>, now: Millis) -> Result<Self, Error> {
        let number = now / EVERY;
        let mut this = earlier.filter(|it| it.number == number).map_or_else(|| Self::new(number), Ok)?;
        let pace = (EVERY - RESULT_SHOWN_FOR) / this.actions.len().max(1) as Millis;
        for action in this.actions.iter().take((now % EVERY / pace) as usize).skip(this.played) {
            this.played += 1;
            take_turn(&mut this.table, action, number * EVERY + this.played as Millis * pace)?;
            this.chances.extend(this.table.position().map(|(board, turn)| pegs_review::percentages(board, turn)));
        }
        Ok(this)
    }

    pub(super) fn shown(&self) -> Shown<'_> {
        Shown { table: &self.table, presence: Presence::default() }
    }

    /// Before the first turn, and after each so far.
    pub(super) fn chances(&self) -> &[Percentages] {
        &self.chances
    }

    fn new(number: u64) -> Result<Self, Error> {
        let rng = &mut StdRng::seed_from_u64(number);
        let game = Game::new(TableSize::Four, Rules::default(), Seat::FIRST, Seed::from(rng.random::<[u8; 32]>()));
        let mut table = Table::blank(TableCode::from_random(rng.random()));
        carry_out(&mut table, Input::Exhibit(&game), number * EVERY)?;

        let (mut ahead, mut actions) = (table.clone(), Vec::new());
        let mut next = Some(Action::Cut { at: table.middle_cut() });
        while let Some(action) = next.filter(|_| actions.len() < MAX_TURNS) {
            take_turn(&mut ahead, &action, 0)?;
            actions.push(action);
            next = ahead.observation().and_then(|seen| choose(Strategy::Normal, &seen, Effort::FULL, rng));
        }
        Ok(Self { number, actions, played: 0, table, chances: Vec::new() })
    }
}

fn take_turn(table: &mut Table, action: &Action, now: Millis) -> Result<(), Error> {
    let turn = schedule(table, &watched(table)).first().ok_or_else(Error::unavailable)?.action;
    carry_out(table, Input::Due(turn, Some(action)), now)
}

fn carry_out(table: &mut Table, input: Input<'_>, now: Millis) -> Result<(), Error> {
    let entry = decide(table, input, &watched(table), now, &mut rand::rng())?.into_entry();
    entry.and_then(|entry| table.apply(entry).ok()).map(drop).ok_or_else(Error::unavailable)
}

/// Bots play only for an audience.
fn watched(table: &Table) -> Attendance {
    let mut attendance = Attendance::new(Waits { bot: 0, offline: 0 });
    attendance.update(table, Connections { any_here: true, ..Connections::default() }, 0);
    attendance
}

#[cfg(test)]
mod tests {
    use pegs_protocol::Status;

    use super::*;

    const START: Millis = 2_000_000 * EVERY;

    #[test]
    fn a_node_that_comes_late_shows_the_same_game_as_one_that_has_followed_it() {
        let followed = (0..=5).fold(None, |earlier, minute| Exhibition::at(earlier, START + minute * MINUTE).ok());
        let late = Exhibition::at(None, START + 5 * MINUTE).unwrap();
        assert!((late.actions.len() / 2..late.actions.len()).contains(&late.played));
        let followed = followed.unwrap();
        assert_eq!((followed.table, followed.chances), (late.table, late.chances));
    }

    #[test]
    fn a_game_is_won_shortly_before_the_next_begins() {
        let playing = Exhibition::at(None, START + EVERY - MINUTE).unwrap();
        assert_eq!(playing.table.status(), Status::Playing);
        let won = Exhibition::at(Some(playing), START + EVERY - RESULT_SHOWN_FOR).unwrap();
        assert_eq!(won.table.status(), Status::Finished);
        assert_eq!(won.chances.len(), won.actions.len(), "the cut gives the first point");
        assert!(won.chances.last().unwrap().contains(&100));
        let code = won.table.code();
        let next = Exhibition::at(Some(won), START + EVERY).unwrap();
        assert_eq!((next.played, next.table.code() == code), (0, false));
    }
}
