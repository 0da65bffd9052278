//! What only one person may see.

use arrayvec::ArrayVec;
use pegs_access::Device as _;
use pegs_engine::{Phase, Seat};
use pegs_protocol::{CardUse, CardUses, Offer, OtherDevice, OtherHand, Permission, Status, Unplayable, YouInfo};

use crate::{Millis, Table, TokenHash, rights::Actor};

/// The part that is cheap to build, for a seated person.
pub(super) fn hands(table: &Table, token: &TokenHash) -> Option<YouInfo> {
    let member = table.member_with(token)?;
    let seats: ArrayVec<Seat, 8> = table.room.seating.seats_of(member).collect();
    let game = table.games.current.as_deref();
    let turn = game.filter(|_| table.status() == Status::Playing).map(|game| match game.phase() {
        // After the cut it is not the cutter's left who plays, but the dealer's.
        Phase::Cut if !seats.contains(&game.turn()) => game.board().size().left_of(game.dealer()),
        _ => game.turn(),
    });
    let seat = *seats.iter().find(|&&seat| Some(seat) >= turn).or(seats.first())?;
    let hand = |seat| game.map(|game| game.hand(seat).clone()).unwrap_or_default();
    let others = seats.iter().filter(|&&other| other != seat);
    Some(YouInfo {
        member,
        seat,
        hand: hand(seat),
        other_hands: others.map(|&seat| OtherHand { seat, hand: hand(seat) }).collect(),
        moving: game.map(|game| game.board().colours_moved_by(seat)).unwrap_or_default(),
        seats,
        legal: Vec::new(),
        cards: ArrayVec::new(),
        unplayable: ArrayVec::new(),
        circle: table.room.circle_shown_to(member),
        may: Vec::new(),
        may_remove: ArrayVec::new(),
        provisional: false,
        devices: Vec::new(),
    })
}

/// Adds what they may do on this device, which changes only with the room.
pub(super) fn with_rights(table: &Table, token: &TokenHash, mut you: YouInfo) -> YouInfo {
    // A view depends on no clock: a device is shown as provisional until an entry says that its time is over.
    const NO_TIME: Millis = 0;
    let Some(me) = Actor::with(&table.room, token, NO_TIME) else { return you };
    let seating = &table.room.seating;
    let may_remove = |id| id != me.id && me.may_put_out(id, false, table.status()).is_ok();
    let others = me.other_devices().filter(|other| me.device.may_sign_out(other, NO_TIME).is_ok());
    you.may = Permission::ALL.iter().copied().filter(|&what| me.may(what).is_ok()).collect();
    you.may_remove = seating.size.seats().filter(|&seat| seating.member_at(seat).is_some_and(may_remove)).collect();
    you.provisional = me.on_full_device().is_err();
    you.devices = others.map(|it| OtherDevice { id: it.seq, provisional: it.is_provisional(NO_TIME) }).collect();
    you
}

/// Adds their legal actions, if they are on turn.
pub(super) fn with_offers(table: &Table, mut you: YouInfo) -> YouInfo {
    let Some(game) = table.running_game().filter(|game| game.turn() == you.seat) else { return you };
    if game.phase() == Phase::Cut {
        you.legal = [0, table.middle_cut()].map(Offer::cut).into();
        return you;
    }
    let position = game.position(you.seat);
    you.legal = pegs_protocol::offers(&position);
    you.cards = position.distinct_cards().map(|card| CardUses { card, can: ArrayVec::new() }).collect();
    for (card, card_use) in you.legal.iter().filter_map(Offer::card_use) {
        if let Some(uses) = you.cards.iter_mut().find(|uses| uses.card == card && !uses.can.contains(&card_use)) {
            uses.can.push(card_use);
        }
    }
    let without_play = you.cards.iter().filter(|uses| uses.can.iter().all(|&it| it == CardUse::Discard));
    let explain = |&CardUses { card, .. }| Unplayable { card, reason: position.why_unplayable(card.rank()) };
    you.unplayable = without_play.map(explain).collect();
    you
}
