//! Games on a wooden board, whose results are entered by hand.

use std::collections::BTreeSet;

use pegs_engine::MAX_SEATS;
use pegs_protocol::{
    Error, TableCode,
    circle::{CirclePermission, NewResult},
};
use pegs_table::{CircleInput, Millis};

use crate::{Circle, DAY, GameResult, Orders, Participant, SignedIn};

/// No game at a table has this number, so the result can't be taken for one that has a replay.
const NO_GAME: u32 = 0;
/// A date further back than this is taken for a slip. Older games belong in the paper tally.
const OLDEST: Millis = 10 * 366 * DAY;

impl Circle {
    /// Records a game. `key` is the same for each repeat of a request. If these teams wait for a result in a round of
    /// tonight's club night, it is that table's result.
    pub fn record(&mut self, by: SignedIn, asked: &NewResult, key: TableCode, now: Millis) -> Result<Orders, Error> {
        let NewResult { mut teams, mut winner, at } = asked.clone();
        let players = teams.concat();
        if teams.len() < 2 || teams.iter().any(Vec::is_empty) || players.len() > MAX_SEATS {
            return Err(Error::bad_request(format!(
                "teams: give two or more, with at most {MAX_SEATS} players in all"
            )));
        }
        if players.iter().collect::<BTreeSet<_>>().len() < players.len() {
            return Err(Error::bad_request("teams: someone is named twice"));
        }
        if winner >= teams.len() {
            return Err(Error::bad_request("winner: give a place in `teams`, counted from 0"));
        }
        // A day's grace, for a device whose clock or zone is wrong.
        if let Some(at) = at.filter(|at| !(now.saturating_sub(OLDEST)..now + DAY).contains(at)) {
            return Err(self.bad_date("at", at, "a time in the last ten years, in milliseconds"));
        }
        let organises = self.allows(by, CirclePermission::Organise, now).is_ok();
        let at_night = self.table_with(&teams, now).filter(|&(_, wooden, _)| wooden || organises);
        if at_night.is_none() || !players.contains(&by.member) {
            self.allows(by, CirclePermission::Vouch, now)?;
        }
        players.iter().try_for_each(|&id| self.member_mut(id).map(|member| member.has_sat = true))?;
        let mut orders = Orders::default();
        if let Some((table, wooden, is_reversed)) = at_night {
            orders.after.extend((!wooden).then_some((table, CircleInput::Abandon)));
            if is_reversed {
                teams.reverse();
                winner = 1 - winner;
            }
        }
        let teams = teams.into_iter().map(|team| team.into_iter().map(Participant::member).collect()).collect();
        let result = GameResult::by_hand(teams, winner, at.map_or(now, |at| at.min(now)), by.member);
        orders.result = Some((key, NO_GAME, GameResult { table: at_night.map(|(table, ..)| table), ..result }));
        Ok(orders)
    }
}
