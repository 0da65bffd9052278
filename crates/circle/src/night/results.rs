//! A table's result: entering it by hand, correcting it, and taking it in from the circle's history.

use pegs_protocol::{Error, MemberId, Reason, TableCode, circle::CirclePermission};
use pegs_table::{CircleInput, Millis};

use super::{LAPSES_AFTER, Night, Orders, Outcome, Table};
use crate::{Circle, GameResult, Participant, SignedIn, Who};

/// The game that is played online at a round's table is its first, so those entered by hand are numbered from here.
const FIRST_ENTRY: u32 = 2;

impl Circle {
    /// Takes in the result with this `number` in the history, which must be the next after those already taken in.
    ///
    /// A table of a round counts once. A result entered by hand replaces any earlier one, which is struck. A game that
    /// ends online after its table was settled in another way is struck itself.
    pub fn take_in(&mut self, number: u64, result: &GameResult) {
        self.vet(result);
        let Some((table, active_at)) = self.night.iter_mut().chain(&mut self.adjourned).find_map(|night| {
            let mut tables = night.rounds.iter_mut().flat_map(|round| &mut round.tables);
            Some((tables.find(|table| Some(table.code) == result.table)?, &mut night.active_at))
        }) else {
            return;
        };
        let is_wanted = result.entered_by.is_some() || !table.wooden && !table.is_over();
        // A result that comes after the night has lapsed must not open it again.
        if !table.is_over() && result.at < *active_at + LAPSES_AFTER {
            *active_at = result.at.max(*active_at);
        }
        table.entries += u32::from(result.entered_by.is_some());
        let members = |team: &Vec<Participant>| team.iter().filter_map(Participant::member_id).collect();
        let struck = match result.winner {
            None => {
                table.given_up |= is_wanted;
                None
            }
            Some(winner) if is_wanted => {
                let GameResult { at, on_time, entered_by, .. } = *result;
                let outcome = Outcome {
                    game: number,
                    at,
                    winner,
                    teams: result.teams.iter().map(members).collect(),
                    on_time,
                    entered_by,
                };
                table.outcome.replace(outcome).map(|earlier| earlier.game)
            }
            Some(_) => Some(number),
        };
        self.recounts += u64::from(struck.is_some_and(|game| self.struck.insert(game)));
    }

    /// The first result of a wooden table is for its players and for known members to enter, and until the next round
    /// for whoever did so to change. Any other is for an organiser.
    pub(super) fn enter_result(
        &self,
        by: SignedIn,
        (night, table): (&Night, &Table),
        winner: usize,
        now: Millis,
    ) -> Result<Orders, Error> {
        if winner > 1 {
            return Err(Error::bad_request("winner: give 0 or 1, a place in the table's teams"));
        }
        let sits = table.seats.iter().flatten().any(|&id| self.resolve(id) == by.member);
        let is_latest = night.rounds.last().is_some_and(|round| round.tables.contains(table));
        let mut orders = Orders::default();
        match self.allows(by, CirclePermission::Organise, now) {
            _ if self.counted(table).is_some_and(|outcome| outcome.winner == winner) => return Ok(orders),
            Ok(()) => {}
            Err(_) if is_latest && self.counted(table).is_some_and(|it| it.entered_by == Some(by.member)) => {}
            Err(_) if table.outcome.is_some() => return Err(Reason::ResultEntered.into()),
            Err(error) if !table.wooden => return Err(error),
            Err(_) if sits => {}
            Err(_) => self.allows(by, CirclePermission::Vouch, now)?,
        }
        let player = |seat: &Option<MemberId>| match *seat {
            Some(id) => Some(Participant::member(id)),
            None => (!table.wooden).then(|| Participant(Who::Bot("Bot".to_owned()), 0)),
        };
        let teams = [0, 1].map(|team| table.seats.iter().skip(team).step_by(2).filter_map(player).collect());
        // Score slips that are typed in next morning are of that night.
        let played_at = if now < night.lapses_at() { now } else { night.active_at };
        let at = table.outcome.as_ref().map_or(played_at, |earlier| earlier.at);
        let result = GameResult::by_hand(teams.into(), winner, at, by.member);
        orders.result =
            Some((table.code, FIRST_ENTRY + table.entries, GameResult { table: Some(table.code), ..result }));
        orders.after.extend((!table.wooden).then_some((table.code, CircleInput::Abandon)));
        Ok(orders)
    }

    /// The table of tonight's rounds at which exactly these teams wait for a result: its code, whether it is
    /// wooden, and whether it has the teams the other way round.
    pub(crate) fn table_with(&self, teams: &[Vec<MemberId>], now: Millis) -> Option<(TableCode, bool, bool)> {
        let is_team = |table: &Table, team: usize, named: &Vec<MemberId>| {
            table.team(team).count() == named.len() && table.team(team).all(|id| named.contains(&self.resolve(id)))
        };
        let [one, other] = teams else { return None };
        let night = self.night.as_ref().filter(|night| now < night.lapses_at())?;
        let waiting = night.rounds.iter().rev().flat_map(|round| &round.tables);
        waiting.filter(|table| table.outcome.is_none() && (table.wooden || !table.given_up)).find_map(|table| {
            let first = (0..2).find(|&team| is_team(table, team, one) && is_team(table, 1 - team, other))?;
            Some((table.code, table.wooden, first == 1))
        })
    }
}
