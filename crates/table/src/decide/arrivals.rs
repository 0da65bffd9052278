//! How people come to a table: by making it, by joining it, or by a request that the host answers.

use pegs_access::{CheckWord, Queue, provisional_until};
use pegs_engine::{Seat, TableSize, Teams};
use pegs_protocol::{
    Colour, CreateTable, Error, ErrorCode, JoinTable, Level, MemberId, NoticeKind, Reason, SeatRequest, Sheet, Spare,
    Status, clean_name,
};

use super::{Context, Decided, Draft, lapsing::drop_lapsed_requests, new_member_id};
use crate::{
    TokenHash,
    rights::Actor,
    room::{Device, Holder, Member, Request, RoomState, Seating, Wish},
    stored::Notice,
};

pub(super) fn create(cx: Context<'_>, asked: &CreateTable, token: TokenHash) -> Decided {
    let cx = cx.blank()?;
    let size = match (asked.people, asked.seats) {
        (None, Some(size)) => size,
        (Some(2 | 4), _) => TableSize::Four,
        (Some(3 | 5 | 6), _) => TableSize::Six,
        (Some(7 | 8), _) => TableSize::Eight,
        (Some(_), _) => return Err(Error::bad_request("people: a table is for 2 to 8")),
        (None, None) => return Err(Error::bad_request("missing field `seats`: give that, or `people`")),
    };
    let Sheet { name, rules, .. } = Sheet::from_json(&asked.rules, size)?;
    let pairs = Teams::choices(size).find(|teams| 2 * teams.index() == size.count());
    let two_colours = matches!(asked.people, Some(2 | 3));
    let rules = rules.with_teams(pairs.filter(|_| two_colours).unwrap_or(rules.teams()));

    let (id, member) = new_member(cx, &asked.name, token)?;
    cx.edit(|room| {
        (room.seating, room.sheet_name) = (Seating::new(size, rules), name);
        (room.setup.public, room.setup.two_colours) = (asked.public, two_colours);
        seat_person(room, (id, member), Seat::FIRST, asked.colour)?;
        match (asked.people, asked.spare.unwrap_or_default(), room.seating.free_partner_seat(Seat::FIRST)) {
            (Some(5 | 7), Spare::TwoColours, Some(seat)) => room.seating.place(seat, Holder::Person(id)),
            (Some(5 | 7), ..) => room.seating.place_bot(size.right_of(Seat::FIRST), Level::Normal),
            _ => Ok(()),
        }
    })
}

pub(super) fn join(cx: Context<'_>, asked: &JoinTable, token: TokenHash) -> Decided {
    if cx.table.player_with(&token).is_some() {
        return Ok(Draft::default());
    }
    let (id, member) = new_member(cx, &asked.name, token)?;
    let seating = &cx.room().seating;
    refuse_if_closed(cx)?;
    if cx.table.keeps_out(cx.origin.address) {
        return Err(Reason::KeptOut.into());
    }
    let has_host = cx.room().policy().has_host;
    let member = Member { newcomer: has_host, address: cx.origin.address.filter(|_| !has_host), ..member };
    let lowest = seating.free_seats().next().ok_or(Error::new(ErrorCode::TableFull, "every seat is taken"))?;
    let seat = asked.seat.unwrap_or(lowest);
    if seating.occupant(seat).is_some() {
        return Err(Error::new(ErrorCode::SeatTaken, format!("seat {seat} is taken")));
    }
    let draft = cx.edit(|room| {
        room.sign_out(&token);
        seat_person(room, (id, member), seat, asked.colour)
    })?;
    // The host has had no time yet to act on the table as it now is.
    let clock = (cx.table.status() == Status::Lobby).then_some(cx.now);
    Ok(Draft { clock, ..draft }.telling(Notice::new(NoticeKind::Joined, seat, id)))
}

pub(super) fn ask_for_seat(cx: Context<'_>, asked: &SeatRequest, token: TokenHash) -> Decided {
    if cx.table.member_with(&token).is_some() {
        return Ok(Draft::default());
    }
    let asker = new_member(cx, &asked.name, token)?;
    refuse_if_closed(cx)?;
    cx.room().seating.filled(asked.seat)?;
    ask(cx, asker, cx.room().seating.member_at(asked.seat).map_or(Wish::Bot, Wish::SeatOf), asked.seat)
}

pub(super) fn claim(cx: Context<'_>, member: MemberId, token: TokenHash) -> Decided {
    if cx.table.member_with(&token).is_some() {
        return Ok(Draft::default());
    }
    let seat = cx.room().seating.seat_of(member).ok_or(Reason::NotAPerson)?;
    let device = new_device(cx, token)?;
    let asker = Member::new(cx.room().name_at(seat).to_owned(), device);
    ask(cx, (new_member_id(cx.table), asker), Wish::DeviceOf(member), seat)
}

fn ask(cx: Context<'_>, (id, asker): (MemberId, Member), wish: Wish, seat: Seat) -> Decided {
    let (request, address) = (Some(Request { id: cx.table.seq + 1, at: cx.now, wish, seat }), cx.origin.address);
    let draft = cx.edit(|room| {
        drop_lapsed_requests(room, cx.now);
        let waiting = || room.members.values().filter(|member| member.request.is_some());
        Queue::AT_TABLE.admit(waiting().map(|member| member.address), address)?;
        let is_taken = |word| waiting().any(|member| member.check_word() == Some(word));
        let word = asker.devices.first().map(|device| CheckWord::choose(&device.token, is_taken));
        room.members.insert(id, Member { request, address, word, newcomer: true, ..asker });
        Ok(())
    })?;
    let kind = if cx.room().host.is_some() { NoticeKind::Asked } else { NoticeKind::Replaced };
    Ok(draft.telling(Notice::new(kind, seat, id)))
}

pub(super) fn answer_request(me: Actor<'_>, cx: Context<'_>, request_id: u64, accept: bool) -> Decided {
    let (id, request) = cx.room().requests().find(|(_, it)| it.id == request_id).ok_or(Reason::NoSuchRequest)?;
    if !accept {
        return drop_request(cx, id, &request, NoticeKind::Declined);
    }
    let seat = cx.room().seat_for(&request).ok_or(Reason::NoBotSeat)?;
    if let Wish::DeviceOf(person) = request.wish {
        let is_own = person == me.id && me.on_full_device().is_ok();
        if !is_own && cx.room().circle_member(person).is_some() {
            me.is_known_in_circle()?;
        }
        let provisional_until = provisional_until(is_own || me.is_real_host(), cx.now);
        let draft = cx.edit(|room| {
            let mut devices = room.members.remove(&id).into_iter().flat_map(|asker| asker.devices);
            devices.try_for_each(|device| room.add_device(person, Device { provisional_until, ..device }, cx.now))
        })?;
        return Ok(draft.telling(Notice::new(NoticeKind::DeviceAdded, seat, id)));
    }
    request.wish.target().map_or(Ok(()), |holder| cx.may_put_out(me, holder))?;
    let draft = cx.edit(|room| {
        room.member_mut(id)?.newcomer &= !me.accepts_newcomers();
        room.seat_asker(id)
    })?;
    Ok(draft.telling(Notice::new(NoticeKind::Replaced, seat, id)))
}

pub(super) fn withdraw(cx: Context<'_>, asker: Option<MemberId>) -> Decided {
    let (id, request) = cx.room().requests().find(|&(id, _)| Some(id) == asker).ok_or(Reason::NoSuchRequest)?;
    drop_request(cx, id, &request, NoticeKind::Withdrawn)
}

fn drop_request(cx: Context<'_>, id: MemberId, request: &Request, why: NoticeKind) -> Decided {
    let draft = cx.edit(|room| {
        room.members.remove(&id);
        Ok(())
    })?;
    Ok(draft.telling(Notice::new(why, cx.room().seat_shown_for(request), id)))
}

pub(super) fn new_member(cx: Context<'_>, name: &str, token: TokenHash) -> Result<(MemberId, Member), Error> {
    Ok((new_member_id(cx.table), Member::new(clean_name(name)?, new_device(cx, token)?)))
}

pub(super) fn new_device(cx: Context<'_>, token: TokenHash) -> Result<Device, Error> {
    if cx.table.has_revoked(&token) { Err(Error::bad_token()) } else { Ok(Device::full(token, cx.table.seq + 1)) }
}

pub(super) fn refuse_if_closed(cx: Context<'_>) -> Result<(), Error> {
    if cx.room().setup.closed { Err(Reason::TableClosed.into()) } else { Ok(()) }
}

pub(super) fn seat_person(
    room: &mut RoomState,
    (id, member): (MemberId, Member),
    seat: Seat,
    colour: Option<Colour>,
) -> Result<(), Error> {
    room.members.insert(id, member);
    room.seating.place(seat, Holder::Person(id))?;
    if let Some(colour) = colour {
        room.seating.assign_colour(seat, colour).map_err(|error| Error { code: ErrorCode::ColourTaken, ..error })?;
    }
    let second = room.seating.free_partner_seat(seat).filter(|_| room.setup.two_colours);
    second.map_or(Ok(()), |seat| room.seating.place(seat, Holder::Person(id)))
}
