//! A change to a room, as the few parts that differ. A whole room is stored as its edits from an empty one.

use pegs_access::{CheckWord, Fingerprint};
use pegs_engine::{Rules, Seat, TableSize};
use pegs_protocol::{Pace, Sheet, TableCode, TableKind};
use serde::{Deserialize, Serialize};

use super::{AsStored, forms::StoredSheet, room_parts::Id};
use crate::{
    Millis, TokenHash,
    room::{Departure, Device, Ended, LineUp, Member, Occupant, Proposal, Request, RoomState, Setup, StandIn, Topic},
};

/// Each gives one part its new value.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Edit {
    Board(AsStored<TableSize>, AsStored<Rules>),
    Seat(AsStored<Seat>, Option<AsStored<Occupant>>),
    /// Adds the member if they are new.
    Name(Id, String),
    Devices(Id, Vec<(AsStored<TokenHash>, u64)>),
    StandIn(Id, Option<AsStored<StandIn>>),
    Request(Id, Option<AsStored<Request>>),
    Gone(Id),
    Host(Option<Id>),
    Deputy(Option<Id>),
    Public(bool),
    Hints(bool),
    TurnSeconds(u16),
    Pace(AsStored<Pace>),
    TakeBacks(bool),
    Closed(bool),
    TwoColours(bool),
    ShowChances(bool),
    Practice(bool),
    CallLink(Option<String>),
    Paused(bool),
    Proposal(AsStored<Topic>, Option<AsStored<Proposal>>),
    Score(Vec<u32>),
    EarlierScore(AsStored<LineUp>, Option<Vec<u32>>),
    /// Adds to the revoked tokens.
    Revoke(AsStored<TokenHash>),
    Circle(Option<AsStored<TableCode>>),
    CircleMember(Id, Option<Id>),
    AmongStrangers(bool),
    Round(bool),
    /// Marks one of the devices that `Devices` has just listed.
    Provisional(Id, AsStored<TokenHash>, Millis),
    Newcomer(Id, bool),
    Address(Id, Option<Fingerprint>),
    Word(Id, Option<CheckWord>),
    /// Adds to the departures: a member, their address and their name.
    Departed(Id, Option<Fingerprint>, Option<Fingerprint>),
    /// Adds to those whom the operator has removed.
    Removed(Id),
    Ended(Option<AsStored<Ended>>),
    WantsAnother(Id, bool),
    /// Replaces the house rules of a `Board`. It is written as the records write it, which can't change either.
    Sheet(StoredSheet),
    SheetName(Option<String>),
    /// Its name and its rules.
    LockedSheet(Option<(Option<String>, StoredSheet)>),
    Program(Id, bool),
    TimeIsUp(bool),
}

/// The edits that turn one room into another.
pub(crate) fn edits_between(before: &RoomState, after: &RoomState) -> Vec<Edit> {
    let RoomState {
        seating,
        members,
        host,
        deputy,
        setup,
        sheet_name,
        locked_sheet,
        call_link,
        circle,
        paused,
        proposals,
        score,
        revoked,
        departures,
        removed,
        ended,
        time_is_up,
    } = after;
    let Setup { public, hints, turn_seconds, pace, take_backs, closed, two_colours, show_chances, kind } = *setup;
    let (was, is) = (|this| before.setup.kind == this, |this| kind == this);
    let mut edits = Vec::new();
    macro_rules! compare {
        ($($old:expr, $new:expr => $edit:expr;)+) => { $(if $old != $new { edits.push($edit); })+ };
    }
    compare! {
        (before.seating.size, before.seating.rules), (seating.size, seating.rules)
            => Edit::Board(AsStored(seating.size), AsStored(*seating.rules.house_rules()));
        before.sheet_name, *sheet_name => Edit::SheetName(sheet_name.clone());
        before.locked_sheet, *locked_sheet
            => Edit::LockedSheet(locked_sheet.as_ref().map(|it| (it.name.clone(), StoredSheet(Box::new(it.rules)))));
        before.host, *host => Edit::Host(host.map(AsStored));
        before.deputy, *deputy => Edit::Deputy(deputy.map(AsStored));
        before.setup.public, public => Edit::Public(public);
        before.setup.hints, hints => Edit::Hints(hints);
        before.setup.turn_seconds, turn_seconds => Edit::TurnSeconds(turn_seconds);
        before.setup.pace, pace => Edit::Pace(AsStored(pace));
        before.setup.take_backs, take_backs => Edit::TakeBacks(take_backs);
        before.setup.closed, closed => Edit::Closed(closed);
        before.setup.two_colours, two_colours => Edit::TwoColours(two_colours);
        before.setup.show_chances, show_chances => Edit::ShowChances(show_chances);
        was(TableKind::Practice), is(TableKind::Practice) => Edit::Practice(is(TableKind::Practice));
        was(TableKind::Strangers), is(TableKind::Strangers) => Edit::AmongStrangers(is(TableKind::Strangers));
        was(TableKind::Round), is(TableKind::Round) => Edit::Round(is(TableKind::Round));
        before.ended, *ended => Edit::Ended(ended.clone().map(AsStored));
        before.time_is_up, *time_is_up => Edit::TimeIsUp(*time_is_up);
        before.call_link, *call_link => Edit::CallLink(call_link.clone());
        before.circle, *circle => Edit::Circle(circle.map(AsStored));
        before.paused, *paused => Edit::Paused(*paused);
        before.score.current, score.current => Edit::Score(score.current.clone());
    }
    if edits.iter().any(|edit| matches!(edit, Edit::Board(..))) && !seating.rules.is_house_rules() {
        edits.push(Edit::Sheet(StoredSheet(Box::new(seating.rules))));
    }
    for seat in seating.size.seats() {
        let occupant = seating.occupant(seat);
        compare!(before.seating.occupant(seat), occupant => Edit::Seat(AsStored(seat), occupant.cloned().map(AsStored)););
    }
    let nobody = Member::default();
    for (&id, member) in members {
        let Member {
            name,
            devices,
            stand_in,
            request,
            circle_member,
            newcomer,
            address,
            word,
            wants_another,
            is_program,
        } = member;
        let (old, id) = (before.members.get(&id).unwrap_or(&nobody), AsStored(id));
        compare! {
            old.name, *name => Edit::Name(id, name.clone());
            old.devices, *devices => Edit::Devices(id, devices.iter().map(|it| (AsStored(it.token), it.seq)).collect());
            old.stand_in, *stand_in => Edit::StandIn(id, stand_in.map(AsStored));
            old.request, *request => Edit::Request(id, request.map(AsStored));
            old.circle_member, *circle_member => Edit::CircleMember(id, circle_member.map(AsStored));
            old.newcomer, *newcomer => Edit::Newcomer(id, *newcomer);
            old.address, *address => Edit::Address(id, *address);
            old.word, *word => Edit::Word(id, *word);
            old.wants_another, *wants_another => Edit::WantsAnother(id, *wants_another);
            old.is_program, *is_program => Edit::Program(id, *is_program);
        }
        let mark = |it: &Device| Some(Edit::Provisional(id, AsStored(it.token), it.provisional_until?));
        edits.extend(devices.iter().filter(|_| old.devices != *devices).filter_map(mark));
    }
    for topic in [Topic::End, Topic::TakeBack] {
        let proposal = proposals.get(&topic);
        compare!(before.proposals.get(&topic), proposal => Edit::Proposal(AsStored(topic), proposal.cloned().map(AsStored)););
    }
    let new_line_ups = score.earlier.keys().filter(|line_up| !before.score.earlier.contains_key(*line_up));
    for line_up in before.score.earlier.keys().chain(new_line_ups) {
        let wins = score.earlier.get(line_up);
        compare!(before.score.earlier.get(line_up), wins => Edit::EarlierScore(AsStored(line_up.clone()), wins.cloned()););
    }
    edits.extend(before.members.keys().filter(|id| !members.contains_key(id)).map(|&id| Edit::Gone(AsStored(id))));
    edits.extend(revoked.iter().filter(|token| !before.revoked.contains(token)).map(|&it| Edit::Revoke(AsStored(it))));
    let departed = |it: &Departure| Edit::Departed(AsStored(it.member), it.address, it.name);
    edits.extend(departures.iter().skip(before.departures.len()).map(departed));
    edits.extend(removed.iter().skip(before.removed.len()).map(|&id| Edit::Removed(AsStored(id))));
    edits
}

/// What comes of it is for [`Room::new`](crate::room::Room::new) to check.
pub(crate) fn apply_edits(room: &mut RoomState, edits: Vec<Edit>) {
    for edit in edits {
        match edit {
            Edit::Board(size, rules) => {
                (room.seating.size, room.seating.rules) = (size.0, rules.0.into());
                room.seating.seats.resize(size.0.count(), None);
            }
            Edit::Sheet(StoredSheet(rules)) => room.seating.rules = *rules,
            Edit::SheetName(name) => room.sheet_name = name,
            Edit::LockedSheet(sheet) => {
                room.locked_sheet = sheet.map(|(name, rules)| Box::new(Sheet::new(name, *rules.0)))
            }
            Edit::Program(id, on) => room.members.entry(id.0).or_default().is_program = on,
            Edit::Seat(AsStored(seat), occupant) => {
                let seats = &mut room.seating.seats;
                seats.resize(seats.len().max(seat.index() + 1), None);
                seats[seat.index()] = occupant.map(|it| it.0);
            }
            Edit::Name(id, name) => room.members.entry(id.0).or_default().name = name,
            Edit::Devices(id, devices) => {
                let devices = devices.into_iter().map(|(token, seq)| Device::full(token.0, seq));
                room.members.entry(id.0).or_default().devices = devices.collect();
            }
            Edit::StandIn(id, why) => room.members.entry(id.0).or_default().stand_in = why.map(|why| why.0),
            Edit::Request(id, request) => room.members.entry(id.0).or_default().request = request.map(|it| it.0),
            Edit::Gone(id) => drop(room.members.remove(&id.0)),
            Edit::Host(id) => room.host = id.map(|id| id.0),
            Edit::Deputy(id) => room.deputy = id.map(|id| id.0),
            Edit::Public(on) => room.setup.public = on,
            Edit::Hints(on) => room.setup.hints = on,
            Edit::TurnSeconds(seconds) => room.setup.turn_seconds = seconds,
            Edit::Pace(pace) => room.setup.pace = pace.0,
            Edit::TakeBacks(on) => room.setup.take_backs = on,
            Edit::Closed(on) => room.setup.closed = on,
            Edit::TwoColours(on) => room.setup.two_colours = on,
            Edit::ShowChances(on) => room.setup.show_chances = on,
            Edit::Practice(on) => set_kind(room, TableKind::Practice, on),
            Edit::AmongStrangers(on) => set_kind(room, TableKind::Strangers, on),
            Edit::Round(on) => set_kind(room, TableKind::Round, on),
            Edit::CallLink(link) => room.call_link = link,
            Edit::Paused(on) => room.paused = on,
            Edit::Proposal(topic, None) => drop(room.proposals.remove(&topic.0)),
            Edit::Proposal(topic, Some(proposal)) => drop(room.proposals.insert(topic.0, proposal.0)),
            Edit::Score(wins) => room.score.current = wins,
            Edit::EarlierScore(line_up, None) => drop(room.score.earlier.remove(&line_up.0)),
            Edit::EarlierScore(line_up, Some(wins)) => drop(room.score.earlier.insert(line_up.0, wins)),
            Edit::Circle(code) => room.circle = code.map(|code| code.0),
            Edit::CircleMember(id, there) => room.members.entry(id.0).or_default().circle_member = there.map(|it| it.0),
            Edit::Revoke(token) => room.revoke(token.0),
            Edit::Provisional(id, token, until) => {
                let devices = room.members.entry(id.0).or_default().devices.iter_mut();
                devices.filter(|it| it.token == token.0).for_each(|it| it.provisional_until = Some(until));
            }
            Edit::Newcomer(id, on) => room.members.entry(id.0).or_default().newcomer = on,
            Edit::Address(id, address) => room.members.entry(id.0).or_default().address = address,
            Edit::Word(id, word) => room.members.entry(id.0).or_default().word = word,
            Edit::WantsAnother(id, on) => room.members.entry(id.0).or_default().wants_another = on,
            Edit::Departed(id, address, name) => room.departures.push(Departure { member: id.0, address, name }),
            Edit::TimeIsUp(on) => room.time_is_up = on,
            Edit::Removed(id) => room.removed.push(id.0),
            Edit::Ended(ended) => room.ended = ended.map(|it| it.0),
        }
    }
}

/// Each kind but friends is stored as a flag of its own.
fn set_kind(room: &mut RoomState, kind: TableKind, on: bool) {
    if on {
        room.setup.kind = kind;
    } else if room.setup.kind == kind {
        room.setup.kind = TableKind::Friends;
    }
}
