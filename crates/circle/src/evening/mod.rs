//! A family's evening: where the main button leads, who waits for the next game, and how to regroup.
//!
//! Nothing is stored for it. A latecomer has a seat in a lobby of their own, and is one for as long as that lobby has
//! too few people for a game while another table is playing.

mod regrouping;
mod sizes;

use std::{cmp::Reverse, collections::BTreeSet};

use pegs_engine::MAX_SEATS;
use pegs_protocol::{MemberId, Status, TableCode, circle::NextStep};
use pegs_table::{Millis, Overview};

pub use self::regrouping::TableChange;
use crate::{Circle, HOUR, TableNow, TableWithPresence, tables::EVENING};

/// With so many people, a lobby has a game of its own to play.
const ENOUGH: usize = 4;
/// A lobby that nobody is at is still waited for this long after it last changed.
const LOBBY_KEPT: Millis = 3 * HOUR;
/// A game that nobody is connected to is still being played this long after its last move.
const GAME_PAUSE: Millis = HOUR / 4;

impl TableNow {
    /// Someone with two colours counts once.
    pub(crate) fn people(&self) -> usize {
        let people = self.table.seats.iter().filter(|seat| seat.is_person);
        people.map(|seat| (seat.circle_member, &seat.name)).collect::<BTreeSet<_>>().len()
    }

    fn is(&self, status: Status) -> bool {
        self.table.status == status
    }
}

impl Circle {
    /// As [`next_step_with`](Self::next_step_with), from whole tables.
    pub fn next_step(&self, member: MemberId, tables: &[TableWithPresence], now: Millis) -> NextStep {
        self.next_step_among(member, &tables.iter().map(TableNow::from).collect::<Vec<_>>(), now)
    }

    /// As [`next_step_with`](Self::next_step_with), when nobody else is known to be about to sit down.
    pub fn next_step_among(&self, member: MemberId, tables: &[TableNow], now: Millis) -> NextStep {
        self.next_step_with(member, tables, &BTreeSet::new(), now)
    }

    /// What the main button does, given the tables in use, newest first, and who is [`here`](Self::here). It never leads
    /// to a game from an earlier evening.
    pub fn next_step_with(
        &self,
        member: MemberId,
        tables: &[TableNow],
        here: &BTreeSet<MemberId>,
        now: Millis,
    ) -> NextStep {
        if let Ok(Some((table, _))) = self.round_seat(member, now) {
            return NextStep::Return { table };
        }
        let tonight: Vec<_> = tables.iter().filter(|it| !self.is_earlier(it, now)).collect();
        let all = || tonight.iter().copied();
        let is_mine = |it: &&TableNow| self.members_in(it).contains(&member);
        let has_room = |it: &&TableNow| it.table.has_room(self.may_grow(&it.table));
        let back = |it: &TableNow| NextStep::Return { table: it.code() };
        let sit = |it: &TableNow| NextStep::Sit { table: it.code() };
        // Whoever has finished a game would rather join a table that someone has since opened on purpose.
        let step = all().filter(is_mine).find(|it| !it.is(Status::Finished)).map(back);
        step.or_else(|| all().find(|it| self.is_chosen_lobby(it)).map(sit))
            .or_else(|| all().find(is_mine).map(back))
            .or_else(|| self.lobby_to_join(member, &tonight, here).map(sit))
            .or_else(|| all().filter(has_room).find(|it| it.is(Status::Finished)).map(sit))
            .or_else(|| all().filter(has_room).find(|it| it.people() == 0).map(sit))
            .unwrap_or(NextStep::Open)
    }

    /// Whether the main button would make room at this table once it is full.
    pub fn may_grow(&self, table: &Overview) -> bool {
        self.grows(table.code) && TableNow::new(table.clone(), Vec::new()).people() < self.largest()
    }

    /// The tables at which a member has a seat but no game under way.
    pub fn idle_seats(&self, member: MemberId, tables: &[TableNow]) -> Vec<TableCode> {
        let is_idle_at = |it: &&TableNow| !it.is(Status::Playing) && self.members_in(it).contains(&member);
        tables.iter().filter(is_idle_at).map(TableNow::code).collect()
    }

    fn largest(&self) -> usize {
        self.largest_table.map_or(MAX_SEATS, |size| size.count())
    }

    /// Whether it is a lobby with a seat to spare, which someone opened or sized on purpose.
    fn is_chosen_lobby(&self, it: &TableNow) -> bool {
        let is_chosen = self.opened(it.code()).is_some_and(|opened| opened.apart || !opened.grows);
        is_chosen && it.is(Status::Lobby) && it.people() > 0 && it.table.has_room(false)
    }

    /// Lobbies fill up to the sizes that suit everyone who is here, so that few need to move later.
    fn lobby_to_join<'a>(
        &self,
        member: MemberId,
        tonight: &[&'a TableNow],
        here: &BTreeSet<MemberId>,
    ) -> Option<&'a TableNow> {
        let mut lobbies: Vec<_> =
            tonight.iter().copied().filter(|it| it.is(Status::Lobby) && it.people() > 0).collect();
        lobbies.retain(|it| self.grows(it.code()) && (it.table.has_room(true) || it.people() == MAX_SEATS));
        lobbies.sort_by_key(|it| Reverse(it.people()));
        let seated: BTreeSet<_> = tonight.iter().flat_map(|it| self.members_in(it)).collect();
        let coming = here.iter().filter(|&id| *id != member && !seated.contains(id)).count() + 1;
        let sizes = self.table_sizes(lobbies.iter().map(|it| it.people()).sum::<usize>() + coming);
        let short = lobbies.iter().zip(&sizes).find(|(it, size)| it.people() < **size).map(|(it, _)| it);
        let emptiest = lobbies.last().filter(|it| sizes.len() <= lobbies.len() && it.people() < self.largest());
        short.or(emptiest).copied()
    }

    /// Whether a game was left unfinished on an earlier evening. It becomes tonight's only while several of its players
    /// are back, so that one who looks in on it doesn't lead the others there.
    pub(crate) fn is_earlier(&self, it: &TableNow, now: Millis) -> bool {
        let is_old = self.opened(it.code()).is_some_and(|opened| opened.at + 2 * EVENING < now);
        let back = it.table.seats.iter().filter(|seat| it.connected.contains(&seat.seat));
        let is_resumed = back.map(|seat| &seat.name).collect::<BTreeSet<_>>().len() >= it.people().min(2);
        (it.table.changed_at + EVENING <= now || it.is(Status::Playing) && is_old)
            && !(it.is(Status::Playing) && is_resumed)
    }

    pub(crate) fn members_in(&self, it: &TableNow) -> Vec<MemberId> {
        let mut seen = BTreeSet::new();
        it.table.seats.iter().filter_map(|seat| self.member_at(seat)).filter(|&id| seen.insert(id)).collect()
    }

    /// The lobbies that the main button filled, and whose people have not gone home.
    fn gathering<'a>(&self, tables: &'a [TableNow], here: &BTreeSet<MemberId>, now: Millis) -> Vec<&'a TableNow> {
        let is_awaited = |it: &TableNow| {
            now < it.table.changed_at + LOBBY_KEPT && it.people() > 0
                || self.members_in(it).iter().any(|id| here.contains(id))
        };
        let is_apart = |it: &TableNow| self.opened(it.code()).is_none_or(|opened| opened.apart);
        tables.iter().filter(|it| it.is(Status::Lobby) && !is_apart(it) && is_awaited(it)).collect()
    }

    /// The table that a latecomer watches, and the members who wait for its next game. None unless people are playing.
    pub(crate) fn latecomers(
        &self,
        tables: &[TableNow],
        here: &BTreeSet<MemberId>,
        now: Millis,
    ) -> Option<(TableCode, Vec<MemberId>)> {
        let watched = self.watched(tables, now)?;
        // Members with a guest are a table of their own.
        let waits = |it: &&TableNow| self.would_wait(it.people(), watched) && it.people() == self.members_in(it).len();
        let playing: BTreeSet<_> = self.games_in_use(tables, now).flat_map(|it| self.members_in(it)).collect();
        let waiting = self.gathering(tables, here, now).into_iter().filter(waits).flat_map(|it| self.members_in(it));
        Some((watched.code(), waiting.filter(|id| !playing.contains(id)).collect()))
    }

    /// Whether someone who takes this step joins the `latecomers`.
    pub(crate) fn makes_late(
        &self,
        step: &NextStep,
        latecomers: &[MemberId],
        tables: &[TableNow],
        now: Millis,
    ) -> bool {
        let Some(watched) = self.watched(tables, now) else { return false };
        let has_place = |it: &TableNow| {
            let members = self.members_in(it);
            let all_wait = members.len() == it.people() && members.iter().all(|id| latecomers.contains(id));
            all_wait && self.would_wait(it.people() + 1, watched)
        };
        match step {
            NextStep::Open => true,
            NextStep::Sit { table } => tables.iter().any(|it| it.code() == *table && has_place(it)),
            _ => false,
        }
    }

    /// Several who can't all join the watched game are a table of their own.
    fn would_wait(&self, people: usize, watched: &TableNow) -> bool {
        people == 1 || people < ENOUGH && people + watched.people() <= self.largest()
    }

    /// The game that is nearest to its end.
    fn watched<'a>(&'a self, tables: &'a [TableNow], now: Millis) -> Option<&'a TableNow> {
        self.games_in_use(tables, now).max_by_key(|it| it.table.progress.iter().flatten().max())
    }

    /// Tonight's tables at which people are playing, or are looking at their result.
    fn games_in_use<'a>(&'a self, tables: &'a [TableNow], now: Millis) -> impl Iterator<Item = &'a TableNow> {
        let is_attended = move |it: &TableNow| {
            !it.connected.is_empty() || it.is(Status::Playing) && now < it.table.changed_at + GAME_PAUSE
        };
        tables.iter().filter(move |it| !it.is(Status::Lobby) && is_attended(it) && !self.is_earlier(it, now))
    }
}
